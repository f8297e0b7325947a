//! LLVM's optimisation remarks: one by one, in groups that open, or as its inliner's calls.

use irstat_core::{By, Remark, RemarkGroup, RemarkKind};
use irstat_report::remarks::groups;
use irstat_report::{columns, table};

use super::list::{Column, Role, Row, Table, layout};
use super::{Place, inlining};
use crate::Session;
use crate::state::{Chosen, View};

/// The ways to list them, each with its title.
pub const WAYS: [(By, &str); 6] = [
    (By::Remark, "Remark"),
    (By::Pass, "Pass"),
    (By::RemarkName, "Name"),
    (By::Function, "Function"),
    (By::Line, "Source line"),
    (By::Call, "Inlining"),
];

pub fn way(view: &View) -> By {
    view.by.filter(|by| WAYS.iter().any(|(way, _)| way == by)).unwrap_or(By::Remark)
}

enum Entry {
    Group(RemarkGroup),
    /// A remark and its repeats, with its index among all.
    Remark(RemarkGroup, usize),
}

pub(super) fn table(session: &Session, view: &View) -> Table {
    let by = way(view);
    if by == By::Call {
        return inlining::calls(
            session,
            view,
            |session| &session.open.report().calls,
            |_, _| Row::default(),
        );
    }
    let chosen = view.function.as_ref().map(|function| &*function.name);
    let shown = session.open.report().remarks.iter().enumerate().filter(|(_, remark)| {
        (remark.kind.is_missed() || !view.only_missed)
            && chosen.is_none_or(|name| *remark.function == *name)
    });
    let shown: Vec<_> = shown.collect();
    let entries = if by == By::Remark { folded(&shown, view) } else { grouped(&shown, by, view) };

    let mut numbers = columns::remarks();
    // A single remark's kind is shown by its sign.
    numbers.truncate(if by == By::Remark { 1 } else { numbers.len() });
    let mut columns = Column::all(groups::title(by).unwrap_or_default(), &numbers);
    columns.iter_mut().skip(2).for_each(|column| column.is_minor = true);
    let size = |(Entry::Group(group) | Entry::Remark(group, _)): &Entry| group.remarks;
    let scale = entries.iter().map(size).max().unwrap_or(0);
    Table::of(columns, entries, scale, move |session, entry| session.remark_row(entry, &numbers))
}

fn ordered(shown: &[(usize, &Remark)], by: By, view: &View) -> Vec<RemarkGroup> {
    let remarks = Vec::from_iter(shown.iter().map(|&(_, remark)| remark.clone()));
    let groups = groups::of(&remarks, by).unwrap_or_default();
    let mut order = layout(view).order_remark_groups(&groups);
    if view.is_reversed {
        order.reverse();
    }
    order.into_iter().map(|index| groups[index].clone()).collect()
}

fn folded(shown: &[(usize, &Remark)], view: &View) -> Vec<Entry> {
    let entry = |group: RemarkGroup| {
        let (index, _) = shown[group.first];
        Entry::Remark(group, index)
    };
    ordered(shown, By::Remark, view).into_iter().map(entry).collect()
}

fn grouped(shown: &[(usize, &Remark)], by: By, view: &View) -> Vec<Entry> {
    let with_members = |group: RemarkGroup| {
        let is_open = view.open_group.as_ref() == Some(&group.name);
        let members =
            shown.iter().filter(|(_, remark)| is_open && groups::name(remark, by) == group.name);
        let members = is_open.then(|| folded(&Vec::from_iter(members.copied()), &View::default()));
        std::iter::once(Entry::Group(group)).chain(members.into_iter().flatten())
    };
    ordered(shown, by, view).into_iter().flat_map(with_members).collect()
}

impl Session {
    fn remark_row(&self, entry: &Entry, numbers: &[table::Column<RemarkGroup>]) -> Row {
        let (row, group) = match *entry {
            Entry::Group(ref group) => {
                let key = Chosen { name: group.name.clone(), index: 0 };
                (Row { role: Role::Group, key, ..Row::default() }, group)
            }
            Entry::Remark(ref group, index) => {
                let role = match self.open.report().remarks[index].kind {
                    RemarkKind::Passed => Role::Taken,
                    kind if kind.is_missed() => Role::Refused,
                    _ => Role::Noted,
                };
                (Row { role, place: self.places_of_remarks()[index], ..Row::default() }, group)
            }
        };
        Row { label: group.name.clone(), ..row }.with_cells(numbers, group)
    }

    /// For each remark, its place in the open IR. The file in the editor has the first claim.
    pub(crate) fn places_of_remarks(&self) -> &[Option<Place>] {
        self.derived.places_of_remarks.get_or_init(|| {
            let (remarks, shown) = (&self.open.report().remarks, self.open.shown);
            let mut places = vec![None; remarks.len()];
            let files = self.open.files.iter().enumerate();
            for (index, file) in
                files.filter(|(_, file)| !remarks.is_empty() && file.document().is_ir())
            {
                let other = (index != shown).then_some(index);
                for (place, line) in
                    places.iter_mut().zip(file.document().lines_of_remarks(remarks))
                {
                    let found = line.map(|line| Place { file: other, ..Place::of_line(line) });
                    *place = if index == shown { found.or(*place) } else { place.or(found) };
                }
            }
            places
        })
    }
}
