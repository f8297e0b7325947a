//! The `linkonce` functions that several files each have a copy of.

use std::collections::HashSet;

use crate::{Function, Report, family, keeping};

/// For each function, whether it is one of those that an earlier function is a copy of.
pub(crate) fn repeats(functions: &[Function]) -> Vec<bool> {
    let mut seen = HashSet::new();
    functions.iter().map(|function| function.link_once && !seen.insert(&function.name)).collect()
}

pub(crate) fn without_repeats(mut report: Report) -> Report {
    report.scope.unique = true;
    let is_repeat = repeats(&report.functions);
    if !is_repeat.contains(&true) {
        return report;
    }
    // The counters of passes are of all that they ran on, and stay.
    for statistic in family::statistics(&report).keys() {
        report.statistics.remove(statistic);
    }
    let mut kept = Vec::new();
    for (index, function) in std::mem::take(&mut report.functions).into_iter().enumerate() {
        if is_repeat[index] {
            report.totals.subtract(&function.counts);
            report.definitions = report.definitions.saturating_sub(1);
            report.dropped_repeats += 1;
        } else {
            kept.push(index);
            report.functions.push(function);
        }
    }
    report.statistics.extend(family::statistics(&report));
    report.lines = report.lines.of_functions(&kept);
    // A saved report has what keeps each function, and not the symbols to work that out again from.
    report.functions.iter_mut().for_each(|function| function.retention = None);
    keeping::renumber(&mut report.symbols, |old| kept.binary_search(&old).ok());
    keeping::link(&mut report);
    report
}
