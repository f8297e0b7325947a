//! The steps of a program as one sequence, whether they are of a log or of irstat's own passes.

use std::collections::{HashMap, HashSet};

use super::Program;
use crate::{Counts, Report, Step, StepChange, View};

impl Program {
    /// Those of the function that the `view` follows, or of all. Of irstat's own passes there is one
    /// for each stage, over all files, and the first is the input.
    pub fn timeline(&self, view: &View) -> Vec<Step> {
        let last = self.report_at(usize::MAX);
        let followed = view.function.as_ref().map(|function| &*function.name);
        let is_known = |name: &&str| {
            let mut changes = last.steps.iter().flat_map(|step| &step.functions);
            view.function_in(last).is_some() || changes.any(|change| change.name == *name)
        };
        let followed = followed.filter(is_known);
        if self.has_run() {
            return (0..=self.last_stage())
                .map(|stage| self.step_to(stage, view, followed))
                .collect();
        }
        let part = match (view.function_in(last), followed) {
            (Some(index), _) => Some(last.part_of(&[index])),
            (None, name) => name.and_then(|name| last.only_named(name).ok()),
        };
        part.as_ref()
            .unwrap_or(last)
            .steps
            .iter()
            .filter(|step| step.is_eventful())
            .cloned()
            .collect()
    }

    /// The index in its [`Self::timeline`] of the step that `view` shows.
    pub fn shown_step(&self, view: &View, length: usize) -> Option<usize> {
        let index = if self.has_run() { self.stage() } else { view.step.unwrap_or(0) };
        Some(index.min(length.checked_sub(1)?))
    }

    fn step_to(&self, stage: usize, view: &View, followed: Option<&str>) -> Step {
        let report = self.report_at(stage);
        let nothing = Counts::default();
        let counts = match followed {
            Some(_) => {
                view.function_in(report).map_or(&nothing, |index| &report.functions[index].counts)
            }
            None => &report.totals,
        };
        let mut changes = self.changes_to(stage);
        changes.retain(|change| followed.is_none_or(|name| name == change.name));
        let executed = counts.executed.as_ref().map_or(0, |run| run.instructions);
        Step {
            pass: latest_steps(report, stage)
                .next()
                .map_or("Input".to_owned(), |step| step.pass.clone()),
            instructions: counts.instructions,
            memory: counts.memory,
            executed: report.totals.executed.as_ref().map(|_| executed),
            functions: changes,
            ..Step::default()
        }
    }

    /// Passes run on every copy of a linkonce function. If only one is counted, so is only its change.
    fn changes_to(&self, stage: usize) -> Vec<StepChange> {
        let reports = [stage.saturating_sub(1), stage].map(|stage| self.report_at(stage));
        let mut changes = Vec::from_iter(
            latest_steps(reports[1], stage).flat_map(|step| step.functions.iter().cloned()),
        );
        if reports[1].scope.unique {
            let [before, after] = reports.map(|report| {
                let shared = report.functions.iter().filter(|function| function.link_once);
                HashMap::<_, _>::from_iter(
                    shared.map(|function| (function.name.clone(), function.counts.instructions)),
                )
            });
            let mut seen = HashSet::new();
            changes.retain_mut(|change| {
                let sizes = [&before, &after].map(|sizes| sizes.get(&change.name).copied());
                if sizes == [None; 2] {
                    return true;
                }
                (change.before, change.after) =
                    (Some(sizes[0].unwrap_or(0)), sizes[1].unwrap_or(0));
                seen.insert(change.name.clone())
            });
        }
        changes
    }

    /// The text of a function before and after the step at `index` of the timeline. Empty where there is none.
    pub fn versions(&self, index: usize, change: &StepChange) -> [&str; 2] {
        for unit in self.units() {
            let has_change = |report: &Report| {
                latest_steps(report, index).any(|step| step.functions.contains(change))
            };
            match (&unit.run, &unit.document) {
                (Some(run), _) if has_change(run.report()) => {
                    return run.versions(index - 1, change);
                }
                (None, Some(log)) if !log.report().steps.is_empty() => return log.versions(change),
                _ => {}
            }
        }
        [""; 2]
    }
}

/// For each file of `report`, the step that led to the given stage.
fn latest_steps(report: &Report, stage: usize) -> impl Iterator<Item = &Step> {
    let of_files = report.steps.chunk_by(|step, next| step.file == next.file);
    of_files.filter_map(move |steps| steps.get(stage.checked_sub(1)?))
}
