//! Keeps a run of the view's passes in step with the text.

use std::cell::OnceCell;

use irstat_core::{Pass, Pipeline, Run, RunError, Stage};

use super::side::Side;
use super::{Derived, Session};
use crate::state::{Setup, View};

/// Is told the name of each phase of a run as it begins, and the share of the work before it.
pub type Watch<'a> = &'a mut dyn FnMut(&str, f64);

pub(crate) struct Ran {
    pub setup: Setup,
    /// If the back end refused the module, this has the passes before it.
    run: Option<Run>,
    refusal: Option<RunError>,
    /// The baseline goes through the same passes, if it can, once it is compared.
    baseline: OnceCell<Option<Run>>,
    /// The index of the stage that is shown.
    pub stage: usize,
    /// The seconds of each phase.
    pub timings: Vec<(&'static str, f64)>,
}

impl Session {
    /// Runs the view's passes, unless they have run, and turns to the view's stage.
    pub fn follow_view(&mut self, view: &View, watch: Watch<'_>) {
        let setup = Some(&view.setup).filter(|setup| !setup.passes.is_empty());
        if self.ran.as_ref().map(|ran| &ran.setup) != setup {
            // The old run goes first, so that the new one can have its memory.
            self.ran = None;
            self.derived = Derived::default();
            self.ran = setup.map(|setup| self.run_passes(setup, watch));
        }
        let last = self.passes().len();
        let stage = view.step.map_or(last, |step| step.min(last));
        if let Some(ran) = self.ran.as_mut().filter(|ran| ran.stage != stage) {
            ran.stage = stage;
            self.derived = Derived::default();
        }
    }

    fn run_passes(&self, setup: &Setup, watch: Watch<'_>) -> Ran {
        let mut timings: Vec<(&'static str, f64)> = Vec::new();
        let mut current = None;
        let mut begin = |next: Option<&'static str>| {
            let now = (self.clock)();
            if let Some((phase, start)) = std::mem::replace(&mut current, next.zip(Some(now))) {
                match timings.iter_mut().find(|(name, _)| *name == phase) {
                    Some((_, seconds)) => *seconds += now - start,
                    None => timings.push((phase, now - start)),
                }
            }
        };
        let mut passes_begun = 0.0;
        let mut pipeline = self.open.pipeline(setup);
        let result = self.open.document().run_watched(&pipeline, &mut |phase| {
            passes_begun += f64::from(Pass::named(phase).is_some());
            // The parse is about as much work as a pass.
            watch(phase, passes_begun / (setup.passes.len() + 1) as f64);
            begin(Some(phase));
        });
        begin(None);
        let refusal = result.as_ref().err().cloned();
        let run = result.ok().or_else(|| {
            pipeline.passes.pop_if(|last| last.target().is_some())?;
            self.open.document().run(&pipeline).ok().filter(|_| !pipeline.passes.is_empty())
        });
        Ran { setup: setup.clone(), run, refusal, baseline: OnceCell::new(), stage: 0, timings }
    }

    /// What ran, unless it was refused.
    pub(crate) fn succeeded(&self) -> Option<&Ran> {
        self.ran.as_ref().filter(|ran| ran.run.is_some())
    }

    pub(crate) fn refusal(&self) -> Option<&RunError> {
        self.ran.as_ref()?.refusal.as_ref()
    }

    pub(crate) fn run(&self) -> Option<&Run> {
        self.ran.as_ref()?.run.as_ref()
    }

    pub(crate) fn stage(&self) -> Option<&Stage> {
        self.run()?.stages().get(self.ran.as_ref()?.stage)
    }

    pub(crate) fn baseline_stage(&self) -> Option<&Stage> {
        let ran = self.succeeded().filter(|_| self.has_baseline())?;
        let run = || {
            let mut pipeline = self.baseline.pipeline(&ran.setup);
            pipeline.passes = self.passes().to_vec();
            self.baseline.document().run(&pipeline).ok()
        };
        ran.baseline.get_or_init(run).as_ref()?.stages().get(ran.stage)
    }

    /// The passes that ran.
    pub(crate) fn passes(&self) -> &[Pass] {
        let count = self.run().map_or(0, |run| run.stages().len() - 1);
        self.ran.as_ref().map_or(&[], |ran| &ran.setup.passes[..count])
    }
}

impl Side {
    pub(crate) fn pipeline(&self, setup: &Setup) -> Pipeline {
        let mut pipeline = setup.pipeline();
        pipeline.keep_stages = true;
        if setup.passes.contains(&Pass::Import) {
            pipeline.modules = self.others(|document| document.is_ir());
        }
        pipeline
    }
}
