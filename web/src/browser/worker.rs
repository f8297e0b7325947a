//! Typed questions to the workers.

use irstat_core::View;
use irstat_session::state::Inputs;
use irstat_session::worker::{Inquiry, Question};
use wasm_bindgen::UnwrapThrowExt;

use super::{Failure, Outcome, glue};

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
            self.send(Inquiry { inputs, view, question: question.into(), has_compiler }).await?;
        Ok(serde_json::from_str(&answer).expect_throw("the worker has the page's types"))
    }

    /// Ends it, whatever it is busy with.
    pub(crate) fn stop(self) {
        self.client().stop();
    }

    async fn send(self, inquiry: Inquiry) -> Outcome<String> {
        let json = serde_json::to_string(&inquiry).expect_throw("JSON takes an inquiry's keys");
        self.client().ask(&json).await?.as_string().ok_or(Failure::Interrupted)
    }

    fn client(self) -> glue::WorkerClient {
        match self {
            Self::Counter { .. } => glue::COUNTER.with(Clone::clone),
            Self::Checker => glue::CHECKER.with(Clone::clone),
        }
    }
}
