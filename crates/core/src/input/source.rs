//! An input's bytes, decoded if they are text, and what is kept up to date while that text is edited.

use std::borrow::Cow;
use std::ops::Range;
use std::sync::OnceLock;

use super::ir::sections::{SECTION_SIZE, Sections};
use super::{pass_log, sniff};
use crate::Report;
use crate::places::line_start;

/// Either the binary or the text is there. The text of a binary is empty.
pub(super) struct Source<'a> {
    binary: Option<Cow<'a, [u8]>>,
    text: Cow<'a, str>,
    /// Whether the text has the banner of a pass log.
    has_banner: bool,
    /// The text read as IR, once that has been asked for.
    sections: OnceLock<Sections>,
    section_size: usize,
}

impl<'a> Source<'a> {
    pub(super) fn decode(bytes: Cow<'a, [u8]>) -> Self {
        if sniff::is_binary(&bytes) {
            return Self::of_binary(bytes);
        }
        let text = match bytes {
            Cow::Borrowed(bytes) => encoding_rs::UTF_8.decode(bytes).0,
            Cow::Owned(bytes) => decode_owned(bytes).into(),
        };
        // Lines that end in a carriage return alone would all have the number 1.
        let has_bare_returns = !text.contains('\n') && text.contains('\r');
        Self::of_text(if has_bare_returns { text.replace('\r', "\n").into() } else { text })
    }

    pub(super) fn of_binary(binary: Cow<'a, [u8]>) -> Self {
        Self { binary: Some(binary), ..Self::of_text("".into()) }
    }

    pub(super) fn of_text(text: Cow<'a, str>) -> Self {
        Self::with_section_size(text, SECTION_SIZE)
    }

    pub(super) fn with_section_size(text: Cow<'a, str>, section_size: usize) -> Self {
        let has_banner = pass_log::is_in(&text);
        Self { binary: None, text, has_banner, sections: OnceLock::new(), section_size }
    }

    pub(super) fn into_owned(self) -> Source<'static> {
        Source {
            binary: self.binary.map(|binary| binary.into_owned().into()),
            text: self.text.into_owned().into(),
            has_banner: self.has_banner,
            sections: self.sections,
            section_size: self.section_size,
        }
    }

    pub(super) fn binary(&self) -> Option<&[u8]> {
        self.binary.as_deref()
    }

    pub(super) fn text(&self) -> &str {
        &self.text
    }

    pub(super) fn bytes(&self) -> &[u8] {
        self.binary().unwrap_or(self.text.as_bytes())
    }

    pub(super) fn has_banner(&self) -> bool {
        self.has_banner
    }

    /// The report that the text has if it is taken for IR.
    pub(super) fn as_ir(&self) -> &Report {
        &self.sections.get_or_init(|| Sections::new(&self.text, self.section_size)).report
    }

    pub(super) fn into_ir(self) -> Report {
        let scan = || Sections::new(&self.text, self.section_size);
        self.sections.into_inner().unwrap_or_else(scan).report
    }

    /// Looks only at the lines that the edit touches, unless the text was a pass log.
    pub(super) fn edit(&mut self, range: Range<usize>, replacement: &str) {
        self.text.to_mut().replace_range(range.clone(), replacement);
        self.binary = None;
        let text = &*self.text;
        let end = range.start + replacement.len();
        let end = text[end..].find('\n').map_or(text.len(), |length| end + length);
        let touched = &text[line_start(&text[..range.start])..end];
        self.has_banner = pass_log::is_in(if self.has_banner { text } else { touched });
        if self.has_banner {
            self.sections.take();
        } else if let Some(sections) = self.sections.get_mut() {
            sections.edit(text, range, replacement.len());
        }
    }
}

/// Valid UTF-8 stays in the buffer that it came in.
fn decode_owned(bytes: Vec<u8>) -> String {
    const BYTE_ORDER_MARK: char = '\u{FEFF}';
    match String::from_utf8(bytes) {
        Ok(mut text) => {
            if text.starts_with(BYTE_ORDER_MARK) {
                text.remove(0);
            }
            text
        }
        Err(invalid) => encoding_rs::UTF_8.decode(invalid.as_bytes()).0.into_owned(),
    }
}
