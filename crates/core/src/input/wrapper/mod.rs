//! Inputs that hold other inputs.

pub(super) mod archive;
pub(super) mod data_url;
pub(super) mod gzip;
pub(super) mod link;
pub(super) mod object;

use super::sniff::Content;
use super::source::Source;
use super::{Document, foreign};
use crate::{Link, Report};

/// How many wrappers may be inside one another.
const MOST_DEPTH: usize = 4;

/// Gives the documents in a wrapper, which may be wrappers in turn, or says why it cannot.
pub(super) type Opener = for<'a> fn(&Document<'a>) -> Result<Vec<Document<'a>>, Refusal>;

/// Why a wrapper is not opened.
#[derive(PartialEq)]
pub(super) enum Refusal {
    Fault(String),
    PastLimit(String),
}

impl<Words: Into<String>> From<Words> for Refusal {
    fn from(reason: Words) -> Self {
        Self::Fault(reason.into())
    }
}

pub(super) fn open_all(document: Document<'_>) -> Vec<Document<'_>> {
    open(document, 0, |content| match *content {
        Content::Encoding(opener) | Content::Container(opener) | Content::Link(opener) => {
            Some(opener)
        }
        _ => None,
    })
}

/// Opens only what holds one input and nothing else, and so can stand for it.
pub(super) fn decoded(document: Document<'_>) -> Document<'_> {
    let opener = |content: &Content| match *content {
        Content::Encoding(opener) => Some(opener),
        _ => None,
    };
    open(document, 0, opener).swap_remove(0)
}

/// The sum of all that an archive or an object holds.
pub(super) fn read(container: &[u8]) -> Report {
    let mut inside = open_all(Document::of(String::new(), Source::of_binary(container.into())));
    if inside.len() == 1 {
        return inside.swap_remove(0).into_report();
    }
    Report::merge(inside.into_iter().map(|member| {
        // The archive has no name here, which leaves each member's in parentheses.
        let name = member.name().strip_prefix('(').and_then(|name| name.strip_suffix(')'));
        (name.unwrap_or("the archive").to_owned(), member.into_report())
    }))
}

/// The error of a wrapper that was taken as a document, and so was not opened.
pub(super) fn why_unread(text: &str) -> String {
    match link::is_in(text).then(|| Link::from_url(text)) {
        Some(Ok(_)) => "this is an irstat link, which has to be opened to be counted".to_owned(),
        Some(Err(error)) => error.to_string(),
        None => foreign::guess(text).to_owned(),
    }
}

fn open(
    document: Document<'_>,
    depth: usize,
    opener_of: fn(&Content) -> Option<Opener>,
) -> Vec<Document<'_>> {
    let Some(opener) = opener_of(document.content()) else { return vec![document] };
    let opened = match depth {
        MOST_DEPTH => Err(Refusal::PastLimit(format!(
            "this is past the limit of {MOST_DEPTH} wrappers inside one another"
        ))),
        _ => opener(&document),
    };
    let open_inner = |inner| open(inner, depth + 1, opener_of);
    match opened {
        Ok(inside) => inside.into_iter().flat_map(open_inner).collect(),
        Err(reason) => vec![document.refused(reason)],
    }
}
