//! The steps of a pass log or of a run, for the module or for one function.

use std::cmp::Reverse;

use irstat_core::{Report, Step, StepChange};

use crate::{Chosen, Diff, Row, Session, StepDetail, Timeline, View};

/// More points than a chart has room to tell apart.
const MOST_POINTS: usize = 600;
const MOST_FUNCTIONS: usize = 12;
const MOST_PASSES: usize = 40;

impl Session {
    pub(crate) fn timeline(&self, view: &View) -> Timeline {
        let whole = self.run().map_or(self.report(), |run| run.report());
        let alone = view.function_in(whole).map(|index| whole.only(index));
        let report = alone.as_ref().unwrap_or(whole);
        let input = self.run().map(|_| self.input_step(alone.as_ref()));
        let steps: Vec<_> =
            input.iter().chain(&report.steps).filter(|step| step.is_eventful()).collect();
        let Some(last) = steps.len().checked_sub(1) else { return Timeline::default() };
        let gaps = last.min(MOST_POINTS - 1);
        let points = (0..=gaps).map(|point| steps[point * last / gaps.max(1)]);
        let index = self.succeeded().map_or(view.step.unwrap_or(0), |ran| ran.stage).min(last);
        Timeline {
            length: steps.len(),
            points: points.map(|step| [step.instructions, step.memory]).collect(),
            step: Some(self.detail(index, steps[index], view)),
            passes: report.passes().into_iter().take(MOST_PASSES).collect(),
        }
    }

    /// A run starts before its first pass. `alone` is the report of the one function that is followed.
    fn input_step(&self, alone: Option<&Report>) -> Step {
        let (input, mut step) = (self.document.report(), Step::default());
        let counts = match alone.map(|it| input.find(&it.functions[0].name)) {
            Some(index) => index.map(|index| &input.functions[index].counts),
            None => Some(&input.totals),
        };
        (step.instructions, step.memory) = counts.map_or((0, 0), |it| (it.instructions, it.memory));
        step.pass = "Input".to_owned();
        step
    }

    fn detail(&self, index: usize, step: &Step, view: &View) -> StepDetail {
        let mut changes: Vec<_> = step.functions.iter().collect();
        changes.sort_by_key(|it| Reverse((it.change().unsigned_abs(), it.before.is_some())));
        changes.truncate(MOST_FUNCTIONS);
        let chosen = view.diff.as_ref().and_then(|it| it.among(&changes, |change| &change.name));
        let diff = changes.get(chosen.unwrap_or(0)).map(|change| {
            let versions = self.run().map(|run| run.versions(index - 1, change));
            let [before, after] =
                versions.unwrap_or_else(|| self.document.versions(change)).map(str::to_owned);
            Diff { label: change.demangled(), before, after }
        });
        let row = |(index, change): (usize, &&StepChange)| {
            let key = Chosen { name: change.name.clone(), index };
            (Row { label: change.demangled(), key, ..Row::default() }, change.change())
        };
        StepDetail {
            index,
            pass: step.pass.clone(),
            unit: step.unit.clone(),
            line: step.line,
            instructions: step.instructions,
            memory: step.memory,
            change: step.change(),
            note: step.note.clone(),
            opcodes: step
                .opcode_changes()
                .into_iter()
                .map(|(name, it)| (name.to_owned(), it))
                .collect(),
            functions: changes.iter().enumerate().map(row).collect(),
            diff,
        }
    }
}
