//! `string.h`

use super::{Arguments, Builtin};
use crate::machine::{Machine, Result};

const ALL: u64 = u64::MAX;

pub(super) fn find(name: &str) -> Option<Builtin> {
    // A fortified function has one more argument at its end, and every access is checked anyway.
    let name = name.strip_prefix("__").and_then(|rest| rest.strip_suffix("_chk")).unwrap_or(name);
    Some(match name {
        "memcpy" | "memmove" => |machine, arguments| {
            machine.memory.copy(arguments[0], arguments[1], arguments[2]).map(|()| arguments[0])
        },
        "memset" => |machine, arguments| {
            machine.memory.bytes_mut(arguments[0], arguments[2])?.fill(arguments[1] as u8);
            Ok(arguments[0])
        },
        "memcmp" | "bcmp" => |machine, arguments| {
            Ok(difference(
                machine.memory.read(arguments[0], arguments[2])?,
                machine.memory.read(arguments[1], arguments[2])?,
                Clone::clone,
            ))
        },
        "memchr" => |machine, arguments| {
            let length =
                machine.memory.until(arguments[0], arguments[1] as u8, arguments[2])?.len();
            Ok(pointer_into(
                arguments,
                Some(length).filter(|&length| (length as u64) < arguments[2]),
            ))
        },
        "strlen" => |machine, arguments| Ok(machine.memory.string(arguments[0])?.len() as u64),
        "strnlen" => |machine, arguments| {
            Ok(machine.memory.until(arguments[0], 0, arguments[1])?.len() as u64)
        },
        "strcmp" | "strcoll" => |machine, arguments| compare(machine, arguments, ALL, Clone::clone),
        "strncmp" => |machine, arguments| compare(machine, arguments, arguments[2], Clone::clone),
        "strcasecmp" => {
            |machine, arguments| compare(machine, arguments, ALL, u8::to_ascii_lowercase)
        }
        "strncasecmp" => {
            |machine, arguments| compare(machine, arguments, arguments[2], u8::to_ascii_lowercase)
        }
        "strcpy" => |machine, arguments| {
            copy(machine, arguments[0], arguments[1], ALL).map(|_| arguments[0])
        },
        "stpcpy" => |machine, arguments| copy(machine, arguments[0], arguments[1], ALL),
        "strncpy" => |machine, arguments| {
            let text = machine.memory.until(arguments[1], 0, arguments[2])?.to_vec();
            machine.memory.bytes_mut(arguments[0], arguments[2])?.fill(0);
            machine.memory.write(arguments[0], &text).map(|()| arguments[0])
        },
        "strcat" => |machine, arguments| append(machine, arguments, ALL),
        "strncat" => |machine, arguments| append(machine, arguments, arguments[2]),
        "strdup" => |machine, arguments| duplicate(machine, arguments[0], ALL),
        "strndup" => |machine, arguments| duplicate(machine, arguments[0], arguments[1]),
        "strchr" => |machine, arguments| search(machine, arguments, memchr::memchr),
        "strrchr" => |machine, arguments| search(machine, arguments, memchr::memrchr),
        "strstr" => |machine, arguments| {
            Ok(pointer_into(
                arguments,
                memchr::memmem::find(
                    machine.memory.string(arguments[0])?,
                    machine.memory.string(arguments[1])?,
                ),
            ))
        },
        "strspn" => |machine, arguments| span(machine, arguments[0], arguments[1], true),
        "strcspn" => |machine, arguments| span(machine, arguments[0], arguments[1], false),
        "strpbrk" => |machine, arguments| {
            let found = arguments[0] + span(machine, arguments[0], arguments[1], false)?;
            Ok(if machine.memory.read_word(found, 1)? == 0 { 0 } else { found })
        },
        "strtok" => strtok,
        _ => return None,
    })
}

fn pointer_into(arguments: Arguments, offset: Option<usize>) -> u64 {
    offset.map_or(0, |offset| arguments[0] + offset as u64)
}

/// That of the first two bytes that differ. The shorter text ends in a zero.
fn difference(left: &[u8], right: &[u8], fold: fn(&u8) -> u8) -> u64 {
    let same = left.iter().zip(right).take_while(|(left, right)| fold(left) == fold(right)).count();
    let [left, right] = [left, right].map(|text| u64::from(text.get(same).map_or(0, fold)));
    left.wrapping_sub(right)
}

fn compare(
    machine: &Machine<'_>,
    arguments: Arguments,
    most: u64,
    fold: fn(&u8) -> u8,
) -> Result<u64> {
    Ok(difference(
        machine.memory.until(arguments[0], 0, most)?,
        machine.memory.until(arguments[1], 0, most)?,
        fold,
    ))
}

/// Returns the end of the copy.
fn copy(machine: &mut Machine<'_>, to: u64, from: u64, most: u64) -> Result<u64> {
    let text = machine.memory.until(from, 0, most)?.to_vec();
    machine.write_string(to, &text).map(|()| to + text.len() as u64)
}

fn append(machine: &mut Machine<'_>, arguments: Arguments, most: u64) -> Result<u64> {
    let end = arguments[0] + machine.memory.string(arguments[0])?.len() as u64;
    copy(machine, end, arguments[1], most).map(|_| arguments[0])
}

fn duplicate(machine: &mut Machine<'_>, from: u64, most: u64) -> Result<u64> {
    let length = machine.memory.until(from, 0, most)?.len() as u64;
    let address = machine.memory.malloc(length + 1, 1)?;
    copy(machine, address, from, length).map(|_| address)
}

fn search(
    machine: &Machine<'_>,
    arguments: Arguments,
    find: fn(u8, &[u8]) -> Option<usize>,
) -> Result<u64> {
    let (text, wanted) = (machine.memory.string(arguments[0])?, arguments[1] as u8);
    Ok(pointer_into(arguments, if wanted == 0 { Some(text.len()) } else { find(wanted, text) }))
}

/// How many bytes at the start of a string are in a set, or are not.
fn span(machine: &Machine<'_>, text: u64, set: u64, are_in: bool) -> Result<u64> {
    let set = machine.memory.string(set)?;
    for length in 0.. {
        let byte = machine.memory.read_word(text.wrapping_add(length), 1)? as u8;
        if byte == 0 || set.contains(&byte) != are_in {
            return Ok(length);
        }
    }
    Ok(0)
}

fn strtok(machine: &mut Machine<'_>, arguments: Arguments) -> Result<u64> {
    let rest = if arguments[0] == 0 { machine.world.token_rest } else { arguments[0] };
    let start = rest + span(machine, rest, arguments[1], true)?;
    let end = start + span(machine, start, arguments[1], false)?;
    machine.world.token_rest = end + u64::from(machine.memory.read_word(end, 1)? != 0);
    if start == end { Ok(0) } else { machine.memory.write_word(end, 1, 0).map(|()| start) }
}
