//! The tables of the inliner's decisions and of imports.

use super::rows::listing;
use super::table::Cell::{Blank, Count, Signed};
use super::table::{Role, Row, Table};
use crate::{Call, Format, Layout, Report};

pub(super) fn calls(report: &Report, layout: &Layout) -> Table {
    let rows =
        report.calls.iter().map(|call| (call, row(call))).filter(|it| layout.shows(&it.1.name));
    let rows = rows.flat_map(|(call, row)| {
        let parts = (layout.expand && layout.format != Format::Csv).then(|| parts(call));
        std::iter::once(row).chain(parts.into_iter().flatten())
    });
    let layout = Layout { filter: None, ..layout.clone() };
    listing(vec!["Call", "Line", "Cost", "Threshold", "Passes at"], rows, &layout)
}

fn row(call: &Call) -> Row {
    let [caller, callee] = call.demangled();
    let verdict = if call.inlined { "inlined into" } else { "not inlined into" };
    let through =
        call.through.as_ref().map(|it| format!(" (through {})", crate::names::demangle(it)));
    let bound = if call.at_least { "; the cost is a lower bound" } else { "" };
    let name = format!(
        "{callee} {verdict} {caller}{}; {}{bound}",
        through.unwrap_or_default(),
        call.reason
    );
    let line = if call.line > 0 { Count(call.line as u64) } else { Blank };
    let [cost, threshold, least] =
        [call.cost, call.threshold, call.least_threshold].map(|it| it.map_or(Blank, Signed));
    Row::item(name, [line, cost, threshold, least])
}

fn parts(call: &Call) -> impl Iterator<Item = Row> {
    let costs = call.cost_parts.iter().map(|it| (it, [Blank, Signed(it.amount), Blank, Blank]));
    let thresholds =
        call.threshold_parts.iter().map(|it| (it, [Blank, Blank, Signed(it.amount), Blank]));
    costs
        .chain(thresholds)
        .map(|(part, cells)| Row { role: Role::Member, ..Row::item(&*part.name, cells) })
}

pub(super) fn imports(report: &Report, layout: &Layout) -> Table {
    let rows = report.imports.iter().map(|it| {
        let [inlines, real] =
            [it.inlines, it.inlines.and(Some(it.real_inlines))].map(|it| it.map_or(Blank, Count));
        let name = format!("{} from {}; {}", it.demangled(), it.module, it.fate());
        Row::item(name, [Count(it.instructions), Count(it.limit), inlines, real])
    });
    listing(vec!["Import", "Instructions", "Limit", "Inlines", "Reached"], rows, layout)
}
