//! What the report of a patch says of itself, and how a comparison knows its sides by that.

use crate::{Diagnostic, Report, building};

const CAVEAT: &str = "this is a patch, so only the lines that it shows are counted";

/// It goes after all other diagnostics, as any of those is the graver reason for doubt.
pub fn caveat() -> Diagnostic {
    building::gap(CAVEAT)
}

pub fn is_caveat(message: &str) -> bool {
    message == CAVEAT
}

pub fn is_side(report: &Report) -> bool {
    report.diagnostics.last().is_some_and(|last| is_caveat(&last.message))
}
