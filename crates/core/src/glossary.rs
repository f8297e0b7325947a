//! What the opcodes and totals of a report mean, for a front end to explain them.

use irstat_ir::{Class, Opcode};

use crate::{Report, instcount};

#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct OpcodeInfo {
    /// Its statistic, such as `instcount.NumLoadInst`.
    pub counter: String,
    /// `memory`, `control`, `arithmetic`, `cast` or `other`.
    pub class: &'static str,
    /// One sentence on what it does.
    pub help: &'static str,
}

impl Report {
    /// Describes one of the opcodes of this kind of report.
    pub fn opcode_info(&self, keyword: &str) -> Option<OpcodeInfo> {
        let opcode = Opcode::from_keyword(keyword.as_bytes())?;
        let class = match opcode.class() {
            Class::Terminator | Class::FuncletPad => "control",
            Class::Unary | Class::Binary => "arithmetic",
            Class::Memory => "memory",
            Class::Cast => "cast",
            Class::Other => "other",
        };
        Some(OpcodeInfo { counter: instcount::counter(opcode), class, help: opcode.help() })
    }

    /// The statistics for instructions, blocks, functions and memory instructions.
    pub fn total_statistics(&self) -> [&'static str; 4] {
        [instcount::INSTRUCTIONS, instcount::BLOCKS, instcount::FUNCTIONS, instcount::MEMORY]
    }

    /// The opcodes that count as memory instructions.
    pub fn memory_opcodes(&self) -> Vec<&str> {
        Opcode::MEMORY_INSTRUCTIONS.map(Opcode::keyword).to_vec()
    }

    /// Sentences on what the totals hold and what they leave out.
    pub fn notes(&self) -> Vec<String> {
        let (copies, instructions) =
            if self.files.len() > 1 { self.repeated_copies() } else { (0, 0) };
        let notes = [
            Some(format!("Memory instructions are {}.", listed(&self.memory_opcodes()))),
            (self.kind != crate::Kind::Statistics).then(|| {
                format!(
                    "Left out: {}, {} and constant expressions.",
                    plural(self.declarations, "declaration"),
                    plural(self.totals.debug, "debug record")
                )
            }),
            (copies > 0).then(|| {
                format!(
                    "In {} files, repeats of linkonce functions number {copies}, with {}. They are \
                     counted, though the linker keeps one of each.",
                    self.files.len(),
                    plural(instructions, "instruction")
                )
            }),
        ];
        notes.into_iter().flatten().collect()
    }
}

pub(crate) fn plural(count: u64, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

fn listed(words: &[&str]) -> String {
    match words {
        [rest @ .., last] if !rest.is_empty() => format!("{} and {last}", rest.join(", ")),
        _ => words.concat(),
    }
}
