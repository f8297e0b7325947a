//! Subzero's statistics of machine code, and the reading of assembly that others wrote.

use irstat_stats::{Counter, counters};
use serde::{Deserialize, Serialize};

use crate::{Counts, Diagnostic, Function, Kind, Report, Tally};

counters! {
    INSTRUCTIONS "x86.InstCount" "Number of machine instructions emitted",
    REGS_SAVED "x86.RegsSaved" "Number of callee-saved registers pushed",
    FRAME_BYTES "x86.FrameBytes" "Number of bytes in stack frames",
    SPILLS "x86.Spills" "Number of writes to a stack slot",
    FILLS "x86.Fills" "Number of reads from a stack slot",
    WEIGHTED_SPILLS "x86-weighted.Spills" "Number of spills, times ten for each loop around them",
    WEIGHTED_FILLS "x86-weighted.Fills" "Number of fills, times ten for each loop around them",
}

/// What x86 code is made of. The numbers are static: each instruction counts once, however often it runs.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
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
    /// Each counter's name as a statistic, its title and its value. The first five are Subzero's.
    pub fn counters(&self) -> [(&'static str, &'static str, u64); 7] {
        let row = |counter: Counter, title, value| (counter.key, title, value);
        [
            row(INSTRUCTIONS, "Machine instructions", self.instructions),
            row(REGS_SAVED, "Registers saved", self.regs_saved),
            row(FRAME_BYTES, "Frame bytes", self.frame_bytes),
            row(SPILLS, "Spills", self.spills),
            row(FILLS, "Fills", self.fills),
            row(WEIGHTED_SPILLS, "Weighted spills", self.weighted_spills),
            row(WEIGHTED_FILLS, "Weighted fills", self.weighted_fills),
        ]
    }

    pub(crate) fn of(counts: irstat_x86::Counts) -> Self {
        let irstat_x86::Counts {
            instructions,
            regs_saved,
            frame_bytes,
            spills,
            fills,
            weighted_spills,
            weighted_fills,
        } = counts;
        Self {
            instructions,
            regs_saved,
            frame_bytes,
            spills,
            fills,
            weighted_spills,
            weighted_fills,
        }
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

/// The report of `text`, if it is x86 assembly.
pub(crate) fn read(text: &str) -> Option<Report> {
    let is_there = irstat_x86::read::is_assembly(text);
    let functions =
        is_there.then(|| irstat_x86::read::functions(text))?.into_iter().map(|found| Function {
            name: found.name.to_owned(),
            counts: Counts {
                blocks: found.blocks,
                instructions: found.counts.instructions,
                memory: found.memory,
                opcodes: Tally::of(
                    found.mnemonics.into_iter().map(|(name, count)| (name.to_owned(), count)),
                ),
                code: Some(Code::of(found.counts).into()),
                ..Counts::default()
            },
            line: found.line,
            span: found.span,
            ..Function::default()
        });
    let mut report =
        Report { kind: Kind::Assembly, functions: functions.collect(), ..Report::default() };
    report.functions.iter().for_each(|function| report.totals.add(&function.counts));
    report.tally_up();
    if !["-byte Spill", "-byte Reload", "-byte Folded", "# %bb.", "# @"]
        .iter()
        .any(|it| text.contains(it))
    {
        report.diagnostics.push(Diagnostic::warning(
            "this assembly lacks LLVM's comments, by which spills and fills are known: make it with \
             `clang -S` or `llc`, or make IR with `clang -S -emit-llvm FILE.c`",
        ));
    }
    Some(report)
}
