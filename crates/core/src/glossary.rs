//! What the opcodes and totals of a report mean, for a front end to explain them.

use irstat_ir::{Class, Opcode};

use crate::{Kind, Report, instcount, wasm};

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
        let counter = instcount::counter_of(self.kind, keyword)?;
        if self.kind == Kind::Wasm {
            let (class, help) = wasm::describe(keyword);
            return Some(OpcodeInfo { counter, class, help });
        }
        let opcode = Opcode::from_keyword(keyword.as_bytes())?;
        let class = match opcode.class() {
            Class::Terminator | Class::FuncletPad => "control",
            Class::Unary | Class::Binary => "arithmetic",
            Class::Memory => "memory",
            Class::Cast => "cast",
            Class::Other => "other",
        };
        Some(OpcodeInfo { counter, class, help: opcode.help() })
    }

    /// The statistics for instructions, blocks, functions and memory instructions.
    /// Assembly has none for them.
    pub fn total_statistics(&self) -> [Option<&'static str>; 4] {
        let names =
            [instcount::INSTRUCTIONS, instcount::BLOCKS, instcount::FUNCTIONS, instcount::MEMORY];
        names.map(|name| (self.kind != Kind::Assembly).then_some(name))
    }

    /// The opcodes that count as memory instructions. WebAssembly has many, so there, those that occur.
    pub fn memory_opcodes(&self) -> Vec<&str> {
        if self.kind == Kind::Wasm {
            return self
                .totals
                .opcodes
                .iter()
                .map(|it| it.0)
                .filter(|name| wasm::is_memory(name))
                .collect();
        }
        let keywords = Opcode::MEMORY_INSTRUCTIONS.map(Opcode::keyword);
        keywords.into_iter().filter(|_| self.kind != Kind::Assembly).collect()
    }

    /// Sentences on what the totals hold and what they leave out.
    pub fn notes(&self) -> Vec<String> {
        if self.kind == Kind::Wasm {
            return self.wasm_notes();
        }
        if self.kind == Kind::Assembly {
            let notes = [
                "Memory instructions are those with an operand in memory.",
                "Spills and fills are the instructions that have LLVM's `Spill` and `Reload` comments.",
            ];
            return notes.map(str::to_owned).to_vec();
        }
        let (copies, instructions) =
            if self.files.len() > 1 { self.repeated_copies() } else { (0, 0) };
        let notes = [
            Some(format!("Memory instructions are {}.", listed(&self.memory_opcodes()))),
            (self.kind != Kind::Statistics).then(|| {
                format!(
                    "Left out: {}, {} and constant expressions.",
                    plural(self.declarations, "declaration"),
                    plural(self.totals.debug, "debug record")
                )
            }),
            self.code().map(|_| {
                "The x86 numbers are static, and come from irstat's register allocator, not from LLVM's.".to_owned()
            }),
            self.partial.then(|| "The x86 totals are partial: they lack what the back end does not support.".to_owned()),
            (!self.calls.is_empty()).then(|| {
                let inlined = self.calls.iter().filter(|call| call.inlined).count();
                format!(
                    "The inliner took {inlined} of {}.",
                    plural(self.calls.len() as u64, "call")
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

    fn wasm_notes(&self) -> Vec<String> {
        let proposals: Vec<_> = self.proposals.iter().map(String::as_str).collect();
        vec![
            "Memory instructions are loads, stores, atomics and `memory.*`.".to_owned(),
            "Blocks are each function's body and each `block`, `loop`, `if`, `try` and `try_table`.".to_owned(),
            format!("Left out: `end` and `else`, which are structure, and {}.", plural(self.declarations, "imported function")),
            format!("Proposals: {}.", if proposals.is_empty() { "none".to_owned() } else { listed(&proposals) }),
        ]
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
