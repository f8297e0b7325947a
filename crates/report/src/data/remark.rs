//! LLVM's own account of what it did and refused to do.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::names;

/// One optimisation remark. A build makes many that share their strings.
///
/// ```
/// use irstat_core::{Document, RemarkKind};
///
/// let document = Document::new("a.c:6:3: remark: loop not vectorized [-Rpass-missed=loop-vectorize]");
/// let remark = &document.report().remarks[0];
/// assert_eq!((remark.kind, &*remark.pass, remark.line), (RemarkKind::Missed, "loop-vectorize", 6));
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Remark {
    pub kind: RemarkKind,
    /// Such as `licm`. This and the next three are empty where the input does not tell.
    pub pass: Arc<str>,
    /// What the pass calls this sort of remark, such as `Hoisted`.
    pub name: Arc<str>,
    /// As in the IR.
    pub function: Arc<str>,
    pub file: Arc<str>,
    /// From 1, or 0 where there is none.
    pub line: u32,
    pub column: u32,
    /// As LLVM wrote it, so any names in it are mangled.
    pub message: Arc<str>,
}

#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize,
)]
#[serde(rename_all = "kebab-case")]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub enum RemarkKind {
    Passed,
    Missed,
    /// An optimisation that the source code asked for was not made.
    Failure,
    Analysis,
    AnalysisFpCommute,
    AnalysisAliasing,
    /// The text of `opt` does not tell the kind.
    #[default]
    Unknown,
}

impl RemarkKind {
    /// A failure is a miss too.
    pub fn is_missed(self) -> bool {
        matches!(self, Self::Missed | Self::Failure)
    }

    pub fn is_analysis(self) -> bool {
        matches!(self, Self::Analysis | Self::AnalysisFpCommute | Self::AnalysisAliasing)
    }
}

impl Remark {
    /// The message on one line, with its names as source code would spell them.
    pub fn demangled(&self) -> String {
        Vec::from_iter(names::demangle_within(&self.message).split_whitespace()).join(" ")
    }
}
