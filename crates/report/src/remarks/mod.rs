//! What follows from optimisation remarks: their counters, their groups, the inliner's calls, and
//! what changed between two sets.

pub mod calls;
pub(crate) mod changes;
pub mod groups;

use crate::words::plural;
use crate::{By, Diagnostic, Figure, Kind, Remark, RemarkKind, Report};

/// A counter of the remarks of some kinds.
pub(crate) struct Counter {
    pub statistic: &'static str,
    pub title: &'static str,
    pub description: &'static str,
    counts: fn(RemarkKind) -> bool,
}

/// The total, and then its parts.
pub(crate) const COUNTERS: [Counter; 4] = [
    Counter {
        statistic: "remarks.Total",
        title: "Remarks",
        description: "Number of remarks (of all kinds)",
        counts: |_| true,
    },
    Counter {
        statistic: "remarks.Passed",
        title: "Passed",
        description: "Number of optimisations that were made",
        counts: |kind| kind == RemarkKind::Passed,
    },
    Counter {
        statistic: "remarks.Missed",
        title: "Missed",
        description: "Number of optimisations that were missed or failed",
        counts: RemarkKind::is_missed,
    },
    Counter {
        statistic: "remarks.Analysis",
        title: "Analysis",
        description: "Number of remarks that explain or measure",
        counts: RemarkKind::is_analysis,
    },
];

/// Gives a report its remarks, with the counters and the calls that follow from them.
pub fn set(report: &mut Report, remarks: Vec<Remark>) {
    report.calls.extend(remarks.iter().filter_map(calls::told_by));
    report.remarks = remarks;
    tally_up(report);
}

/// Whether a report is of remarks, even if narrowing has left it none.
pub fn are_in(report: &Report) -> bool {
    report.statistics.contains_key(COUNTERS[0].statistic)
}

/// Whether these rows of a report are of its remarks. Beside code, most rows are of the code.
pub fn are_rows(report: &Report, by: By) -> bool {
    match by {
        By::Remark | By::RemarkName => true,
        By::Pass => are_in(report) && report.steps.is_empty(),
        _ => report.kind == Kind::Remarks && groups::title(by).is_some(),
    }
}

/// The total and its parts, if the report is of remarks.
pub fn figures(report: &Report) -> Vec<Figure> {
    let figure = |counter: &Counter| Figure {
        statistic: Some(counter.statistic),
        title: counter.title,
        help: counter.description,
        value: report.statistic(counter.statistic),
    };
    COUNTERS.iter().filter(|_| are_in(report)).map(figure).collect()
}

/// Such as `20 remarks: 5 passed, 9 missed, 6 analysis`.
pub fn headline(report: &Report) -> String {
    let parts = figures(report).into_iter().skip(1).filter(|part| part.value > 0);
    let parts =
        Vec::from_iter(parts.map(|part| format!("{} {}", part.value, part.title.to_lowercase())));
    let colon = if parts.is_empty() { "" } else { ": " };
    format!(
        "{}{colon}{}",
        plural(report.statistic(COUNTERS[0].statistic), "remark"),
        parts.join(", ")
    )
}

pub(crate) fn tally_up(report: &mut Report) {
    for Counter { statistic, counts, .. } in COUNTERS {
        let count = report.remarks.iter().filter(|remark| counts(remark.kind)).count();
        report.statistics.insert(statistic.to_owned(), count as u64);
    }
}

pub(crate) fn keep_missed(report: &mut Report) {
    report.calls.retain(|call| !call.inlined);
    if are_in(report) {
        let is_missed =
            |remark: &Remark| (remark.kind != RemarkKind::Unknown).then(|| remark.kind.is_missed());
        let all = std::mem::take(&mut report.remarks);
        narrow(report, &all, "kind", is_missed);
    }
}

/// Gives `report` those of `remarks` that are wanted, and warns of those that do not tell `what` decides that.
pub(crate) fn narrow(
    report: &mut Report,
    remarks: &[Remark],
    what: &str,
    is_wanted: impl Fn(&Remark) -> Option<bool>,
) {
    report.remarks =
        remarks.iter().filter(|remark| is_wanted(remark) == Some(true)).cloned().collect();
    tally_up(report);
    if let left_out @ 1.. = remarks.iter().filter(|remark| is_wanted(remark).is_none()).count() {
        report.diagnostics.push(Diagnostic::gap(format!(
            "the text does not tell the {what} of {}, which a YAML record would",
            plural(left_out as u64, "remark")
        )));
    }
}

pub(crate) fn notes(report: &Report) -> Vec<String> {
    let lacks = |is_lacking: fn(&Remark) -> bool| report.remarks.iter().any(is_lacking);
    let of_text = if lacks(|remark| remark.kind == RemarkKind::Unknown) {
        Some(
            "The text of `opt` tells no kinds, passes or functions, but for the inliner's: \
             `-pass-remarks-output=FILE` writes them all.",
        )
    } else {
        lacks(|remark| remark.name.is_empty()).then_some(
            "Text tells no remark names, and no functions but for the inliner's: \
             `-fsave-optimization-record` and rustc's `-Zremark-dir` write them all.",
        )
    };
    let of_places = (!report.remarks.is_empty() && !lacks(|remark| remark.line > 0))
        .then_some("These remarks have no source lines: compile with `-g` for those.");
    let beside_code = (are_in(report) && report.kind != Kind::Remarks)
        .then(|| format!("The code came with {}.", headline(report)));
    beside_code.into_iter().chain(of_text.into_iter().chain(of_places).map(str::to_owned)).collect()
}
