//! The comparison of what is open with its baseline.

use irstat_core::{By, Change, Comparison, FunctionChange, GroupChange, Sort};
use irstat_report::{columns, table};
use serde::{Deserialize, Serialize};

use super::list::{Column, List, Look, Role, Row, Table, filter, layout, shows};
use super::{Diff, Window};
use crate::Session;
use crate::session::side::Side;
use crate::state::{Chosen, Tab, View};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Compared {
    pub headline: String,
    /// How many functions and files changed in each way.
    pub summary: String,
    pub notes: Vec<String>,
    pub list: List,
    /// The index of the function that is shown side by side, which tells it from its namesakes.
    pub chosen: Option<usize>,
    pub diff: Option<Diff>,
}

enum Entry {
    Heading(&'static str),
    Counter(String, Change),
    /// An index into the comparison's functions.
    Function(usize),
    Group(GroupChange),
    /// An index into its remarks.
    Remark(usize),
}

impl Session {
    pub(super) fn compared(&self, view: &View, window: Window) -> Option<Compared> {
        let comparison = self.comparison()?;
        let chosen = view.diff.as_ref();
        let chosen =
            chosen.and_then(|chosen| chosen.among(&comparison.functions, |change| &change.name));
        let passes =
            self.run().filter(|_| self.has_baseline() && !self.passes().is_empty()).map(|_| {
                match self.baseline_stage() {
                    Some(_) => "the baseline goes through the same passes".to_owned(),
                    None => "the passes cannot run on the baseline, so it is counted as it is"
                        .to_owned(),
                }
            });
        let flags =
            |side: &Side| side.compiled().map(|compiled| compiled.unit.compiling.all_flags());
        let flags =
            flags(&self.baseline).zip(flags(&self.open)).filter(|(before, after)| before != after);
        let flags = flags.map(|(before, after)| {
            let [before, after] = [before, after]
                .map(|flags| if flags.is_empty() { "-O0".to_owned() } else { flags });
            format!("before is compiled with `{before}`, and after with `{after}`")
        });
        Some(Compared {
            headline: comparison.headline(),
            summary: comparison.summary(),
            notes: comparison.notes.iter().cloned().chain(flags).chain(passes).collect(),
            list: self.list(Tab::Compare, view, window, table),
            chosen,
            diff: chosen.map(|index| self.versions(&comparison.functions[index])),
        })
    }

    fn versions(&self, change: &FunctionChange) -> Diff {
        let text_of = |side: usize| {
            let function = &self.compared_reports()?[side].functions[change.indices[side]?];
            Some(match (self.own_sides(), side, self.baseline_stage()) {
                (Some(sides), ..) => sides[side].text_of(function),
                (None, 0, Some(stage)) => stage.text_of(function).into(),
                (None, 0, None) => self.baseline.text_of(function),
                (None, ..) => self.text_of(function),
            })
        };
        let [before, after] = [0, 1].map(|side| text_of(side).unwrap_or_default().into_owned());
        let place = change.file.as_ref().map(|file| format!(" in {file}")).unwrap_or_default();
        Diff { label: change.demangled() + &place, before, after }
    }
}

fn table(session: &Session, view: &View) -> Table {
    let numbers = columns::changes();
    let mut columns = Column::all("Name", &numbers);
    // The change and its percentage say the most, and its bar has a column of its own.
    for (index, column) in columns.iter_mut().enumerate().skip(1) {
        column.look = Look::Number;
        column.is_minor = index + 1 < numbers.len();
    }
    columns.push(Column { is_minor: true, ..Column::new("Less or more", Look::Diverging) });

    let (entries, scale) =
        session.comparison().map(|all| entries(session, all, view)).unwrap_or_default();
    Table::of(columns, entries, scale, move |session, entry| match *entry {
        Entry::Heading(title) => Row::heading(title),
        Entry::Counter(ref name, change) => {
            changed(Row { label: name.clone(), ..Row::default() }, &numbers, change)
        }
        Entry::Group(GroupChange { ref name, instructions, copies, .. }) => {
            let remark = format!("{} → {}", copies.before, copies.after);
            changed(Row { label: name.clone(), remark, ..Row::default() }, &numbers, instructions)
        }
        Entry::Remark(index) => session.comparison().map_or_else(Row::default, |comparison| {
            let change = &comparison.remarks[index];
            changed(Row { label: change.label(), ..Row::default() }, &numbers, change.count)
        }),
        Entry::Function(index) => session.comparison().map_or_else(Row::default, |comparison| {
            let function = &comparison.functions[index];
            let row = Row {
                role: Role::Function,
                label: function.demangled(),
                remark: function.file.clone().unwrap_or_else(|| function.code_summary()),
                key: Chosen { name: function.name.clone(), index },
                ..Row::default()
            };
            changed(row, &numbers, function.instructions)
        }),
    })
}

fn changed(row: Row, numbers: &[table::Column<Change>], change: Change) -> Row {
    Row { size: change.difference(), ..row.with_cells(numbers, &change) }
}

/// The rows that the filter lets through, and the largest change among them.
fn entries(session: &Session, comparison: &Comparison, view: &View) -> (Vec<Entry>, u64) {
    let filter = filter(view);
    let counters = |changes: Vec<(&str, Change)>| {
        let shown = changes.into_iter().filter(|(name, _)| shows(filter.as_ref(), || name));
        shown.map(|(name, change)| (change, Entry::Counter(name.to_owned(), change))).collect()
    };
    let totals = ("Totals", counters(comparison.totals()));
    let opcodes = ("Opcodes", counters(comparison.ranked_opcodes()));
    let counters = ("Counters", counters(comparison.ranked_counters()));
    let remarks = comparison.remarks.iter().enumerate();
    let remarks = remarks.filter(|(_, change)| shows(filter.as_ref(), || change.label()));
    let remarks =
        ("Remarks", remarks.map(|(index, change)| (change.count, Entry::Remark(index))).collect());
    // Whoever has asked for groups wants to see them first.
    let sections: [(_, Vec<_>); 5] = match groups(session, view) {
        Some(groups) => [totals, groups, opcodes, counters, remarks],
        None => {
            let order = turned(layout(view).order_function_changes(&comparison.functions), view);
            let functions = order
                .map(|index| (comparison.functions[index].instructions, Entry::Function(index)));
            [totals, opcodes, counters, ("Functions", functions.collect()), remarks]
        }
    };
    let (mut entries, mut scale) = (Vec::new(), 0);
    for (title, changes) in sections.into_iter().filter(|(_, changes)| !changes.is_empty()) {
        entries.push(Entry::Heading(title));
        for (change, entry) in changes {
            scale = change.difference().unsigned_abs().max(scale);
            entries.push(entry);
        }
    }
    (entries, scale)
}

/// The section of the groups that the view asks for, if it does.
fn groups(session: &Session, view: &View) -> Option<(&'static str, Vec<(Change, Entry)>)> {
    let title = match view.by? {
        By::Generic => "Generics, with their copies",
        By::Class => "Classes, with their functions",
        By::Module => "Modules, with their functions",
        By::File => "Files, with their functions",
        _ => return None,
    };
    let [before, after] = session.compared_reports()?;
    let groups = Comparison::by(before, after, view.by?).groups?;
    let order = turned(layout(view).order_group_changes(&groups), view);
    Some((
        title,
        order
            .map(|index| (groups[index].instructions, Entry::Group(groups[index].clone())))
            .collect(),
    ))
}

fn turned(mut order: Vec<usize>, view: &View) -> impl Iterator<Item = usize> {
    if view.is_reversed && matches!(view.sort, Sort::Name | Sort::Change | Sort::Percent) {
        order.reverse();
    }
    order.into_iter()
}
