//! Counts what `objdump -d` and `llvm-objdump -d` print, in either syntax, with or without bytes.
//!
//! The assembler's padding is left out, so a listing has the instructions of the `.s` file.

use std::collections::HashSet;

use super::{Ending, Function, Reader, instruction, split_comment};

/// What `.p2align 3` pads to, which is the least that compilers ask for.
const ALIGNMENT: u64 = 8;

/// What holds for a whole listing.
#[derive(Clone, Copy)]
struct Manner {
    is_32_bit: bool,
    /// Whether the compiler aligns code at all. GCC does not at `-O0`, where it writes `nop`s of its own.
    aligns: bool,
}

#[derive(Clone, Copy)]
struct Listed<'a> {
    address: Option<u64>,
    mnemonic: &'a str,
    operands: &'a str,
    /// Where its line ends in the text.
    end: usize,
}

/// A function's heading, and the instructions under it.
struct Part<'a> {
    reader: Reader<'a>,
    code: Vec<Listed<'a>>,
}

/// Whether the first instructions of `text` come with their addresses, or under a heading.
pub fn is_listing(text: &str) -> bool {
    let is_listed = |line: &str| {
        heading(line).is_some()
            || listed(line, false).is_some_and(|(address, ..)| address.is_some()) && has_gap(line)
    };
    // In assembly, `1: nop` is a label and an instruction.
    fn has_gap(line: &str) -> bool {
        line.starts_with(char::is_whitespace) || line.find(':').is_some_and(|digits| digits > 3)
    }
    let mut sample = text.lines().take(5000);
    !text.contains(".globl") && sample.any(is_listed)
}

/// The mnemonic and the operands of a line, if it has them.
pub(super) fn code_of(line: &str) -> Option<(&str, &str)> {
    listed(line, true).map(|(_, mnemonic, operands)| (mnemonic, operands))
}

pub(super) fn functions(text: &str) -> Vec<Function<'_>> {
    let mut parts = vec![Part { reader: Reader::of("", 0..0, 1), code: Vec::new() }];
    let mut lacks_addresses = false;
    let mut end = 0;
    for (number, line) in (1..).zip(text.split_inclusive('\n')) {
        let start = end;
        end += line.len();
        if let Some((name, has_address)) = heading(line) {
            if !super::is_local(name) && !is_made_up(name) {
                lacks_addresses = !has_address;
                parts.push(Part { reader: Reader::of(name, start..end, number), code: Vec::new() });
            }
        } else if let Some((address, mnemonic, operands)) = listed(line, lacks_addresses) {
            let part = parts.last_mut().expect("there is a first part");
            part.code.push(Listed { address, mnemonic, operands, end });
        }
    }
    let has_long_nops = parts.iter().flat_map(|part| &part.code).any(Listed::is_long_nop);
    let manner = Manner {
        is_32_bit: text.contains("-i386") || text.contains("32-bit i386"),
        aligns: has_long_nops
            || 2 * parts.iter().filter(|part| part.is_aligned()).count() > parts.len(),
    };
    let last = parts.len() - 1;
    parts
        .into_iter()
        .enumerate()
        .filter_map(|(index, part)| part.count(manner, index == last))
        .collect()
}

/// The name in `0000000000000010 <sum>:`, and whether it has that address.
fn heading(line: &str) -> Option<(&str, bool)> {
    let (address, name) = line.trim().strip_suffix(">:")?.split_once('<')?;
    let is_address = address.trim_end().bytes().all(|digit| digit.is_ascii_hexdigit());
    is_address.then_some((name, !address.is_empty()))
}

/// `--symbolize-operands` calls blocks `L0`, `L1` and so on.
fn is_made_up(label: &str) -> bool {
    label.strip_prefix('L').is_some_and(|number| number.parse::<u32>().is_ok())
}

/// The address, the mnemonic and the operands. With `-S` there is source code too, which has no address.
fn listed(line: &str, may_lack_address: bool) -> Option<(Option<u64>, &str, &str)> {
    let addressed = line
        .split_once(':')
        .and_then(|(digits, rest)| Some((u64::from_str_radix(digits.trim(), 16).ok()?, rest)));
    let is_indented = line.starts_with(char::is_whitespace);
    let mut rest =
        addressed.map(|(_, rest)| rest).or((may_lack_address && is_indented).then_some(line))?;
    // `--visualize-jumps` draws arrows there.
    rest =
        rest.trim_start_matches(|mark: char| mark.is_whitespace() || "|/\\-+>,'X".contains(mark));
    while let Some((byte, after)) = rest.split_at_checked(2)
        && u8::from_str_radix(byte, 16).is_ok()
        && after.chars().next().is_none_or(char::is_whitespace)
    {
        rest = after.trim_start();
    }
    let code = split_comment(rest).0;
    // With `--wide` a relocation follows on the same line.
    let code = code.split_once(": R_").map_or(code, |(code, _)| {
        code.trim_end_matches(|digit: char| digit.is_ascii_hexdigit()).trim_end()
    });
    let (mnemonic, operands) = if is_undecoded(code) { (code, "") } else { instruction(code)? };
    Some((addressed.map(|(address, _)| address), mnemonic, operands))
}

fn is_undecoded(code: &str) -> bool {
    matches!(code, "(bad)" | "<unknown>")
}

impl Listed<'_> {
    /// Whether it does nothing, in one of the ways that assemblers fill a gap.
    fn is_idle(&self, is_32_bit: bool) -> bool {
        let has_only = |register: &str| {
            let words = self.operands.split(|letter: char| !letter.is_ascii_alphanumeric());
            let others = words.filter(|word| !["", "0x0", "1", "eiz", "cs"].contains(word));
            others.eq([register, register])
        };
        match self.mnemonic.trim_end_matches(['l', 'w']) {
            "nop" => true,
            "xchg" => has_only("ax"),
            // In 64-bit code these would clear the upper half.
            "lea" => is_32_bit && (has_only("esi") || has_only("edi")),
            "mov" => is_32_bit && has_only("esi") && !self.operands.contains(['(', '[']),
            _ => false,
        }
    }

    /// No compiler writes one of these, as it may a plain `nop`.
    fn is_long_nop(&self) -> bool {
        self.mnemonic.starts_with("nop") && !self.operands.is_empty()
    }

    fn ends_block(&self) -> bool {
        ["j", "ret", "ud"].iter().any(|start| self.mnemonic.starts_with(start))
    }

    fn target(&self) -> Option<u64> {
        let digits =
            self.operands.split_whitespace().next().filter(|_| self.mnemonic.starts_with('j'))?;
        u64::from_str_radix(digits.trim_start_matches("0x"), 16).ok()
    }
}

impl<'a> Part<'a> {
    /// Whether it starts where a compiler that aligns code would put it.
    fn is_aligned(&self) -> bool {
        self.code
            .first()
            .and_then(|first| first.address)
            .is_none_or(|address| address.is_multiple_of(16))
    }

    /// A run of idle instructions is padding if it ends the function, or ends on a boundary.
    fn drop_padding(&mut self, manner: Manner) {
        let is_idle = |listed: &Listed<'_>| listed.is_idle(manner.is_32_bit);
        while self.code.pop_if(|last| is_idle(last) || last.mnemonic == "int3").is_some() {}
        let runs: Vec<_> =
            self.code.chunk_by(|first, next| is_idle(first) == is_idle(next)).collect();
        let is_padding = |index: usize| {
            let ends_on_boundary =
                || runs[index + 1][0].address.is_none_or(|end| end.is_multiple_of(ALIGNMENT));
            is_idle(&runs[index][0])
                && (runs[index].iter().any(Listed::is_long_nop)
                    || manner.aligns && ends_on_boundary())
        };
        self.code = (0..runs.len())
            .filter(|&index| !is_padding(index))
            .flat_map(|index| runs[index])
            .copied()
            .collect();
    }

    fn count(mut self, manner: Manner, is_last: bool) -> Option<Function<'a>> {
        self.drop_padding(manner);
        let targets: HashSet<_> = self.code.iter().filter_map(Listed::target).collect();
        let mut previous: Option<&Listed<'_>> = None;
        for listed in &self.code {
            let is_target = listed.address.is_some_and(|address| targets.contains(&address));
            let starts_block =
                previous.replace(listed).is_some_and(|previous| previous.ends_block() || is_target);
            self.reader.function.blocks += u64::from(starts_block);
            self.reader.instruction(listed.mnemonic, listed.operands, "");
            self.reader.function.span.end = listed.end;
        }
        let mut function = self.reader.finish(is_last, false)?;
        if self.code.iter().any(|listed| is_undecoded(listed.mnemonic)) {
            function.ending = Ending::Garbled;
        }
        Some(function)
    }
}
