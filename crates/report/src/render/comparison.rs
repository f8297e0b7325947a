//! A comparison as tables: the totals, then the opcodes, counters and functions that changed.

use super::table::{BOLD, Role, Row, Table, cells, paragraph, styled, titles};
use super::{html, json};
use crate::{Change, Comparison, Format, FunctionChange, Layout, columns, printable};

/// The rows of each table in a review comment, unless the layout says otherwise.
const REVIEW_ROWS: usize = 10;

pub(crate) fn render(comparison: &Comparison, layout: &Layout) -> String {
    match layout.format {
        Format::Json => json::line(comparison),
        Format::Html => html::of_comparison(comparison, layout),
        Format::Csv => as_one_table(comparison, layout).render(layout),
        Format::Markdown => {
            let layout = Layout { top: layout.top.or(Some(REVIEW_ROWS)), ..layout.clone() };
            document(comparison, format!("**{}**", headline(comparison)), paragraph, &layout)
        }
        _ => document(comparison, styled(&headline(comparison), BOLD, layout), printable, layout),
    }
}

pub(crate) fn headline(comparison: &Comparison) -> String {
    let total @ Change { before, after } = comparison.instructions;
    let has_changes = !comparison.functions.is_empty()
        || comparison.statistics.values().any(|change| change.difference() != 0);
    match total.difference() {
        0 if has_changes && before == 0 => "The counters changed".to_owned(),
        0 if has_changes => format!("Instructions stay at {after}, with changes inside"),
        0 if comparison.unpaired_counters > 0 => "No change in what can be compared".to_owned(),
        0 => "No change".to_owned(),
        _ if before == 0 => format!("Instructions: 0 → {after}"),
        difference => {
            format!("Instructions: {before} → {after} ({difference:+}, {:+.2}%)", total.percent())
        }
    }
}

fn document(
    comparison: &Comparison,
    headline: String,
    escape: fn(&str) -> String,
    layout: &Layout,
) -> String {
    let tables = tables(comparison, layout).into_iter().filter(|table| !table.rows.is_empty());
    let tables = tables.map(|table| table.render(layout));
    let notes = comparison.notes.iter().map(|note| escape(note) + "\n");
    std::iter::once(headline + "\n").chain(tables).chain(notes).collect::<Vec<_>>().join("\n")
}

pub(super) fn tables(comparison: &Comparison, layout: &Layout) -> [Table; 4] {
    let columns = columns::changes();
    let row = |(name, change): (&str, Change)| Row::item(name, cells(&columns, &change));
    let totals = comparison.totals().into_iter().map(|total| Row { role: Role::Sum, ..row(total) });
    let opcodes = comparison.ranked_opcodes().into_iter().map(row);
    let counters = comparison.ranked_counters().into_iter().map(row);
    let functions = comparison.functions.iter();
    let functions = functions.map(|function| row((&label(function), function.instructions)));
    let unfiltered = Layout { filter: None, ..layout.clone() };
    [
        Table { titles: titles("Total", &columns), rows: totals.collect() },
        Table::listing(titles("Opcode", &columns), opcodes, &unfiltered),
        Table::listing(titles("Counter", &columns), counters, layout),
        Table::listing(titles("Function", &columns), functions, layout),
    ]
}

fn label(function: &FunctionChange) -> String {
    if function.code.is_empty() {
        return function.demangled();
    }
    format!("{} ({})", function.demangled(), function.code_summary())
}

/// CSV has room for one table, so each name starts with what it is: `opcode:load`.
fn as_one_table(comparison: &Comparison, layout: &Layout) -> Table {
    let rows = tables(comparison, layout).into_iter().flat_map(|Table { titles, rows }| {
        let kind = titles[0].to_lowercase();
        let rows =
            rows.into_iter().filter(move |row| row.role == Role::Item || titles[0] == "Total");
        rows.map(move |row| Row::item(format!("{kind}:{}", row.name), row.cells))
    });
    let mut table = Table { titles: titles("Name", &columns::changes()), rows: rows.collect() };
    comparison.notes.iter().for_each(|note| table.insist(format!("note:{note}")));
    table
}
