//! The numbers of a run, which are named as those of `instcount` are.

use super::{Family, Heading, Measure, ir};
use crate::{Report, Sort};

pub(crate) const INSTRUCTIONS: Measure = Measure {
    statistic: "executed.TotalInsts",
    title: "Instructions",
    description: "Number of instructions executed (of all types)",
    heading: Some(Heading { title: "Executed", sort: Sort::Executed }),
    value: |scope| Some(scope.counts.executed.as_ref()?.instructions),
};

const CALLS: Measure = Measure {
    statistic: "executed.TotalCalls",
    title: "Calls",
    description: "Number of times that a function with a body was entered",
    heading: Some(Heading { title: "Calls", sort: Sort::Calls }),
    value: |scope| Some(scope.counts.executed.as_ref()?.calls),
};

const MEMORY: Measure = Measure {
    statistic: "executed.TotalMemInst",
    title: "Memory instructions",
    description: "Number of memory instructions executed",
    heading: None,
    value: |scope| Some(ir::memory(&scope.counts.executed.as_ref()?.opcodes)),
};

pub(crate) const FAMILY: Family = Family {
    measures: &[INSTRUCTIONS, CALLS, MEMORY],
    is_in: |report| report.totals.executed.is_some(),
    keeps_zeros: true,
    opcode_statistic: statistic_of,
    opcode_in: |_| None,
    ..ir::FAMILY
};

/// Such as `executed.NumLoadInst`.
pub fn statistic_of(keyword: &str) -> Option<String> {
    Some((ir::FAMILY.opcode_statistic)(keyword)?.replace("instcount.", "executed."))
}

/// Such as `Load`, if a statistic counts the runs of one opcode.
pub(crate) fn opcode_in(statistic: &str) -> Option<&str> {
    statistic.strip_prefix("executed.Num")?.strip_suffix("Inst")
}

pub(crate) fn without_run(report: &Report) -> Report {
    let mut report = Report { execution: None, ..report.clone() };
    report.statistics.retain(|name, _| !name.starts_with("executed."));
    report.functions.iter_mut().for_each(|function| function.counts.executed = None);
    report.totals.executed = None;
    report
}
