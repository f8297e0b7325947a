//! The tables of the inliner's decisions and of imports.

use super::table::{Row, Table, cells, titles};
use crate::table::Column;
use crate::{Call, Format, Layout, Report, columns, names};

pub(super) fn calls(report: &Report, layout: &Layout) -> Table {
    let columns = columns::calls();
    let has_parts = layout.expand && layout.format != Format::Csv;
    let named = report.calls.iter().map(|call| (call, sentence(call)));
    let rows = named.filter(|(_, name)| layout.shows(name)).flat_map(|(call, name)| {
        let parts = has_parts.then(|| parts(call, &columns)).into_iter().flatten();
        std::iter::once(Row::item(name, cells(&columns, call))).chain(parts)
    });
    // The parts of a call stay with it, whatever their names.
    let layout = Layout { filter: None, ..layout.clone() };
    Table::listing(titles("Call", &columns), rows, &layout)
}

fn sentence(call: &Call) -> String {
    let [caller, callee] = call.demangled();
    let verdict = if call.inlined { "inlined into" } else { "not inlined into" };
    let through = call.through.as_ref().map(|name| format!(" (through {})", names::demangle(name)));
    let bound = if call.at_least { "; the cost is a lower bound" } else { "" };
    format!("{callee} {verdict} {caller}{}; {}{bound}", through.unwrap_or_default(), call.reason)
}

/// Each part stands in the column of what it is a part of.
fn parts(call: &Call, columns: &[Column<Call>]) -> impl Iterator<Item = Row> {
    let costs = call.cost_parts.iter();
    let costs = costs.map(|part| (part, Call { cost: Some(part.amount), ..Call::default() }));
    let thresholds = call.threshold_parts.iter();
    let thresholds =
        thresholds.map(|part| (part, Call { threshold: Some(part.amount), ..Call::default() }));
    costs.chain(thresholds).map(|(part, alone)| Row::member(&*part.name, cells(columns, &alone)))
}

pub(super) fn imports(report: &Report, layout: &Layout) -> Table {
    let columns = columns::imports();
    let rows = report.imports.iter().map(|import| {
        let name = format!("{} from {}; {}", import.demangled(), import.module, import.fate());
        Row::item(name, cells(&columns, import))
    });
    Table::listing(titles("Import", &columns), rows, layout)
}
