//! Counts the x86 assembly that LLVM writes, in AT&T or Intel syntax, also as Compiler Explorer shows it.
//!
//! Spills and fills are known by LLVM's comments, and so are the depths of loops.

use std::collections::BTreeMap;
use std::ops::Range;

use crate::{Counts, Mark};

const CALLEE_SAVED: [&str; 12] =
    ["ebx", "ebp", "esi", "edi", "rbx", "rbp", "rsi", "rdi", "r12", "r13", "r14", "r15"];
const PREFIXES: [&str; 9] =
    ["notrack", "lock", "rep", "repe", "repne", "repz", "repnz", "data16", "rex64"];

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
}

#[derive(Clone, Copy, Default, PartialEq)]
enum Prologue {
    #[default]
    NotYet,
    Open,
    /// In the loop that makes a very large frame, a page at a time.
    Probing,
    Over,
}

/// The function that is being read.
#[derive(Default)]
struct Reader<'a> {
    function: Function<'a>,
    loop_depth: u32,
    prologue: Prologue,
    pushed: Vec<&'a str>,
    /// The register that is to hold the end of such a loop.
    probe_end: Option<&'a str>,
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
    text.lines()
        .take(5000)
        .map(|line| split_comment(line).0)
        .any(|code| code.starts_with(".intel_syntax") || instruction(code).is_some_and(is_x86))
}

/// The mnemonic of a line of assembly, if it has one.
pub fn mnemonic(line: &str) -> Option<&str> {
    instruction(split_comment(line).0).map(|instruction| instruction.0)
}

pub fn functions(text: &str) -> Vec<Function<'_>> {
    let (mut functions, mut reader, mut end) = (Vec::new(), Reader::default(), 0);
    reader.function.line = 1;
    for (number, line) in (1..).zip(text.split_inclusive('\n')) {
        let (start, (code, comment)) = (end, split_comment(line));
        end += line.len();
        let label = code.strip_suffix(':').map(|name| name.trim_matches('"'));
        // LLVM's comment has the name without what the platform puts before it.
        let in_ir = label.and(comment.strip_prefix('@')).map(|name| name.trim_matches('"'));
        if let Some(name) = in_ir.or(label.filter(|name| !is_local(name))) {
            let next = Function { name, span: start..end, line: number, ..Function::default() };
            functions.extend(
                std::mem::replace(&mut reader, Reader { function: next, ..Reader::default() })
                    .finish(),
            );
        } else if label.is_some_and(|name| {
            name.contains("LBB") || name.bytes().skip(2).all(|byte| byte.is_ascii_digit())
        }) || comment.starts_with("%bb.")
        {
            reader.loop_depth = 0;
            reader.function.blocks += u64::from(reader.function.counts.instructions > 0);
        }
        match instruction(code) {
            Some((mnemonic, operands)) => {
                reader.instruction(mnemonic, operands, comment);
                reader.function.span.end = end;
            }
            // A header also lists the loops around it and in it.
            None if comment.contains("Parent Loop") || comment.contains("Child Loop") => {}
            None => {
                reader.loop_depth = comment
                    .rsplit_once("Depth=")
                    .and_then(|(_, depth)| depth.parse().ok())
                    .unwrap_or(reader.loop_depth)
            }
        }
    }
    functions.extend(reader.finish());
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
    fn instruction(&mut self, mnemonic: &'a str, operands: &'a str, comment: &str) {
        let function = &mut self.function;
        function.counts.instructions += 1;
        *function.mnemonics.entry(mnemonic).or_default() += 1;
        let is_memory = ["(%", "(,%", "ptr ", "PTR "].iter().any(|sign| operands.contains(sign));
        function.memory +=
            u64::from(is_memory && !mnemonic.starts_with("lea") && !mnemonic.starts_with("nop"));
        let access = comment.split_once("-byte ").map_or("", |(_, access)| access);
        let (is_spill, is_folded) = (access.contains("Spill"), access.starts_with("Folded"));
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
        self.frame(
            mnemonic
                .strip_suffix(['l', 'q'])
                .filter(|stem| stem.len() > 2 && *stem != "cal")
                .unwrap_or(mnemonic),
            operands,
        );
    }

    /// The prologue is the first run of pushes, and the subtraction from the stack pointer after it.
    fn frame(&mut self, mnemonic: &str, operands: &'a str) {
        if self.prologue == Prologue::Over {
            return;
        }
        let mut operands: Vec<_> = operands.split(',').take(3).map(str::trim).collect();
        if operands.iter().any(|operand| operand.contains('%')) {
            operands.reverse();
        }
        operands.iter_mut().for_each(|operand| *operand = operand.trim_start_matches(['%', '$']));
        let (bytes, is_open) =
            (&mut self.function.counts.frame_bytes, self.prologue == Prologue::Open);
        let mut grow = |amount: &str| {
            let hexadecimal =
                amount.strip_prefix("0x").map(|digits| u64::from_str_radix(digits, 16));
            *bytes = bytes.saturating_add(hexadecimal.unwrap_or(amount.parse()).unwrap_or(0));
        };
        self.prologue = match (mnemonic, &operands[..]) {
            ("jne", _) if self.prologue == Prologue::Probing => Prologue::Open,
            _ if self.prologue == Prologue::Probing => return,
            // One that is pushed again is an argument.
            ("push", &[register])
                if CALLEE_SAVED.contains(&register) && !self.pushed.contains(&register) =>
            {
                self.pushed.push(register);
                Prologue::Open
            }
            // A push is the shortest way to make a frame of one word.
            ("push", &[register @ ("rax" | "rcx" | "eax")]) => {
                grow(if register == "eax" { "4" } else { "8" });
                Prologue::Over
            }
            ("mov", &[pointer @ ("rbp" | "ebp"), "rsp" | "esp"]) => {
                self.pushed.retain(|register| *register != pointer);
                Prologue::Open
            }
            ("and", ["rsp" | "esp", _]) => Prologue::Open,
            ("sub", &["rsp" | "esp", amount]) => {
                grow(amount);
                // A large frame is made a page at a time, with a write to each.
                if matches!(amount, "4096" | "0x1000") { Prologue::Open } else { Prologue::Over }
            }
            ("mov", [place, "0"]) if is_open && place.contains("sp") => Prologue::Open,
            ("mov", &[register @ ("r11" | "eax"), "rsp" | "esp"]) => {
                self.probe_end = Some(register);
                Prologue::Open
            }
            ("sub", &[register, amount]) if self.probe_end == Some(register) => {
                grow(amount);
                Prologue::Probing
            }
            _ if is_open || mnemonic.starts_with("call") => Prologue::Over,
            _ => return,
        };
    }

    fn finish(mut self) -> Option<Function<'a>> {
        self.function.counts.regs_saved = self.pushed.len() as u64;
        self.function.blocks += 1;
        (self.function.counts.instructions > 0).then_some(self.function)
    }
}
