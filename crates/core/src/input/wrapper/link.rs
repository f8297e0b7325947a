//! An irstat link that is given where a file is expected. It stands for what the page shows of it.

use super::Refusal;
use crate::input::source::Source;
use crate::{Document, Link, Pass};

/// Mail wraps long lines, so only the first word has to look like a link.
pub(in crate::input) fn is_in(text: &str) -> bool {
    let word = text.split_whitespace().next().unwrap_or_default();
    let version = word.split_once("#v").map(|(_, rest)| rest.split('.').next().unwrap_or(rest));
    version.is_some_and(|version| version.bytes().all(|byte| byte.is_ascii_digit()))
}

/// Passes run on the link's own text. With none, its other files are counted too.
pub(in crate::input) fn open<'a>(url: &Document<'a>) -> Result<Vec<Document<'a>>, Refusal> {
    let link = Link::from_url(url.text()).map_err(|error| error.to_string())?;
    if link.lesson.is_some() && link.text.is_empty() {
        return Err("this link is to a lesson, which has no one text: open it in the page".into());
    }
    let mut pipeline = link.pipeline()?;
    let document =
        |name, text: String| Document::of(name, Source::decode(text.into_bytes().into()));
    let own = document(link.name.unwrap_or_else(|| url.name().to_owned()), link.text);
    let others = link.modules.into_iter().map(|(name, text)| document(name, text));
    if pipeline.passes.is_empty() && pipeline.invocation.is_none() {
        return Ok([own.with_pipeline(pipeline)].into_iter().chain(others).collect());
    }
    let imports = pipeline.passes.contains(&Pass::Import);
    others.filter(|other| imports && other.is_ir()).for_each(|other| pipeline.add_module(&other));
    Ok(vec![own.with_pipeline(pipeline)])
}
