//! The text of LLVM IR as a kind of input. It is recognised three times, each on weaker evidence.

use super::content::{Content, Recognised, recognised_if};
use super::source::Source;
use super::{ir, remarks};
use crate::{By, Function, Kind, Report};

struct Ir;

/// A function with a name and no fault is proof of IR. Anything less may be a lookalike.
pub(super) fn recognise_sound_function(source: &Source<'_>) -> Recognised {
    let is_sound = |function: &Function| !function.name.is_empty() && !function.incomplete;
    recognised_if(source.as_ir().functions.iter().any(is_sound), Ir)
}

pub(super) fn recognise_any_function(source: &Source<'_>) -> Recognised {
    recognised_if(!source.as_ir().functions.is_empty(), Ir)
}

pub(super) fn recognise_any_line(source: &Source<'_>) -> Recognised {
    recognised_if(source.as_ir().kind != Kind::Unknown, Ir)
}

impl Content for Ir {
    fn read(&self, source: &Source<'_>) -> Option<Report> {
        let has_more_than_code = source.has_odd_lines()
            && (remarks::lead(source.text()) || !source.caveats().is_empty());
        has_more_than_code.then(|| source.with_surroundings(source.as_ir().clone()))
    }

    fn add_details(&self, source: &Source<'_>, report: &mut Report, by: By) {
        ir::add_details(report, by, source.code(), &source.as_ir().functions);
    }

    fn lines_of(&self, _: &Source<'_>, function: &Function, code: &str, name: &str) -> Vec<usize> {
        ir::lines_of(code, function.line, name)
    }

    fn is_ir(&self) -> bool {
        true
    }
}
