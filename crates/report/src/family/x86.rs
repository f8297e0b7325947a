//! The numbers of x86 code, which are Subzero's statistics.

use irstat_stats::Counter;
use serde::{Deserialize, Serialize};

use super::{Family, Heading, Measure};
use crate::{Figure, Report, Sort};

pub(crate) const INSTRUCTIONS: Measure = Measure {
    statistic: "x86.InstCount",
    title: "Machine instructions",
    description: "Number of machine instructions emitted",
    heading: Some(Heading { title: "Code", sort: Sort::Code }),
    value: |scope| Some(scope.counts.code.as_ref()?.instructions),
};

const REGS_SAVED: Measure = Measure {
    statistic: "x86.RegsSaved",
    title: "Registers saved",
    description: "Number of callee-saved registers pushed",
    heading: Some(Heading { title: "Saved", sort: Sort::RegsSaved }),
    value: |scope| Some(scope.counts.code.as_ref()?.regs_saved),
};

const FRAME_BYTES: Measure = Measure {
    statistic: "x86.FrameBytes",
    title: "Frame bytes",
    description: "Number of bytes in stack frames",
    heading: Some(Heading { title: "Frame", sort: Sort::FrameBytes }),
    value: |scope| Some(scope.counts.code.as_ref()?.frame_bytes),
};

const SPILLS: Measure = Measure {
    statistic: "x86.Spills",
    title: "Spills",
    description: "Number of writes to a stack slot",
    heading: Some(Heading { title: "Spills", sort: Sort::Spills }),
    value: |scope| Some(scope.counts.code.as_ref()?.spills),
};

const FILLS: Measure = Measure {
    statistic: "x86.Fills",
    title: "Fills",
    description: "Number of reads from a stack slot",
    heading: Some(Heading { title: "Fills", sort: Sort::Fills }),
    value: |scope| Some(scope.counts.code.as_ref()?.fills),
};

const WEIGHTED_SPILLS: Measure = Measure {
    statistic: "x86-weighted.Spills",
    title: "Weighted spills",
    description: "Number of spills, times ten for each loop around them",
    heading: None,
    value: |scope| Some(scope.counts.code.as_ref()?.weighted_spills),
};

const WEIGHTED_FILLS: Measure = Measure {
    statistic: "x86-weighted.Fills",
    title: "Weighted fills",
    description: "Number of fills, times ten for each loop around them",
    heading: None,
    value: |scope| Some(scope.counts.code.as_ref()?.weighted_fills),
};

const MEASURES: &[Measure] =
    &[INSTRUCTIONS, REGS_SAVED, FRAME_BYTES, SPILLS, FILLS, WEIGHTED_SPILLS, WEIGHTED_FILLS];

pub(crate) const FAMILY: Family = Family {
    measures: MEASURES,
    is_in: |report| report.code().is_some(),
    keeps_zeros: true,
    opcode_statistic: |_| None,
    opcode_in: |_| None,
    explain_opcode: |_| None,
    memory_opcodes: |_| Vec::new(),
    notes: |_| ASSEMBLY_NOTES.map(str::to_owned).to_vec(),
};

/// The measures as the counters of a back end.
pub const COUNTERS: &[Counter] = &{
    let mut counters = [Counter { key: "", description: "" }; MEASURES.len()];
    let mut index = 0;
    while index < counters.len() {
        let Measure { statistic, description, .. } = MEASURES[index];
        counters[index] = Counter { key: statistic, description };
        index += 1;
    }
    counters
};

const ASSEMBLY_NOTES: [&str; 2] = [
    "Memory instructions are those with an operand in memory.",
    "Spills and fills are the instructions that have LLVM's `Spill` and `Reload` comments.",
];
pub(crate) const OWN_ALLOCATOR_NOTE: &str =
    "The x86 numbers are static, and come from irstat's register allocator, not from LLVM's.";
pub(crate) const PARTIAL_REASON: &str = "the x86 totals lack what the back end does not support";
pub(crate) const PARTIAL_NOTE: &str =
    "The x86 totals are partial: they lack what the back end does not support.";

/// What x86 code is made of. The numbers are static: each instruction counts once, however often it runs.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(default)]
pub struct Code {
    pub instructions: u64,
    /// Callee-saved registers that the prologue pushes, but for a frame pointer.
    pub regs_saved: u64,
    /// What the prologue subtracts from the stack pointer.
    pub frame_bytes: u64,
    /// Writes of a value to a stack slot.
    pub spills: u64,
    /// Reads from one, or of an argument on the stack.
    pub fills: u64,
    /// Each counts ten times for each loop around it.
    pub weighted_spills: u64,
    pub weighted_fills: u64,
}

impl Code {
    /// Its counters. The first five are Subzero's.
    pub fn figures(&self) -> Vec<Figure> {
        super::code(self)
    }

    /// Each counter's name as a statistic, its title and its value. The first five are Subzero's.
    #[deprecated(note = "use `figures`, whose items have named fields")]
    pub fn counters(&self) -> [(&'static str, &'static str, u64); 7] {
        let figures = self.figures();
        std::array::from_fn(|index| {
            let Figure { statistic, title, value, .. } = figures[index];
            (statistic.unwrap_or_default(), title, value)
        })
    }

    pub(crate) fn combined(self, other: Self, operation: fn(u64, u64) -> u64) -> Self {
        Self {
            instructions: operation(self.instructions, other.instructions),
            regs_saved: operation(self.regs_saved, other.regs_saved),
            frame_bytes: operation(self.frame_bytes, other.frame_bytes),
            spills: operation(self.spills, other.spills),
            fills: operation(self.fills, other.fills),
            weighted_spills: operation(self.weighted_spills, other.weighted_spills),
            weighted_fills: operation(self.weighted_fills, other.weighted_fills),
        }
    }
}

/// Whether the back end left something out.
pub fn is_partial(report: &Report) -> bool {
    let has_stopped =
        report.execution.as_ref().is_some_and(|execution| execution.stopped.is_some());
    report.partial
        && (!has_stopped || report.functions.iter().any(|function| function.unsupported.is_some()))
}
