//! Arithmetic on `float` and `double`, which rounds to the nearest and keeps denormals.
//!
//! The bits of a NaN that it makes are those of the machine that irstat runs on.

use std::ops::{Add, Div, Mul, Rem, Sub};

use super::Number;
use crate::{Flags, Opcode};

#[inline(always)]
pub(super) fn arithmetic<F>(opcode: Opcode, left: F, right: F) -> Option<F>
where
    F: Add<Output = F> + Sub<Output = F> + Mul<Output = F> + Div<Output = F> + Rem<Output = F>,
{
    Some(match opcode {
        Opcode::FAdd => left + right,
        Opcode::FSub => left - right,
        Opcode::FMul => left * right,
        Opcode::FDiv => left / right,
        Opcode::FRem => left % right,
        _ => return None,
    })
}

/// Whether an operand or a result is a NaN or an infinity that the fast-math flags rule out.
#[inline(always)]
pub(super) fn breaks_promise(flags: Flags, numbers: &[Number]) -> bool {
    let floats = || numbers.iter().filter_map(|number| number.float());
    flags.intersects(Flags::NNAN | Flags::FAST) && floats().any(f64::is_nan)
        || flags.intersects(Flags::NINF | Flags::FAST) && floats().any(f64::is_infinite)
}
