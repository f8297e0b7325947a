//! What is wrong with an input, or worth knowing about it.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::is_default;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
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
    /// Whether this is a warning that the input shows only a part, as a filtered log does.
    #[serde(default, skip_serializing_if = "is_default")]
    pub incomplete: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub enum Severity {
    /// The counts may be too low.
    Error,
    /// What is there was counted right, but the counts may not mean what they seem to.
    Warning,
}

impl fmt::Display for Severity {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(match self {
            Self::Error => "error",
            Self::Warning => "warning",
        })
    }
}

impl Diagnostic {
    /// An error in the input as a whole.
    pub fn error(message: impl Into<String>) -> Self {
        Self {
            severity: Severity::Error,
            line: 1,
            column: 1,
            message: message.into(),
            length: 0,
            file: None,
            offset: None,
            incomplete: false,
        }
    }

    /// A warning on the input as a whole.
    pub fn warning(message: impl Into<String>) -> Self {
        Self { severity: Severity::Warning, ..Self::error(message) }
    }

    /// A warning that the input shows only a part of what there was to count.
    pub fn gap(message: impl Into<String>) -> Self {
        Self { incomplete: true, ..Self::warning(message) }
    }
}
