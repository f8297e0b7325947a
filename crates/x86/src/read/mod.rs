//! Counts the x86 assembly that LLVM writes, in AT&T or Intel syntax, also as Compiler Explorer shows it,
//! and the listings of disassemblers.
//!
//! Spills and fills are known by LLVM's comments, and so are the depths of loops.

mod ending;
mod listing;
mod prologue;

use std::collections::BTreeMap;
use std::ops::Range;

pub use self::ending::Ending;
use self::ending::Progress;
pub use self::listing::is_listing;
use self::prologue::Prologue;
use crate::{Counts, Mark};

const PREFIXES: [&str; 14] = [
    "notrack", "lock", "rep", "repe", "repne", "repz", "repnz", "data16", "rex64", "rex.W",
    "addr32", "bnd", "cs", "ds",
];

#[derive(Default)]
pub struct Function<'a> {
    pub name: &'a str,
    pub span: Range<usize>,
    /// From 1.
    pub line: usize,
    pub counts: Counts,
    pub blocks: u64,
    /// The instructions that read or write memory through an operand.
    pub memory: u64,
    pub mnemonics: BTreeMap<&'a str, u64>,
    pub ending: Ending,
}

/// The function that is being read.
#[derive(Default)]
struct Reader<'a> {
    function: Function<'a>,
    /// Whether LLVM's comment says that its label is that of a function.
    is_announced: bool,
    loop_depth: u32,
    prologue: Prologue<'a>,
    progress: Progress<'a>,
}

/// Whether `text` has an instruction or a directive that only x86 has.
pub fn is_assembly(text: &str) -> bool {
    const OWN: [&str; 6] = ["retq", "retl", "callq", "calll", "ud2", "endbr64"];
    const STARTS: [&str; 14] = [
        "mov", "lea", "push", "pop", "add", "sub", "mul", "div", "xor", "cmp", "test", "imul",
        "and", "vmov",
    ];
    const REGISTERS: [&str; 14] = [
        "eax", "rax", "esp", "rsp", "ebp", "rbp", "edi", "rdi", "esi", "ecx", "edx", "al", "xmm0",
        "rip",
    ];
    let is_x86 = |(mnemonic, operands): (&str, &str)| {
        let mut words = operands.split(|letter: char| !letter.is_ascii_alphanumeric());
        OWN.contains(&mnemonic)
            || STARTS.iter().any(|start| mnemonic.starts_with(start))
                && !operands.contains(['=', ';'])
                && words.any(|word| REGISTERS.contains(&word))
    };
    let mut sample = text.lines().take(5000);
    if is_listing(text) {
        return text.contains("file format ")
            && ["x86-64", "i386"].iter().any(|name| text.contains(name))
            || sample.filter_map(listing::code_of).any(is_x86);
    }
    sample.any(|line| {
        let (code, _) = split_comment(line);
        code.starts_with(".intel_syntax") || instruction(code).is_some_and(is_x86)
    })
}

/// The mnemonic of a line of assembly or of a listing, if it has one.
pub fn mnemonic(line: &str) -> Option<&str> {
    listing::code_of(line)
        .or_else(|| instruction(split_comment(line).0))
        .map(|(mnemonic, _)| mnemonic)
}

pub fn functions(text: &str) -> Vec<Function<'_>> {
    if is_listing(text) {
        return listing::functions(text);
    }
    let mut functions = Vec::new();
    let mut reader = Reader::of("", 0..0, 1);
    let mut has_directives = false;
    let mut end = 0;
    for (number, line) in (1..).zip(text.split_inclusive('\n')) {
        let start = end;
        end += line.len();
        let (code, comment) = split_comment(line);
        let label = code.strip_suffix(':').map(|name| name.trim_matches('"'));
        // LLVM's comment has the name without what the platform puts before it.
        let in_ir = label.and(comment.strip_prefix('@')).map(|name| name.trim_matches('"'));
        if let Some(name) = in_ir.or(label.filter(|name| !is_local(name))) {
            let next =
                Reader { is_announced: in_ir.is_some(), ..Reader::of(name, start..end, number) };
            // Code that is written by hand may run on from one label into the next.
            let must_end = reader.is_announced && next.is_announced;
            functions.extend(std::mem::replace(&mut reader, next).finish(must_end, false));
        } else if let Some((mnemonic, operands)) = instruction(code) {
            reader.instruction(mnemonic, operands, comment);
            reader.function.span.end = end;
        } else {
            has_directives |= ending::opens_function(code, comment);
            reader.other_line(code, label, comment);
        }
    }
    functions.extend(reader.finish(true, has_directives));
    functions
}

fn is_local(label: &str) -> bool {
    let starts = ["LBB", "Ltmp", "Lfunc", "LJTI", "LCPI", "Lexception", "$"];
    let is_private_function = label.starts_with(".L_") || label.starts_with(".L.");
    label.starts_with(".L") && !is_private_function
        || starts.iter().any(|start| label.starts_with(start))
        || label.ends_with("$pb")
        || label.bytes().all(|byte| byte.is_ascii_digit())
}

/// A `#` inside a demangled name, as in `{lambda#1}`, starts no comment.
fn split_comment(line: &str) -> (&str, &str) {
    let mut is_quoted = false;
    let start = line.char_indices().find(|&(index, letter)| {
        is_quoted ^= letter == '"';
        letter == '#'
            && !is_quoted
            && line[..index].chars().next_back().is_none_or(char::is_whitespace)
    });
    let (code, comment) = line.split_at(start.map_or(line.len(), |(position, _)| position));
    (code.trim(), comment.trim_start_matches('#').trim())
}

fn instruction(code: &str) -> Option<(&str, &str)> {
    let (first, rest) = code
        .split_once(char::is_whitespace)
        .map_or((code, ""), |(first, rest)| (first, rest.trim_start()));
    let first = first.trim_end_matches(';');
    let is_mnemonic = first.starts_with(|letter: char| letter.is_ascii_lowercase())
        && first.bytes().all(|byte| byte.is_ascii_lowercase() || byte.is_ascii_digit());
    match first.split(';').next()? {
        prefix if PREFIXES.contains(&prefix) => {
            instruction(code[prefix.len()..].trim_start_matches([';', ' ', '\t']))
        }
        _ => (is_mnemonic && !code.ends_with([':', '.']) && !rest.starts_with('='))
            .then_some((first, rest)),
    }
}

impl<'a> Reader<'a> {
    fn of(name: &'a str, span: Range<usize>, line: usize) -> Self {
        Self { function: Function { name, span, line, ..Function::default() }, ..Self::default() }
    }

    /// Reads a local label, a directive or a comment.
    fn other_line(&mut self, code: &str, label: Option<&'a str>, comment: &str) {
        let is_block = |name: &str| {
            name.contains("LBB") || name.bytes().skip(2).all(|byte| byte.is_ascii_digit())
        };
        if label.is_some_and(is_block) || comment.starts_with("%bb.") {
            self.loop_depth = 0;
            self.function.blocks += u64::from(self.function.counts.instructions > 0);
        }
        // A header also lists the loops around it and in it.
        if !comment.contains("Parent Loop") && !comment.contains("Child Loop") {
            let depth = comment.rsplit_once("Depth=").and_then(|(_, depth)| depth.parse().ok());
            self.loop_depth = depth.unwrap_or(self.loop_depth);
        }
        self.progress.other_line(code, label, comment);
    }

    fn instruction(&mut self, mnemonic: &'a str, operands: &'a str, comment: &str) {
        let function = &mut self.function;
        function.counts.instructions += 1;
        *function.mnemonics.entry(mnemonic).or_default() += 1;
        let is_memory = ["(%", "(,%", "ptr ", "PTR "].iter().any(|sign| operands.contains(sign));
        function.memory +=
            u64::from(is_memory && !mnemonic.starts_with("lea") && !mnemonic.starts_with("nop"));
        let access = comment.split_once("-byte ").map_or("", |(_, access)| access);
        let is_spill = access.contains("Spill");
        let is_folded = access.starts_with("Folded");
        if is_spill {
            function.counts.add_access(Mark::Spill, self.loop_depth);
        }
        // A folded spill that is no plain write updates its slot, and so reads it too.
        let only_writes =
            ["mov", "vmov", "set", "fst", "fist", "pextr", "vpextr", "vextract", "extract"]
                .iter()
                .any(|start| mnemonic.starts_with(start));
        if access.contains("Reload") || is_spill && is_folded && !only_writes {
            function.counts.add_access(Mark::Fill, self.loop_depth);
        }
        let stem =
            mnemonic.strip_suffix(['l', 'q']).filter(|stem| stem.len() > 2 && *stem != "cal");
        self.prologue.follow(stem.unwrap_or(mnemonic), operands);
        self.progress.instruction(mnemonic, operands);
    }

    fn finish(mut self, must_end: bool, has_directives: bool) -> Option<Function<'a>> {
        self.function.counts.regs_saved = self.prologue.saved_registers();
        self.function.counts.frame_bytes = self.prologue.frame_bytes();
        self.function.blocks += 1;
        if must_end {
            self.function.ending = self.progress.ending(has_directives);
        }
        (self.function.counts.instructions > 0).then_some(self.function)
    }
}
