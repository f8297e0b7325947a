//! Keeps a run of the view's passes in step with the text.

use irstat_core::{Pass, Pipeline, Run, RunError, Stage};

use crate::{Derived, Session, Setup, Tab, View};

/// Is told the name of each phase of a run as it begins, and the share of the work before it.
pub(crate) type Watch<'a> = &'a mut dyn FnMut(&str, f64);

pub(crate) struct Ran {
    pub setup: Setup,
    pub result: Result<Run, RunError>,
    /// Of the baseline, which goes through the same passes if it can.
    baseline: Option<Run>,
    /// The index of the stage that is shown.
    pub stage: usize,
    /// The seconds of each phase.
    pub timings: Vec<(&'static str, f64)>,
}

impl Session {
    /// Runs what the view needs and has not been run yet.
    pub fn follow(&mut self, view: &View, watch: Watch<'_>) {
        let setup = view.setup.is_active().then_some(&view.setup);
        if self.ran.as_ref().map(|ran| &ran.setup) != setup {
            // The old run goes first, so that the new one can have its memory.
            (self.ran, self.derived) = Default::default();
            self.ran = setup.map(|setup| self.run_passes(setup, watch));
        }
        let last = view.setup.passes.len();
        let stage = view.step.map_or(last, |step| step.min(last));
        if let Some(ran) = self.ran.as_mut().filter(|ran| ran.stage != stage) {
            (ran.stage, self.derived) = (stage, Derived::default());
        }
        if self.tab(view) == Tab::Inlining && view.detail == crate::inlining::SIZES {
            self.plot_sizes(&view.setup, watch);
        }
    }

    fn run_passes(&self, setup: &Setup, watch: Watch<'_>) -> Ran {
        let mut pipeline = self.pipeline(setup);
        (pipeline.keep_stages, pipeline.listed_call) = (true, Some(setup.call));
        // Each pass is followed by a print, as the parse is.
        let (phases, mut starts) = (2 * (setup.passes.len() + 1), Vec::new());
        let result = self.document.run_watched(&pipeline, &mut |phase| {
            watch(phase, starts.len() as f64 / phases as f64);
            starts.push((phase, (self.clock)()));
        });
        starts.push(("", (self.clock)()));
        let mut timings: Vec<(_, f64)> = Vec::new();
        for [(phase, start), (_, end)] in starts.array_windows() {
            match timings.iter_mut().find(|timing| timing.0 == *phase) {
                Some(timing) => timing.1 += end - start,
                None => timings.push((*phase, end - start)),
            }
        }
        let baseline = self.baseline.as_ref().and_then(|it| it.run(&pipeline).ok());
        Ran { setup: setup.clone(), result, baseline, stage: 0, timings }
    }

    pub(crate) fn pipeline(&self, setup: &Setup) -> Pipeline {
        let mut pipeline = Pipeline::of(setup.passes.iter().copied());
        pipeline.ignore_optnone = setup.ignore_optnone;
        (pipeline.inline_threshold, pipeline.inline_deferral) = (setup.threshold, setup.deferral);
        (pipeline.x86_opt, pipeline.registers) = (setup.level, setup.registers);
        pipeline.import_instr_limit = setup.import_limit;
        if setup.passes.contains(&Pass::Import) {
            pipeline.modules = self.other_modules();
        }
        pipeline
    }

    /// The open files of IR that are not in the editor.
    pub(crate) fn other_modules(&self) -> Vec<(String, String)> {
        let others = self.files.iter().filter(|it| Some(&it.name) != self.shown_file.as_ref());
        let others = others.filter(|file| !file.text.is_empty());
        others.map(|file| (file.name.clone(), file.text.clone())).collect()
    }

    /// What ran, unless it was refused.
    pub(crate) fn succeeded(&self) -> Option<&Ran> {
        self.ran.as_ref().filter(|ran| ran.result.is_ok())
    }

    pub(crate) fn run(&self) -> Option<&Run> {
        self.ran.as_ref()?.result.as_ref().ok()
    }

    pub(crate) fn stage(&self) -> Option<&Stage> {
        self.run()?.stages().get(self.ran.as_ref()?.stage)
    }

    pub(crate) fn baseline_stage(&self) -> Option<&Stage> {
        let ran = self.succeeded()?;
        ran.baseline.as_ref()?.stages().get(ran.stage)
    }

    /// The passes of the run. None if it failed.
    pub(crate) fn passes(&self) -> &[Pass] {
        self.succeeded().map_or(&[], |ran| &ran.setup.passes)
    }

    pub(crate) fn run_tabs(&self) -> Vec<Tab> {
        let passes = self.passes();
        let tabs = [
            (Tab::Timeline, !passes.is_empty()),
            (Tab::Output, !passes.is_empty()),
            (Tab::Imports, passes.contains(&Pass::Import)),
            (Tab::Inlining, passes.contains(&Pass::Inline)),
            (Tab::Assembly, passes.iter().any(|pass| pass.target().is_some())),
        ];
        tabs.into_iter().filter_map(|(tab, is_there)| is_there.then_some(tab)).collect()
    }
}
