//! The tables that only WebAssembly has.

use std::cmp::Reverse;

use super::table::{Row, Table};
use crate::table::Cell::{Blank, Count, Share};
use crate::{Layout, Report, percent};

pub(super) fn sections(report: &Report, layout: &Layout) -> Table {
    let total = report.sections.values().copied().fold(0, u64::saturating_add);
    let mut sections: Vec<_> = report.sections.iter().collect();
    sections.sort_by_key(|&(_, bytes)| Reverse(bytes));
    let rows = sections
        .into_iter()
        .map(|(name, &bytes)| Row::item(name, [Count(bytes), Share(percent(bytes, total))]));
    Table::listing(vec!["Section", "Bytes", "Share"], rows, layout)
}

pub(super) fn proposals(report: &Report, layout: &Layout) -> Table {
    let rows = report.proposal_users().into_iter().flat_map(|group| {
        let users = group.functions.into_iter().filter(|_| layout.expand);
        let users = users.map(|index| Row::member(report.functions[index].demangled(), [Blank]));
        std::iter::once(Row::item(group.name, [Count(group.copies)])).chain(users)
    });
    Table::listing(vec!["Proposal", "Functions"], rows, layout)
}
