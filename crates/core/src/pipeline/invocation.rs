//! Runs the program itself, and puts what it executed into its report.

use std::collections::{BTreeMap, HashMap};

use irstat_interpret::{Ending, Options, Profile};
use irstat_report::names;
use irstat_ssa::{Global, Inst, Module};
use serde::{Deserialize, Serialize};

use super::options::or_default;
use super::{RunError, RunErrorKind, faults};
use crate::places::Lines;
use crate::{Diagnostic, Document, Executed, Execution, Function, Report, Returned, Tally};

const IS_IN_BROWSER: bool = cfg!(target_arch = "wasm32");
const MOST_BYTES: usize = if IS_IN_BROWSER { 256 << 20 } else { 1 << 30 };
/// A message names this many of the calls that led to a stop.
const MOST_CALLERS: usize = 6;

/// How to start a program. It has no files, no environment and no clock, so each run is the same.
///
/// ```
/// use irstat_core::{Document, Invocation, Pipeline, Returned};
///
/// let mut pipeline = Pipeline::default();
/// pipeline.invocation = Some(Invocation::of_call("twice(21)"));
/// let run = Document::new("define i8 @twice(i8 %x) { %y = add i8 %x, %x  ret i8 %y }").run(&pipeline)?;
/// assert_eq!(run.report().execution.as_ref().unwrap().result, Some(Returned::Int(42)));
/// assert_eq!(run.report().statistic("executed.TotalInsts"), 2);
/// # Ok::<(), irstat_core::RunError>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Invocation {
    /// Such as `work(100, 2.5, "text", [1, 2, 3])`. With none, `main` runs.
    pub call: Option<String>,
    /// Those of `main`, after the program's name.
    #[serde(deserialize_with = "or_default")]
    pub arguments: Vec<String>,
    /// Standard input.
    #[serde(deserialize_with = "or_default")]
    pub input: Vec<u8>,
    /// Whether the input is still to come. A program that reads then gives a [`RunError`] that awaits it.
    #[serde(deserialize_with = "or_default")]
    pub lacks_input: bool,
    /// By default [`Invocation::DEFAULT_MAX_STEPS`].
    pub max_steps: Option<u64>,
}

impl Invocation {
    /// The instructions that a run may execute. WebAssembly has a tenth of them.
    pub const DEFAULT_MAX_STEPS: u64 = if IS_IN_BROWSER { 1_000_000_000 } else { 10_000_000_000 };
    /// Whoever watches a run is told of [`Phase::Run`](crate::Phase::Run) again after about so many instructions.
    pub const STEPS_PER_PHASE: u64 = irstat_interpret::SLICE;

    /// Takes a call such as `work(1, 2)`, or `main` and the words of a command line. Nothing is `main` too.
    pub fn of_call(call: impl Into<String>) -> Self {
        let call = call.into();
        let mut words = call.split_whitespace().map(str::to_owned);
        match words.next().as_deref() {
            None | Some("main") => Self { arguments: words.collect(), ..Self::default() },
            Some(_) => Self { call: Some(call), ..Self::default() },
        }
    }

    /// As [`Invocation::of_call`] takes it.
    pub(crate) fn written(&self) -> Option<String> {
        let of_main = || format!("main {}", self.arguments.join(" "));
        self.call.clone().or_else(|| (!self.arguments.is_empty()).then(of_main))
    }

    /// `call` is this one's, with its function as the IR names it.
    pub(super) fn options<'a>(&'a self, call: Option<&'a str>) -> Options<'a> {
        Options {
            call,
            arguments: &self.arguments,
            input: (!self.lacks_input).then_some(&self.input),
            most_steps: self.max_steps.unwrap_or(Self::DEFAULT_MAX_STEPS),
            most_bytes: MOST_BYTES,
        }
    }

    /// The call, whose function may have been named as its source code does.
    pub(super) fn call_in(&self, report: &Report) -> Result<Option<String>, RunError> {
        let Some(call) = &self.call else { return Ok(None) };
        let (name, arguments) = call.split_at(call.find('(').unwrap_or(call.len()));
        let found = report
            .find_all(name.trim())
            .map_err(|unknown| RunError::wrong_call(unknown.to_string()))?;
        let mut symbols =
            Vec::from_iter(found.into_iter().map(|index| report.functions[index].name.as_str()));
        symbols.dedup();
        match symbols[..] {
            [symbol] => Ok(Some(format!("{symbol}{arguments}"))),
            _ => Err(RunError::wrong_call(format!(
                "several functions are called `{name}`: name one as the IR does, such as `{}`",
                symbols[0]
            ))),
        }
    }
}

pub(crate) fn sample_call(document: &Document<'_>, name: &str) -> Option<String> {
    let module = faults::parse_text(document).ok()?.module;
    let (function, _) =
        module.functions().find(|&(function, _)| module.context.name_of(function) == name)?;
    Some(irstat_interpret::sample_call(&module, function))
}

/// The module's input, whose lines its instructions still know.
pub(super) struct Origin<'a> {
    pub text: &'a str,
    pub lines: &'a Lines,
}

/// Runs `module`, of which `report` has the written counts.
pub(super) fn add_run(
    report: &mut Report,
    module: &Module,
    invocation: &Invocation,
    origin: &Origin<'_>,
    progress: &mut dyn FnMut(),
) -> Result<(), RunError> {
    let call = invocation.call_in(report)?;
    let outcome = irstat_interpret::run(module, invocation.options(call.as_deref()), progress)
        .map_err(RunError::wrong_call)?;
    let mut execution = Execution::default();
    execution.call.clone_from(&invocation.call);
    execution.output = String::from_utf8_lossy(&outcome.output).into_owned();
    execution.errors = String::from_utf8_lossy(&outcome.errors).into_owned();
    match outcome.ending {
        Ending::Exited(status) => execution.status = Some(status),
        Ending::Returned(result) => execution.result = result.map(returned),
        Ending::AwaitsInput => {
            return Err(RunError::of(
                RunErrorKind::AwaitsInput,
                "the program reads its standard input",
            ));
        }
        Ending::Stopped { reason, calls } => {
            let message = format!("{reason}{}", way_to(module, &calls, origin.lines));
            let place =
                calls.first().and_then(|&(function, inst)| module.body(function)?[inst].origin);
            let error = Diagnostic::error(format!("the run was stopped: {message}"));
            report.diagnostics.push(origin.lines.place(error, origin.text, place));
            (report.partial, execution.stopped) = (true, Some(message));
        }
    }
    report.execution = Some(execution);

    let mut profiles: HashMap<_, _> = outcome
        .profiles
        .into_iter()
        .map(|profile| (module.context.name_of(profile.function), profile))
        .collect();
    for function in &mut report.functions {
        function.counts.executed = Some(Box::default());
        if let Some(profile) = profiles.remove(&function.name) {
            add_profile(function, module, profile, origin.lines);
        }
    }
    report.tally_up_run();
    let total = report.statistic("executed.TotalInsts");
    report.steps.last_mut().into_iter().for_each(|step| step.executed = Some(total));
    Ok(())
}

fn returned(result: irstat_interpret::Returned) -> Returned {
    match result {
        irstat_interpret::Returned::Int(number) => Returned::Int(number),
        irstat_interpret::Returned::Float(number) => Returned::Float(number),
        irstat_interpret::Returned::Text(text) => Returned::Text(text),
    }
}

/// Such as ``, in `f` on line 4, called from `main` on line 9``.
fn way_to(module: &Module, calls: &[(Global, Inst)], lines: &Lines) -> String {
    let runs = Vec::from_iter(calls.chunk_by(PartialEq::eq));
    let step = |(index, run): (usize, &&[(Global, Inst)])| {
        let (function, inst) = run[0];
        let name = names::demangle(&module.context.name_of(function));
        let line = match lines.of(module.body(function).and_then(|body| body[inst].origin)) {
            0 => String::new(),
            line => format!(" on line {line}"),
        };
        let repeats = if run.len() > 1 { format!(" ({} times)", run.len()) } else { String::new() };
        format!(", {} `{name}`{line}{repeats}", if index == 0 { "in" } else { "called from" })
    };
    let more: usize = runs.iter().skip(MOST_CALLERS).map(|run| run.len()).sum();
    let more = (more > 0).then(|| format!(" and {more} more"));
    runs.iter().take(MOST_CALLERS).enumerate().map(step).chain(more).collect()
}

fn add_profile(function: &mut Function, module: &Module, profile: Profile, lines: &Lines) {
    let Some(body) = module.body(profile.function) else { return };
    let counted =
        || body.all_instructions().map(|inst| &body[inst]).zip(profile.runs.iter().copied());
    let mut executed = Executed::default();
    executed.calls = profile.calls;
    executed.instructions = profile.runs.iter().sum();
    executed.opcodes =
        Tally::of(counted().map(|(instruction, runs)| (instruction.opcode.keyword(), runs)));
    function.counts.executed = Some(executed.into());

    // Inlining makes several copies of one instruction, and their runs add up.
    let mut by_origin = BTreeMap::<_, u64>::new();
    counted()
        .for_each(|(instruction, runs)| *by_origin.entry(instruction.origin).or_default() += runs);
    let mut lines =
        Vec::from_iter(by_origin.into_iter().map(|(origin, runs)| (lines.of(origin), runs)));
    lines.dedup_by_key(|&mut (line, _)| line);
    function.profile.0 =
        Some(irstat_report::Profile { runs: profile.runs, edges: profile.edges, lines }.into());
}
