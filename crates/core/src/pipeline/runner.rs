//! Takes a module through the passes of a pipeline.

use std::collections::BTreeSet;

use irstat_report::building;
use irstat_ssa::{Body, Context, Global, Module, Numbering};
use irstat_stats::Stats;

use super::passes::{inline, x86};
use super::stage::{self, LastModule};
use super::{
    Pass, Pipeline, Run, RunError, Stage, count, execute, faults, linking, options, optnone,
};
use crate::places::Lines;
use crate::{Call, Diagnostic, Document, Import, Report};

/// What a pass works on, and where it leaves what it has to tell.
pub(super) struct Runner<'a> {
    pub pipeline: &'a Pipeline,
    pub module: Module,
    pub stats: Stats,
    /// The functions that `optnone` kept a pass out of.
    pub held_back: BTreeSet<Global>,
    pub calls: Vec<Call>,
    pub imports: Vec<Import>,
    pub inlining: inline::Records,
    /// The text of the input, and its lines.
    pub text: &'a str,
    pub lines: Lines,
    input: &'a Report,
    diagnostics: Vec<Diagnostic>,
    /// The report of the module as it is, once it has been counted.
    latest: Option<Report>,
    /// Whether parsing added instructions to the input, for which no pass is to be blamed.
    has_grown: bool,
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

type Watch<'a> = &'a mut dyn FnMut(&'static str);

pub(crate) fn run(
    document: &Document<'_>,
    pipeline: &Pipeline,
    watch: Watch<'_>,
) -> Result<Run, RunError> {
    check(document, pipeline)?;
    watch("Parse");
    let Some(linked) = linking::link(document) else {
        return Runner::new(document, pipeline)?.run(watch);
    };
    let mut runner = Runner::new(&linked.document, pipeline)?;
    runner.warn(&linked.warning());
    runner.run(watch)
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
    options::check(pipeline).map_err(|error| RunError::new(error.to_string()))
}

impl<'a> Runner<'a> {
    fn new(document: &'a Document<'_>, pipeline: &'a Pipeline) -> Result<Self, RunError> {
        let (mut module, diagnostics, upgrade) = faults::parse(document)?;
        // Earlier passes ask for the sizes of types too, so the back end's layout is set first.
        if let Some(target) = pipeline.passes.last().and_then(|pass| pass.target()) {
            x86::prepare(&mut module, target)?;
        }
        if optnone::IGNORE.is_on(pipeline) {
            optnone::remove(&mut module.context);
        }
        Ok(Self {
            pipeline,
            module,
            stats: Stats::default(),
            held_back: BTreeSet::new(),
            calls: Vec::new(),
            imports: Vec::new(),
            inlining: inline::Records::default(),
            text: document.code(),
            lines: Lines::new(document.code()),
            input: document.report(),
            diagnostics,
            latest: None,
            has_grown: upgrade.instructions > 0,
        })
    }

    fn run(mut self, watch: Watch<'_>) -> Result<Run, RunError> {
        let Pipeline { passes, keep_stages, .. } = self.pipeline;
        let numbering = if *keep_stages { Numbering::Kept } else { Numbering::Consecutive };
        if *keep_stages || passes.is_empty() || self.has_grown {
            watch("InstCount");
            self.latest = Some(self.count());
        }
        let last_of_ir = passes.iter().filter(|pass| pass.target().is_none()).count();
        if *keep_stages || last_of_ir == 0 {
            self.execute(watch)?;
        }
        let mut stages = Vec::new();
        let mut assembly = None;
        let mut fingerprints = None;
        for (done, &pass) in (1..).zip(passes) {
            let rewrites = pass.target().is_none();
            // The module is about to be overwritten, and its text is several times smaller than a copy.
            let text = (*keep_stages && rewrites).then(|| {
                watch("Print");
                stage::print(&self.module, numbering)
            });
            watch(pass.name());
            if rewrites {
                fingerprints.get_or_insert_with(|| count::fingerprints(&self.module));
            }
            let product = pass.transform()(&mut self)?;
            debug_assert_eq!(self.module.verify(), Ok(()), "after {}", pass.name());
            match product {
                Product::Ir => {
                    watch("InstCount");
                    let report = self.count_after(pass, fingerprints.get_or_insert_default());
                    let previous = self.latest.replace(report);
                    stages.extend(
                        previous.zip(text).map(|(report, text)| Stage::printed(report, text)),
                    );
                    if *keep_stages || done == last_of_ir {
                        self.execute(watch)?;
                    }
                }
                Product::Assembly { text, mut report } => {
                    report.steps.push(count::unchanging_step(pass, &report));
                    assembly = Some(Stage::of_assembly(*report, text));
                }
            }
        }

        let keeps_ir = *keep_stages || assembly.is_none();
        let module = keeps_ir.then(|| LastModule::new(self.module, numbering));
        let last_ir = self.latest.zip(module.clone());
        stages.extend(last_ir.map(|(report, module)| Stage::unprinted(report, module)));
        stages.extend(assembly);
        let kept = module.filter(|_| *keep_stages).map(|module| (module, self.lines));
        Ok(Run::new(self.pipeline, stages, self.held_back.len(), self.inlining, kept))
    }

    /// Runs the program as it is now, if the pipeline asks for that.
    fn execute(&mut self, watch: Watch<'_>) -> Result<(), RunError> {
        let Some(invocation) = &self.pipeline.invocation else { return Ok(()) };
        let mut report = self.latest.take().unwrap_or_else(|| self.count());
        let is_deleted =
            invocation.call_in(self.input).is_ok() && invocation.call_in(&report).is_err();
        if is_deleted {
            report.diagnostics.push(building::error(
                "the passes have deleted the function that is to be called: take `internal` off it, or call its caller",
            ));
        } else {
            let origin = execute::Origin { text: self.text, lines: &self.lines };
            execute::add_run(&mut report, &self.module, invocation, &origin, &mut || watch("Run"))?;
        }
        self.latest = Some(report);
        Ok(())
    }

    /// Runs `pass` on each function that does not have `optnone`.
    pub(super) fn each_function(
        &mut self,
        mut pass: impl FnMut(&mut Context, Global, &mut Body, &mut Stats),
    ) -> Result<Product, RunError> {
        let Module { context, bodies } = &mut self.module;
        for (function, body) in bodies.iter_mut() {
            let Some(body) = body else { continue };
            if optnone::is_on(context, function) {
                self.held_back.insert(function);
            } else {
                pass(context, function, body, &mut self.stats);
            }
        }
        Ok(Product::Ir)
    }

    pub(super) fn warn(&mut self, message: &str) {
        if self.diagnostics.iter().all(|earlier| earlier.message != message) {
            self.diagnostics.push(building::warning(message));
        }
    }

    /// The report of the module as it is now, for a back end to add to.
    pub(super) fn report_of_ir(&self) -> Report {
        self.latest.clone().unwrap_or_else(|| {
            let mut report = self.input.clone();
            report.diagnostics.clone_from(&self.diagnostics);
            report
        })
    }

    /// Counts the module, and adds the step by which `pass` led to it. `fingerprints` are those from
    /// before the pass, and are brought up to date.
    fn count_after(&self, pass: Pass, fingerprints: &mut count::Fingerprints) -> Report {
        let earlier = std::mem::replace(fingerprints, count::fingerprints(&self.module));
        let was_rewritten = |name: &str| earlier.get(name) != fingerprints.get(name);
        let previous = self.latest.as_ref().unwrap_or(self.input);
        let mut report = self.count();
        let step = count::step(pass, [previous, &report], was_rewritten);
        report.steps = previous.steps.iter().cloned().chain([step]).collect();
        report
    }

    fn count(&self) -> Report {
        let mut report = count::report(&self.module, self.input);
        let fired = self.stats.iter().filter(|&(_, value)| value > 0);
        report.statistics.extend(fired.map(|(key, value)| (key.to_owned(), value)));
        report.diagnostics.clone_from(&self.diagnostics);
        report.diagnostics.extend(optnone::warning(&self.module.context, &self.held_back));
        report.calls.clone_from(&self.calls);
        report.imports.clone_from(&self.imports);
        building::set_glossary(&mut report, Pass::describe);
        report
    }
}
