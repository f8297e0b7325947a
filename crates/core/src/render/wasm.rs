//! The tables that only WebAssembly has.

use std::cmp::Reverse;

use super::rows::listing;
use super::table::Cell::{Blank, Count, Share};
use super::table::{Role, Row, Table};
use crate::{Layout, Report, percent};

pub(super) fn sections(report: &Report, layout: &Layout) -> Table {
    let total = report.sections.values().copied().fold(0, u64::saturating_add);
    let mut sections: Vec<_> = report.sections.iter().collect();
    sections.sort_by_key(|section| Reverse(section.1));
    let rows = sections
        .into_iter()
        .map(|(name, &bytes)| Row::item(name, [Count(bytes), Share(percent(bytes, total))]));
    listing(vec!["Section", "Bytes", "Share"], rows, layout)
}

pub(super) fn proposals(report: &Report, layout: &Layout) -> Table {
    let rows = report.proposal_users().into_iter().flat_map(|group| {
        let users = group.functions.into_iter().filter(|_| layout.expand);
        let users = users.map(|index| Row {
            role: Role::Member,
            ..Row::item(report.functions[index].demangled(), [Blank])
        });
        std::iter::once(Row::item(group.name, [Count(group.copies)])).chain(users)
    });
    listing(vec!["Proposal", "Functions"], rows, layout)
}

pub(super) fn retained(report: &Report, layout: &Layout) -> Table {
    let order = layout.chain_of.map_or_else(|| report.by_retention(), |index| report.chain(index));
    let rows = order.into_iter().map(|index| &report.functions[index]).filter_map(|function| {
        let kept = function.retention?;
        let cells =
            [Count(kept.instructions), Count(kept.bytes), Count(function.counts.instructions)];
        Some(Row::item(format!("{} ({})", function.demangled(), report.keeper_of(function)), cells))
    });
    listing(vec!["Function", "Keeps", "Bytes", "Own"], rows, layout)
}
