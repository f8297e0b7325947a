//! Conversions between numbers.

use super::{Int, Number, NumberType, Outcome, float};
use crate::{Flags, Opcode};

#[inline(always)]
pub fn cast(opcode: Opcode, flags: Flags, from: Number, to: NumberType) -> Option<Outcome<Number>> {
    match (opcode, from) {
        (Opcode::BitCast, _) => reinterpret(from, to).map(Outcome::Value),
        (_, Number::Int(int)) => from_int(opcode, flags, int, to),
        _ => from_float(opcode, flags, from, to),
    }
}

fn reinterpret(from: Number, to: NumberType) -> Option<Number> {
    let int = match from {
        Number::Int(int) => int,
        Number::Single(value) => Int::new(value.to_bits().into(), 32)?,
        Number::Double(value) => Int::new(value.to_bits().into(), 64)?,
    };
    match (to, int.width()) {
        (NumberType::Single, 32) => Some(Number::Single(f32::from_bits(int.unsigned() as u32))),
        (NumberType::Double, 64) => Some(Number::Double(f64::from_bits(int.unsigned() as u64))),
        _ => (to == NumberType::Int(int.width())).then_some(Number::Int(int)),
    }
}

#[inline(always)]
fn from_int(opcode: Opcode, flags: Flags, int: Int, to: NumberType) -> Option<Outcome<Number>> {
    use Opcode::{SExt, SIToFP, Trunc, UIToFP, ZExt};
    let result = match (opcode, to) {
        (Trunc, NumberType::Int(width)) => {
            let low = Int::new(int.unsigned(), width)?;
            let is_broken = flags.contains(Flags::NUW) && low.unsigned() != int.unsigned()
                || flags.contains(Flags::NSW) && low.signed() != int.signed();
            return Some(Outcome::promised(Number::Int(low), is_broken));
        }
        (ZExt, NumberType::Int(width)) => Number::Int(Int::new(int.unsigned(), width)?),
        (SExt, NumberType::Int(width)) => Number::Int(Int::new(int.signed() as u128, width)?),
        (UIToFP, NumberType::Single) => Number::Single(int.unsigned() as f32),
        (UIToFP, NumberType::Double) => Number::Double(int.unsigned() as f64),
        (SIToFP, NumberType::Single) => Number::Single(int.signed() as f32),
        (SIToFP, NumberType::Double) => Number::Double(int.signed() as f64),
        _ => return None,
    };
    Some(Outcome::promised(result, flags.contains(Flags::NNEG) && int.is_negative()))
}

fn from_float(
    opcode: Opcode,
    flags: Flags,
    from: Number,
    to: NumberType,
) -> Option<Outcome<Number>> {
    let value = from.float()?;
    let result = match (opcode, to) {
        (Opcode::FPTrunc, NumberType::Single) => Number::Single(value as f32),
        (Opcode::FPExt, NumberType::Double) => Number::Double(value),
        (Opcode::FPToSI, NumberType::Int(width)) => return to_int(value, width, true),
        (Opcode::FPToUI, NumberType::Int(width)) => return to_int(value, width, false),
        _ => return None,
    };
    Some(Outcome::promised(result, float::breaks_promise(flags, &[from, result])))
}

fn to_int(value: f64, width: u32, is_signed: bool) -> Option<Outcome<Number>> {
    let bits = if is_signed { value as i128 as u128 } else { value as u128 };
    let int = Int::new(bits, width)?;
    let half = (1u128 << (width - 1)) as f64;
    let range = if is_signed { -half..half } else { 0.0..2.0 * half };
    let fits = range.contains(&value.trunc());
    Some(if fits { Outcome::Value(Number::Int(int)) } else { Outcome::Poison })
}
