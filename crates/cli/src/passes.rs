//! `--passes` and `--emit`, and `irstat generate`.

use std::borrow::Cow;
use std::io::{self, IsTerminal};
use std::path::Path;

use anyhow::{Context, Result, anyhow};
use irstat_core::{By, Document, Generator, Input, Invocation, Pass, Pipeline, Report, RunError};

use crate::inputs::Inputs;
use crate::origin::Origin;
use crate::timer::Timer;
use crate::{Status, arguments, llvm, output};

/// What to do with each input beside counting it.
#[derive(Default)]
pub(crate) struct Job<'a> {
    /// What the flags ask for.
    pipeline: Pipeline,
    /// Whether `--passes` was given. If not, the pipeline has the passes that other flags imply.
    names_passes: bool,
    pub emit: Option<&'a Path>,
    /// `basic` or `verbose`
    import_statistics: Option<&'a str>,
}

impl<'a> Job<'a> {
    pub(crate) fn of(arguments: &'a arguments::Passes) -> Result<Self> {
        let arguments::Passes { setup, emit, inlining } = arguments;
        let mut job = Self::of_setup(setup)?;
        if *inlining != Default::default() && !job.names_passes {
            add(&mut job.pipeline.passes, Pass::Inline);
        }
        job.pipeline.list_declared_callees = inlining.callee.is_some();
        job.emit = emit.as_deref();
        job.import_statistics = inlining.inliner_function_import_stats.as_deref();
        Ok(job)
    }

    /// Without `--passes`, an option of the inliner runs it.
    pub(crate) fn of_setup(setup: &arguments::Setup) -> Result<Self> {
        let arguments::Setup { passes, importing, options } = setup;
        let mut pipeline = options.0.clone();
        let asks_inliner =
            Pass::Inline.options().iter().any(|option| pipeline.get(option.name).is_some());
        let implied = || Vec::from_iter(asks_inliner.then_some(Pass::Inline));
        pipeline.passes = passes.as_ref().map_or_else(implied, |list| list.0.clone());
        for origin in Inputs::of_arguments(&importing.import).origins {
            add(&mut pipeline.passes, Pass::Import);
            let bytes = origin.read().with_context(|| origin.name())?;
            for module in Input::new(origin.name(), &*bytes).open() {
                let text = llvm::disassemble(&module).transpose().with_context(|| origin.name())?;
                pipeline.add_module(text.as_ref().unwrap_or(&module));
            }
        }
        Ok(Self { pipeline, names_passes: passes.is_some(), ..Self::default() })
    }

    /// This job, with the program run after its passes. The rows of steps need a run for each.
    pub(crate) fn running(mut self, invocation: Invocation, by: Option<By>) -> Self {
        self.pipeline.invocation = Some(invocation);
        self.pipeline.keep_stages = by == Some(By::Step);
        self
    }

    pub(crate) fn runs_program(&self) -> bool {
        self.pipeline.invocation.is_some()
    }

    pub(crate) fn does_nothing(&self) -> bool {
        self.pipeline.passes.is_empty()
            && !self.runs_program()
            && !self.names_passes
            && self.emit.is_none()
    }

    /// What to run on `document`, if anything. The flags overrule what came with it in a link.
    pub(crate) fn pipeline_for(&self, document: &Document<'_>) -> Option<Cow<'_, Pipeline>> {
        let mut pipeline = Cow::Borrowed(&self.pipeline);
        if let Some(linked) = document.pipeline().filter(|_| document.is_ir()) {
            let pipeline = pipeline.to_mut();
            pipeline.take_options(linked);
            pipeline.take_options(&self.pipeline);
            pipeline.modules.extend_from_slice(&linked.modules);
            take_invocation(&mut pipeline.invocation, linked.invocation.as_ref());
            if !self.names_passes {
                pipeline.passes.clone_from(&linked.passes);
                self.pipeline.passes.iter().for_each(|&pass| add(&mut pipeline.passes, pass));
            }
        }
        let has_work = !pipeline.passes.is_empty() || pipeline.invocation.is_some();
        (has_work || !self.does_nothing()).then_some(pipeline)
    }

    /// The report of the run. If that failed, or its output did, the status says so.
    pub(crate) fn run(
        &self,
        document: &Document<'_>,
        pipeline: &Pipeline,
        detail: Option<By>,
        timer: &mut Timer,
    ) -> (Report, Status) {
        let failed = |mut report: Report, error: RunError| {
            let status = if matches!(
                error.kind,
                irstat_core::RunErrorKind::PastLimit | irstat_core::RunErrorKind::WrongCall
            ) {
                Status::Unusable
            } else {
                Status::InputErrors
            };
            report.diagnostics.push(error.diagnostic);
            (report, status)
        };
        let run = match irstat_core::run_together(&[document], pipeline, &mut |phase| {
            timer.begin(phase.name())
        }) {
            Ok(mut runs) => runs.remove(0),
            Err(error) if error.kind == irstat_core::RunErrorKind::AwaitsInput => {
                return self.run(document, &with_input(pipeline), detail, timer);
            }
            Err(error) => return failed(document.report().clone(), error),
        };
        let statistics = self
            .import_statistics
            .and_then(|detail| run.import_statistics(document.name(), detail == "verbose"));
        output::remark(&statistics.unwrap_or_default());
        let mut status = Status::Done;
        if let Some(path) = self.emit {
            timer.begin("Emit");
            match run.output().map(|text| output::write(path, text)) {
                Ok(Ok(())) => {}
                Ok(Err(error)) => {
                    output::error(&format!("{error:#}"));
                    status = Status::Unusable;
                }
                Err(error) => return failed(run.into_report(), error),
            }
        }
        let detailed = detail.map(|by| run.report_for(by));
        (detailed.unwrap_or_else(|| run.into_report()), status)
    }
}

/// A link's call stands unless the flags name another.
fn take_invocation(own: &mut Option<Invocation>, linked: Option<&Invocation>) {
    let names_call =
        own.as_ref().is_some_and(|own| own.call.is_some() || !own.arguments.is_empty());
    if let Some(linked) = linked.filter(|_| !names_call) {
        let max_steps = own.as_ref().and_then(|own| own.max_steps);
        own.insert(linked.clone()).max_steps = max_steps;
    }
}

/// A run is the same each time, so one that has come to read starts again with all that there is.
fn with_input(pipeline: &Pipeline) -> Pipeline {
    if io::stdin().is_terminal() {
        output::note("the program reads its input: type all of that, and end it with Ctrl+D");
    }
    let mut pipeline = pipeline.clone();
    let invocation = pipeline.invocation.get_or_insert_default();
    invocation.lacks_input = false;
    match Origin::Standard.read() {
        Ok(bytes) => invocation.input = bytes.to_vec(),
        Err(error) => output::warning(&format!("the program gets no input: {error}")),
    }
    pipeline
}

/// Adds a pass that a flag implies, unless it is there: `import` first, and any other before the back end.
fn add(passes: &mut Vec<Pass>, pass: Pass) {
    if !passes.contains(&pass) {
        let earlier =
            passes.iter().take_while(|other| pass != Pass::Import && other.target().is_none());
        passes.insert(earlier.count(), pass);
    }
}

pub(crate) fn generate(arguments: &arguments::Generate) -> Result<Status> {
    let mut generator = Generator::new(arguments.seed);
    generator.target = arguments.target;
    arguments.knobs.0.iter().for_each(|&(name, value)| generator.set(name, value));
    output::print(&generator.generate().map_err(|limit| anyhow!(limit))?)?;
    Ok(Status::Done)
}
