//! Follows each instruction's `!dbg` to the line of source code that it came from.

use std::collections::HashMap;

use irstat_ir::Opcode;
use irstat_ir::outline::Outline;

use crate::{Document, Group, Kind, Report};

const NO_LOCATION: &str = "(no source line: compile with -g; some instructions never have one)";

impl Document<'_> {
    pub(crate) fn source_lines(&self) -> Vec<Group> {
        let report = self.report();
        if report.kind != Kind::LlvmIr || !self.text().contains("!dbg !") {
            return Vec::new();
        }
        let metadata = Metadata::of(self.text());
        let mut places = HashMap::new();
        let mut groups = HashMap::<_, Group>::new();
        for (index, function) in report.functions.iter().enumerate() {
            let text = self.text_of(function);
            Outline::visit(&text, |instruction| {
                let node = attachment(&text[instruction.span.clone()]);
                let place =
                    node.and_then(|it| *places.entry(it).or_insert_with(|| metadata.place(it)));
                let Some((file, line)) = place else { return };
                let group = groups.entry((file, line));
                let group = group.or_insert_with(|| Group::named(format!("{file}:{line}")));
                group.instructions += 1;
                group.memory +=
                    u64::from(Opcode::MEMORY_INSTRUCTIONS.contains(&instruction.opcode));
                if group.functions.last() != Some(&index) {
                    group.functions.push(index);
                    group.copies += 1;
                }
            });
        }
        groups.into_values().collect()
    }
}

impl Report {
    /// One group for each `file:line` of the source, largest first. Inlined code counts where it was
    /// written.
    pub(crate) fn source_lines(&self) -> Vec<Group> {
        let mut groups = HashMap::<_, Group>::new();
        for part in &self.lines {
            let group = groups.entry(&part.name).or_insert_with(|| Group::named(&part.name));
            group.copies += part.copies;
            group.instructions += part.instructions;
            group.memory += part.memory;
            group.functions.extend(&part.functions);
        }
        self.complete(groups.into_values().collect(), NO_LOCATION)
    }
}

/// The numbered nodes of a module, each as the text after its `=`.
struct Metadata<'a>(HashMap<u32, &'a str>);

impl<'a> Metadata<'a> {
    fn of(text: &'a str) -> Self {
        let nodes = text.lines().filter_map(|line| {
            let (number, node) = line.trim_start().strip_prefix('!')?.split_once(" = ")?;
            Some((number.parse().ok()?, node))
        });
        Self(nodes.collect())
    }

    /// The file and line of a `DILocation`. Line 0 is LLVM's word for none.
    fn place(&self, location: u32) -> Option<(&'a str, u32)> {
        let location = self.0.get(&location)?;
        let line = number_after(location, "line: ").filter(|&line| line > 0)?;
        let scope = self.0.get(&number_after(location, "scope: !")?)?;
        let file = self.0.get(&number_after(scope, "file: !")?)?;
        Some((file.split_once("filename: \"")?.1.split_once('"')?.0, line))
    }
}

fn attachment(instruction: &str) -> Option<u32> {
    number_after(instruction, "!dbg !")
}

fn number_after(text: &str, label: &str) -> Option<u32> {
    let rest = text.rsplit_once(label)?.1;
    rest[..rest.bytes().take_while(u8::is_ascii_digit).count()].parse().ok()
}
