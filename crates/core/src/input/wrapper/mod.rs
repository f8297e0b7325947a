//! Inputs that hold other inputs.

pub(super) mod data_url;
pub(super) mod link;

use super::sniff::Content;
use super::{Document, foreign};
use crate::Link;

/// How many wrappers may be inside one another.
const MOST_DEPTH: usize = 4;

/// Gives the documents in a wrapper, which may be wrappers in turn, or says why it cannot.
pub(super) type Opener = for<'a> fn(&Document<'a>) -> Result<Vec<Document<'a>>, String>;

pub(super) fn open_all(document: Document<'_>) -> Vec<Document<'_>> {
    open(document, 0)
}

/// The error of a wrapper that was taken as a document, and so was not opened.
pub(super) fn why_unread(text: &str) -> String {
    match link::is_in(text).then(|| Link::from_url(text)) {
        Some(Ok(_)) => "this is an irstat link, which has to be opened to be counted".to_owned(),
        Some(Err(error)) => error.to_string(),
        None => foreign::guess(text).to_owned(),
    }
}

fn open(document: Document<'_>, depth: usize) -> Vec<Document<'_>> {
    let &Content::Wrapper(opener) = document.content() else { return vec![document] };
    let opened = match depth {
        MOST_DEPTH => {
            Err(format!("this is past the limit of {MOST_DEPTH} wrappers inside one another"))
        }
        _ => opener(&document),
    };
    match opened {
        Ok(inside) => inside.into_iter().flat_map(|inner| open(inner, depth + 1)).collect(),
        Err(reason) => vec![document.refused(reason)],
    }
}
