//! What a reader needs to make a report. These are free functions so that they stay out of the stable API.

use std::borrow::Cow;
use std::ops::Range;

pub use crate::data::FORMAT;
pub use crate::data::counts::{add, subtract};
pub use crate::data::execution::Profile;
use crate::data::step::opcode_changes;
pub use crate::group::lines::{DebugInfo, LineShare, SourceLines};
pub use crate::keeping::{CallGraph, Linkage, Symbol, set_call_graph, set_symbols};
pub use crate::select::part_of;
use crate::{Diagnostic, Function, Group, Part, Report, Severity, StepChange, Tally, family};

/// Gives the description of a pass's counter, such as `mem2reg.NumPromoted`.
pub type Glossary = fn(&str) -> Option<&'static str>;

/// An error in the input as a whole.
pub fn error(message: impl Into<String>) -> Diagnostic {
    Diagnostic {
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
pub fn warning(message: impl Into<String>) -> Diagnostic {
    Diagnostic { severity: Severity::Warning, ..error(message) }
}

/// A warning that the input shows only a part of what there was to count.
pub fn gap(message: impl Into<String>) -> Diagnostic {
    Diagnostic { incomplete: true, ..warning(message) }
}

/// Adds up the entries that share a name.
pub fn tally<Name: Into<Cow<'static, str>>>(
    entries: impl IntoIterator<Item = (Name, u64)>,
) -> Tally {
    Tally::of(entries)
}

/// A report of the given functions, with their totals and statistics.
pub fn report(kind: crate::Kind, functions: Vec<Function>) -> Report {
    let mut report = Report { kind, functions, ..Report::default() };
    for function in &report.functions {
        add(&mut report.totals, &function.counts);
    }
    tally_up(&mut report);
    report
}

/// Brings the statistics in line with the functions and their totals.
pub fn tally_up(report: &mut Report) {
    report.definitions = report.functions.len() as u64;
    report.statistics = family::statistics(report);
}

/// Only the core knows the passes, so it lends a report the descriptions of their counters.
pub fn set_glossary(report: &mut Report, glossary: Glossary) {
    report.glossary.0 = Some(glossary);
}

/// Gives a report its instructions by source line.
pub fn set_source_lines(report: &mut Report, lines: SourceLines) {
    report.lines = lines;
}

/// A function that is at `span` of its input.
pub fn function(name: String, counts: crate::Counts, span: Range<usize>) -> Function {
    Function { name, counts, span, ..Function::default() }
}

/// The bytes of a function in its input. The range is empty if the input does not have its code.
#[inline]
pub fn span(function: &Function) -> Range<usize> {
    function.span.clone()
}

#[inline]
pub fn set_span(function: &mut Function, span: Range<usize>) {
    function.span = span;
}

/// `None` unless the function was called in a run.
pub fn profile(function: &Function) -> Option<&Profile> {
    function.profile.0.as_deref()
}

pub fn set_profile(function: &mut Function, profile: Profile) {
    function.profile.0 = Some(profile.into());
}

/// Brings a report's totals and statistics in line with what its functions executed.
pub fn tally_up_run(report: &mut Report) {
    let mut sum = crate::Counts::default();
    report.functions.iter().for_each(|function| add(&mut sum, &function.counts));
    report.totals.executed = sum.executed;
    report.statistics.extend(family::statistics(report));
}

/// How a step turned `old` into `new`. A function that comes or goes is the default on the other side.
pub fn step_change(old: &Function, new: &Function) -> StepChange {
    StepChange {
        name: if old.name.is_empty() { &new.name } else { &old.name }.clone(),
        before: Some(old.counts.instructions),
        after: new.counts.instructions,
        memory: new.counts.memory,
        opcodes: opcode_changes(&old.counts, &new.counts),
        spans: [span(old), span(new)],
    }
}

/// The bytes of a function in a log, before and after a step.
pub fn spans(change: &StepChange) -> [Range<usize>; 2] {
    change.spans.clone()
}

pub fn group(name: impl Into<String>) -> Group {
    Group { name: name.into(), ..Group::default() }
}

pub fn part(name: &'static str, amount: i64) -> Part {
    Part { name: name.into(), amount }
}
