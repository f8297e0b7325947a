//! What is wrong with an input, or worth knowing about it.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::counts::is_default;

/// Past this many for one input, a last diagnostic says how many more there are.
pub(crate) const MOST_DIAGNOSTICS: usize = 100;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Diagnostic {
    pub severity: Severity,
    /// From 1.
    pub line: usize,
    /// From 1, in characters.
    pub column: usize,
    pub message: String,
    /// How many characters it is about. 0 if it is about the input as a whole.
    #[serde(default, skip_serializing_if = "is_default")]
    pub length: usize,
    /// An index into [`Report::files`](crate::Report::files).
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub file: Option<usize>,
    /// In a binary, which has no lines, the byte that it is about.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub offset: Option<usize>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Severity {
    /// The counts may be too low.
    Error,
    /// The counts are right, but may not mean what they seem to.
    Warning,
}

impl Diagnostic {
    /// An error in the input as a whole.
    pub(crate) fn error(message: impl Into<String>) -> Self {
        let message = message.into();
        Self {
            severity: Severity::Error,
            line: 1,
            column: 1,
            message,
            length: 0,
            file: None,
            offset: None,
        }
    }

    /// A warning on the input as a whole.
    pub(crate) fn warning(message: impl Into<String>) -> Self {
        Self { severity: Severity::Warning, ..Self::error(message) }
    }

    /// Places this at `span` of `text`, whose first line has the number `first_line`.
    pub(crate) fn at(self, text: &str, first_line: usize, span: std::ops::Range<usize>) -> Self {
        let before = &text[..span.start];
        let line_start = before.rfind('\n').map_or(0, |index| index + 1);
        Self {
            line: first_line + line_breaks(before),
            column: before[line_start..].chars().count() + 1,
            length: text[span].chars().take_while(|&character| character != '\n').count().max(1),
            ..self
        }
    }
}

impl fmt::Display for Severity {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(match self {
            Self::Error => "error",
            Self::Warning => "warning",
        })
    }
}

pub(crate) fn line_breaks(text: &str) -> usize {
    memchr::memchr_iter(b'\n', text.as_bytes()).count()
}

/// Finds the line of many places in one text.
pub(crate) struct Lines(Vec<usize>);

impl Lines {
    pub(crate) fn new(text: &str) -> Self {
        Self(memchr::memchr_iter(b'\n', text.as_bytes()).collect())
    }

    /// From 1, and 0 for no place.
    pub(crate) fn of(&self, byte: Option<u32>) -> usize {
        byte.map_or(0, |byte| self.0.partition_point(|&end| end < byte as usize) + 1)
    }

    /// Puts `diagnostic` at a byte of `text`, if there is one, and makes it cover the rest of that line.
    pub(crate) fn place(
        &self,
        diagnostic: Diagnostic,
        text: &str,
        byte: Option<u32>,
    ) -> Diagnostic {
        let (line, Some(byte)) = (self.of(byte), byte) else { return diagnostic };
        let start = line.checked_sub(2).map_or(0, |index| self.0[index] + 1);
        let text = &text[start..self.0.get(line - 1).copied().unwrap_or(text.len())];
        diagnostic.at(text, line, byte as usize - start..text.len())
    }
}
