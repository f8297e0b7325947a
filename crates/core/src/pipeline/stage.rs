//! The module after one pass: its text, its report, and what changed since the stage before.

use std::collections::HashMap;

use irstat_stats::Stats;

use super::Pass;
use crate::pass_log::opcode_changes;
use crate::{Diagnostic, Document, Function, Kind, Report, Step, StepChange};

pub struct Stage {
    text: String,
    pub(super) report: Report,
    is_assembly: bool,
}

impl Stage {
    pub fn text(&self) -> &str {
        &self.text
    }

    /// Its lines, those of functions and of diagnostics alike, are the input's.
    pub fn report(&self) -> &Report {
        &self.report
    }

    /// The report, with what rows of the given kind need.
    pub fn report_for(&self, by: crate::By) -> Report {
        Report { lines: Document::new(&self.text).report_for(by).lines, ..self.report.clone() }
    }

    /// The text of one of the report's functions. Empty if the stage is assembly.
    pub fn text_of(&self, function: &Function) -> &str {
        self.text.get(function.span.clone()).unwrap_or_default()
    }

    pub(super) fn new(
        text: String,
        input: &Report,
        stats: &Stats,
        diagnostics: Vec<Diagnostic>,
    ) -> Self {
        let mut report =
            Report { kind: Kind::LlvmIr, diagnostics, ..Document::new(&text).into_report() };
        let originals = by_name(input);
        for function in &mut report.functions {
            let original = originals.get(function.name.as_str());
            function.line = original.map_or(1, |it| it.line);
            function.incomplete |= original.is_some_and(|it| it.incomplete);
        }
        let fired = stats.iter().filter(|&(_, value)| value > 0);
        report.statistics.extend(fired.map(|(key, value)| (key.to_owned(), value)));
        Self { text, report, is_assembly: false }
    }

    pub(super) fn of_assembly(text: String, mut report: Report) -> Self {
        report.functions.iter_mut().for_each(|function| function.span = 0..0);
        Self { text, report, is_assembly: true }
    }

    /// Adds the step that led here from `previous`.
    pub(super) fn follow(&mut self, previous: &Report, pass: Pass) {
        let (mut old, nothing) = (by_name(previous), Function::default());
        let kept = self
            .report
            .functions
            .iter()
            .map(|new| [old.remove(new.name.as_str()).unwrap_or(&nothing), new]);
        let mut pairs: Vec<_> =
            kept.filter(|[old, new]| old.counts != new.counts && !self.is_assembly).collect();
        let gone = previous.functions.iter().filter(|it| old.contains_key(it.name.as_str()));
        pairs.extend(gone.map(|function| [function, &nothing]));
        let functions = pairs.into_iter().map(|[old, new]| StepChange {
            name: if old.name.is_empty() { &new.name } else { &old.name }.clone(),
            before: Some(old.counts.instructions),
            after: new.counts.instructions,
            memory: new.counts.memory,
            opcodes: opcode_changes(&old.counts, &new.counts),
            spans: [old.span.clone(), new.span.clone()],
        });
        let step = Step {
            pass: pass.name().to_owned(),
            instructions: self.report.totals.instructions,
            memory: self.report.totals.memory,
            functions: functions.collect(),
            ..Step::default()
        };
        self.report.steps = previous.steps.iter().cloned().chain([step]).collect();
    }

    pub(super) fn forget_text(&mut self) {
        self.text = String::new();
    }

    pub(super) fn into_report(self) -> Report {
        self.report
    }
}

fn by_name(report: &Report) -> HashMap<&str, &Function> {
    report.functions.iter().map(|function| (function.name.as_str(), function)).collect()
}
