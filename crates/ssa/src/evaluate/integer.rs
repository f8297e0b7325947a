//! Arithmetic on integers of up to 128 bits.

use std::cmp::Ordering;

use super::{Outcome, UndefinedBehaviour};
use crate::{Arithmetic, Flags, Opcode, sign_extend, truncate};

/// An integer has no sign of its own, so it can be read both ways.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Int {
    /// Those above the width are clear.
    bits: u128,
    width: u32,
}

impl Int {
    /// The low `width` of the bits. `None` unless the width is from 1 to 128.
    #[inline(always)]
    pub fn new(bits: u128, width: u32) -> Option<Self> {
        (1..=u128::BITS).contains(&width).then(|| Self { bits: truncate(bits, width), width })
    }

    /// Another integer of the same width.
    #[inline(always)]
    pub fn with_bits(self, bits: u128) -> Self {
        Self { bits: truncate(bits, self.width), ..self }
    }

    #[inline]
    pub fn width(self) -> u32 {
        self.width
    }

    #[inline]
    pub fn unsigned(self) -> u128 {
        self.bits
    }

    #[inline(always)]
    pub fn signed(self) -> i128 {
        sign_extend(self.bits, self.width)
    }

    pub fn is_zero(self) -> bool {
        self.bits == 0
    }

    pub fn is_negative(self) -> bool {
        self.signed() < 0
    }

    pub fn is_signed_minimum(self) -> bool {
        self.bits == 1 << (self.width - 1)
    }

    #[inline(always)]
    pub fn compare(self, other: Self, is_signed: bool) -> Ordering {
        if is_signed { self.signed().cmp(&other.signed()) } else { self.bits.cmp(&other.bits) }
    }
}

/// The low bits of a result, and whether they are less than the whole of it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Wrapped {
    pub value: Int,
    pub overflows: bool,
}

#[inline(always)]
pub fn with_overflow(arithmetic: Arithmetic, left: Int, right: Int) -> Option<Wrapped> {
    if left.width != right.width {
        return None;
    }
    let (bits, is_past_128) = match (arithmetic.opcode, arithmetic.is_signed) {
        (Opcode::Add, false) => left.bits.overflowing_add(right.bits),
        (Opcode::Sub, false) => left.bits.overflowing_sub(right.bits),
        (Opcode::Mul, false) => left.bits.overflowing_mul(right.bits),
        (Opcode::Shl, is_signed) => {
            let count = u32::try_from(right.bits).ok().filter(|&count| count < left.width)?;
            let value = left.with_bits(left.bits << count);
            let overflows = match is_signed {
                true => value.signed() >> count != left.signed(),
                false => value.bits >> count != left.bits,
            };
            return Some(Wrapped { value, overflows });
        }
        (opcode, _) => {
            let (result, is_past_128) = match opcode {
                Opcode::Add => left.signed().overflowing_add(right.signed()),
                Opcode::Sub => left.signed().overflowing_sub(right.signed()),
                Opcode::Mul => left.signed().overflowing_mul(right.signed()),
                _ => return None,
            };
            (result as u128, is_past_128)
        }
    };
    let value = left.with_bits(bits);
    let kept = if arithmetic.is_signed { value.signed() as u128 } else { value.bits };
    Some(Wrapped { value, overflows: is_past_128 || kept != bits })
}

/// The operands have one width.
#[inline(always)]
pub(super) fn binary(opcode: Opcode, flags: Flags, left: Int, right: Int) -> Option<Outcome<Int>> {
    use Opcode::*;
    Some(match opcode {
        Add => wrapped(opcode, flags, [left, right], left.bits.wrapping_add(right.bits)),
        Sub => wrapped(opcode, flags, [left, right], left.bits.wrapping_sub(right.bits)),
        Mul => wrapped(opcode, flags, [left, right], left.bits.wrapping_mul(right.bits)),
        UDiv | SDiv | URem | SRem => divide(opcode, flags, left, right),
        Shl | LShr | AShr => shift(opcode, flags, left, right),
        And => Outcome::Value(left.with_bits(left.bits & right.bits)),
        Xor => Outcome::Value(left.with_bits(left.bits ^ right.bits)),
        Or => {
            let is_broken = flags.contains(Flags::DISJOINT) && left.bits & right.bits != 0;
            Outcome::promised(left.with_bits(left.bits | right.bits), is_broken)
        }
        _ => return None,
    })
}

#[inline(always)]
fn wrapped(opcode: Opcode, flags: Flags, [left, right]: [Int; 2], bits: u128) -> Outcome<Int> {
    let overflows = |is_signed| {
        with_overflow(Arithmetic { opcode, is_signed }, left, right)
            .is_some_and(|wrapped| wrapped.overflows)
    };
    let is_broken = flags.contains(Flags::NUW) && overflows(false)
        || flags.contains(Flags::NSW) && overflows(true);
    Outcome::promised(left.with_bits(bits), is_broken)
}

#[inline(always)]
fn divide(opcode: Opcode, flags: Flags, dividend: Int, divisor: Int) -> Outcome<Int> {
    let is_signed = matches!(opcode, Opcode::SDiv | Opcode::SRem);
    if divisor.is_zero() {
        return Outcome::Undefined(UndefinedBehaviour::DivisionByZero);
    }
    // This holds for the remainder too, as processors find it by dividing.
    if is_signed && dividend.is_signed_minimum() && divisor.signed() == -1 {
        return Outcome::Undefined(UndefinedBehaviour::DivisionOverflow);
    }
    // Processors have an instruction for the narrower ones.
    let quotient = match (is_signed, dividend.width) {
        (true, ..=32) => (dividend.signed() as i32).wrapping_div(divisor.signed() as i32) as u128,
        (true, ..=64) => (dividend.signed() as i64).wrapping_div(divisor.signed() as i64) as u128,
        (true, _) => (dividend.signed() / divisor.signed()) as u128,
        (false, _) => dividend.bits / divisor.bits,
    };
    let remainder =
        dividend.with_bits(dividend.bits.wrapping_sub(quotient.wrapping_mul(divisor.bits)));
    if matches!(opcode, Opcode::URem | Opcode::SRem) {
        return Outcome::Value(remainder);
    }
    let is_broken = flags.contains(Flags::EXACT) && !remainder.is_zero();
    Outcome::promised(dividend.with_bits(quotient), is_broken)
}

#[inline(always)]
fn shift(opcode: Opcode, flags: Flags, value: Int, amount: Int) -> Outcome<Int> {
    if amount.bits >= value.width.into() {
        return Outcome::Poison;
    }
    let amount = amount.bits as u32;
    if opcode == Opcode::Shl {
        let result = value.with_bits(value.bits << amount);
        let is_broken = flags.contains(Flags::NUW) && result.bits >> amount != value.bits
            || flags.contains(Flags::NSW) && result.signed() >> amount != value.signed();
        return Outcome::promised(result, is_broken);
    }
    let bits = if opcode == Opcode::AShr {
        (value.signed() >> amount) as u128
    } else {
        value.bits >> amount
    };
    let is_broken = flags.contains(Flags::EXACT) && value.bits.trailing_zeros() < amount;
    Outcome::promised(value.with_bits(bits), is_broken)
}
