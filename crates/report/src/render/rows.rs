//! The table of a report for each kind of row.

use std::cmp::Reverse;

use super::ranking::Ranking;
use super::table::{Row, Table, cells, titles};
use super::{inlining, wasm};
use crate::group::passes::unseen_passes;
use crate::names::short;
use crate::table::Cell::{Blank, Count};
use crate::table::Column;
use crate::words::plural;
use crate::{By, Function, Group, Layout, Report, Sort, columns, remarks};

pub(super) fn table(report: &Report, layout: &Layout) -> Table {
    let ranks_runs = report.execution.is_some()
        && !matches!(layout.by, Some(By::Counter | By::Remark | By::RemarkName | By::Pass));
    let layout =
        &Layout { sort: layout.sort.or(ranks_runs.then_some(Sort::Executed)), ..layout.clone() };
    match layout.rows_of(report) {
        by @ (By::Remark | By::RemarkName) => remark_groups(report, by, layout),
        by if remarks::are_rows(report, by) => remark_groups(report, by, layout),
        By::Opcode => opcodes(report, layout),
        By::Function => functions(report, layout),
        By::Generic => groups(report, By::Generic, "Generic", layout),
        By::Module => groups(report, By::Module, "Module", layout),
        By::Class => groups(report, By::Class, "Class", layout),
        By::File => groups(report, By::File, "File", layout),
        by @ (By::Line | By::CallSite) => groups(report, by, "Line", layout),
        By::Loop => groups(report, By::Loop, "Loop", layout),
        By::Block => groups(report, By::Block, "Block", layout),
        By::Counter => counters(report, layout),
        By::Pass => passes(report, layout),
        By::Step => steps(report, layout),
        By::Call => inlining::calls(report, layout),
        By::Import => inlining::imports(report, layout),
        By::Section => wasm::sections(report, layout),
        By::Proposal => wasm::proposals(report, layout),
        By::Retained => retained(report, layout),
    }
}

fn opcodes(report: &Report, layout: &Layout) -> Table {
    let executed =
        |name: &str| report.totals.executed.as_ref().map_or(0, |all| all.opcodes.get(name));
    let group = |(name, instructions): (&str, u64)| Group {
        instructions,
        executed: executed(name),
        ..Group::named(name)
    };
    let opcodes: Vec<_> = report.totals.opcodes.iter().map(group).collect();
    let ranking =
        Ranking::new("Opcode", led_by_runs(columns::opcodes(report), layout), &whole_group(report));
    ranking.fill(&opcodes, &layout.order_groups(&opcodes), layout, |ranking, opcode| {
        ranking.item(&opcode.name, opcode);
        if layout.expand && opcode.name == "call" {
            for (callee, count) in report.totals.callees.iter() {
                ranking.member(
                    callee,
                    |column| if column.sort.is_none() { Count(count) } else { Blank },
                );
            }
        }
    })
}

fn functions(report: &Report, layout: &Layout) -> Table {
    let whole = Function { counts: report.totals.clone(), ..Function::default() };
    let ranking = Ranking::new("Function", led_by_runs(columns::functions(report), layout), &whole);
    let order = layout.order_functions(&report.functions);
    ranking.fill(&report.functions, &order, layout, |ranking, function| {
        ranking.item(label(function), function);
    })
}

fn groups(report: &Report, by: By, subject: &'static str, layout: &Layout) -> Table {
    let groups = report.groups(by).unwrap_or_default();
    let repeats = groups.iter().map(|group| group.repeats).fold(0, u64::saturating_add);
    let whole = Group { repeats, ..whole_group(report) };
    let ranking = Ranking::new(subject, led_by_runs(columns::groups(report, by), layout), &whole);
    ranking.fill(&groups, &layout.order_groups(&groups), layout, |ranking, group| {
        ranking.item(&group.name, group);
        for member in group.members().into_iter().filter(|_| layout.expand) {
            ranking.member(label(&report.functions[member.function]), |column| match column.sort {
                Some(Sort::Instructions) => Count(member.instructions),
                Some(Sort::Executed) => Count(member.executed),
                Some(Sort::Bytes) => Count(member.bytes),
                _ => Blank,
            });
        }
    })
}

/// In a table that is sorted by executed instructions, shares are of those.
fn led_by_runs<Subject>(
    mut columns: Vec<Column<Subject>>,
    layout: &Layout,
) -> Vec<Column<Subject>> {
    if layout.sort == Some(Sort::Executed) {
        columns.sort_by_key(|column| column.sort != layout.sort);
    }
    columns
}

fn whole_group(report: &Report) -> Group {
    Group {
        copies: report.definitions,
        instructions: report.totals.instructions,
        memory: report.totals.memory,
        bytes: report.totals.bytes,
        executed: report.totals.executed.as_ref().map_or(0, |all| all.instructions),
        ..Group::default()
    }
}

fn label(function: &Function) -> String {
    format!("{}{}", function.demangled(), if function.incomplete { " (incomplete)" } else { "" })
}

fn retained(report: &Report, layout: &Layout) -> Table {
    /// About what the numbers and the parentheses take.
    const TAKEN: usize = 24;
    // A row has two names, and neither may give way to the other.
    let room = layout.width.map(|width| (width.saturating_sub(TAKEN) / 2).max(TAKEN));
    let fit = |name: &str| room.map_or_else(|| name.to_owned(), |room| short::fit(name, room));
    let columns = columns::retained(report);
    let order = layout.chain_of.map_or_else(|| report.by_retention(), |index| report.chain(index));
    let functions = order.into_iter().filter_map(|index| report.functions.get(index));
    let rows = functions.filter(|function| function.retention.is_some()).map(|function| {
        let name = format!("{} ({})", fit(function.demangled()), fit(&report.keeper_of(function)));
        Row::item(name, cells(&columns, function))
    });
    Table::listing(titles("Function", &columns), rows, layout)
}

fn remark_groups(report: &Report, by: By, layout: &Layout) -> Table {
    let columns = columns::remarks();
    let groups = report.remark_groups(by).unwrap_or_default();
    let rows = layout.order_remark_groups(&groups).into_iter().map(|index| &groups[index]);
    let rows = rows.map(|group| Row::item(&group.name, cells(&columns, group)));
    Table::listing(titles(remarks::groups::title(by).unwrap_or_default(), &columns), rows, layout)
}

fn counters(report: &Report, layout: &Layout) -> Table {
    let mut counters: Vec<_> = report.statistics.iter().collect();
    if layout.sort.is_some_and(|sort| sort != Sort::Name) {
        counters.sort_by_key(|&(_, &value)| Reverse(value));
    }
    let rows = counters.into_iter().map(|(name, &value)| Row::item(name, [Count(value)]));
    Table::listing(vec!["Counter", "Value"], rows, layout)
}

fn passes(report: &Report, layout: &Layout) -> Table {
    let columns = columns::passes();
    let totals = report.passes().into_iter();
    let rows = totals.map(|total| Row::item(&total.pass, cells(&columns, &total)));
    Table::listing(titles("Pass", &columns), rows, layout)
}

fn steps(report: &Report, layout: &Layout) -> Table {
    let columns = columns::steps(report);
    let steps = (1..).zip(&report.steps).filter(|(_, step)| step.is_eventful());
    let rows = steps.map(|(number, step)| {
        let unit = if step.unit.is_empty() { String::new() } else { format!(" on {}", step.unit) };
        let name = format!("{}{unit}{}", step.pass, unseen_passes(step.mixed));
        let mut cells = cells(&columns, step);
        cells.insert(0, Count(number));
        Row::item(name, cells)
    });
    let mut titles = titles("Pass", &columns);
    titles.insert(1, "Step");
    let mut table = Table::listing(titles, rows, layout);
    if let skipped @ 1.. = report.steps.iter().filter(|step| !step.is_eventful()).count() {
        table.remark(format!("(skipped: {} with no change shown)", plural(skipped as u64, "step")));
    }
    table
}
