//! Follows each instruction's `!dbg` to the line of source code that it came from.

use std::collections::HashMap;

use irstat_ir::Opcode;
use irstat_ir::outline::Outline;
use irstat_report::building;

use crate::{Function, Group};

/// One group for each `file:line` that the `functions` of `text` have instructions from.
pub(crate) fn of(text: &str, functions: &[Function]) -> Vec<Group> {
    if !text.contains("!dbg !") {
        return Vec::new();
    }
    let metadata = Metadata::of(text);
    let mut places = HashMap::new();
    let mut groups = HashMap::new();
    for (index, function) in functions.iter().enumerate() {
        let text = &text[building::span(function)];
        Outline::visit(text, |instruction| {
            let Some(node) = attachment(&text[instruction.span.clone()]) else { return };
            let place = *places.entry(node).or_insert_with(|| metadata.place(node));
            let Some((file, line)) = place else { return };
            let group = groups.entry((file, line));
            let group = group.or_insert_with(|| building::group(format!("{file}:{line}")));
            group.instructions += 1;
            group.memory += u64::from(Opcode::MEMORY_INSTRUCTIONS.contains(&instruction.opcode));
            if group.functions.last() != Some(&index) {
                group.functions.push(index);
                group.copies += 1;
            }
        });
    }
    groups.into_values().collect()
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
