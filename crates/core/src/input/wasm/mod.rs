//! WebAssembly, as bytes or as text. Without the `wasm` feature it is recognised and not read.

#[cfg_attr(not(feature = "wasm"), path = "absent.rs")]
mod read;

use std::ops::Range;

pub(super) use read::{add_retention, binary_report, listing, text_report};

use crate::places::LineCounter;

pub(super) const MAGIC: &[u8] = b"\0asm";

/// The part of `text` that is in the text format: from its first form to a closing fence, if it has one.
pub(super) fn text_format_in(text: &str) -> Option<Range<usize>> {
    const FORMS: &str =
        "module component func type import export memory global table tag rec data elem";
    let opens_form = |&(start, _): &(usize, &str)| {
        let word =
            text[start + 1..].trim_start().split(|letter: char| !letter.is_alphabetic()).next();
        let before =
            text[..start].trim_end_matches(|space: char| space.is_whitespace() && space != '\n');
        (before.is_empty() || before.ends_with('\n') || before.ends_with(";)"))
            && FORMS.split(' ').any(|form| Some(form) == word)
    };
    let (start, _) = text.match_indices('(').find(opens_form)?;
    Some(start..text[start..].find("\n```").map_or(text.len(), |length| start + length))
}

/// The lines of a function's `text` that have the given operator.
pub(super) fn lines_of(text: &str, first_line: usize, operator: &str) -> Vec<usize> {
    let mut lines = LineCounter::new(text, first_line);
    read::places_of(operator, text).into_iter().map(|place| lines.line_of(place)).collect()
}
