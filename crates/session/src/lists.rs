//! The tables of functions, groups and counters.

use std::cmp::Reverse;
use std::sync::Arc;

use irstat_core::{By, Filter, Layout, percent};

use crate::{Chosen, List, Role, Row, Session, Tab, View, Window};

/// A whole table.
#[derive(Default)]
pub(crate) struct Listing {
    pub entries: Vec<Entry>,
    pub scale: u64,
}

/// Functions stay indices until they are on the screen, which spares demangling the rest.
pub(crate) enum Entry {
    Function {
        index: usize,
        running: u64,
    },
    Member(usize),
    /// A function of the call graph, in its own right or in the chain of another.
    Kept(usize, Role),
    /// An index into the comparison's functions.
    Change(usize),
    /// An index into the report's calls.
    Call(usize),
    Row(Box<Row>),
}

impl From<Row> for Entry {
    fn from(row: Row) -> Self {
        Self::Row(Box::new(row))
    }
}

pub(crate) fn layout(view: &View) -> Layout {
    let mut layout = Layout::default();
    layout.sort = Some(view.sort).filter(|&sort| sort != Default::default());
    layout.filter = filter(view);
    layout
}

/// Names are full of brackets and stars, so the page's filter is plain text, in any case.
pub(crate) fn filter(view: &View) -> Option<Filter> {
    let wanted = view.filter.trim().to_ascii_lowercase();
    (!wanted.is_empty())
        .then(|| Arc::new(move |name: &str| name.to_ascii_lowercase().contains(&wanted)) as Filter)
}

impl Session {
    pub(crate) fn list(
        &self,
        tab: Tab,
        view: &View,
        window: Window,
        make: fn(&Self, &View) -> Listing,
    ) -> List {
        let View { filter, sort, by, open_group, .. } = view.clone();
        let function = view.function.clone().filter(|_| matches!(tab, Tab::Calls | Tab::Inlining));
        let key =
            View { tab: Some(tab), function, filter, sort, by, open_group, ..View::default() };
        let mut cache = self.derived.list.borrow_mut();
        cache.take_if(|(cached, _)| *cached != key);
        let (_, Listing { entries, scale }) = cache.get_or_insert_with(|| (key, make(self, view)));
        let first_row = window.first_row.min(entries.len().saturating_sub(window.rows));
        let rows = entries[first_row..].iter().take(window.rows).map(|entry| self.row(entry));
        List { length: entries.len(), first_row, rows: rows.collect(), scale: *scale }
    }

    fn row(&self, entry: &Entry) -> Row {
        let report = self.report();
        let share = |count| percent(count, report.totals.instructions);
        match *entry {
            Entry::Function { index, running } => {
                let counts = &report.functions[index].counts;
                let others = match &counts.code {
                    Some(code) => code.counters()[..5].iter().map(|it| it.2).collect(),
                    None if report.code().is_some() => Vec::new(),
                    None => vec![counts.blocks, counts.memory, counts.bytes],
                };
                let numbers = [vec![counts.instructions], others].concat();
                let percents = vec![share(counts.instructions), share(running)];
                Row { percents, ..self.function_row(index, numbers) }
            }
            Entry::Member(index) => {
                let size = report.functions[index].counts.instructions;
                Row { role: Role::Member, ..self.function_row(index, vec![size]) }
            }
            Entry::Kept(index, role) => self.kept_row(index, role),
            Entry::Change(index) => self.change_row(index),
            Entry::Call(index) => self.call_row(index),
            Entry::Row(ref row) => Row::clone(row),
        }
    }

    pub(crate) fn functions(&self, view: &View) -> Listing {
        let functions = &self.report().functions;
        let (mut running, mut scale) = (0u64, 0);
        let entries = layout(view).order_functions(functions).into_iter().map(|index| {
            let size = functions[index].counts.instructions;
            (running, scale) = (running.saturating_add(size), size.max(scale));
            Entry::Function { index, running }
        });
        Listing { entries: entries.collect(), scale }
    }

    pub(crate) fn groups(&self, view: &View) -> Listing {
        let report = self.report();
        let groups = match view.by {
            Some(By::Line) => self.report_for(By::Line).groups(By::Line),
            Some(By::Module) => report.groups(By::Module),
            _ => report.groups(By::Generic),
        };
        let groups = groups.unwrap_or_default();
        let (mut listing, mut running) = (Listing::default(), 0u64);
        for index in layout(view).order_groups(&groups) {
            let group = &groups[index];
            running = running.saturating_add(group.instructions);
            listing.scale = listing.scale.max(group.instructions);
            let shares =
                [group.instructions, running].map(|it| percent(it, report.totals.instructions));
            listing.entries.push(Entry::from(Row {
                role: Role::Group,
                label: group.name.clone(),
                key: Chosen { name: group.name.clone(), index },
                numbers: vec![group.instructions, group.copies, group.memory, group.bytes],
                percents: shares.to_vec(),
                ..Row::default()
            }));
            if view.open_group.as_ref() == Some(&group.name) {
                let mut members = group.functions.clone();
                members.sort_by_key(|&index| Reverse(report.functions[index].counts.instructions));
                listing.entries.extend(members.into_iter().map(Entry::Member));
            }
        }
        listing
    }

    /// The counters of a statistics report, under the passes that own them.
    pub(crate) fn statistics(&self, view: &View) -> Listing {
        let (filter, mut listing, mut last_pass) = (filter(view), Listing::default(), None);
        let statistics = self.report().statistics.iter();
        for (name, &value) in
            statistics.filter(|(name, _)| filter.as_ref().is_none_or(|it| it(name)))
        {
            let (pass, counter) = name.split_once('.').unwrap_or(("", name));
            if last_pass.replace(pass) != Some(pass) {
                listing.entries.push(heading(pass));
            }
            let key = Chosen { name: name.clone(), index: 0 };
            let row =
                Row { label: counter.to_owned(), key, numbers: vec![value], ..Row::default() };
            listing.entries.push(row.into());
            listing.scale = listing.scale.max(value);
        }
        listing
    }
}

pub(crate) fn heading(label: &str) -> Entry {
    Row { role: Role::Heading, label: label.to_owned(), ..Row::default() }.into()
}
