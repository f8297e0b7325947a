//! The table of generics, modules or source lines, of which one may list its functions.

use irstat_core::{By, Member};
use irstat_report::columns;

use super::list::{Column, Ranked, Role, Row, Table, layout, ranked};
use crate::Session;
use crate::state::{Chosen, View};

enum Entry {
    Group(Ranked),
    Member(Member),
}

pub(super) fn table(session: &Session, view: &View) -> Table {
    let report = session.report();
    let (by, subject) = match view.by {
        Some(by @ (By::Line | By::CallSite)) => (by, "Source line"),
        Some(By::Loop) => (By::Loop, "Loop"),
        Some(By::Block) => (By::Block, "Block"),
        Some(By::Module) => (By::Module, "Crate or namespace"),
        Some(By::Class) => (By::Class, "Type or namespace"),
        Some(By::File) => (By::File, "File"),
        _ => (By::Generic, "Generic or template"),
    };
    let groups =
        if by.needs_code() { session.report_for(by).groups(by) } else { report.groups(by) };
    let groups = groups.unwrap_or_default();
    let numbers = columns::groups(report, by);
    let mut columns = Column::all(subject, &numbers);
    columns.splice(2..2, Column::shares());

    let order = layout(view).order_groups(&groups);
    let (order, scale) = ranked(order, view, |index| groups[index].instructions);
    let mut entries = Vec::new();
    for entry in order {
        entries.push(Entry::Group(entry));
        if view.open_group.as_ref() == Some(&groups[entry.index].name) {
            entries.extend(groups[entry.index].members().into_iter().map(Entry::Member));
        }
    }
    Table::of(columns, entries, scale, move |session, entry| match *entry {
        Entry::Group(Ranked { index, running }) => {
            let label = groups[index].name.clone();
            let key = Chosen { name: label.clone(), index };
            Row { role: Role::Group, label, key, ..Row::default() }
                .with_cells(&numbers, &groups[index])
                .with_shares(running, session.report().totals.instructions)
        }
        Entry::Member(Member { function, instructions, .. }) => {
            Row { role: Role::Member, ..session.function_row(function) }.with_count(instructions)
        }
    })
}
