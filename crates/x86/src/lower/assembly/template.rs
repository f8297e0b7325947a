//! Reads the text of inline assembly, in which `$0` and `${0:k}` stand for operands.

use crate::lower::Result;
use crate::machine::{Argument, Piece, Size};

pub(super) fn pieces(
    text: &str,
    arguments: &[Option<Argument>],
    is_intel: bool,
) -> Result<Vec<Piece>> {
    let (mut pieces, mut rest) = (Vec::new(), text);
    // Inside `$(a$|b$)`, the number of the dialect that the text is for.
    let mut dialect = None;
    loop {
        let (literal, tail) = rest.split_once('$').unwrap_or((rest, ""));
        let is_shown = dialect.is_none_or(|dialect| dialect == usize::from(is_intel));
        let digits = tail.bytes().take_while(u8::is_ascii_digit).count();
        let (piece, length) = match tail.chars().next() {
            None => (None, 0),
            Some('$') => (Some(Piece::Text("$".to_owned())), 1),
            Some(mark @ ('(' | '|' | ')')) => {
                dialect = if mark == '|' {
                    dialect.map(|last| last + 1)
                } else {
                    (mark == '(').then_some(0)
                };
                (None, 1)
            }
            Some('{') if let Some((inside, _)) = tail[1..].split_once('}') => {
                (Some(reference(inside, arguments, is_intel)?), inside.len() + 2)
            }
            Some(_) => (Some(reference(&tail[..digits], arguments, is_intel)?), digits),
        };
        if is_shown {
            pieces.extend([Piece::Text(literal.to_owned())].into_iter().chain(piece));
        }
        rest = &tail[length..];
        if rest.is_empty() {
            return Ok(pieces);
        }
    }
}

fn reference(text: &str, arguments: &[Option<Argument>], is_intel: bool) -> Result<Piece> {
    let refusal = || format!("inline assembly with the operand `${{{text}}}`");
    let (number, modifier) = text.split_once(':').unwrap_or((text, ""));
    match (number, modifier) {
        ("", "uid") => return Ok(Piece::Unique),
        ("", "comment") => return Ok(Piece::Text("#".to_owned())),
        ("", "private") => return Ok(Piece::Text(".L".to_owned())),
        _ => {}
    }
    let argument = number
        .parse()
        .ok()
        .and_then(|number: usize| *arguments.get(number)?)
        .ok_or_else(refusal)?;
    let size = match modifier {
        "b" | "h" => Some(Size::Byte),
        "w" => Some(Size::Short),
        "k" => Some(Size::Long),
        "q" => Some(Size::Quad),
        "" | "x" | "a" | "c" | "n" | "H" | "P" | "V" => None,
        _ => return Err(refusal()),
    };
    let argument = match argument {
        Argument::Operand(index, own) => Argument::Operand(index, size.unwrap_or(own)),
        Argument::Memory(_) if is_intel => {
            return Err("Intel assembly with an operand in memory".to_owned());
        }
        other => other,
    };
    Ok(Piece::Argument(argument, modifier.chars().next()))
}
