//! Takes a module through the passes of a pipeline.

use std::collections::BTreeSet;

use irstat_ssa::{Body, Context, Global, Module, Numbering};
use irstat_stats::Stats;

use super::linking::Linked;
use super::passes::{inline, x86};
use super::stage::{self, LastModule};
use super::{
    Checkpoint, Pass, Phase, Pipeline, Run, RunError, Stage, count, execute, faults, linking,
    optnone,
};
use crate::places::Lines;
use crate::{Call, Diagnostic, Document, Import, Report};

/// What a pass works on, and where it leaves what it has to tell.
pub(super) struct Runner<'a> {
    pub pipeline: &'a Pipeline,
    pub work: Work,
    pub inlining: inline::Records,
    /// The text of the input, and its lines.
    pub text: &'a str,
    pub lines: Lines,
    input: &'a Report,
}

/// All that the passes so far have made.
#[derive(Clone)]
pub(super) struct Work {
    pub module: Module,
    pub stats: Stats,
    /// The functions that `optnone` kept a pass out of.
    pub held_back: BTreeSet<Global>,
    pub calls: Vec<Call>,
    pub imports: Vec<Import>,
    pub passes_done: usize,
    diagnostics: Vec<Diagnostic>,
    /// The report of the module as it is, once it has been counted.
    latest: Option<Report>,
    /// Its text and its fingerprints, once a pass is about to overwrite it.
    printed: Option<String>,
    fingerprints: Option<count::Fingerprints>,
    /// The report and the text of each earlier state that is kept.
    stages: Vec<(Report, String)>,
}

/// What a pass leaves.
pub(super) enum Product {
    /// The module, which it may have changed.
    Ir,
    Assembly {
        text: String,
        report: Box<Report>,
    },
}

type Watch<'a> = &'a mut dyn FnMut(Phase);

/// Runs the passes on each document, and the program that they make together.
pub fn run_together(
    documents: &[&Document<'_>],
    pipeline: &Pipeline,
    watch: &mut dyn FnMut(Phase),
) -> Result<Vec<Run>, RunError> {
    documents.iter().map(|document| run(document, pipeline, document.checkpoint(), watch)).collect()
}

fn run(
    document: &Document<'_>,
    pipeline: &Pipeline,
    checkpoint: &Checkpoint,
    watch: Watch<'_>,
) -> Result<Run, RunError> {
    check(document, pipeline)?;
    watch(Phase::Parse);
    let linked = linking::link(document);
    let document = linked.as_ref().map_or(document, |linked| &linked.document);
    let runner = match checkpoint.resume(pipeline) {
        Some(work) => Runner::new(document, pipeline, work),
        None => Runner::start(document, pipeline, linked.as_ref().map(Linked::warning), watch)?,
    };
    runner.finish(checkpoint, watch)
}

fn check(document: &Document<'_>, pipeline: &Pipeline) -> Result<(), RunError> {
    if document.is_bitcode() {
        return Err(RunError::new(
            "passes run on the text of LLVM IR: make that with `llvm-dis FILE.bc -o FILE.ll`",
        ));
    }
    if !document.is_ir() {
        return Err(RunError::new("passes run on the text of LLVM IR, which this is not"));
    }
    if let Some(early) = pipeline.passes.iter().rev().skip(1).find(|pass| pass.target().is_some()) {
        let name = early.name();
        return Err(RunError::new(format!(
            "`{name}` makes assembly, so it can only be the last pass"
        )));
    }
    Ok(())
}

impl<'a> Runner<'a> {
    fn new(document: &'a Document<'_>, pipeline: &'a Pipeline, work: Work) -> Self {
        let (text, input) = (document.code(), document.report());
        Self { pipeline, work, inlining: Default::default(), text, lines: Lines::new(text), input }
    }

    /// Parses the document, and does what comes before any pass.
    fn start(
        document: &'a Document<'_>,
        pipeline: &'a Pipeline,
        warning: Option<String>,
        watch: Watch<'_>,
    ) -> Result<Self, RunError> {
        let (mut module, mut diagnostics, upgrade) = faults::parse(document)?;
        diagnostics.extend(warning.map(Diagnostic::warning));
        // Earlier passes ask for the sizes of types too, so the back end's layout is set first.
        if let Some(target) = pipeline.passes.last().and_then(|pass| pass.target()) {
            x86::prepare(&mut module, target)?;
        }
        if optnone::IGNORE.is_on(pipeline) {
            optnone::remove(&mut module.context);
        }
        let work = Work {
            module,
            stats: Stats::default(),
            held_back: BTreeSet::new(),
            calls: Vec::new(),
            imports: Vec::new(),
            passes_done: 0,
            diagnostics,
            latest: None,
            printed: None,
            fingerprints: None,
            stages: Vec::new(),
        };
        let mut runner = Self::new(document, pipeline, work);
        // No pass is to be blamed for instructions that parsing has added.
        if pipeline.keep_stages || pipeline.passes.is_empty() || upgrade.instructions > 0 {
            watch(Phase::Count);
            runner.work.latest = Some(runner.count());
        }
        runner.execute(watch).map(|()| runner)
    }

    fn finish(mut self, checkpoint: &Checkpoint, watch: Watch<'_>) -> Result<Run, RunError> {
        let Pipeline { passes, keep_stages, .. } = self.pipeline;
        let mut assembly = None;
        for &pass in &passes[self.work.passes_done..] {
            if pass.target().is_none() {
                self.note_module(watch);
            }
            checkpoint.offer(self.pipeline, &self.work, self.text);
            watch(Phase::Pass(pass));
            let product = pass.transform()(&mut self)?;
            debug_assert_eq!(self.work.module.verify(), Ok(()), "after {}", pass.name());
            self.work.passes_done += 1;
            match product {
                Product::Ir => {
                    watch(Phase::Count);
                    self.count_after(pass);
                    self.execute(watch)?;
                }
                Product::Assembly { text, mut report } => {
                    report.steps.push(count::unchanging_step(pass, &report));
                    assembly = Some(Stage::of_assembly(*report, text));
                }
            }
        }

        let numbering = self.numbering();
        let Work { module, latest, stages, held_back, .. } = self.work;
        let mut stages =
            Vec::from_iter(stages.into_iter().map(|(report, text)| Stage::printed(report, text)));
        let keeps_ir = *keep_stages || assembly.is_none();
        let module = keeps_ir.then(|| LastModule::new(module, numbering));
        let last_ir = latest.zip(module.clone());
        stages.extend(last_ir.map(|(report, module)| Stage::unprinted(report, module)));
        stages.extend(assembly);
        let kept = module.filter(|_| *keep_stages).map(|module| (module, self.lines));
        Ok(Run { stages, held_back: held_back.len(), inlining: self.inlining, kept })
    }

    fn numbering(&self) -> Numbering {
        if self.pipeline.keep_stages { Numbering::Kept } else { Numbering::Consecutive }
    }

    /// Keeps what is needed of a module that is about to be overwritten. Its text is several times
    /// smaller than a copy.
    fn note_module(&mut self, watch: Watch<'_>) {
        if self.pipeline.keep_stages && self.work.printed.is_none() {
            watch(Phase::Print);
            self.work.printed = Some(stage::print(&self.work.module, self.numbering()));
        }
        self.work.fingerprints.get_or_insert_with(|| count::fingerprints(&self.work.module));
    }

    /// Runs the program as it is now, if the pipeline asks for that at this stage.
    fn execute(&mut self, watch: Watch<'_>) -> Result<(), RunError> {
        let Pipeline { invocation, keep_stages, passes, .. } = self.pipeline;
        let is_last = passes[self.work.passes_done..].iter().all(|pass| pass.target().is_some());
        let Some(invocation) = invocation.as_ref().filter(|_| *keep_stages || is_last) else {
            return Ok(());
        };
        let mut report = self.work.latest.take().unwrap_or_else(|| self.count());
        let is_deleted =
            invocation.call_in(self.input).is_ok() && invocation.call_in(&report).is_err();
        if is_deleted {
            report.diagnostics.push(Diagnostic::error(
                "the passes have deleted the function that is to be called: take `internal` off it, or call its caller",
            ));
        } else {
            let origin = execute::Origin { text: self.text, lines: &self.lines };
            execute::add_run(&mut report, &self.work.module, invocation, &origin, &mut || {
                watch(Phase::Run)
            })?;
        }
        self.work.latest = Some(report);
        Ok(())
    }

    /// Runs `pass` on each function that does not have `optnone`.
    pub(super) fn each_function(
        &mut self,
        mut pass: impl FnMut(&mut Context, Global, &mut Body, &mut Stats),
    ) -> Result<Product, RunError> {
        let Module { context, bodies } = &mut self.work.module;
        for (function, body) in bodies.iter_mut() {
            let Some(body) = body else { continue };
            if optnone::is_on(context, function) {
                self.work.held_back.insert(function);
            } else {
                pass(context, function, body, &mut self.work.stats);
            }
        }
        Ok(Product::Ir)
    }

    pub(super) fn warn(&mut self, message: &str) {
        if self.work.diagnostics.iter().all(|earlier| earlier.message != message) {
            self.work.diagnostics.push(Diagnostic::warning(message));
        }
    }

    /// The report of the module as it is now, for a back end to add to.
    pub(super) fn report_of_ir(&self) -> Report {
        self.work.latest.clone().unwrap_or_else(|| {
            let mut report = self.input.clone();
            report.diagnostics.clone_from(&self.work.diagnostics);
            report
        })
    }

    /// Counts the module, and adds the step by which `pass` led to it.
    fn count_after(&mut self, pass: Pass) {
        let mut report = self.count();
        let Work { module, latest, printed, fingerprints, stages, .. } = &mut self.work;
        let (earlier, now) = (fingerprints.take().unwrap_or_default(), count::fingerprints(module));
        let previous = latest.as_ref().unwrap_or(self.input);
        let step =
            count::step(pass, [previous, &report], |name| earlier.get(name) != now.get(name));
        report.steps = previous.steps.iter().cloned().chain([step]).collect();
        stages.extend(latest.replace(report).zip(printed.take()));
        *fingerprints = Some(now);
    }

    fn count(&self) -> Report {
        let mut report = count::report(&self.work.module, self.input);
        let fired = self.work.stats.iter().filter(|&(_, value)| value > 0);
        report.statistics.extend(fired.map(|(key, value)| (key.to_owned(), value)));
        report.diagnostics.clone_from(&self.work.diagnostics);
        report
            .diagnostics
            .extend(optnone::warning(&self.work.module.context, &self.work.held_back));
        report.calls.clone_from(&self.work.calls);
        report.imports.clone_from(&self.work.imports);
        report.glossary.0 = Some(Pass::describe);
        report
    }
}
