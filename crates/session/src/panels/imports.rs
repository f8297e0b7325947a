//! What `import` took from the other modules, by what came of it.

use std::collections::BTreeMap;

use irstat_core::Import;
use irstat_report::columns;

use super::list::{Column, Role, Row, Table};
use crate::Session;
use crate::state::View;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Fate {
    Useful,
    Wasted,
    Refused,
}

impl Session {
    fn all_imports(&self) -> &[Import] {
        self.run().map_or(&[], |run| &run.report().imports)
    }

    /// Says what to do if there is nothing to list.
    pub(super) fn check_imports(&self) -> Result<(), String> {
        if !self.all_imports().is_empty() {
            Ok(())
        } else if self.open.is_several() {
            Err("the file in the editor calls nothing that the others define. It is the one that \
                 imports, so choose another above the editor"
                .to_owned())
        } else {
            Err("there is no other module to import from. Add one with Open, and the file in the \
                 editor imports from it"
                .to_owned())
        }
    }
}

pub(super) fn table(session: &Session, _: &View) -> Table {
    let numbers = columns::imports();
    let mut sections = BTreeMap::<_, Vec<_>>::new();
    for import in session.all_imports() {
        let (fate, title, reason) = match &import.refusal {
            Some(reason) => (Fate::Refused, "not imported".to_owned(), format!(": {reason}")),
            None if import.inlines.is_some() && import.real_inlines == 0 => {
                (Fate::Wasted, import.fate(), String::new())
            }
            None => (Fate::Useful, import.fate(), String::new()),
        };
        let row = Row {
            role: if fate == Fate::Useful { Role::Taken } else { Role::Refused },
            label: import.demangled(),
            remark: format!("from {}{reason}", import.module),
            ..Row::default()
        };
        sections.entry((fate, title)).or_default().push(row.with_cells(&numbers, import));
    }
    let rows = sections.into_iter().flat_map(|((_, mut title), rows)| {
        title[..1].make_ascii_uppercase();
        std::iter::once(Row::heading(&title)).chain(rows)
    });
    Table::of_rows(Column::all("Function", &numbers), rows.collect())
}
