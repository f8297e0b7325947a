//! Reads x86 assembly that others wrote.

use irstat_report::building;
pub(super) use irstat_x86::read::is_assembly as is_in;

use crate::{Counts, Kind, Report, pipeline};

/// The comments by which LLVM's assembly is known.
const COMMENTS: [&str; 5] = ["-byte Spill", "-byte Reload", "-byte Folded", "# %bb.", "# @"];

pub(super) fn read(text: &str) -> Report {
    let functions = irstat_x86::read::functions(text).into_iter().map(|found| {
        let mnemonics = found.mnemonics.into_iter().map(|(name, count)| (name.to_owned(), count));
        let mut counts = Counts::default();
        counts.blocks = found.blocks;
        counts.instructions = found.counts.instructions;
        counts.memory = found.memory;
        counts.opcodes = building::tally(mnemonics);
        counts.code = Some(pipeline::code_of(found.counts).into());
        let mut function = building::function(found.name.to_owned(), counts, found.span);
        function.line = found.line;
        function
    });
    let mut report = building::report(Kind::Assembly, functions.collect());
    if !COMMENTS.iter().any(|comment| text.contains(comment)) {
        report.diagnostics.push(building::warning(
            "this assembly lacks LLVM's comments, by which spills and fills are known: make it with \
             `clang -S` or `llc`, or make IR with `clang -S -emit-llvm FILE.c`",
        ));
    }
    report
}

/// The lines of a function's `text` that have the given mnemonic.
pub(super) fn lines_of(text: &str, first_line: usize, mnemonic: &str) -> Vec<usize> {
    let numbered = (first_line..).zip(text.lines());
    let found = numbered.filter(|(_, line)| irstat_x86::read::mnemonic(line) == Some(mnemonic));
    found.map(|(number, _)| number).collect()
}
