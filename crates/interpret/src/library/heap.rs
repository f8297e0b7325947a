//! `malloc` and its kin, and C++'s `new` and `delete`.

use super::{Arguments, Builtin};
use crate::machine::{Machine, Result};

pub(super) fn find(name: &str) -> Option<Builtin> {
    let starts = |prefixes: &[&str]| prefixes.iter().any(|prefix| name.starts_with(prefix));
    Some(match name {
        "malloc" => malloc,
        "calloc" => |machine, arguments| {
            let size = arguments[0].saturating_mul(arguments[1]);
            let address = machine.memory.malloc(size, 1)?;
            machine.memory.bytes_mut(address, size)?.fill(0);
            Ok(address)
        },
        "realloc" => |machine, arguments| match (arguments[0], arguments[1]) {
            (0, size) => machine.memory.malloc(size, 1),
            (_, 0) => free(machine, arguments),
            (address, size) => machine.memory.realloc(address, size),
        },
        "aligned_alloc" | "memalign" => {
            |machine, arguments| aligned(machine, arguments[1], arguments[0])
        }
        "posix_memalign" => |machine, arguments| {
            let address = aligned(machine, arguments[2], arguments[1])?;
            machine.write_pointer(arguments[0], address).map(|()| 0)
        },
        "free" => free,
        _ if starts(&["_Znw", "_Zna"]) && name.contains("align_val_t") => {
            |machine, arguments| aligned(machine, arguments[0], arguments[1])
        }
        _ if starts(&["_Znw", "_Zna", "??2@", "??_U@"]) => malloc,
        _ if starts(&["_ZdlPv", "_ZdaPv", "??3@", "??_V@"]) => free,
        _ => return None,
    })
}

fn malloc(machine: &mut Machine<'_>, arguments: Arguments) -> Result<u64> {
    machine.memory.malloc(arguments[0], 1)
}

fn aligned(machine: &mut Machine<'_>, size: u64, align: u64) -> Result<u64> {
    if align.is_power_of_two() { machine.memory.malloc(size, align) } else { Ok(0) }
}

fn free(machine: &mut Machine<'_>, arguments: Arguments) -> Result<u64> {
    if arguments[0] == 0 { Ok(0) } else { machine.memory.free(arguments[0]).map(|()| 0) }
}
