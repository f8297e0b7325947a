//! Reads LLVM's `-stats` reports, in both their layouts.

use std::collections::BTreeMap;

use irstat_report::family::ir;

use super::colours::without_colours;
use crate::{Diagnostic, Kind, Report};

/// The sum of the reports in a text.
pub(super) struct Found {
    counters: BTreeMap<String, u64>,
    is_cut: bool,
}

pub(super) fn found_in(text: &str) -> Option<Found> {
    let mut counters = BTreeMap::<_, u64>::new();
    let text = without_colours(text).replace('\u{A0}', " ");
    for row in irstat_stats::read::rows(&text)?.into_iter().filter(|row| row.value > 0) {
        let known = ir::statistic_described_as(row.description);
        let key = match known.filter(|_| row.group == "instcount") {
            Some(counter) => counter,
            // The text layout shows no names, so the description has to serve as one.
            None if row.name.is_empty() => format!("{}.{}", row.group, row.description),
            None => format!("{}.{}", row.group, row.name),
        };
        let sum = counters.entry(key).or_default();
        *sum = sum.saturating_add(row.value);
    }
    Some(Found { counters, is_cut: irstat_stats::read::is_cut(&text) })
}

pub(super) fn read(Found { counters, is_cut }: &Found) -> Report {
    let mut report = Report::default();
    report.kind = Kind::Statistics;
    report.statistics.clone_from(counters);
    if counters.is_empty() {
        report.diagnostics.push(Diagnostic::error(
            "this statistics report has no rows, as release builds of LLVM and rustc collect none: \
             give irstat the IR itself",
        ));
    } else if *is_cut {
        report.diagnostics.push(Diagnostic::error(
            "this statistics report stops before its closing `}`, so it lacks counters, and its last \
             number may lack digits",
        ));
    } else if !ir::do_statistics_add_up(&report) {
        report.diagnostics.push(Diagnostic::gap(
            "the opcodes of this statistics report do not add up to its instructions, so it has been \
             cut or filtered",
        ));
    }
    ir::total_from_statistics(&mut report);
    report
}
