//! Ending, jumping, and a world outside that has nothing in it: no files, no environment, and a clock
//! that stands at zero.

use super::{Arguments, Builtin, FAILURE};
use crate::machine::{Halt, Landing, Machine, Result};

const NO_SUCH_FILE: u64 = 2;

pub(super) fn find(name: &str) -> Option<Builtin> {
    Some(match name {
        "exit" => |_, arguments| Err(Halt::Exit(arguments.int(0)).into()),
        "_exit" | "_Exit" | "quick_exit" => |machine, arguments| {
            machine.world.runs_exit_handlers = false;
            Err(Halt::Exit(arguments.int(0)).into())
        },
        "atexit" | "__cxa_atexit" => |machine, arguments| {
            machine.memory.check_room(size_of_val(&machine.world.exit_handlers[..]) as u64)?;
            machine.world.exit_handlers.push((arguments[0], arguments[1]));
            Ok(0)
        },
        "abort" => |_, _| Err(Halt::fault("`abort` is called")),
        "__assert_fail" => |machine, arguments| {
            let condition = String::from_utf8_lossy(machine.memory.until(arguments[0], 0, 200)?);
            Err(Halt::fault(format!("the assertion `{condition}` fails")))
        },
        "setjmp" | "_setjmp" | "__sigsetjmp" | "sigsetjmp" => setjmp,
        "longjmp" | "_longjmp" | "siglongjmp" | "__longjmp_chk" => longjmp,

        "__cxa_guard_acquire" => {
            |machine, arguments| Ok((machine.memory.read_word(arguments[0], 1)? == 0).into())
        }
        "__cxa_guard_release" => {
            |machine, arguments| machine.memory.write_word(arguments[0], 1, 1).map(|()| 0)
        }
        "__cxa_throw" | "__cxa_allocate_exception" | "__cxa_rethrow" => throw,
        _ if name.starts_with("_ZSt") && name.contains("__throw_") => throw,

        "__errno_location" | "__error" | "_errno" => |machine, _| Ok(machine.program.system.errno),
        "strerror" => |machine, arguments| machine.fixed_string(error_text(arguments[0])),
        "getenv" | "clock" | "signal" => |_, _| Ok(0),
        "time" => |machine, arguments| {
            if arguments[0] == 0 {
                Ok(0)
            } else {
                machine.write_pointer(arguments[0], 0).map(|()| 0)
            }
        },
        "difftime" => |_, arguments| Ok((arguments[0] as f64 - arguments[1] as f64).to_bits()),
        "clock_gettime" => |machine, arguments| no_time(machine, arguments[1]),
        "gettimeofday" => |machine, arguments| no_time(machine, arguments[0]),
        "fopen" | "fopen64" | "freopen" | "freopen64" | "tmpfile" | "tmpfile64" => {
            |machine, _| machine.set_errno(NO_SUCH_FILE).map(|()| 0)
        }
        "remove" | "rename" => |machine, _| machine.set_errno(NO_SUCH_FILE).map(|()| FAILURE),
        "setlocale" => |machine, _| machine.fixed_string("C"),
        "localeconv" => |machine, _| {
            // Of the structure, only its first field is there: the decimal point.
            let (point, conventions) =
                (machine.fixed_string(".")?, machine.fixed_string("(pointer)")?);
            machine.write_pointer(conventions, point).map(|()| conventions)
        },
        _ => return None,
    })
}

pub(super) fn error_text(code: u64) -> &'static str {
    match code {
        0 => "Success",
        NO_SUCH_FILE => "No such file or directory",
        12 => "Cannot allocate memory",
        22 => "Invalid argument",
        33 => "Numerical argument out of domain",
        34 => "Numerical result out of range",
        _ => "Unknown error",
    }
}

fn no_time(machine: &mut Machine<'_>, address: u64) -> Result<u64> {
    machine.memory.bytes_mut(address, (2 * machine.program.pointer_bytes()).into())?.fill(0);
    Ok(0)
}

fn throw(_: &mut Machine<'_>, _: Arguments) -> Result<u64> {
    Err(Halt::fault("an exception is thrown, and a run has none"))
}

fn setjmp(machine: &mut Machine<'_>, arguments: Arguments) -> Result<u64> {
    let Landing { depth, serial, next_op, stack_height } = machine.landing();
    machine
        .memory
        .write(
            arguments[0],
            [depth, serial, next_op, stack_height].map(u64::to_le_bytes).as_flattened(),
        )
        .map(|()| 0)
}

fn longjmp(machine: &mut Machine<'_>, arguments: Arguments) -> Result<u64> {
    let (words, _) = machine.memory.read(arguments[0], 32)?.as_chunks();
    let [depth, serial, next_op, stack_height] =
        [0, 1, 2, 3].map(|index| u64::from_le_bytes(words[index]));
    let landing = Landing { depth, serial, next_op, stack_height };
    Err(match machine.can_land(landing) {
        true => Halt::Jump(landing, if arguments.int(1) == 0 { 1 } else { arguments[1] }).into(),
        false => Halt::fault("`longjmp` has no `setjmp` whose function is still running"),
    })
}
