//! The `irstat` command. It reads files and writes to the terminal; `irstat-core` does the rest.

mod arguments;
mod count;
mod link;
mod manual;
mod origin;
mod output;
mod pass_options;
mod passes;
mod timer;

use std::io::{self, IsTerminal};
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Context, Result, ensure};
use clap::{CommandFactory, Parser};
use irstat_core::{By, Comparison, Format, Kind, Pass, Report};

use arguments::{Arguments, Command};
use count::{Counted, count};

/// The exit status. Where several apply, the greatest is given.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Status {
    Done = 0,
    InputErrors = 1,
    Unusable = 2,
    Growth = 3,
}

impl Status {
    fn of(report: &Report) -> Self {
        if report.has_errors() { Self::InputErrors } else { Self::Done }
    }
}

/// Runs the command with this process's arguments and streams.
pub fn main() -> ExitCode {
    let arguments = Arguments::parse();
    let result = match &arguments.command {
        None => report(&arguments.count),
        Some(Command::Diff(arguments)) => diff(arguments),
        Some(Command::Link(arguments)) => link::run(arguments),
        Some(Command::Generate(arguments)) => passes::generate(arguments),
        Some(Command::Completions { shell }) => manual::completions(*shell),
        Some(Command::Man) => manual::man_page(),
    };
    let status = result.unwrap_or_else(|error| {
        output::error(&format!("{error:#}"));
        Status::Unusable
    });
    ExitCode::from(status as u8)
}

fn report(arguments: &arguments::Count) -> Result<Status> {
    let standard_input = [PathBuf::from("-")];
    let inputs = match arguments.inputs.as_slice() {
        [] if io::stdin().is_terminal() => {
            output::remark(&Arguments::command().render_help().ansi().to_string());
            return Ok(Status::Unusable);
        }
        [] => &standard_input,
        inputs => inputs,
    };
    let job = passes::Job::of(&arguments.passes)?;
    let emit = arguments.passes.emit.as_deref();
    ensure!(emit.is_none() || origin::Origin::all(inputs).len() == 1, "`--emit` takes one input");
    let Counted { mut report, status, mut timer } = count(inputs, arguments.by, job.as_ref());
    let mut layout = arguments.rows.layout(arguments.format);
    layout.by = arguments.by;
    layout.sort = arguments.sort;
    layout.expand = arguments.expand;
    match arguments.function.as_deref().map(|name| find(&report, name)).transpose()? {
        function if arguments.by == Some(By::Retained) => layout.chain_of = function,
        Some(index) => report = report.only(index),
        None => {}
    }
    let arguments::Inlining { caller, callee, .. } = &arguments.passes.inlining;
    if caller.is_some() || callee.is_some() {
        report.keep_calls(caller.as_deref(), callee.as_deref());
        layout.by = layout.by.or(Some(By::Call));
        layout.expand = true;
    }
    check_rows(layout.by, &report)?;
    let lacks_code = report.code().is_none() && status == Status::Done && !report.partial;
    ensure!(
        layout.format != Format::Szstats || !lacks_code,
        "`szstats` is for x86 code: add `--passes x86-64` or `x86-32`"
    );

    timer.begin("Report");
    let text = report.render(&layout);
    timer.stop();
    if emit.is_some_and(|path| path == "-") {
        output::remark(&text)
    } else {
        output::print(&text)?
    }
    if arguments.time_passes {
        output::remark(&timer.table());
    }
    // The system frees it faster than we can.
    std::mem::forget(report);
    Ok(status)
}

/// Refuses rows that this kind of input cannot have.
fn check_rows(by: Option<By>, report: &Report) -> Result<()> {
    let kind = report.kind;
    match by {
        _ if kind == Kind::Unknown => {}
        Some(By::Pass | By::Step) => ensure!(
            kind == Kind::PassLog || !report.steps.is_empty(),
            "there are no passes here: run some with `--passes`, or make a log with `opt -print-changed` or `clang -mllvm -print-changed`"
        ),
        Some(By::Call) => ensure!(
            report.steps.iter().any(|step| step.pass == Pass::Inline.name()),
            "the inliner has not run: add `--passes inline`"
        ),
        Some(by @ (By::Section | By::Proposal | By::Retained)) => {
            ensure!(kind == Kind::Wasm, "`--by {}` is for WebAssembly", by.name());
        }
        _ => {}
    }
    Ok(())
}

fn diff(arguments: &arguments::Diff) -> Result<Status> {
    let [before, after] = [&arguments.before, &arguments.after]
        .map(|path| count(std::slice::from_ref(path), None, None));
    let status = before.status.max(after.status);
    // A side that is missing, or is not IR, would pass for one that is empty.
    let is_unknown = |side: &Counted| side.report.kind == Kind::Unknown;
    if is_unknown(&before) || is_unknown(&after) {
        return Ok(status);
    }
    let comparison = Comparison::of(&before.report, &after.report);
    output::print(&comparison.render(&arguments.rows.layout(arguments.format)))?;
    let growth = comparison.instructions.percent();
    std::mem::forget((before, after));
    match arguments.max_growth {
        Some(limit) if growth > limit => {
            output::error(&format!(
                "{}, which is past the limit of {limit}%",
                comparison.headline()
            ));
            Ok(Status::Growth)
        }
        _ => Ok(status),
    }
}

fn find(report: &Report, name: &str) -> Result<usize> {
    let index = report.find(name);
    index.with_context(|| format!("no function is called `{name}`: `--by function` lists them"))
}
