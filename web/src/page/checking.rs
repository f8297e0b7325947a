//! Looks for undefined values, wrong types and broken rules of SSA once typing stops.

use std::cell::{Cell, RefCell};

use gloo_timers::callback::Timeout;
use irstat_core::View;
use irstat_session::panels::Problem;
use irstat_session::state::{Content, File, Inputs, Origin};
use irstat_session::worker::Check;

use super::{Model, editing, now, spawn, update};
use crate::browser::Outcome;
use crate::browser::worker::Worker;

/// The parse of a longer text would take more memory than a hint is worth.
const MOST_BYTES: usize = 32 << 20;

thread_local! {
    /// To drop it is to call it off.
    static DELAY: RefCell<Option<Timeout>> = const { RefCell::new(None) };
    static CHECKS_OUT: Cell<u32> = const { Cell::new(0) };
}

#[derive(Default)]
pub(crate) struct Faults {
    /// What they were found in. They stay listed while it is edited, until the next check.
    pub content: Content,
    pub problems: Vec<Problem>,
}

pub(super) fn follow(before: &Model, after: &Model) {
    if before.opening == after.opening && before.shown_content() == after.shown_content() {
        return;
    }
    let is_ours = matches!(after.state.origin, Origin::Example(_) | Origin::Generator);
    if is_ours && after.state.draft.is_none() {
        return DELAY.set(None);
    }
    DELAY.set(after.state.inputs.shown_file().cloned().map(|file| {
        let milliseconds = if file.content.edited_size() < 1 << 20 { 400 } else { 2000 };
        Timeout::new(milliseconds, || spawn(check(file)))
    }));
}

async fn check(file: File) -> Outcome {
    if CHECKS_OUT.get() > 0 {
        Worker::Checker.stop();
    }
    let content = file.content.clone();
    let problems = match content.edited_size() {
        MOST_BYTES.. => Vec::new(),
        _ => {
            CHECKS_OUT.set(CHECKS_OUT.get() + 1);
            let found =
                Worker::Checker.ask(Inputs::of(vec![file]), View::default(), Check {}).await;
            CHECKS_OUT.set(CHECKS_OUT.get() - 1);
            found?
        }
    };
    if now().shown_content() == Some(&content) {
        update(|model| model.faults = Faults { content, problems }.into());
        editing::show_problems();
    }
    Ok(())
}
