//! LLVM's own accounts of a compilation: its passes, its remarks and its statistics.

use std::collections::BTreeSet;
use std::rc::Rc;

use irstat_core::Change;
use irstat_report::columns;

use super::list::{Column, List, Look, Role, Row, Table, filter, shows};
use super::timeline::Timeline;
use super::{Window, remarks};
use crate::Session;
use crate::clang::{Account, Statistics, passes};
use crate::state::{Chosen, Tab, View};

impl Session {
    /// A session in which the log or the remarks are open, as if they had been pasted.
    pub(crate) fn opened(&self, account: Account) -> Result<Rc<Self>, &'static str> {
        let mut last = self.derived.account.borrow_mut();
        if let Some((_, session)) = last.as_ref().filter(|(known, _)| *known == account) {
            return Ok(session.clone());
        }
        let output = self.account(&self.open, account)?;
        let text = if account == Account::Passes { &output.stderr } else { &output.record };
        Ok(last.insert((account, Self::of_texts([("", &**text)]).into())).1.clone())
    }

    pub(super) fn llvm_passes(&self, view: &View) -> Result<Timeline, &'static str> {
        let mut timeline = self.opened(Account::Passes)?.timeline(view);
        if let Some(step) = &mut timeline.step {
            // The log is not in the editor.
            step.line = 0;
            step.switch = passes::name_of(&step.pass).map(str::to_owned);
        }
        Ok(timeline)
    }

    pub(super) fn llvm_remarks(&self, view: &View, window: Window) -> Result<List, &'static str> {
        let session = self.opened(Account::Remarks)?;
        if session.open.report().remarks.is_empty() {
            return Err(
                "LLVM has made no remarks on this. It makes them when it optimises, from `-O1`",
            );
        }
        Ok(session.list(Tab::Remarks, view, window, remarks::table))
    }

    pub(super) fn llvm_statistics(
        &self,
        view: &View,
        window: Window,
    ) -> Result<List, &'static str> {
        self.account(&self.open, Account::Statistics)?;
        Ok(self.list(Tab::LlvmStatistics, view, window, statistics))
    }
}

/// With a baseline that is source too, each row has both values.
fn statistics(session: &Session, view: &View) -> Table {
    let read = |side| {
        session.account(side, Account::Statistics).ok().map(|output| Statistics::of(&output))
    };
    let (now, before) = (read(&session.open).unwrap_or_default(), read(&session.baseline));
    let both = || before.iter().chain([&now]);
    let numbers = columns::changes();
    let row = |label: &str, value: &dyn Fn(&Statistics) -> Option<u64>| {
        let row = Row { label: label.to_owned(), ..Row::default() };
        let Some(before) = &before else { return row.with_count(value(&now).unwrap_or(0)) };
        let mut change = Change::default();
        [change.before, change.after] = [before, &now].map(|side| value(side).unwrap_or(0));
        row.with_cells(&numbers, &change)
    };

    let (filter, mut rows, mut last_pass) = (filter(view), Vec::new(), None);
    for name in BTreeSet::from_iter(both().flat_map(|side| side.counters.keys())) {
        let description =
            both().find_map(|side| side.counters.get(name)).map_or("", |(_, words)| words);
        if !shows(filter.as_ref(), || format!("{name} {description}")) {
            continue;
        }
        let (pass, counter) = name.split_once('.').unwrap_or(("", name));
        rows.extend((last_pass.replace(pass) != Some(pass)).then(|| Row::heading(pass)));
        rows.push(Row {
            role: if before.is_some() || pass == "instcount" {
                Role::Plain
            } else {
                Role::Statistic
            },
            remark: description.to_owned(),
            key: Chosen { name: name.clone(), index: 0 },
            ..row(counter, &|side| Some(side.counters.get(name)?.0))
        });
    }
    let mut timed = BTreeSet::from_iter(both().flat_map(|side| side.milliseconds.keys()));
    timed.retain(|pass| shows(filter.as_ref(), || pass));
    rows.extend(
        (!timed.is_empty())
            .then(|| Row::heading("Milliseconds in each pass that took one or more")),
    );
    rows.extend(
        timed.into_iter().map(|pass| row(pass, &|side| side.milliseconds.get(pass).copied())),
    );

    let mut columns = match before {
        Some(_) => Column::all("Counter", &numbers),
        None => vec![Column::new("Counter", Look::Name), Column::new("Value", Look::Sized)],
    };
    columns
        .iter_mut()
        .skip(1)
        .filter(|_| before.is_some())
        .for_each(|column| column.look = Look::Number);
    Table::of_rows(columns, rows)
}
