//! `irstat FILE…`

use std::io::{self, IsTerminal};
use std::path::PathBuf;

use anyhow::{Result, anyhow, bail, ensure};
use clap::CommandFactory;
use irstat_core::{By, Format, Kind, Layout, Link, Pass, Report, Sort, UnknownFunction, printable};
use irstat_report::files::skipped_note;
use irstat_report::remarks;

use crate::arguments::{self, Arguments, Comparing, Count, Inlining, Reporting};
use crate::count::{Counted, Wants, count};
use crate::inputs::Inputs;
use crate::origin::Origin;
use crate::passes::Job;
use crate::{Status, budget, output};

pub(crate) const NO_REMARKS: &str =
    "there are no optimisation remarks here: make some with `clang -O2 -fsave-optimization-record`";

pub(crate) fn run(arguments: &Count) -> Result<Status> {
    let standard_input = [PathBuf::from("-")];
    let inputs = match arguments.inputs.as_slice() {
        [] if io::stdin().is_terminal() => {
            output::remark(&Arguments::command().render_help().ansi().to_string());
            return Ok(Status::Unusable);
        }
        [] => &standard_input,
        inputs => inputs,
    };
    let reporting = &arguments.reporting;
    let sought = reporting.rows.sought(reporting.by()?);
    print(|| Ok(Inputs::seeking(sought, inputs)), reporting, None)
}

pub(crate) fn of_run(arguments: &arguments::Run) -> Result<Status> {
    ensure!(!arguments.input.is_dir(), "a run takes one module: join several with `llvm-link`");
    let job = Job::of(&arguments.reporting.passes)?
        .running(arguments.invocation(), arguments.reporting.by()?);
    let inputs = || Ok(Inputs::of_arguments(std::slice::from_ref(&arguments.input)));
    print_job(inputs, &arguments.reporting, None, &job)
}

/// Finds the inputs once the flags are known to be right, counts them, and prints their report.
pub(crate) fn print(
    find_inputs: impl FnOnce() -> Result<Inputs>,
    arguments: &Reporting,
    usual_rows: Option<By>,
) -> Result<Status> {
    print_job(find_inputs, arguments, usual_rows, &Job::of(&arguments.passes)?)
}

fn print_job(
    find_inputs: impl FnOnce() -> Result<Inputs>,
    arguments: &Reporting,
    usual_rows: Option<By>,
    job: &Job<'_>,
) -> Result<Status> {
    let by = arguments.by()?;
    ensure!(
        !matches!(arguments.sort, Some(Sort::Change | Sort::Percent)),
        "only a comparison can be sorted by its change"
    );
    let budget = budget::of(arguments.rows.budget.as_deref(), &Comparing::default())?;
    let inputs = &find_inputs()?;
    let emit = arguments.passes.emit.as_deref();
    ensure!(emit.is_none() || inputs.origins.len() == 1, "`--emit` takes one input");
    let wants = Wants { by, is_unique: arguments.rows.unique, text_of: None };
    let Counted { mut report, status, mut timer, .. } = count(inputs, wants, job);
    if job.runs_program() && report.execution.is_none() {
        return Ok(status.max(Status::InputErrors));
    }

    let mut layout = arguments.rows.layout(arguments.format);
    layout.by = by;
    layout.sort = arguments.sort;
    layout.expand = arguments.expand;
    layout.width =
        output::width().filter(|_| by == Some(By::Retained) && layout.format == Format::Table);
    layout.title = Some(inputs.title.clone());
    match &arguments.function {
        Some(name) if by == Some(By::Retained) => layout.chain_of = first_copy(&report, name)?,
        Some(name) => report = report.only_named(name).map_err(unknown_function)?,
        None => mention_links_function(inputs, &report),
    }
    let Inlining { caller, callee, .. } = &arguments.passes.inlining;
    let asks_for_calls = caller.is_some() || callee.is_some();
    let rows_of_misses = arguments.rows.missed.then(|| keep_missed(&mut report)).transpose()?;
    layout.by = layout
        .by
        .or(asks_for_calls.then_some(By::Call))
        .or(rows_of_misses)
        .or(usual_rows.filter(|_| job.does_nothing()));
    layout.expand |= asks_for_calls;
    check_layout(&layout, &report, status)?;
    if asks_for_calls && report.kind != Kind::Unknown {
        keep_calls(&mut report, caller.as_deref(), callee.as_deref())?;
    }

    timer.begin("Report");
    let text = report.render(&layout);
    timer.stop();
    if emit.is_some_and(|path| path == "-") {
        output::remark(&text)
    } else {
        output::print(&text)?
    }
    tell_beside(layout.format, &report);
    if remarks::are_in(&report)
        && layout.by.is_none()
        && report.subject.is_none()
        && output::is_terminal()
    {
        output::note("`--by remark` lists the remarks, and `--missed` only what LLVM gave up on");
    }
    if arguments.time_passes {
        output::remark(&timer.table());
    }
    let verdict =
        budget::check(budget.as_ref().filter(|_| report.kind != Kind::Unknown), None, &report)?;
    // The system frees it faster than we can.
    std::mem::forget(report);
    Ok(status.max(verdict))
}

/// Says on standard error what the layouts of other tools have no room for.
fn tell_beside(format: Format, report: &Report) {
    let is_foreign = matches!(format, Format::Stats | Format::StatsJson | Format::Szstats);
    if is_foreign || format == Format::Csv {
        if let Some(execution) = &report.execution {
            let lines = execution.output.lines().chain(execution.errors.lines());
            output::remark(&String::from_iter(lines.map(|line| printable(line) + "\n")));
            output::note(&execution.ending());
        }
        report.skipped.iter().for_each(|skipped| output::note(&skipped_note(skipped)));
    }
    if let Some(reason) =
        report.incompleteness().filter(|_| is_foreign && report.kind != Kind::Unknown)
    {
        output::warning(&format!("these counts may be incomplete: {reason}"));
    }
}

pub(crate) fn unknown_function(error: UnknownFunction) -> anyhow::Error {
    match error.near.is_empty() {
        true => anyhow!("{error}: `--by function` lists them"),
        false => error.into(),
    }
}

/// Copies have no chain of callers in common.
fn first_copy(report: &Report, name: &str) -> Result<Option<usize>> {
    let copies = report.find_all(name).map_err(unknown_function)?;
    if let [first, _, ..] = copies[..] {
        let first = &report.functions[first].name;
        output::warning(&format!(
            "{} functions are called `{name}`, and this is `{first}`",
            copies.len()
        ));
    }
    Ok(copies.first().copied())
}

/// The page opens such a link on the numbers of that function alone.
fn mention_links_function(inputs: &Inputs, report: &Report) {
    if let [Origin::Link(url)] = inputs.origins.as_slice()
        && let Ok(link) = Link::from_url(url)
        && let Some(name) = link.view.get("function").filter(|_| report.definitions > 1)
    {
        output::warning(&format!(
            "this counts all that the link holds, and the page opens it on one function: add \
             `--function {name}` for that"
        ));
    }
}

/// Refuses rows and formats that this kind of input cannot have.
fn check_layout(layout: &Layout, report: &Report, status: Status) -> Result<()> {
    let kind = report.kind;
    match layout.by {
        _ if kind == Kind::Unknown => {}
        Some(by) if remarks::are_rows(report, by) => ensure!(remarks::are_in(report), NO_REMARKS),
        Some(By::Call) if !report.calls.is_empty() => {}
        Some(By::Call) if remarks::are_in(report) && report.steps.is_empty() => {
            output::warning("none of these remarks is a decision of the inliner");
        }
        Some(By::Counter) => {}
        Some(by) if kind == Kind::Remarks => {
            bail!("`--by {}` takes code, and these are only remarks", by.name())
        }
        Some(By::Pass | By::Step) => ensure!(
            kind == Kind::PassLog || !report.steps.is_empty(),
            "there are no passes here: run some with `--passes`, or make a log with \
             `opt -print-changed` or `clang -mllvm -print-changed`"
        ),
        Some(By::Call) => {
            ensure!(has_inlined(report), "the inliner has not run: add `--passes inline`");
        }
        Some(By::Retained) if kind != Kind::Wasm => ensure!(
            status != Status::Done
                || report.functions.is_empty()
                || !report.by_retention().is_empty(),
            "`--by retained` takes the code itself, as IR, bitcode or WebAssembly"
        ),
        Some(by @ (By::Loop | By::Block)) => {
            ensure!(kind == Kind::LlvmIr, "`--by {}` is for LLVM IR", by.name());
        }
        Some(by @ (By::Section | By::Proposal)) => {
            ensure!(kind == Kind::Wasm, "`--by {}` is for WebAssembly", by.name());
        }
        _ => {}
    }
    ensure!(
        !matches!(layout.sort, Some(Sort::Executed | Sort::Calls)) || report.execution.is_some(),
        "nothing has run here: `irstat run` counts what is executed"
    );
    let lacks_code = report.code().is_none() && status == Status::Done && !report.partial;
    ensure!(
        layout.format != Format::Szstats || !lacks_code,
        "`szstats` is for x86 code: add `--passes x86-64` or `x86-32`"
    );
    Ok(())
}

fn has_inlined(report: &Report) -> bool {
    report.steps.iter().any(|step| step.pass == Pass::Inline.name())
}

/// Does what `--missed` asks, and returns the rows that show the result.
pub(crate) fn keep_missed(report: &mut Report) -> Result<By> {
    let has_remarks = remarks::are_in(report);
    ensure!(has_remarks || has_inlined(report) || report.kind == Kind::Unknown, NO_REMARKS);
    report.keep_missed();
    Ok(if has_remarks { By::Remark } else { By::Call })
}

/// An empty table would not say whether the name was wrong.
fn keep_calls(report: &mut Report, caller: Option<&str>, callee: Option<&str>) -> Result<()> {
    for name in caller.into_iter().chain(callee) {
        report.check_name(name).map_err(|error| match error.near.is_empty() {
            true => anyhow!("{error}: if another module has one, add it with `--import FILE`"),
            false => error.into(),
        })?;
    }
    report.keep_calls(caller, callee);
    if report.calls.is_empty() {
        let from = caller.map(|name| format!(" in `{name}`")).unwrap_or_default();
        let to = callee.map_or("a function that has a body".to_owned(), |name| format!("`{name}`"));
        output::warning(&format!("the inliner met no direct call{from} to {to}"));
    }
    Ok(())
}
