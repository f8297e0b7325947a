//! A comparison as tables: the totals, then the opcodes, counters and functions that changed.

use super::table::{BOLD, Role, Row, Table, cells, paragraph, styled, titles};
use super::{html, json};
use crate::table::Cell;
use crate::words::{listed, plural};
use crate::{
    By, Change, Comparison, FileChanges, Format, FunctionChange, Layout, Trends, columns,
    printable, remarks,
};

/// The rows of each table in a review comment, unless the layout says otherwise.
const REVIEW_ROWS: usize = 10;
/// The characters that a review comment has room for in a line.
const REVIEW_WIDTH: usize = 100;

pub(crate) fn render(comparison: &Comparison, layout: &Layout) -> String {
    match layout.format {
        Format::Json => json::line(&chosen(comparison, layout)),
        Format::Html => html::of_comparison(comparison, layout),
        Format::Csv => as_one_table(comparison, layout).render(layout),
        Format::Markdown => {
            let top = layout.top.or(Some(REVIEW_ROWS));
            let layout = Layout { top, width: Some(REVIEW_WIDTH), ..layout.clone() };
            let headline = format!("**{}**", headline(comparison));
            document(comparison, headline, review_tables(comparison, &layout), paragraph, &layout)
        }
        _ => {
            let headline = styled(&headline(comparison), BOLD, layout);
            document(comparison, headline, tables(comparison, layout).into(), printable, layout)
        }
    }
}

/// The comparison with only the functions and groups that the layout shows, in its order.
fn chosen(comparison: &Comparison, layout: &Layout) -> Comparison {
    fn pick<Item: Clone>(items: &[Item], order: Vec<usize>, layout: &Layout) -> Vec<Item> {
        let shown = order.into_iter().take(layout.top.unwrap_or(usize::MAX));
        shown.map(|index| items[index].clone()).collect()
    }
    let Comparison { functions, groups, remarks, .. } = comparison;
    let shown = |&index: &usize| layout.filter.is_none() || layout.shows(&remarks[index].label());
    Comparison {
        remarks: pick(remarks, (0..remarks.len()).filter(shown).collect(), layout),
        functions: pick(functions, layout.order_function_changes(functions), layout),
        groups: groups
            .as_ref()
            .map(|groups| pick(groups, layout.order_group_changes(groups), layout)),
        ..comparison.clone()
    }
}

pub(crate) fn headline(comparison: &Comparison) -> String {
    let Some(executed) = comparison.executed().filter(|executed| executed.difference() != 0) else {
        return of_written(comparison);
    };
    let [executed, written] = [executed, comparison.instructions].map(|change| {
        format!(
            "{} → {} ({:+}, {:+.2}%)",
            change.before,
            change.after,
            change.difference(),
            change.percent()
        )
    });
    format!("Executed: {executed}. Written: {written}")
}

fn of_written(comparison: &Comparison) -> String {
    let total @ Change { before, after } = comparison.instructions;
    let has_changes = !comparison.functions.is_empty()
        || !comparison.remarks.is_empty()
        || comparison.statistics.values().any(|change| change.difference() != 0);
    match total.difference() {
        0 if before == 0 && !comparison.remarks.is_empty() => "The remarks changed".to_owned(),
        0 if has_changes && before == 0 => "The counters changed".to_owned(),
        0 if has_changes => format!("Instructions stay at {after}, with changes inside"),
        0 if comparison.unpaired_counters > 0 => "No change in what can be compared".to_owned(),
        0 => "No change".to_owned(),
        difference if comparison.is_of_patch => {
            format!("Instructions shown: {before} → {after} ({difference:+})")
        }
        _ if before == 0 => format!("Instructions: 0 → {after}"),
        difference => {
            format!("Instructions: {before} → {after} ({difference:+}, {:+.2}%)", total.percent())
        }
    }
}

pub(crate) fn summary(comparison: &Comparison) -> String {
    let Trends { grown, shrunk, added, removed } = comparison.trends;
    let functions = tallied(
        &[(grown, "grew"), (shrunk, "shrank"), (added, "came"), (removed, "went")],
        "function",
    );
    let files =
        comparison.files.as_ref().map(|FileChanges { paired, added, removed, geometric_mean }| {
            let mean =
                geometric_mean.filter(|_| *paired > 1 && !comparison.is_of_patch).map(|mean| {
                    format!("The geometric mean across {} is {mean:+.2}%.", plural(*paired, "file"))
                });
            [tallied(&[(added.len() as u64, "came"), (removed.len() as u64, "went")], "file"), mean]
        });
    let of_code = functions.into_iter().chain(files.into_iter().flatten().flatten());
    Vec::from_iter(of_code.chain(remarks::changes::summary(&comparison.remarks))).join(" ")
}

/// Such as `2 functions grew and 1 went.`
fn tallied(counts: &[(u64, &str)], noun: &str) -> Option<String> {
    let mut counts = counts.iter().filter(|(count, _)| *count > 0);
    let first = counts.next().map(|&(count, verb)| format!("{} {verb}", plural(count, noun)))?;
    let rest: Vec<_> = counts.map(|(count, verb)| format!("{count} {verb}")).collect();
    Some(listed(&Vec::from_iter([&first].into_iter().chain(&rest).map(String::as_str))) + ".")
}

fn document(
    comparison: &Comparison,
    headline: String,
    tables: Vec<Table>,
    escape: fn(&str) -> String,
    layout: &Layout,
) -> String {
    let summary = Some(summary(comparison)).filter(|summary| !summary.is_empty());
    let tables = tables.iter().filter(|table| !table.rows.is_empty());
    let tables = tables.map(|table| table.render(layout));
    let notes = comparison.notes.iter().map(|note| escape(note) + "\n");
    let top = std::iter::once(headline).chain(summary).map(|line| line + "\n");
    top.chain(tables).chain(notes).collect::<Vec<_>>().join("\n")
}

pub(super) fn tables(comparison: &Comparison, layout: &Layout) -> [Table; 5] {
    let [totals, opcodes, counters] = counter_tables(comparison, layout);
    [
        totals,
        opcodes,
        counters,
        remark_changes(comparison, layout),
        changes(comparison, layout, |_| true),
    ]
}

/// A reviewer looks first for what grew.
fn review_tables(comparison: &Comparison, layout: &Layout) -> Vec<Table> {
    let part = |title, is_in| {
        let mut table = changes(comparison, layout, is_in);
        table.titles[0] = title;
        table
    };
    let changes = [
        part("Grew", |size| size.difference() > 0),
        part("Shrank", |size| size.difference() < 0),
        part("Changed inside", |size| size.difference() == 0),
    ];
    let remarks = remark_changes(comparison, layout);
    changes.into_iter().chain([remarks]).chain(counter_tables(comparison, layout)).collect()
}

fn remark_changes(comparison: &Comparison, layout: &Layout) -> Table {
    let columns = columns::changes();
    let changes = comparison.remarks.iter();
    let rows = changes.map(|change| Row::item(change.label(), cells(&columns, &change.count)));
    Table::listing(titles("Remark", &columns), rows, layout)
}

fn counter_tables(comparison: &Comparison, layout: &Layout) -> [Table; 3] {
    let columns = columns::changes();
    let row = |(name, change): (&str, Change)| Row::item(name, cells(&columns, &change));
    let totals = comparison.totals().into_iter().map(|total| Row { role: Role::Sum, ..row(total) });
    let opcodes = comparison.ranked_opcodes().into_iter().map(row);
    let counters = comparison.ranked_counters().into_iter().map(row);
    [
        Table { titles: titles("Total", &columns), rows: totals.collect() },
        Table::listing(titles("Opcode", &columns), opcodes, &unfiltered(layout)),
        Table::listing(titles("Counter", &columns), counters, layout),
    ]
}

/// The groups, or else the functions, whose change in size `is_in` the table.
fn changes(comparison: &Comparison, layout: &Layout, is_in: fn(Change) -> bool) -> Table {
    let Some(groups) = &comparison.groups else {
        let columns = columns::changes();
        let order = layout.order_function_changes(&comparison.functions).into_iter();
        let functions = order.map(|index| &comparison.functions[index]);
        let rows = functions.filter(|function| is_in(function.instructions)).map(|function| Row {
            file: function.file.clone(),
            ..Row::item(label(function), cells(&columns, &function.instructions))
        });
        let mut table = Table::listing(titles("Function", &columns), rows, &unfiltered(layout));
        if layout.format == Format::Table && layout.width.is_some() {
            table.drop_folders();
        }
        return table;
    };
    let subject = match comparison.by {
        By::Generic => "Generic",
        By::Class => "Class",
        By::Module => "Module",
        _ => "File",
    };
    let columns = columns::group_changes(comparison.by);
    let groups = layout.order_group_changes(groups).into_iter().map(|index| &groups[index]);
    let groups = groups.filter(|group| is_in(group.instructions));
    let rows = groups.map(|group| Row::item(&group.name, cells(&columns, group)));
    Table::listing(titles(subject, &columns), rows, &unfiltered(layout))
}

fn unfiltered(layout: &Layout) -> Layout {
    Layout { filter: None, ..layout.clone() }
}

fn label(function: &FunctionChange) -> String {
    if function.code.is_empty() && function.executed.is_none() {
        return function.demangled();
    }
    format!("{} ({})", function.demangled(), function.code_summary())
}

/// CSV has room for one table, so each name starts with what it is: `opcode:load`.
fn as_one_table(comparison: &Comparison, layout: &Layout) -> Table {
    let tables = tables(comparison, layout);
    // Groups have more columns than the rest.
    let mut all_titles = tables[tables.len() - 1].titles.clone();
    all_titles[0] = "Name";
    let mut table = Table { titles: all_titles, rows: Vec::new() };
    for Table { titles, rows } in tables {
        for mut row in rows.into_iter().filter(|row| row.role == Role::Item || titles[0] == "Total")
        {
            row.cells.resize(table.titles.len() - 1, Cell::Blank);
            let name = format!("{}:{}", titles[0].to_lowercase(), row.name);
            table.rows.push(Row { name, role: Role::Item, ..row });
        }
    }
    comparison.notes.iter().for_each(|note| table.insist(format!("note:{note}")));
    table
}
