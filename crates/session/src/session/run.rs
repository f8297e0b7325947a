//! Keeps a run of the view's passes, and of the program, in step with the text.

use std::cell::OnceCell;

use irstat_core::{Invocation, Pass, Pipeline, Run, RunError, Stage};

use super::side::Side;
use super::{Derived, Session};
use crate::state::{Setup, Tab, View};

/// Is told the name of each phase of a run as it begins, and the share of the work before it.
pub type Watch<'a> = &'a mut dyn FnMut(&str, f64);

pub(crate) struct Ran {
    pub setup: Setup,
    /// If the back end refused the module, or the program could not start, this has all the rest.
    run: Option<Run>,
    refusal: Option<RunError>,
    /// Whether the program has read its standard input.
    pub reads_input: bool,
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
        self.follow_compiler(view);
        let lacks_ir = self.open.compiled().is_some_and(|compiled| compiled.ir.is_none());
        let setup = Some(&view.setup).filter(|setup| setup.has_work() && !lacks_ir);
        if self.ran.as_ref().map(|ran| &ran.setup) != setup {
            // The old run goes first, so that the new one can have its memory.
            self.ran = None;
            self.derived = Derived::default();
            self.ran = setup.map(|setup| self.run_passes(setup, watch));
        }
        let last = self.passes().len();
        // On the tab of LLVM's passes, the step is one of those.
        let stage = view
            .step
            .filter(|_| view.tab != Some(Tab::LlvmPasses))
            .map_or(last, |step| step.min(last));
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
        let mut pipeline = self.open.pipeline(setup);
        // A program that stops for lack of input is one that needs a field for it.
        pipeline.invocation.iter_mut().for_each(|run| run.lacks_input = run.input.is_empty());
        let (mut refusal, mut reads_input) = (None, !setup.input.is_empty());
        let run = loop {
            let mut progress = Progress::of(&pipeline);
            let result =
                irstat_core::run_together(&[self.open.document()], &pipeline, &mut |phase| {
                    let phase = phase.name();
                    watch(phase, progress.at(phase));
                    begin(Some(phase));
                });
            let error = match result {
                Ok(mut runs) => break runs.pop(),
                Err(error) => error,
            };
            if error.kind == irstat_core::RunErrorKind::AwaitsInput {
                reads_input = true;
                pipeline.invocation = Some(setup.invocation());
                continue;
            }
            let can_go_on = leave_out_cause(&mut pipeline, &error);
            refusal.get_or_insert(error);
            if !can_go_on {
                break None;
            }
        };
        begin(None);
        let baseline = OnceCell::new();
        Ran { setup: setup.clone(), run, refusal, reads_input, baseline, stage: 0, timings }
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
            pipeline.invocation.take_if(|_| self.report().execution.is_none());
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

/// Whether anything is left to run.
fn leave_out_cause(pipeline: &mut Pipeline, error: &RunError) -> bool {
    let is_changed = match error.kind == irstat_core::RunErrorKind::WrongCall {
        true => pipeline.invocation.take().is_some(),
        false => pipeline.passes.pop_if(|last| last.target().is_some()).is_some(),
    };
    is_changed && (!pipeline.passes.is_empty() || pipeline.invocation.is_some())
}

/// The share of a pipeline's work that is done. The parse is about as much work as a pass, and nobody
/// knows how long a program runs, so its way to the limit stands for that.
struct Progress {
    stages: f64,
    passes_begun: f64,
    executed: u64,
}

impl Progress {
    fn of(pipeline: &Pipeline) -> Self {
        Self { stages: (pipeline.passes.len() + 1) as f64, passes_begun: 0.0, executed: 0 }
    }

    fn at(&mut self, phase: &str) -> f64 {
        self.passes_begun += f64::from(Pass::named(phase).is_some());
        self.executed =
            if phase == "Run" { self.executed + Invocation::STEPS_PER_PHASE } else { 0 };
        let of_run = self.executed as f64 / Invocation::DEFAULT_MAX_STEPS as f64;
        (self.passes_begun + of_run) / self.stages
    }
}

impl Side {
    pub(crate) fn pipeline(&self, setup: &Setup) -> Pipeline {
        let mut pipeline = setup.pipeline();
        pipeline.keep_stages = true;
        if setup.passes.contains(&Pass::Import) {
            pipeline.modules =
                self.others(|file| Some(file.document()).filter(|document| document.is_ir()));
        }
        pipeline
    }
}
