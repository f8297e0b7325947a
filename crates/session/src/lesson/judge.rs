//! Works out a step's numbers, and whether a student has met its goals.

use serde::{Deserialize, Serialize};

use super::{Bound, Goal, Query, Relation};
use crate::Session;
use crate::state::View;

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
}

/// The numbers of a step's own IR. They stay as they are, whatever the student does.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Numbers {
    pub blanks: Vec<Measured>,
    pub prediction: Option<Measured>,
    /// One for each goal.
    pub bounds: Vec<Measured>,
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
    /// `session` has the step's own IR open.
    pub fn numbers(&self, session: &mut Session) -> Numbers {
        let mut measure = |query: &Query| {
            let measured = session.measure(&query.view_from(&self.view), &query.name);
            measured.map_err(|reason| query.mistake(&reason).to_string())
        };
        let blanks = self.blanks.iter().map(&mut measure).collect();
        let prediction = self.prediction.as_ref().map(&mut measure);
        let bounds = self.goals.iter().map(|goal| match &goal.bound {
            Bound::Fixed(number) => Ok(*number),
            Bound::Measured(query) => measure(query),
        });
        Numbers { blanks, prediction, bounds: bounds.collect() }
    }

    /// The outcome of each goal, and then one that is not met if the text has errors.
    /// `session` has the student's IR open, and `view` is theirs.
    pub fn judge(&self, session: &mut Session, view: &View, bounds: &[Measured]) -> Vec<Outcome> {
        let goals = self.goals.iter().zip(bounds.iter().cloned());
        let outcomes = goals.map(|(Goal { query, relation, .. }, bound)| {
            // Looking at an earlier stage of the passes is no answer, unless the goal is about steps.
            let step = if query.name.starts_with("step") { view.step } else { self.view.step };
            let view = query.view_from(&View { step, ..view.clone() });
            let value = session.measure(&view, &query.name);
            Outcome { name: query.name.clone(), relation: *relation, bound, value }
        });
        let mut outcomes: Vec<_> = outcomes.collect();
        let name = "errors".to_owned();
        let value = session.measure(view, &name);
        let no_errors = Outcome { name, relation: Relation::Exactly, bound: Ok(0), value };
        outcomes.extend((!no_errors.is_met()).then_some(no_errors));
        outcomes
    }
}

impl Outcome {
    pub fn is_met(&self) -> bool {
        matches!((&self.value, &self.bound), (&Ok(value), &Ok(bound)) if self.relation.holds(value, bound))
    }
}
