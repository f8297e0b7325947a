//! Works out a step's numbers, and whether a student has met its goals.

use irstat_core::View;
use serde::{Deserialize, Serialize};

use super::meaning::{Behaviour, Kept, Trial};
use super::{Bound, Goal, Mistake, Query, Relation};
use crate::numbers::{Counter, is_of_run, measure};

/// A number, or why there is none.
pub type Measured = Result<i64, String>;

/// All that a step asks to be counted.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Task {
    /// The view that the step opens with.
    pub view: View,
    /// The numbers in its prose.
    pub blanks: Vec<Query>,
    pub prediction: Option<Query>,
    pub goals: Vec<Goal>,
    pub kept: Vec<Kept>,
    /// IR that only the kept calls see.
    pub harness: String,
}

/// The numbers of a step's own IR. They stay as they are, whatever the student does.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Numbers {
    pub blanks: Vec<Measured>,
    pub prediction: Option<Measured>,
    /// One for each goal.
    pub bounds: Vec<Measured>,
    /// One for each kept call.
    pub behaviours: Vec<Behaviour>,
}

/// How a student stands with a step.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Judgement {
    /// One for each goal, and then one that is not met if the text has errors.
    pub outcomes: Vec<Outcome>,
    pub trials: Vec<Trial>,
}

/// How a student stands with one goal.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Outcome {
    pub name: String,
    pub relation: Relation,
    pub bound: Measured,
    pub value: Measured,
}

impl Task {
    pub fn has_goals(&self) -> bool {
        !self.goals.is_empty() || !self.kept.is_empty()
    }

    /// `counter` has the step's own IR open.
    pub fn numbers(&self, counter: &mut dyn Counter) -> Numbers {
        let mut count = |query: &Query| {
            let measured = measure(counter, &query.view_from(&self.view), &query.name);
            measured.map_err(|reason| query.mistake(&reason).to_string())
        };
        let blanks = self.blanks.iter().map(&mut count).collect();
        let prediction = self.prediction.as_ref().map(&mut count);
        let bounds = self.goals.iter().map(|goal| match &goal.bound {
            Bound::Fixed(number) => Ok(*number),
            Bound::Measured(query) => count(query),
        });
        let bounds = bounds.collect();
        let modules = counter.documents(&self.view);
        let behaviours = self.kept.iter().map(|kept| {
            let behaviour = kept.behaviour(&modules, &self.harness);
            behaviour.map_err(|reason| Mistake::at(kept.line, reason).to_string())
        });
        Numbers { blanks, prediction, bounds, behaviours: behaviours.collect() }
    }

    /// `counter` has the student's IR open, and `view` is theirs.
    pub fn judge(&self, counter: &mut dyn Counter, view: &View, numbers: &Numbers) -> Judgement {
        let goals = self.goals.iter().zip(numbers.bounds.iter().cloned());
        let outcomes = goals.map(|(Goal { query, relation, .. }, bound)| {
            // Looking at an earlier stage of the passes is no answer, unless the goal is about steps.
            let step = if query.name.starts_with("step") { view.step } else { self.view.step };
            let mut view = View { step, ..view.clone() };
            view.setup.importer.clone_from(&self.view.setup.importer);
            // Nor is a shorter run, or a look at one part of it.
            if is_of_run(&query.name) {
                view.function.clone_from(&self.view.function);
                view.setup.call.clone_from(&self.view.setup.call);
                view.setup.input.clone_from(&self.view.setup.input);
            }
            let value = measure(counter, &query.view_from(&view), &query.name);
            Outcome { name: query.name.clone(), relation: *relation, bound, value }
        });
        let mut outcomes: Vec<_> = outcomes.collect();
        let name = "errors".to_owned();
        let value = measure(counter, view, &name);
        let no_errors = Outcome { name, relation: Relation::Exactly, bound: Ok(0), value };
        if !no_errors.is_met() {
            outcomes.push(no_errors);
        }
        let modules = counter.documents(view);
        let trials = self.kept.iter().zip(&numbers.behaviours);
        let trials = trials
            .map(|(kept, expected)| kept.trial(expected, &kept.behaviour(&modules, &self.harness)));
        Judgement { outcomes, trials: trials.collect() }
    }
}

impl Judgement {
    pub fn is_met(&self) -> bool {
        self.shortfalls().next().is_none()
    }

    /// A few words on each goal that is not met, and on each call that has changed.
    pub fn shortfalls(&self) -> impl Iterator<Item = String> {
        let unmet = self.outcomes.iter().filter(|outcome| !outcome.is_met());
        let goals = unmet.map(|Outcome { name, relation, bound, value }| match (value, bound) {
            (Ok(value), Ok(bound)) => {
                format!("`{name}` is {value}, not {} {bound}", relation.words())
            }
            (Err(reason), _) | (_, Err(reason)) => format!("`{name}` cannot be counted: {reason}"),
        });
        let calls = self.trials.iter().filter_map(|Trial { call, expected, actual }| {
            Some(format!("`{call}` {}, where the original {expected}", actual.as_ref()?))
        });
        calls.chain(goals)
    }
}

impl Outcome {
    pub fn is_met(&self) -> bool {
        matches!((&self.value, &self.bound), (&Ok(value), &Ok(bound)) if self.relation.holds(value, bound))
    }
}
