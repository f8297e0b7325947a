//! Turns reports and comparisons into text.

pub(crate) mod comparison;
mod execution;
pub(crate) mod html;
mod inlining;
mod json;
mod ranking;
mod rows;
mod sheet;
mod statistics;
pub(crate) mod table;
mod wasm;

use std::sync::Arc;

use irstat_stats::write;
pub use sheet::render_sheet;
pub use statistics::render_timings;
use table::{BOLD, DIM, code_span, paragraph, styled};

use crate::words::plural;
use crate::{
    By, Counts, Filter, Format, Kind, Layout, Report, family, files, percent, printable, remarks,
};

pub(crate) fn report(report: &Report, layout: &Layout) -> String {
    let table = || rows::table(report, layout).render(layout);
    match layout.format {
        Format::Json => json::of_report(report, layout),
        Format::Stats => statistics::in_llvm_layout(report, write::text),
        Format::StatsJson => statistics::in_llvm_layout(report, write::json),
        Format::Szstats => statistics::szstats(report),
        Format::Html => html::of_report(report, None, layout),
        Format::Csv => csv(report, layout),
        Format::Table | Format::Markdown if report.kind == Kind::Unknown => String::new(),
        Format::Table | Format::Markdown if report.kind == Kind::Statistics => {
            let escape = if layout.format == Format::Table { printable } else { paragraph };
            let notes = files::notes(report).into_iter().chain(caveat(report));
            table() + &String::from_iter(notes.map(|note| format!("\n{}\n", escape(&note))))
        }
        Format::Table => {
            let notes = report
                .notes()
                .into_iter()
                .map(|note| styled(&printable(&note), DIM, layout) + "\n");
            let caveat =
                caveat(report).map(|caveat| styled(&printable(&caveat), BOLD, layout) + "\n");
            let headline = styled(&headline(report, printable), BOLD, layout);
            let passes = pass_tables(report, layout);
            let run = execution::section(report, layout);
            format!(
                "{run}{headline}\n\n{}\n{passes}{}",
                table(),
                String::from_iter(notes.chain(caveat))
            )
        }
        Format::Markdown => {
            let notes = report.notes().into_iter().chain(caveat(report));
            let notes: String = notes.map(|note| paragraph(&note) + "\n").collect();
            let passes = pass_tables(report, layout);
            let run = execution::section(report, layout);
            format!("{run}**{}**\n\n{}\n{passes}{notes}", headline(report, code_span), table())
        }
    }
}

fn csv(report: &Report, layout: &Layout) -> String {
    let mut table = rows::table(report, layout);
    if let Some(reason) = report.incompleteness() {
        table.insist(format!("(incomplete: {reason})"));
    }
    table.render(layout)
}

/// The sentence that says that the counts may be incomplete, unless one of the report's notes does.
fn caveat(report: &Report) -> Option<String> {
    let reason = report.incompleteness().filter(|&reason| reason != family::x86::PARTIAL_REASON)?;
    Some(sentence(format!("The counts may be incomplete: {reason}")))
}

/// A message that is a question keeps its own mark.
pub(crate) fn sentence(words: String) -> String {
    if words.ends_with('?') { words } else { words + "." }
}

/// What irstat's own passes did, unless other rows were asked for.
fn pass_tables(report: &Report, layout: &Layout) -> String {
    if report.kind != Kind::LlvmIr || report.steps.is_empty() || layout.by.is_some() {
        return String::new();
    }
    let table = |by, filter| {
        let layout = Layout { by: Some(by), filter, sort: None, top: None, ..layout.clone() };
        let table = rows::table(report, &layout);
        if table.rows.is_empty() { String::new() } else { table.render(&layout) + "\n" }
    };
    let of_passes: Filter = Arc::new(|name| !name.starts_with("instcount."));
    [table(By::Step, None), table(By::Counter, Some(of_passes)), table(By::Import, None)].concat()
}

/// `quote` makes the name of the report's subject fit for the format.
fn headline(report: &Report, quote: fn(&str) -> String) -> String {
    if report.kind == Kind::Statistics && report.totals.instructions == 0 {
        return plural(report.statistics.len() as u64, "counter");
    }
    let subject = report.subject.as_deref().map(|name| format!(" in {}", quote(name)));
    if report.kind == Kind::Remarks {
        return remarks::headline(report) + &subject.unwrap_or_default();
    }
    let Counts { instructions, blocks, memory, bytes, .. } = report.totals;
    let bytes = match report.kind {
        Kind::Wasm if !family::wasm::lacks_bytes(report) => {
            format!(", {} of code", plural(bytes, "byte"))
        }
        _ => String::new(),
    };
    format!(
        "{}, {}, {}, {} ({:.1}%){bytes}{}",
        plural(instructions, "instruction"),
        plural(blocks, "block"),
        plural(report.definitions, "function"),
        plural(memory, "memory instruction"),
        percent(memory, instructions),
        subject.unwrap_or_default(),
    )
}
