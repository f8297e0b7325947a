//! The tables that only WebAssembly has.

use std::cmp::Reverse;

use super::table::{Row, Table, cells, titles};
use crate::table::Cell::{Blank, Count, Share};
use crate::{Layout, Report, columns, percent};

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

pub(super) fn retained(report: &Report, layout: &Layout) -> Table {
    let columns = columns::retained();
    let order = layout.chain_of.map_or_else(|| report.by_retention(), |index| report.chain(index));
    let functions = order.into_iter().filter_map(|index| report.functions.get(index));
    let rows = functions.filter(|function| function.retention.is_some()).map(|function| {
        let name = format!("{} ({})", function.demangled(), report.keeper_of(function));
        Row::item(name, cells(&columns, function))
    });
    Table::listing(titles("Function", &columns), rows, layout)
}
