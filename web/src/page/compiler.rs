//! Fetches clang, once the user has agreed to that.

use irstat_core::{Language, Tab};

use super::{Model, spawn, update, update_view};
use crate::browser::worker::Worker;
use crate::browser::{Failure, glue};

#[derive(Clone, Default, PartialEq)]
pub(crate) enum Compiler {
    /// Nothing has needed it yet.
    #[default]
    Unasked,
    LookingInCache,
    Offered,
    /// With the share that has arrived.
    Fetching(f64),
    Failed(String),
    Ready,
}

impl Model {
    pub(crate) fn has_compiler(&self) -> bool {
        self.compiler == Compiler::Ready
    }

    pub(super) fn counter(&self) -> Worker {
        Worker::Counter { has_compiler: self.has_compiler() }
    }

    /// The line of the IR that the cursor is on or stands for.
    pub(crate) fn cursor(&self) -> usize {
        if self.annotations.beside.is_some() { self.ir_cursor } else { self.state.cursor }
    }
}

/// Whoever has fetched it before is not asked again.
pub(super) fn follow(_: &Model, after: &Model) {
    let is_needed = after.snapshot.as_ref().is_some_and(|snapshot| snapshot.needs_compiler);
    if is_needed && after.compiler == Compiler::Unasked {
        update(|model| model.compiler = Compiler::LookingInCache);
        spawn(async {
            match glue::has_compiler().await.is_truthy() {
                true => fetch(),
                false => update(|model| model.compiler = Compiler::Offered),
            }
            Ok(())
        });
    }
}

pub(crate) fn fetch() {
    update(|model| model.compiler = Compiler::Fetching(0.0));
    spawn(async {
        let compiler = match glue::fetch_compiler().await.map_err(Failure::from) {
            Ok(()) => Compiler::Ready,
            Err(Failure::Message(reason)) => Compiler::Failed(reason),
            Err(Failure::Interrupted) => Compiler::Offered,
        };
        update(|model| model.compiler = compiler);
        Ok(())
    });
}

/// Sends the IR or the bitcode in the editor through LLVM's passes.
pub(crate) fn optimise(level: &str) {
    update_view(|view| {
        view.compiling.language = Some(Language::Llvm);
        view.compiling.flags = level.to_owned();
        view.tab = (level != "-O0").then_some(Tab::LlvmPasses);
        view.step = None;
    });
}
