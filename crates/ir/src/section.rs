//! Cuts a module into sections that can be scanned apart: on several threads, or one after an edit.
//!
//! A section begins at a *boundary*, a line that can only start a top-level entity. The lexer ends
//! whatever it is reading at every boundary, so the outline is the same wherever the cuts fall. The
//! one thing that reaches across a boundary is a `/* comment */`: see
//! [`Outline::ends_in_comment`](crate::outline::Outline::ends_in_comment).

use std::ops::Range;

use crate::lexer::name_end;

/// Whether a section may begin with `line`, which can run on into further lines.
#[inline]
pub fn is_boundary(line: &[u8]) -> bool {
    match line.first() {
        Some(b'd') => line.starts_with(b"define ") || line.starts_with(b"declare "),
        Some(b'!' | b'@') => line[name_end(line, 1)..].starts_with(b" = "),
        _ => false,
    }
}

/// Covers `text` with sections of at least `size` bytes, but for the last.
pub fn split(text: &str, size: usize) -> Vec<Range<usize>> {
    let mut sections = Vec::new();
    let mut start = 0;
    while start < text.len() {
        let end = next_boundary(text.as_bytes(), start + size.max(1) - 1);
        sections.push(start..end);
        start = end;
    }
    sections
}

/// The first boundary after `position`, or the end of the text.
pub(crate) fn next_boundary(text: &[u8], position: usize) -> usize {
    let line_starts = memchr::memchr_iter(b'\n', text.get(position..).unwrap_or_default());
    line_starts
        .map(|offset| position + offset + 1)
        .find(|&start| is_boundary(&text[start..]))
        .unwrap_or(text.len())
}
