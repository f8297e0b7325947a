//! Writes inline assembly with its operands filled in, one statement to a line so that each is counted.

use regalloc2::Allocation;

use super::{Emitter, Mark};
use crate::machine::{Instruction, Piece};
use crate::read;

impl Emitter<'_> {
    pub(super) fn assembly(
        &mut self,
        index: u32,
        instruction: &Instruction,
        places: &[Allocation],
    ) {
        let assembly = &self.code.assemblies[index as usize];
        let mut text = String::new();
        for piece in &assembly.pieces {
            match *piece {
                Piece::Text(ref literal) => text += literal,
                Piece::Unique => text += &format!("{}0{index:06}", self.number),
                Piece::Argument(argument, modifier) => {
                    let start = self.compiled.text.len();
                    self.argument(argument, instruction, places);
                    let plain = self.compiled.text.split_off(start);
                    text += &modified(&plain, modifier, assembly.is_intel);
                }
            }
        }
        if assembly.is_intel {
            text = format!(".intel_syntax noprefix\n{text}\n.att_syntax");
        }
        for statement in text.lines().flat_map(statements).filter(|statement| !statement.is_empty())
        {
            let is_counted = read::mnemonic(statement).is_some();
            self.put([if is_counted { "\t" } else { " " }, statement]);
            self.end_line(if is_counted { Mark::Plain } else { Mark::None });
        }
    }
}

/// `plain` is the operand as an instruction of irstat's own would have it.
fn modified(plain: &str, modifier: Option<char>, is_intel: bool) -> String {
    let bare = plain.trim_start_matches(['$', '%']);
    let sigil = if is_intel { "" } else { "%" };
    match modifier {
        Some('h') if plain.starts_with('%') => format!("{sigil}{}h", &bare[..1]),
        Some('a') if plain.starts_with('%') => format!("({plain})"),
        Some('n') => format!("-({bare})"),
        Some('H') if plain.starts_with('(') => format!("8{plain}"),
        Some('H') => format!("8+{plain}"),
        Some('a' | 'c' | 'P' | 'V') => bare.to_owned(),
        _ if is_intel => bare.to_owned(),
        _ => plain.to_owned(),
    }
}

/// The labels and the statements of a line. One with a string is left whole, and a comment is dropped.
fn statements(line: &str) -> Vec<&str> {
    if line.contains('"') {
        return vec![line.trim()];
    }
    let is_label =
        |name: &str| name.chars().all(|letter| letter.is_alphanumeric() || "._$".contains(letter));
    let mut parts = Vec::new();
    for mut rest in line.split('#').next().unwrap_or_default().split(';').map(str::trim) {
        while let Some(colon) = rest.find(':').filter(|&colon| is_label(&rest[..colon])) {
            parts.push(&rest[..=colon]);
            rest = rest[colon + 1..].trim_start();
        }
        parts.push(rest);
    }
    parts
}
