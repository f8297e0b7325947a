//! The steps of a log, each with the changes that are laid at its door.

use super::modules::Known;
use crate::{Function, Step, StepChange};

const MIXED_NOTE: &str = "This includes what passes with no whole dump did since the last one.";
const DELETION_NOTE: &str = "A deletion shows only at the next module dump, so an earlier pass, \
                             such as the inliner, may have made it.";
const FIRST_NOTE: &str =
    "The log starts after this pass, so it does not show what the pass changed.";

#[derive(Default)]
pub(super) struct Timeline(Vec<Record>);

#[derive(Default)]
struct Record {
    step: Step,
    /// Only the dump before the pass was seen, so the next dump of a function shows its work.
    is_open: bool,
    /// The instructions and memory instructions that the functions in `step` had before it.
    replaced_instructions: u64,
    replaced_memory: u64,
}

/// What the log tells of a function before a change.
pub(super) enum Earlier {
    Shown(Box<Known>),
    /// It did not exist.
    Absent,
    Unknown,
}

impl Timeline {
    pub(super) fn begin(&mut self, pass: &str, unit: &str, line: usize) {
        let step = Step { pass: pass.to_owned(), unit: unit.to_owned(), line, ..Step::default() };
        self.0.push(Record { step, ..Record::default() });
    }

    /// The index of the latest step.
    pub(super) fn current(&self) -> usize {
        self.0.len().saturating_sub(1)
    }

    /// The pass of the latest step, if only the dump before it has been seen.
    pub(super) fn open_pass(&self) -> Option<&str> {
        self.0.last().filter(|last| last.is_open).map(|last| last.step.pass.as_str())
    }

    pub(super) fn set_open(&mut self, is_open: bool) {
        if let Some(last) = self.0.last_mut() {
            last.is_open = is_open;
        }
    }

    pub(super) fn note(&mut self, note: &str) {
        if let Some(last) = self.0.last_mut() {
            last.step.note = Some(note.to_owned());
        }
    }

    /// Adds a change to the step that made it.
    pub(super) fn record(&mut self, earlier: Earlier, new: Option<&Function>) {
        let is_first_sight = matches!(earlier, Earlier::Unknown);
        let old = if let Earlier::Shown(known) = earlier { Some(known) } else { None };
        let author = old.as_ref().map(|known| known.step).filter(|&step| self.0[step].is_open);
        let author = author.unwrap_or(self.current());
        let record = &mut self.0[author];
        let is_stale = old.as_ref().is_some_and(|known| known.is_stale);
        let note = match new {
            None if is_stale => Some(DELETION_NOTE),
            _ if is_stale => Some(MIXED_NOTE),
            _ if is_first_sight && !record.is_open && !record.step.pass.starts_with('(') => {
                Some(FIRST_NOTE)
            }
            _ => None,
        };
        record.step.mixed |= is_stale;
        record.step.note = note.map(str::to_owned).or(record.step.note.take());

        let old = old.map(|known| known.function).unwrap_or_default();
        record.replaced_instructions += old.counts.instructions;
        record.replaced_memory += old.counts.memory;
        let mut change = StepChange::between(&old, new.unwrap_or(&Function::default()));
        if is_first_sight {
            change.before = None;
            change.opcodes.clear();
        }
        record.step.functions.push(change);
    }

    /// The steps, each with the size of all that is known after it.
    pub(super) fn into_steps(self) -> Vec<Step> {
        let mut instructions = 0;
        let mut memory = 0;
        let steps = self.0.into_iter().map(|record| {
            let Record { mut step, replaced_instructions, replaced_memory, .. } = record;
            instructions += step.functions.iter().map(|change| change.after).sum::<u64>();
            instructions -= replaced_instructions;
            memory += step.functions.iter().map(|change| change.memory).sum::<u64>();
            memory -= replaced_memory;
            step.instructions = instructions;
            step.memory = memory;
            step
        });
        steps.collect()
    }
}
