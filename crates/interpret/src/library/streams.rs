//! `stdio.h`, for standard input, output and error.

use super::process::error_text;
use super::{Arguments, Builtin, FAILURE, format, scan};
use crate::MOST_OUTPUT;
use crate::machine::{Halt, Machine, Result};
use crate::variadic::Cursor;

pub(super) fn find(name: &str) -> Option<Builtin> {
    Some(match name {
        "printf" => |machine, arguments| {
            print(machine, standard(machine, 1), arguments[0], arguments.extras)
        },
        "__printf_chk" => |machine, arguments| {
            print(machine, standard(machine, 1), arguments[1], arguments.extras)
        },
        "fprintf" => {
            |machine, arguments| print(machine, arguments[0], arguments[1], arguments.extras)
        }
        "__fprintf_chk" => {
            |machine, arguments| print(machine, arguments[0], arguments[2], arguments.extras)
        }
        "vprintf" => |machine, arguments| {
            print(machine, standard(machine, 1), arguments[0], passed(machine, arguments[1])?)
        },
        "vfprintf" => |machine, arguments| {
            print(machine, arguments[0], arguments[1], passed(machine, arguments[2])?)
        },
        "sprintf" => |machine, arguments| {
            print_to(machine, arguments[0], u64::MAX, arguments[1], arguments.extras)
        },
        "__sprintf_chk" => |machine, arguments| {
            print_to(machine, arguments[0], u64::MAX, arguments[3], arguments.extras)
        },
        "snprintf" => |machine, arguments| {
            print_to(machine, arguments[0], arguments[1], arguments[2], arguments.extras)
        },
        "__snprintf_chk" => |machine, arguments| {
            print_to(machine, arguments[0], arguments[1], arguments[4], arguments.extras)
        },
        "vsprintf" => |machine, arguments| {
            print_to(machine, arguments[0], u64::MAX, arguments[1], passed(machine, arguments[2])?)
        },
        "vsnprintf" => |machine, arguments| {
            print_to(
                machine,
                arguments[0],
                arguments[1],
                arguments[2],
                passed(machine, arguments[3])?,
            )
        },
        "puts" => |machine, arguments| {
            let line = [machine.memory.string(arguments[0])?, b"\n"].concat();
            write(machine, standard(machine, 1), &line)
        },
        "fputs" => |machine, arguments| {
            let text = machine.memory.string(arguments[0])?.to_vec();
            write(machine, arguments[1], &text).map(|_| 1)
        },
        "putchar" => |machine, arguments| put(machine, standard(machine, 1), arguments[0]),
        "putc" | "fputc" => |machine, arguments| put(machine, arguments[1], arguments[0]),
        "__overflow" => |machine, arguments| put(machine, arguments[0], arguments[1]),
        "fwrite" => |machine, arguments| {
            let bytes = machine
                .memory
                .read(arguments[0], arguments[1].saturating_mul(arguments[2]))?
                .to_vec();
            Ok(write(machine, arguments[3], &bytes)?.checked_div(arguments[1]).unwrap_or(0))
        },
        "write" => |machine, arguments| {
            let bytes = machine.memory.read(arguments[1], arguments[2])?.to_vec();
            if matches!(arguments[0], 1 | 2) {
                write(machine, standard(machine, arguments[0] as usize), &bytes)
            } else {
                Ok(FAILURE)
            }
        },
        "perror" => |machine, arguments| {
            let error = error_text(machine.memory.read_word(machine.program.system.errno, 4)?);
            let line =
                [machine.memory.string(arguments[0])?, b": ", error.as_bytes(), b"\n"].concat();
            write(machine, standard(machine, 2), &line)
        },

        "getchar" => |machine, _| get(machine, standard(machine, 0)),
        "getc" | "fgetc" | "__uflow" => |machine, arguments| get(machine, arguments[0]),
        "ungetc" => |machine, arguments| {
            machine.world.unread.extend(
                (arguments.int(0) >= 0 && machine.world.unread.len() < 16)
                    .then_some(arguments[0] as u8),
            );
            Ok(arguments[0])
        },
        "fgets" => fgets,
        "fread" => |machine, arguments| {
            let bytes =
                read(machine, arguments[3], arguments[1].saturating_mul(arguments[2]), None)?;
            machine
                .memory
                .write(arguments[0], &bytes)
                .map(|()| (bytes.len() as u64).checked_div(arguments[1]).unwrap_or(0))
        },
        "read" => |machine, arguments| {
            let bytes = read(machine, standard(machine, 0), arguments[2], None)?;
            machine.memory.write(arguments[1], &bytes).map(|()| bytes.len() as u64)
        },
        "scanf" => |machine, arguments| {
            scan_input(machine, standard(machine, 0), arguments[0], arguments.extras)
        },
        "fscanf" => {
            |machine, arguments| scan_input(machine, arguments[0], arguments[1], arguments.extras)
        }
        "sscanf" => |machine, arguments| {
            let text = machine.memory.string(arguments[0])?.to_vec();
            scan::scan(machine, &mut &text[..], arguments[1], arguments.extras)
        },
        "feof" => |machine, _| Ok(machine.world.has_met_end.into()),
        "fflush" | "fclose" | "ferror" | "clearerr" | "setbuf" | "setvbuf" | "flockfile"
        | "funlockfile" | "isatty" => |_, _| Ok(0),
        _ => return None,
    })
}

fn standard(machine: &Machine<'_>, descriptor: usize) -> u64 {
    machine.program.system.streams[descriptor]
}

fn passed(machine: &Machine<'_>, list: u64) -> Result<Cursor> {
    machine.program.convention.passed(&machine.memory, list)
}

/// Returns how many bytes there are.
fn write(machine: &mut Machine<'_>, stream: u64, bytes: &[u8]) -> Result<u64> {
    let index = machine.program.system.streams[1..].iter().position(|&known| known == stream);
    let index = index
        .ok_or_else(|| Halt::fault("a stream other than standard output and error is written"))?;
    let room = MOST_OUTPUT - machine.world.written.iter().map(Vec::len).sum::<usize>();
    machine.world.written[index].extend(&bytes[..bytes.len().min(room)]);
    if bytes.len() > room { Err(Halt::TooMuchOutput.into()) } else { Ok(bytes.len() as u64) }
}

fn put(machine: &mut Machine<'_>, stream: u64, character: u64) -> Result<u64> {
    write(machine, stream, &[character as u8]).map(|_| character & 0xFF)
}

fn print(machine: &mut Machine<'_>, stream: u64, pattern: u64, extras: Cursor) -> Result<u64> {
    let text = format::format(machine, pattern, extras)?;
    write(machine, stream, &text)
}

fn print_to(
    machine: &mut Machine<'_>,
    buffer: u64,
    room: u64,
    pattern: u64,
    extras: Cursor,
) -> Result<u64> {
    let text = format::format(machine, pattern, extras)?;
    if let Some(most) = room.checked_sub(1) {
        machine.write_string(buffer, &text[..most.min(text.len() as u64) as usize])?;
    }
    Ok(text.len() as u64)
}

fn input<'p>(machine: &Machine<'p>, stream: u64) -> Result<&'p [u8]> {
    if stream != standard(machine, 0) {
        return Err(Halt::fault("a stream other than standard input is read"));
    }
    machine.world.input.ok_or_else(|| Halt::AwaitsInput.into())
}

/// At most `most` bytes, and none after `end`.
fn read(machine: &mut Machine<'_>, stream: u64, most: u64, end: Option<u8>) -> Result<Vec<u8>> {
    let (mut rest, mut bytes) = (input(machine, stream)?, Vec::new());
    while (bytes.len() as u64) < most && (end.is_none() || bytes.last() != end.as_ref()) {
        let Some(byte) = machine.world.unread.pop().or_else(|| rest.split_off_first().copied())
        else {
            machine.world.has_met_end = true;
            break;
        };
        bytes.push(byte);
    }
    machine.world.input = Some(rest);
    Ok(bytes)
}

fn get(machine: &mut Machine<'_>, stream: u64) -> Result<u64> {
    Ok(read(machine, stream, 1, None)?.first().map_or(FAILURE, |&byte| byte.into()))
}

fn fgets(machine: &mut Machine<'_>, arguments: Arguments) -> Result<u64> {
    let line = read(machine, arguments[2], arguments.int(1).max(1) as u64 - 1, Some(b'\n'))?;
    if line.is_empty() {
        Ok(0)
    } else {
        machine.write_string(arguments[0], &line).map(|()| arguments[0])
    }
}

fn scan_input(machine: &mut Machine<'_>, stream: u64, pattern: u64, extras: Cursor) -> Result<u64> {
    let input = input(machine, stream)?;
    let unread = Vec::from_iter(machine.world.unread.drain(..).rev());
    let joined = if unread.is_empty() { Vec::new() } else { [&unread[..], input].concat() };
    let mut rest = if unread.is_empty() { input } else { &joined };
    let count = scan::scan(machine, &mut rest, pattern, extras)?;
    let (still_unread, rest) = rest.split_at(rest.len().saturating_sub(input.len()));
    machine.world.unread.extend(still_unread.iter().rev());
    machine.world.has_met_end |= rest.is_empty();
    machine.world.input = Some(&input[input.len() - rest.len()..]);
    Ok(count)
}
