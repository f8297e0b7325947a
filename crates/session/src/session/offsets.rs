//! Turns the editor's positions, in UTF-16 units, into bytes.

/// One position known in both units. Edits come close together, so the walk from it is short.
#[derive(Clone, Copy, Default)]
pub(super) struct Cursor {
    unit: usize,
    pub byte: usize,
}

impl Cursor {
    /// Moves to `unit`: to the end of `text` if that is sooner, and never into a character.
    pub(super) fn seek(&mut self, text: &str, unit: usize) {
        // A character has at least as many bytes as units, so a stride of this many bytes is safe.
        while self.unit > unit {
            let byte = text.floor_char_boundary(self.byte.saturating_sub(self.unit - unit));
            *self = Self { unit: self.unit - units(&text[byte..self.byte]), byte };
        }
        while self.unit < unit && self.byte < text.len() {
            let byte = text.ceil_char_boundary(self.byte.saturating_add(unit - self.unit));
            *self = Self { unit: self.unit + units(&text[self.byte..byte]), byte };
        }
    }
}

pub(super) fn units(text: &str) -> usize {
    if text.is_ascii() { text.len() } else { text.chars().map(char::len_utf16).sum() }
}
