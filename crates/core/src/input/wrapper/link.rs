//! An irstat link that is given where a file is expected. It stands for the text that it opens.

use crate::input::source::Source;
use crate::{Document, Link};

/// Mail wraps long lines, so only the first word has to look like a link.
pub(in crate::input) fn is_in(text: &str) -> bool {
    text.split_whitespace().next().is_some_and(|word| word.contains("#v1."))
}

pub(in crate::input) fn open<'a>(url: &Document<'a>) -> Result<Vec<Document<'a>>, String> {
    let link = Link::from_url(url.text()).map_err(|error| error.to_string())?;
    let source = Source::decode(link.text.into_bytes().into());
    Ok(vec![Document::of(url.name().to_owned(), source)])
}
