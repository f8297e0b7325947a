//! The counters of one of LLVM's reports, under the passes that own them.

use super::list::{Column, Look, Role, Row, Table, filter, shows};
use crate::Session;
use crate::state::{Chosen, View};

pub(super) fn table(session: &Session, view: &View) -> Table {
    let filter = filter(view);
    let statistics = session.report().statistics.iter();
    let (mut rows, mut last_pass) = (Vec::new(), None);
    for (name, &value) in statistics.filter(|(name, _)| shows(filter.as_ref(), || name)) {
        let (pass, counter) = name.split_once('.').unwrap_or(("", name));
        if last_pass.replace(pass) != Some(pass) {
            rows.push(Row::heading(pass));
        }
        let key = Chosen { name: name.clone(), index: 0 };
        let row = Row { role: Role::Statistic, label: counter.to_owned(), key, ..Row::default() };
        rows.push(row.with_count(value));
    }
    Table::of_rows(
        vec![Column::new("Counter", Look::Name), Column::new("Value", Look::Sized)],
        rows,
    )
}
