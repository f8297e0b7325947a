//! The numbers of a run, which are named as those of `instcount` are.

use super::ir;
use crate::Report;

/// Such as `executed.NumLoadInst`.
pub fn statistic_of(keyword: &str) -> Option<String> {
    Some((ir::FAMILY.opcode_statistic)(keyword)?.replace("instcount.", "executed."))
}

/// Such as `Load`, if a statistic counts the runs of one opcode.
pub(crate) fn opcode_in(statistic: &str) -> Option<&str> {
    statistic.strip_prefix("executed.Num")?.strip_suffix("Inst")
}

pub(crate) fn without_run(report: &Report) -> Report {
    let mut report = Report { execution: None, executions: Vec::new(), ..report.clone() };
    report.statistics.retain(|name, _| !name.starts_with("executed."));
    report.functions.iter_mut().for_each(|function| function.counts.executed = None);
    report.totals.executed = None;
    report
}
