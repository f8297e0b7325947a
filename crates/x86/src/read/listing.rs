//! Counts what `objdump -d` and `llvm-objdump -d` print, in either syntax, with or without bytes.
//!
//! The assembler's padding is left out, so a listing has the instructions of the `.s` file.

use std::collections::HashSet;

use super::{Ending, Function, Reader, instruction, split_comment};

/// What `.p2align 3` pads to, which is the least that compilers ask for.
const ALIGNMENT: u64 = 8;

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
    let is_32_bit = text.contains("-i386") || text.contains("32-bit i386");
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
    let last = parts.len() - 1;
    parts
        .into_iter()
        .enumerate()
        .filter_map(|(index, part)| part.count(is_32_bit, index == last))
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
    /// Whether it does nothing, in one of the ways that assemblers and linkers fill a gap.
    fn is_filler(&self, is_32_bit: bool) -> bool {
        let words = self.operands.split(|letter: char| !letter.is_ascii_alphanumeric());
        let mut registers = words.filter(|word| !["", "0", "0x0", "1", "eiz", "cs"].contains(word));
        let first = registers.next();
        let has_one_register =
            first.is_some() && registers.next() == first && registers.next().is_none();
        let is_idle = ["lea", "mov"]
            .iter()
            .any(|start| self.mnemonic == *start || self.mnemonic.strip_suffix('l') == Some(start));
        self.mnemonic.starts_with("nop")
            || self.mnemonic.starts_with("xchg") && has_one_register && first == Some("ax")
            // In 64-bit code such a move clears the upper half.
            || is_32_bit && is_idle && has_one_register && (self.mnemonic.starts_with('l') || !self.operands.contains(['(', '[']))
                && !self.operands.contains("0x1") && !self.operands.starts_with('1') && !self.operands.contains("+1]")
    }

    fn is_jump(&self) -> bool {
        self.mnemonic.starts_with('j')
    }

    fn leaves(&self) -> bool {
        ["jmp", "ret", "ud"].iter().any(|start| self.mnemonic.starts_with(start))
    }

    fn target(&self) -> Option<u64> {
        let digits = self.operands.split_whitespace().next().filter(|_| self.is_jump())?;
        u64::from_str_radix(digits.trim_start_matches("0x"), 16).ok()
    }
}

impl<'a> Part<'a> {
    fn count(mut self, is_32_bit: bool, is_last: bool) -> Option<Function<'a>> {
        while self
            .code
            .pop_if(|last| last.is_filler(is_32_bit) || last.mnemonic == "int3")
            .is_some()
        {}
        let targets: HashSet<_> = self.code.iter().filter_map(Listed::target).collect();
        let is_target =
            |listed: &Listed<'_>| listed.address.is_some_and(|address| targets.contains(&address));
        let mut previous: Option<&Listed<'_>> = None;
        for (index, listed) in self.code.iter().enumerate() {
            // A plain `nop` may be the compiler's own, unless it aligns a block.
            let aligns = |next: &Listed<'_>| {
                next.is_filler(is_32_bit)
                    || next.address.is_none_or(|address| {
                        address.is_multiple_of(ALIGNMENT)
                            && (is_target(next) || previous.is_some_and(Listed::leaves))
                    })
            };
            let is_plain = listed.mnemonic == "nop" && listed.operands.is_empty();
            let follows_filler = index > 0 && self.code[index - 1].is_filler(is_32_bit);
            if listed.is_filler(is_32_bit)
                && (!is_plain || follows_filler || self.code.get(index + 1).is_none_or(aligns))
            {
                continue;
            }
            let starts_block = previous.is_some_and(|previous| {
                previous.is_jump() || previous.leaves() || is_target(listed)
            });
            self.reader.function.blocks += u64::from(starts_block);
            self.reader.instruction(listed.mnemonic, listed.operands, "");
            self.reader.function.span.end = listed.end;
            previous = Some(listed);
        }
        let mut function = self.reader.finish(is_last, false)?;
        if self.code.iter().any(|listed| is_undecoded(listed.mnemonic)) {
            function.ending = Ending::Garbled;
        }
        Some(function)
    }
}
