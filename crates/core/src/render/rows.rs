//! The table of a report for each kind of row.

use super::table::Cell::{self, Blank, Change, Count, Share};
use super::table::{Role, Row, Table};
use crate::compare::signed_change;
use crate::counts::percent;
use crate::{By, Counts, Function, Group, Kind, Layout, Report};

pub(super) fn table(report: &Report, layout: &Layout) -> Table {
    let by = layout.rows_of(report);
    let groups = || report.groups(by).unwrap_or_default();
    match by {
        By::Opcode => opcodes(report, layout),
        By::Function => functions(report, layout),
        By::Generic => grouped(report, &groups(), ["Generic", "Copies"], layout),
        By::Module => grouped(report, &groups(), ["Module", "Functions"], layout),
        By::Line => grouped(report, &groups(), ["Line", "Functions"], layout),
        By::Counter => counters(report, layout),
        By::Pass => passes(report, layout),
        By::Step => steps(report, layout),
        By::Call => super::inlining::calls(report, layout),
        By::Import => super::inlining::imports(report, layout),
        By::Section => super::wasm::sections(report, layout),
        By::Proposal => super::wasm::proposals(report, layout),
        By::Retained => super::wasm::retained(report, layout),
    }
}

/// Gives counts their share of a total, and the running share of all so far.
struct Shares {
    total: u64,
    sum: u64,
}

impl Shares {
    fn of(total: u64) -> Self {
        Self { total, sum: 0 }
    }

    fn next(&mut self, count: u64) -> [Cell; 3] {
        self.sum = self.sum.saturating_add(count);
        [Count(count), Share(percent(count, self.total)), Share(percent(self.sum, self.total))]
    }

    /// The row for those of `order` that are past the layout's top, if any are.
    fn rest(
        &mut self,
        hidden: &[usize],
        size: impl Fn(usize) -> u64,
        columns: usize,
    ) -> Option<Row> {
        let sum = hidden.iter().map(|&index| size(index)).fold(0, u64::saturating_add);
        let mut cells = self.next(sum).to_vec();
        cells.resize(columns, Blank);
        (!hidden.is_empty()).then(|| Row::sum(format!("({} more)", hidden.len()), cells))
    }
}

fn split<'a>(order: &'a [usize], layout: &Layout) -> (&'a [usize], &'a [usize]) {
    order.split_at(layout.top.unwrap_or(usize::MAX).min(order.len()))
}

fn opcodes(report: &Report, layout: &Layout) -> Table {
    let opcodes = report.totals.opcodes.iter();
    let opcodes: Vec<_> =
        opcodes.map(|(name, instructions)| Group { instructions, ..Group::named(name) }).collect();
    let order = layout.order_groups(&opcodes);
    let (shown, hidden) = split(&order, layout);
    let mut shares = Shares::of(report.totals.instructions);
    let mut rows = vec![Row::sum("(total)", [Count(shares.total), Blank, Blank])];
    for Group { name, instructions, .. } in shown.iter().map(|&index| &opcodes[index]) {
        rows.push(Row::item(name, shares.next(*instructions)));
        let callees = report.totals.callees.iter().filter(|_| layout.expand && name == "call");
        rows.extend(callees.map(|(callee, count)| Row {
            role: Role::Member,
            ..Row::item(callee, [Count(count), Blank, Blank])
        }));
    }
    rows.extend(shares.rest(hidden, |index| opcodes[index].instructions, 3));
    Table { titles: vec!["Opcode", "Count", "Share", "Running"], rows }
}

fn functions(report: &Report, layout: &Layout) -> Table {
    let Report { functions, totals, .. } = report;
    let order = layout.order_functions(functions);
    let (shown, hidden) = split(&order, layout);
    let mut shares = Shares::of(totals.instructions);
    // The instructions of assembly are its machine instructions.
    let code_columns =
        if report.code().is_some() { usize::from(report.kind == Kind::Assembly)..5 } else { 0..0 };
    let others = |counts: &Counts| {
        let code = code_columns
            .clone()
            .map(|index| counts.code.as_ref().map_or(Blank, |it| Count(it.counters()[index].2)));
        let cells = [Count(counts.blocks), Count(counts.memory)].into_iter().chain(code);
        with_bytes(report, cells.collect(), Count(counts.bytes))
    };
    let mut rows = vec![Row::sum(
        "(total)",
        [vec![Count(shares.total), Blank, Blank], others(totals)].concat(),
    )];
    for function in shown.iter().map(|&index| &functions[index]) {
        rows.push(Row::item(
            label(function),
            [&shares.next(function.counts.instructions)[..], &others(&function.counts)].concat(),
        ));
    }
    let titles = with_bytes(
        report,
        [
            &["Function", "Instructions", "Share", "Running", "Blocks", "Memory"],
            &["Code", "Saved", "Frame", "Spills", "Fills"][code_columns],
        ]
        .concat(),
        "Bytes",
    );
    rows.extend(shares.rest(
        hidden,
        |index| functions[index].counts.instructions,
        titles.len() - 1,
    ));
    Table { titles, rows }
}

/// Only WebAssembly has a column of bytes.
fn with_bytes<Item>(report: &Report, mut row: Vec<Item>, bytes: Item) -> Vec<Item> {
    row.extend((report.kind == Kind::Wasm).then_some(bytes));
    row
}

fn label(function: &Function) -> String {
    format!("{}{}", function.demangled(), if function.incomplete { " (incomplete)" } else { "" })
}

fn grouped(report: &Report, groups: &[Group], titles: [&'static str; 2], layout: &Layout) -> Table {
    let order = layout.order_groups(groups);
    let (shown, hidden) = split(&order, layout);
    let mut shares = Shares::of(report.totals.instructions);
    let total = with_bytes(
        report,
        vec![Count(shares.total), Blank, Blank, Count(report.definitions)],
        Count(report.totals.bytes),
    );
    let mut rows = vec![Row::sum("(total)", total)];
    for group in shown.iter().map(|&index| &groups[index]) {
        let cells = [&shares.next(group.instructions)[..], &[Count(group.copies)]].concat();
        rows.push(Row::item(&group.name, with_bytes(report, cells, Count(group.bytes))));
        let members = group.functions.iter().filter(|_| layout.expand);
        let mut members: Vec<_> = members.map(|&index| &report.functions[index]).collect();
        members.sort_by_key(|function| std::cmp::Reverse(function.counts.instructions));
        rows.extend(members.into_iter().map(|function| {
            // A line has only a part of each of its functions.
            let size = if layout.by == Some(By::Line) {
                Blank
            } else {
                Count(function.counts.instructions)
            };
            let cells =
                with_bytes(report, vec![size, Blank, Blank, Blank], Count(function.counts.bytes));
            Row { role: Role::Member, ..Row::item(label(function), cells) }
        }));
    }
    let titles =
        with_bytes(report, vec![titles[0], "Instructions", "Share", "Running", titles[1]], "Bytes");
    rows.extend(shares.rest(hidden, |index| groups[index].instructions, titles.len() - 1));
    Table { titles, rows }
}

fn counters(report: &Report, layout: &Layout) -> Table {
    let mut counters: Vec<_> = report.statistics.iter().collect();
    if layout.sort.is_some_and(|sort| sort != crate::Sort::Name) {
        counters.sort_by_key(|&(_, &value)| std::cmp::Reverse(value));
    }
    let rows = counters.into_iter().map(|(name, &value)| Row::item(name, [Count(value)]));
    listing(vec!["Counter", "Value"], rows, layout)
}

fn passes(report: &Report, layout: &Layout) -> Table {
    let rows = report.passes().into_iter().map(|total| {
        let net = Change(signed_change(total.removed, total.added));
        Row::item(total.pass, [Count(total.added), Count(total.removed), net, Count(total.runs)])
    });
    listing(vec!["Pass", "Added", "Removed", "Net", "Runs"], rows, layout)
}

fn steps(report: &Report, layout: &Layout) -> Table {
    let steps = (1..).zip(&report.steps).filter(|(_, step)| step.is_eventful());
    let rows = steps.map(|(number, step)| {
        let unit = if step.unit.is_empty() { String::new() } else { format!(" on {}", step.unit) };
        let change = if step.functions.is_empty() { Blank } else { Change(step.change()) };
        let cells = [Count(number), Count(step.instructions), change, Count(step.memory)];
        let others = if step.mixed { " (and unseen passes before it)" } else { "" };
        Row::item(format!("{}{unit}{others}", step.pass), cells)
    });
    listing(vec!["Pass", "Step", "Instructions", "Change", "Memory"], rows, layout)
}

/// A table whose rows have their own order, and no sum.
pub(super) fn listing(
    titles: Vec<&'static str>,
    rows: impl Iterator<Item = Row>,
    layout: &Layout,
) -> Table {
    let mut rows = rows.filter(|row| layout.shows(&row.name));
    let mut shown: Vec<_> = rows.by_ref().take(layout.top.unwrap_or(usize::MAX)).collect();
    if let hidden @ 1.. = rows.count() {
        shown.push(Row::sum(format!("({hidden} more)"), vec![Blank; titles.len() - 1]));
    }
    Table { titles, rows: shown }
}
