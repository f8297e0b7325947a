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

/// The first boundary whose line break before it is in `range`.
pub fn boundary_in(text: &str, range: Range<usize>) -> Option<usize> {
    let (bytes, first) = (text.as_bytes(), range.start + 1);
    let line_starts = memchr::memchr_iter(b'\n', &bytes[range.start..range.end.min(bytes.len())]);
    line_starts.map(|offset| first + offset).find(|&start| is_boundary(&bytes[start..]))
}
