//! What a program printed, and how it ended.

use super::table::{BOLD, paragraph, styled};
use crate::words::plural;
use crate::{Execution, Format, Layout, Report, printable};

/// What stands above the tables of a report that has a run.
pub(super) fn section(report: &Report, layout: &Layout) -> String {
    let Some(Execution { output, errors, .. }) = &report.execution else { return String::new() };
    let printed = [output, errors].into_iter().filter(|text| !text.is_empty());
    let lines = printed
        .flat_map(|text| text.lines())
        .map(|line| Vec::from_iter(line.split('\t').map(printable)).join("\t"));
    let (indent, headline) = match layout.format {
        // Four spaces make a block of code, whatever is in it.
        Format::Markdown => ("    ", format!("**{}**\n", paragraph(&headline(report)))),
        _ => ("", styled(&printable(&headline(report)), BOLD, layout)),
    };
    let printed: String = lines.map(|line| format!("{indent}{line}\n")).collect();
    format!("{printed}{}{headline}\n", if printed.is_empty() { "" } else { "\n" })
}

/// Such as `f(3) returned 7 after 402 executed instructions`. Empty if nothing ran.
pub(super) fn headline(report: &Report) -> String {
    let Some((execution, executed)) =
        report.execution.as_ref().zip(report.totals.executed.as_ref())
    else {
        return String::new();
    };
    let part = if report.subject.is_some() { " here" } else { "" };
    format!(
        "{} after {}{part}",
        execution.ending(),
        plural(executed.instructions, "executed instruction")
    )
}
