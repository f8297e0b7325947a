//! The colour codes of a terminal, which build logs and pastes often keep.

use std::borrow::Cow;

pub(super) fn without_colours(text: &str) -> Cow<'_, str> {
    if !text.contains('\x1B') {
        return text.into();
    }
    let mut parts = text.split("\x1B[");
    let first = parts.next().unwrap_or_default().to_owned();
    let is_code = |character: char| character.is_ascii_digit() || character == ';';
    let after_code = |part: &'_ str| {
        let rest = part.trim_start_matches(is_code);
        part.len() - rest.strip_prefix(char::is_alphabetic).unwrap_or(rest).len()
    };
    parts.fold(first, |kept, part| kept + &part[after_code(part)..]).into()
}
