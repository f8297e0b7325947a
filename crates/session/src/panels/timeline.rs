//! The steps of a pass log or of a run, for the module or for one function.

use std::borrow::Cow;
use std::cmp::Reverse;

use irstat_core::{Function, PassTotal, Report, Step, StepChange};
use serde::{Deserialize, Serialize};

use super::Diff;
use crate::Session;
use crate::state::{Chosen, View};

/// More points than a chart has room to tell apart.
const MOST_POINTS: usize = 600;
const MOST_FUNCTIONS: usize = 12;
const MOST_PASSES: usize = 40;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Timeline {
    /// How many steps changed something, or may have.
    pub length: usize,
    /// At evenly spaced steps, from the first to the last.
    pub points: Vec<Point>,
    pub step: Option<StepDetail>,
    pub passes: Vec<RankedPass>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Point {
    pub instructions: u64,
    pub memory: u64,
    pub executed: Option<u64>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct RankedPass {
    pub total: PassTotal,
    /// The index of the step in which it changed the most.
    pub largest_step: Option<usize>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct StepDetail {
    pub index: usize,
    pub pass: String,
    pub unit: String,
    /// Of its banner in a log. 0 in a run.
    pub line: usize,
    pub instructions: u64,
    pub memory: u64,
    pub change: i64,
    pub note: Option<String>,
    /// The name by which its pass can be switched off.
    pub switch: Option<String>,
    pub opcodes: Vec<Changed>,
    /// Those that changed most.
    pub functions: Vec<Changed>,
    /// The index among `functions` of the one whose two versions these are.
    pub diff: Option<(usize, Diff)>,
}

/// An opcode or a function, and how many instructions it gained.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Changed {
    pub label: String,
    pub key: Chosen,
    pub change: i64,
}

impl Session {
    pub(crate) fn timeline(&self, view: &View) -> Timeline {
        let whole = self.run().map_or(self.report(), |run| run.report());
        let mut report = Cow::Borrowed(whole);
        let mut input = self.run().map(|_| self.input_step(None));
        if let Some(chosen) = &view.function
            && let Some(alone) = followed(whole, view)
        {
            report = Cow::Owned(alone);
            input = self.run().map(|_| self.input_step(Some(&chosen.name)));
        }
        let steps = input.iter().chain(&report.steps);
        let steps: Vec<_> = steps.filter(|step| step.is_eventful()).collect();
        let Some(last) = steps.len().checked_sub(1) else { return Timeline::default() };
        let gaps = last.min(MOST_POINTS - 1);
        let points = (0..=gaps).map(|point| point * last / gaps.max(1)).map(|index| Point {
            instructions: steps[index].instructions,
            memory: steps[index].memory,
            executed: self.executed_at(index, view),
        });
        let index = self.succeeded().map_or(view.step.unwrap_or(0), |ran| ran.stage).min(last);
        let passes = report.passes().into_iter().take(MOST_PASSES);
        Timeline {
            length: steps.len(),
            points: points.collect(),
            step: Some(self.detail(index, steps[index], view)),
            passes: passes
                .map(|total| RankedPass { largest_step: largest_step(&steps, &total), total })
                .collect(),
        }
    }

    /// By the whole program at a stage of the passes, or by the function that is followed.
    fn executed_at(&self, stage: usize, view: &View) -> Option<u64> {
        let report = self.run()?.stages().get(stage)?.report();
        let total = report.totals.executed.as_ref()?.instructions;
        let Some(_) = view.function else { return Some(total) };
        let own = view
            .function_in(report)
            .and_then(|index| report.functions[index].counts.executed.as_ref());
        Some(own.map_or(0, |executed| executed.instructions))
    }

    /// A run starts before its first pass, with the whole input or the function that is followed.
    fn input_step(&self, function: Option<&str>) -> Step {
        let input = self.open.document().report();
        let counts = match function {
            Some(name) => input.find(name).map(|index| &input.functions[index].counts),
            None => Some(&input.totals),
        };
        let mut step = Step::default();
        step.pass = "Input".to_owned();
        step.instructions = counts.map_or(0, |counts| counts.instructions);
        step.memory = counts.map_or(0, |counts| counts.memory);
        step
    }

    fn detail(&self, index: usize, step: &Step, view: &View) -> StepDetail {
        let mut changes: Vec<_> = step.functions.iter().collect();
        changes.sort_by_key(|change| {
            Reverse((change.change().unsigned_abs(), change.before.is_some()))
        });
        changes.truncate(MOST_FUNCTIONS);
        let chosen =
            view.diff.as_ref().and_then(|chosen| chosen.among(&changes, |change| &change.name));
        let chosen = chosen.unwrap_or(0);
        let function = |(index, change): (usize, &&StepChange)| Changed {
            label: change.demangled(),
            key: Chosen { name: change.name.clone(), index },
            change: change.change(),
        };
        let opcode = |(name, change): (&str, i64)| Changed {
            label: name.to_owned(),
            key: Chosen::default(),
            change,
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
            switch: None,
            opcodes: step.opcode_changes().into_iter().map(opcode).collect(),
            functions: changes.iter().enumerate().map(function).collect(),
            diff: changes.get(chosen).map(|change| (chosen, self.versions_at(index, change))),
        }
    }

    fn versions_at(&self, step: usize, change: &StepChange) -> Diff {
        let versions = match self.run() {
            // The input is step 0, and changes nothing.
            Some(run) => run.versions(step - 1, change),
            None => self.open.document().versions(change),
        };
        let [before, after] = versions.map(str::to_owned);
        Diff { label: change.demangled(), before, after }
    }
}

fn largest_step(steps: &[&Step], total: &PassTotal) -> Option<usize> {
    // The total of the steps that include unseen passes has a remark after the name.
    let is_of_total = |step: &Step| match total.pass.strip_prefix(&step.pass) {
        Some(remark) => {
            if step.mixed {
                remark.starts_with(" (")
            } else {
                remark.is_empty()
            }
        }
        None => false,
    };
    let own = (0..steps.len()).filter(|&index| is_of_total(steps[index]));
    own.min_by_key(|&index| Reverse(steps[index].change().unsigned_abs()))
}

/// The report of the view's function alone, even if a step deletes it.
fn followed(whole: &Report, view: &View) -> Option<Report> {
    if let Some(index) = view.function_in(whole) {
        return Some(whole.only(index));
    }
    let name = &view.function.as_ref()?.name;
    whole.steps.iter().flat_map(|step| &step.functions).find(|change| change.name == *name)?;
    let (mut deleted, mut report) = (Function::default(), Report::default());
    deleted.name.clone_from(name);
    report.functions.push(deleted);
    report.steps.clone_from(&whole.steps);
    Some(report.only(0))
}
