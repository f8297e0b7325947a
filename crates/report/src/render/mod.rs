//! Turns reports and comparisons into text.

pub(crate) mod comparison;
mod html;
mod inlining;
mod json;
mod ranking;
mod rows;
mod statistics;
mod table;
mod wasm;

use std::sync::Arc;

use irstat_stats::write;
pub use statistics::render_timings;
use table::{BOLD, DIM, paragraph, styled};

use crate::words::plural;
use crate::{By, Counts, Filter, Format, Kind, Layout, Report, Severity, percent};

pub(crate) fn report(report: &Report, layout: &Layout) -> String {
    let table = || rows::table(report, layout).render(layout);
    match layout.format {
        Format::Json => json::of_report(report, layout),
        Format::Stats => statistics::in_llvm_layout(report, write::text),
        Format::StatsJson => statistics::in_llvm_layout(report, write::json),
        Format::Szstats => statistics::szstats(report),
        Format::Html => html::of_report(report, layout),
        Format::Csv => table(),
        Format::Table | Format::Markdown if report.kind == Kind::Unknown => String::new(),
        Format::Table | Format::Markdown if report.kind == Kind::Statistics => table(),
        Format::Table => {
            let notes = report.notes().into_iter().map(|note| styled(&note, DIM, layout) + "\n");
            let headline = styled(&headline(report), BOLD, layout);
            let passes = pass_tables(report, layout);
            format!("{headline}\n\n{}\n{passes}{}", table(), notes.collect::<String>())
        }
        Format::Markdown => {
            let error = report.diagnostics.iter().find(|found| found.severity == Severity::Error);
            let caveat =
                error.map(|error| format!("The counts may be too low: {}.", error.message));
            let notes = report.notes().into_iter().chain(caveat);
            let notes: String = notes.map(|note| paragraph(&note) + "\n").collect();
            let passes = pass_tables(report, layout);
            format!("**{}**\n\n{}\n{passes}{notes}", headline(report), table())
        }
    }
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

fn headline(report: &Report) -> String {
    let Counts { instructions, blocks, memory, bytes, .. } = report.totals;
    let bytes = match report.kind {
        Kind::Wasm => format!(", {} of code", plural(bytes, "byte")),
        _ => String::new(),
    };
    format!(
        "{}, {}, {}, {} ({:.1}%){bytes}",
        plural(instructions, "instruction"),
        plural(blocks, "block"),
        plural(report.definitions, "function"),
        plural(memory, "memory instruction"),
        percent(memory, instructions),
    )
}
