//! The conversions of `scanf`.

use super::classes::is_space;
use super::format::{Extras, take, take_length, take_number};
use super::{FAILURE, numbers};
use crate::machine::{Halt, Machine, Result};
use crate::variadic::Cursor;

/// Takes from `input` what the pattern asks for, and returns how many values it has stored.
pub(super) fn scan(
    machine: &mut Machine<'_>,
    input: &mut &[u8],
    pattern: u64,
    extras: Cursor,
) -> Result<u64> {
    let pattern = machine.memory.string(pattern)?.to_vec();
    let (mut rest, mut extras, length_at_start, mut stored) =
        (&pattern[..], Extras(extras), input.len(), 0);
    while let Some(&next) = rest.split_off_first() {
        let is_literal = next != b'%' || rest.starts_with(b"%") && rest.split_off_first().is_some();
        if is_space(&next) {
            take(input, is_space);
            continue;
        } else if is_literal && input.first() == Some(&next) {
            input.split_off_first();
            continue;
        } else if is_literal {
            return Ok(if input.is_empty() && stored == 0 { FAILURE } else { stored });
        }
        let is_kept = take(&mut rest, |&star| star == b'*').is_empty();
        let (width, is_double) = (take_number(&mut rest), rest.starts_with(b"l"));
        let bytes = take_length(machine, &mut rest) as usize;
        let letter = rest.split_off_first().copied().unwrap_or(0);
        if !b"c[n".contains(&letter) {
            take(input, is_space);
        }
        let most = if width > 0 {
            width
        } else if letter == b'c' {
            1
        } else {
            usize::MAX
        };
        let field = &input[..input.len().min(most)];
        let integer = |radix| {
            let (value, length) = numbers::integer(field, radix);
            (value.to_le_bytes()[..bytes].to_vec(), length)
        };
        let string = |text: &[u8]| ([text, &[0]].concat(), text.len());
        let (value, length) = match letter.to_ascii_lowercase() {
            b'd' | b'u' => integer(10),
            b'i' => integer(0),
            b'o' => integer(8),
            b'x' => integer(16),
            b'a' | b'e' | b'f' | b'g' => match numbers::float(field) {
                (value, length) if is_double => (value.to_le_bytes().to_vec(), length),
                (value, length) => ((value as f32).to_le_bytes().to_vec(), length),
            },
            b'c' => (field.to_vec(), field.len()),
            b's' => string(take(&mut { field }, |byte| !is_space(byte))),
            b'[' => string(take(&mut { field }, take_set(&mut rest))),
            b'n' => (((length_at_start - input.len()) as u64).to_le_bytes()[..bytes].to_vec(), 0),
            _ => {
                return Err(Halt::fault(format!(
                    "`%{}` is not supported in a format",
                    letter.escape_ascii()
                )));
            }
        };
        if length == 0 && letter != b'n' {
            return Ok(if input.is_empty() && stored == 0 { FAILURE } else { stored });
        }
        *input = &input[length..];
        if is_kept {
            let address = extras.next(machine, machine.program.pointer_bytes())?;
            machine.memory.write(address, &value)?;
            stored += u64::from(letter != b'n');
        }
    }
    Ok(stored)
}

/// Takes what follows a `[`, and gives the test for its members.
fn take_set<'a>(pattern: &mut &'a [u8]) -> impl Fn(&u8) -> bool + use<'a> {
    let is_negated = pattern.starts_with(b"^") && pattern.split_off_first().is_some();
    // A `]` that comes first is a member.
    let length = pattern
        .iter()
        .skip(1)
        .position(|&byte| byte == b']')
        .map_or(pattern.len(), |length| length + 1);
    let members = pattern.split_off(..length).unwrap_or_default();
    pattern.split_off_first();
    move |byte| {
        let is_in_range = members
            .windows(3)
            .any(|range| range[1] == b'-' && (range[0]..=range[2]).contains(byte));
        let is_dash_of_range =
            *byte == b'-' && !members.starts_with(b"-") && !members.ends_with(b"-");
        (is_in_range || members.contains(byte) && !is_dash_of_range) != is_negated
    }
}
