//! Typed questions to the workers.

use irstat_session::state::{Inputs, View};
use irstat_session::worker::{Question, Request};

use super::glue::{self, from_json, to_json};
use super::{Failure, Outcome};

#[derive(Clone, Copy)]
pub(crate) enum Worker {
    Counter {
        has_compiler: bool,
    },
    /// It only looks for faults, which takes a full parse.
    Checker,
}

impl Worker {
    pub(crate) async fn ask<Asked: Question>(
        self,
        inputs: Inputs,
        view: View,
        question: Asked,
    ) -> Outcome<Asked::Answer> {
        let has_compiler = matches!(self, Self::Counter { has_compiler: true });
        let answer =
            self.send(Request { inputs, view, question: question.into(), has_compiler }).await?;
        Ok(from_json(answer))
    }

    /// Ends it, whatever it is busy with.
    pub(crate) fn stop(self) {
        self.line().stop();
    }

    async fn send(self, request: Request) -> Outcome<String> {
        self.line().ask(&to_json(&request)).await?.as_string().ok_or(Failure::Interrupted)
    }

    fn line(self) -> glue::Line {
        match self {
            Self::Counter { .. } => glue::COUNTER.with(Clone::clone),
            Self::Checker => glue::CHECKER.with(Clone::clone),
        }
    }
}
