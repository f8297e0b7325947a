//! The table of functions.

use irstat_report::columns;

use super::list::{Column, Ranked, Table, layout, ranked};
use crate::Session;
use crate::state::View;

pub(super) fn table(session: &Session, view: &View) -> Table {
    let report = session.report();
    let numbers = columns::functions(report);
    let mut columns = Column::all("Function", &numbers);
    // The columns of x86 code or of a run take their room.
    let has_shares = report.code().is_none() && report.execution.is_none();
    if has_shares {
        columns.splice(2..2, Column::shares());
    }
    let order = layout(view).order_functions(&report.functions);
    let (entries, scale) = ranked(order, view, |index| report.functions[index].counts.instructions);
    Table::of(columns, entries, scale, move |session, &Ranked { index, running }| {
        let report = session.report();
        let row = session.function_row(index).with_cells(&numbers, &report.functions[index]);
        if has_shares { row.with_shares(running, report.totals.instructions) } else { row }
    })
}
