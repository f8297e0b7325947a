//! The sections of a WebAssembly module, and the proposals that it uses.

use std::cmp::Reverse;

use irstat_core::{Report, percent};
use irstat_report::table::Cell;

use super::list::{Column, Look, Role, Row, Table};
use crate::Session;
use crate::format::counted;
use crate::state::{Chosen, View};

pub(super) fn table(session: &Session, view: &View) -> Table {
    let report = session.report();
    let mut rows = sections(report);
    rows.push(Row::heading(if report.proposals.is_empty() {
        "No proposals: this is WebAssembly 1.0"
    } else {
        "Proposals"
    }));
    for (index, users) in report.proposal_users().into_iter().enumerate() {
        let remark = match users.copies {
            0 => "outside function bodies".to_owned(),
            count => format!("in {}", counted(count, "function")),
        };
        let key = Chosen { name: users.name.clone(), index };
        let is_open = view.open_group.as_ref() == Some(&users.name);
        rows.push(Row { role: Role::Group, label: users.name, key, remark, ..Row::default() });
        rows.extend(users.functions.into_iter().filter(|_| is_open).map(|index| {
            let row = Row { role: Role::Member, ..session.function_row(index) };
            row.with_count(report.functions[index].counts.bytes)
        }));
    }
    let columns = [("Name", Look::Name), ("Bytes", Look::Sized), ("Share", Look::Number)];
    Table::of_rows(columns.map(|(title, look)| Column::new(title, look)).to_vec(), rows)
}

fn sections(report: &Report) -> Vec<Row> {
    let total = report.sections.values().copied().fold(0, u64::saturating_add);
    let mut sections: Vec<_> = report.sections.iter().collect();
    sections.sort_by_key(|&(_, bytes)| Reverse(bytes));
    let rows = sections.into_iter().map(|(name, &bytes)| {
        let mut row = Row { label: name.clone(), ..Row::default() }.with_count(bytes);
        row.cells.push(Cell::Share(percent(bytes, total)).into());
        row
    });
    std::iter::once(Row::heading("Sections")).chain(rows).collect()
}
