//! WebAssembly, as bytes or as text. Without the `wasm` feature it is recognised and not read.

#[cfg_attr(not(feature = "wasm"), path = "absent.rs")]
mod read;

use std::ops::Range;

pub(super) use read::{add_retention, binary_report, excerpt_report, listing, text_report};

use crate::places::LineCounter;

pub(super) const MAGIC: &[u8] = b"\0asm";

/// The part of `text` that is in the text format: from its first form to a closing fence, if it has one.
pub(super) fn text_format_in(text: &str) -> Option<Range<usize>> {
    const FORMS: &str =
        "module component func type import export memory global table tag rec data elem";
    let opens_form = |&(start, _): &(usize, &str)| {
        let word = text[start + 1..]
            .trim_start()
            .split(|letter: char| !letter.is_alphabetic() && letter != '.')
            .next();
        let before =
            text[..start].trim_end_matches(|space: char| space.is_whitespace() && space != '\n');
        (before.is_empty() || before.ends_with('\n') || before.ends_with(";)"))
            && FORMS.split(' ').any(|form| Some(form) == word)
    };
    let (start, _) = text.match_indices('(').find(opens_form)?;
    Some(start..text[start..].find("\n```").map_or(text.len(), |length| start + length))
}

/// Whether `text` is `llc`'s assembly, or has operators before any function.
pub(super) fn is_excerpt(text: &str) -> bool {
    const STARTS: [&str; 12] = [
        ".functype",
        "end_function",
        "local.",
        "global.",
        "i32.",
        "i64.",
        "f32.",
        "f64.",
        "v128.",
        "get_local",
        "set_local",
        "tee_local",
    ];
    let before_forms = &text[..text_format_in(text).map_or(text.len(), |part| part.start)];
    let starts_with_operator = |line: &str| {
        let word = line
            .trim_start()
            .trim_start_matches('(')
            .split([' ', '\t', ')'])
            .next()
            .unwrap_or_default();
        // A path, a call or an assignment in source code may start in the same way.
        STARTS.iter().any(|start| {
            word.starts_with(start) && (word.len() > start.len() || !start.ends_with('.'))
        }) && !word.contains(['(', ':', ','])
            && !line.contains(" = ")
    };
    before_forms.lines().any(starts_with_operator)
}

/// The lines of a function's `text` that have the given operator.
pub(super) fn lines_of(text: &str, first_line: usize, operator: &str) -> Vec<usize> {
    let mut lines = LineCounter::new(text, first_line);
    read::places_of(operator, text).into_iter().map(|place| lines.line_of(place)).collect()
}
