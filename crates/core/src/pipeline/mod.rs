//! Runs passes on a document. After each, the module is printed and that text is counted, so a
//! stage's report is the one that its IR would get on its own.

mod faults;
mod inlining;
mod registry;
mod stage;
mod x86;

use std::collections::BTreeSet;
use std::fmt;

use irstat_ssa::{Body, Context, Global, Key, Module, Numbering};
use irstat_stats::Stats;
pub use registry::Pass;
use serde::{Deserialize, Serialize};
pub use stage::Stage;
pub use x86::{Assembly, AssemblyLine, IrLine, X86Opt};

use crate::diagnostic::Lines;
use crate::glossary::plural;
use crate::{Diagnostic, Document, Kind, Report, StepChange, parallel};

/// Passes and their options.
///
/// ```
/// use irstat_core::{Document, Pass, Pipeline};
///
/// let text = "define i8 @f(i8 %x) { %p = alloca i8  store i8 %x, ptr %p  %y = load i8, ptr %p  ret i8 %y }";
/// let run = Document::new(text).run(&Pipeline::of([Pass::Mem2reg]))?;
/// assert_eq!(run.report().statistic("mem2reg.NumPromoted"), 1);
/// assert!(run.output()?.contains("ret i8 %x"));
/// # Ok::<(), irstat_core::RunError>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct Pipeline {
    /// With none, the module is parsed and printed.
    pub passes: Vec<Pass>,
    /// Takes `optnone` off each function first, with the `noinline` that LLVM demands beside it.
    pub ignore_optnone: bool,
    /// Keeps every stage to be looked at. Values such as `%7` then keep their numbers too, so that a
    /// diff shows only what a pass did. LLVM reads the gaps from version 18.
    pub keep_stages: bool,
    /// By default 225. Giving one also lifts the caps for `optsize`, `minsize` and a `cold` callee.
    pub inline_threshold: Option<i32>,
    /// Leaves a call if inlining it would keep its caller from being inlined, as LLVM once did.
    pub inline_deferral: bool,
    /// Deletes a call that has no effect and no use, as LLVM's inliner once did.
    pub inline_delete_dead_calls: bool,
    /// Lets the callees of one caller share their arrays, as LLVM's inliner did until version 16.
    pub inline_merge_allocas: bool,
    /// The index in [`Report::calls`] of the call that [`Run::listing`] is for.
    pub listed_call: Option<usize>,
    /// The name and the text of each module that [`Pass::Import`] may import from.
    pub modules: Vec<(String, String)>,
    /// The most instructions that an imported function may have. By default 100.
    pub import_instr_limit: Option<u32>,
    pub x86_opt: X86Opt,
    /// The most registers of each kind that the allocator may choose from, at least 3. Calls and some
    /// instructions still use those that they demand.
    pub registers: Option<usize>,
}

/// What a [`Pipeline`] made of a document.
pub struct Run {
    stages: Vec<Stage>,
    held_back: usize,
    inlining: inlining::Inlining,
    /// The last IR, if stages are kept, with the lines of the input.
    module: Option<std::sync::Mutex<(Module, Lines)>>,
}

/// Why there is no run, or no output of one.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct RunError {
    pub diagnostic: Diagnostic,
    /// Whether the cause is one of irstat's limits, and not a fault of the input.
    pub is_past_limit: bool,
}

struct Runner<'a> {
    pipeline: &'a Pipeline,
    module: Module,
    stats: Stats,
    diagnostics: Vec<Diagnostic>,
    /// The functions that `optnone` kept a pass out of.
    held_back: BTreeSet<Global>,
    text: &'a str,
    lines: Lines,
    inlining: inlining::Inlining,
}

impl Pipeline {
    pub const DEFAULT_INLINE_THRESHOLD: i32 = irstat_passes::inline::DEFAULT_THRESHOLD;
    pub const LEAST_REGISTERS: usize = irstat_x86::LEAST_REGISTERS;
    pub const DEFAULT_IMPORT_INSTR_LIMIT: u32 = irstat_passes::import::DEFAULT_LIMIT;

    pub fn of(passes: impl IntoIterator<Item = Pass>) -> Self {
        Self { passes: passes.into_iter().collect(), ..Self::default() }
    }

    fn numbering(&self) -> Numbering {
        if self.keep_stages { Numbering::Kept } else { Numbering::Consecutive }
    }
}

impl Document<'_> {
    pub fn run(&self, pipeline: &Pipeline) -> Result<Run, RunError> {
        self.run_watched(pipeline, &mut |_| {})
    }

    /// Tells `watch` the name of each phase as it begins, for timing and for showing progress.
    pub fn run_watched(
        &self,
        pipeline: &Pipeline,
        watch: &mut dyn FnMut(&'static str),
    ) -> Result<Run, RunError> {
        let input = self.report();
        if input.kind != Kind::LlvmIr || self.is_saved() && input.definitions > 0 {
            return Err(RunError::new("passes run on the text of LLVM IR, which this is not"));
        }
        let target = pipeline.passes.last().and_then(|pass| pass.target());
        if let Some(early) =
            pipeline.passes.iter().rev().skip(1).find(|pass| pass.target().is_some())
        {
            return Err(RunError::new(format!(
                "`{}` makes assembly, so it can only be the last pass",
                early.name()
            )));
        }
        watch("Parse");
        let (mut module, diagnostics) = faults::parse(self)?;
        target.map(|target| x86::prepare(&mut module, target)).transpose()?;
        if pipeline.ignore_optnone {
            remove_optnone(&mut module.context);
        }
        let (text, (stats, held_back, inlining)) = (self.text(), Default::default());
        let lines = Lines::new(text);
        let mut runner =
            Runner { pipeline, module, stats, diagnostics, held_back, text, lines, inlining };
        let mut stages: Vec<Stage> = Vec::new();
        if pipeline.keep_stages || pipeline.passes.is_empty() {
            watch("Print");
            stages.push(runner.stage(input));
        }
        for &pass in &pipeline.passes {
            watch(pass.name());
            pass.run(&mut runner)?;
            debug_assert_eq!(runner.module.verify(), Ok(()), "after {}", pass.name());
            if let Some(last) = stages.last_mut().filter(|_| !pipeline.keep_stages) {
                last.forget_text();
            }
            let previous = stages.last().map(Stage::report);
            let mut stage = match pass.target() {
                Some(target) => {
                    let first =
                        || Report { diagnostics: runner.diagnostics.clone(), ..input.clone() };
                    runner.compile(target, previous.cloned().unwrap_or_else(first))
                }
                None => {
                    watch("Print");
                    runner.stage(input)
                }
            };
            stage.follow(previous.unwrap_or(input), pass);
            stages.retain(|_| pipeline.keep_stages);
            stages.push(stage);
        }
        let Runner { module, lines, held_back, inlining, .. } = runner;
        let module = pipeline.keep_stages.then(|| (module, lines).into());
        Ok(Run { stages, held_back: held_back.len(), inlining, module })
    }
}

impl Runner<'_> {
    fn each_function(
        &mut self,
        pass: fn(&mut Context, Global, &mut Body, &mut Stats),
    ) -> Result<(), RunError> {
        let Module { context, bodies } = &mut self.module;
        for (function, body) in bodies.iter_mut() {
            match body {
                Some(_) if is_optnone(context, function) => drop(self.held_back.insert(function)),
                Some(body) => pass(context, function, body, &mut self.stats),
                None => {}
            }
        }
        Ok(())
    }

    fn stage(&self, input: &Report) -> Stage {
        let held_back = self.held_back.first().map(|&first| {
            Diagnostic::warning(format!(
                "passes left {} alone, such as `@{}`, for the `optnone` that clang adds at -O0: \
                 `--ignore-optnone` overrides it",
                plural(self.held_back.len() as u64, "function"),
                self.module.context.name_of(first),
            ))
        });
        let diagnostics = self.diagnostics.iter().cloned().chain(held_back).collect();
        let text = self
            .module
            .print_with(self.pipeline.numbering(), |runs, print| parallel::map(runs, 1, print));
        let mut stage = Stage::new(text, input, &self.stats, diagnostics);
        stage.report.calls.clone_from(&self.inlining.calls);
        stage.report.imports.clone_from(&self.inlining.imports);
        stage
    }
}

fn remove_optnone(context: &mut Context) {
    let mut rewritten = std::collections::HashMap::new();
    for function in context.order.clone() {
        let header = context.header(function).filter(|_| is_optnone(context, function));
        let Some(mut header) = header.cloned() else { continue };
        header.trailing = *rewritten.entry(header.trailing).or_insert_with(|| {
            context.regrouped_without(header.trailing, &[Key::OptNone, Key::NoInline])
        });
        context[function].definition =
            irstat_ssa::Definition::Function(context.intern_call(header));
    }
}

fn is_optnone(context: &Context, function: Global) -> bool {
    context.traits(function).has(Key::OptNone)
}

impl Run {
    /// Of the state after the last pass, with every pass's counters and steps.
    pub fn report(&self) -> &Report {
        self.last().report()
    }

    /// The report, with what rows of the given kind need.
    pub fn report_for(&self, by: crate::By) -> Report {
        self.last().report_for(by)
    }

    pub fn into_report(mut self) -> Report {
        self.stages.pop().map(Stage::into_report).unwrap_or_default()
    }

    /// The text of the last stage. Assembly that lacks a part of the module is refused.
    pub fn output(&self) -> Result<&str, RunError> {
        self.check_whole().map(|()| self.last().text())
    }

    /// With [`Pipeline::keep_stages`], the input and then one for each pass. Else only the last.
    pub fn stages(&self) -> &[Stage] {
        &self.stages
    }

    /// The text of a function before and after the step with the given index, if those were kept.
    pub fn versions(&self, step: usize, change: &StepChange) -> [&str; 2] {
        let Some([before, after]) = self.stages.get(step..step + 2) else { return [""; 2] };
        [(before, 0), (after, 1)]
            .map(|(it, side)| it.text().get(change.spans[side].clone()).unwrap_or_default())
    }

    /// How many functions `optnone` kept a pass out of.
    pub fn held_back(&self) -> usize {
        self.held_back
    }

    fn last(&self) -> &Stage {
        self.stages.last().expect("a run has a stage")
    }
}

impl RunError {
    fn new(message: impl Into<String>) -> Self {
        Self { diagnostic: Diagnostic::error(message), is_past_limit: false }
    }

    fn past_limit(message: String) -> Self {
        Self { is_past_limit: true, ..Self::new(message) }
    }
}

impl fmt::Display for RunError {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.diagnostic.message)
    }
}

impl std::error::Error for RunError {}
