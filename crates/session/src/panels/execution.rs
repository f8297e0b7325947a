//! What the program printed and returned, and its state for whoever steps through it.

use std::rc::Rc;

use irstat_core::{Document, Moment};
use serde::{Deserialize, Serialize};

use super::Window;
use super::output::shortened;
use crate::Session;
use crate::state::View;

/// Each step runs the program again from its start, which up to here nobody notices.
const MOST_STEPS: u64 = 1_000_000;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Executing {
    /// How it ended, or why it did not start.
    pub ending: Result<String, String>,
    pub stopped: Option<String>,
    pub output: String,
    pub errors: String,
    pub reads_input: bool,
    /// Set if the passes have changed what the program does.
    pub difference: Option<String>,
    /// The name of the function at the cursor, unless that is the one that is called.
    pub other_function: Option<String>,
    /// How many instructions can be stepped through.
    pub steps: u64,
    pub stepped: Option<Rc<Stepped>>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Stepped {
    pub moment: Moment,
    /// Whether its lines are the editor's, which those of a later stage are not.
    pub is_of_input: bool,
}

/// With the step that was asked for.
pub(crate) struct Cached(usize, Option<Rc<Stepped>>);

impl Stepped {
    /// That of the instruction which is next.
    pub fn line(&self) -> Option<usize> {
        self.moment
            .frames
            .first()
            .map(|frame| frame.line)
            .filter(|&line| self.is_of_input && line > 0)
    }
}

impl Session {
    pub(super) fn executing(&self, view: &View, window: Window) -> Executing {
        let report = self.report();
        let execution = report.execution.clone().unwrap_or_default();
        let refusal = self.refusal().map(ToString::to_string);
        let refusal = || refusal.or_else(|| Some(report.diagnostics.last()?.message.clone()));
        let input = self.run().and_then(|run| run.stages()[0].report().execution.as_ref());
        let differs = input.zip(report.execution.as_ref()).filter(|(before, after)| {
            before.stopped.is_none() && after.stopped.is_none() && !before.agrees_with(after)
        });
        let called = view.setup.call.split(['(', ' ']).next().filter(|name| !name.is_empty());
        let at_cursor = self.function_at(window.cursor);
        let other = at_cursor.filter(|function| function.name != called.unwrap_or("main"));
        Executing {
            ending: match report.execution {
                Some(_) => Ok(execution.ending()),
                None if !view.setup.runs_program => Err("nothing is running".to_owned()),
                None => Err(refusal().unwrap_or_default()),
            },
            output: shortened(&execution.output),
            errors: shortened(&execution.errors),
            stopped: execution.stopped,
            reads_input: self.ran.as_ref().is_some_and(|ran| ran.reads_input),
            difference: differs.map(|(before, _)| {
                format!(
                    "the input did otherwise ({}), which points to undefined behaviour in it",
                    before.ending()
                )
            }),
            other_function: other.map(|function| function.demangled().to_owned()),
            steps: report.statistic("executed.TotalInsts").min(MOST_STEPS),
            stepped: self.stepped(view),
        }
    }

    pub(crate) fn stepped(&self, view: &View) -> Option<Rc<Stepped>> {
        let step = view.moment.filter(|_| self.report().execution.is_some())?;
        let find = || {
            let is_of_input = self
                .passes()
                .iter()
                .take(self.ran.as_ref()?.stage)
                .all(|pass| pass.target().is_some());
            let later = self
                .stage_of_ir()
                .filter(|_| !is_of_input)
                .map(|stage| Document::new(stage.text()));
            let document = later.as_ref().unwrap_or(self.open.document());
            let moment = irstat_core::moment_of(
                &[document],
                &view.setup.invocation(),
                MOST_STEPS.min(step as u64),
            )
            .ok()?;
            Some(Rc::new(Stepped { moment, is_of_input }))
        };
        let mut cache = self.derived.moment.borrow_mut();
        cache.take_if(|Cached(cached, _)| *cached != step);
        cache.get_or_insert_with(|| Cached(step, find())).1.clone()
    }

    /// A call of the function at `cursor`, or else of the chosen one, of `main` or of the largest.
    pub fn call_at(&self, view: &View, cursor: usize) -> String {
        let document = self.open.document();
        let report = document.report();
        let index = view.function_in(report).or_else(|| report.find("main"));
        let largest =
            || report.functions.iter().max_by_key(|function| function.counts.instructions);
        let function = self
            .function_at(cursor)
            .or(index.map(|index| &report.functions[index]))
            .or_else(largest);
        let other_than_main = function.filter(|function| function.name != "main");
        other_than_main.and_then(|function| document.sample_call(function)).unwrap_or_default()
    }
}
