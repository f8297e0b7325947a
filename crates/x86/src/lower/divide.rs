//! Division. One by a constant multiplies by the reciprocal, as Granlund and Montgomery showed.

use irstat_ssa::Opcode::{self, AShr, Add, And, LShr, Mul, Sub};
use irstat_ssa::sign_extend;

use super::value::{Part, Scalar, ZERO};
use super::{Lowering, Result};
use crate::machine::{Role, Size};
use crate::registers::{AX, DX};

impl Lowering<'_> {
    /// With `is_exact`, there is known to be no remainder.
    pub(super) fn divide(
        &mut self,
        opcode: Opcode,
        is_exact: bool,
        left: &Scalar,
        right: &Scalar,
    ) -> Result<Scalar> {
        let is_signed = matches!(opcode, Opcode::SDiv | Opcode::SRem);
        let wants_rest = matches!(opcode, Opcode::URem | Opcode::SRem);
        let constant = right.unsigned(self.word).filter(|&divisor| divisor != 0);
        match constant.filter(|divisor| divisor.is_power_of_two() && !is_signed) {
            Some(divisor) if wants_rest => {
                return Ok(self.binary_with(And, left, (divisor - 1).into()));
            }
            Some(divisor) => return Ok(self.binary_with(LShr, left, divisor.ilog2().into())),
            None => {}
        }
        let dividend = self.filled(left, is_signed);
        let result = match (dividend.words.len(), constant) {
            (1, Some(divisor)) if self.optimises => {
                let dividend = self.shared(dividend);
                let signed = sign_extend(divisor.into(), right.width());
                let divisor = if is_signed { signed } else { divisor.into() };
                let quotient = match (is_exact, is_signed) {
                    (true, _) => self.exact_quotient(&dividend, divisor, is_signed),
                    (_, true) => self.signed_quotient(&dividend, divisor),
                    (_, false) => self.unsigned_quotient(&dividend, divisor as u128),
                };
                if !wants_rest {
                    return Ok(left.with(quotient.words));
                }
                let multiple = self.binary_with(Mul, &quotient, divisor);
                self.binary(Sub, &dividend, &multiple)
            }
            (1, _) => {
                let divisor = self.filled(right, is_signed);
                left.with([
                    self.divide_words(is_signed, &dividend, &divisor)[usize::from(wants_rest)]
                ])
            }
            (2, _) => {
                let sign = if is_signed { "" } else { "u" };
                let operation = if wants_rest { "mod" } else { "div" };
                let name = format!("__{sign}{operation}{}3", self.double_word_mode());
                let (kind, divisor) = (dividend.kind, self.filled(right, is_signed));
                self.library(&name, &[dividend, divisor], kind)?
            }
            _ => return Err(format!("a division of `i{}`", left.width())),
        };
        Ok(left.with(result.words))
    }

    /// What the compiler's runtime library calls an integer of two words.
    pub(super) fn double_word_mode(&self) -> &'static str {
        if self.word == Size::Long { "di" } else { "ti" }
    }

    /// The quotient and the remainder.
    fn divide_words(&mut self, is_signed: bool, dividend: &Scalar, divisor: &Scalar) -> [Part; 2] {
        let size = self.size_for(dividend.width());
        let low = Part::Register(self.in_register(dividend.low(), size));
        let widen = if size == Size::Long { "cltd" } else { "cqto" };
        let [high] = if is_signed {
            self.bare(widen, Role::Pure).implied(low, AX).yielding([DX])
        } else {
            [ZERO]
        };
        // A load is not folded in, as its address could need more registers than are left.
        let division =
            self.op(if is_signed { "idiv" } else { "div" }, size).in_any_place(divisor.low());
        division.implied(low, AX).implied(high, DX).yielding([AX, DX])
    }

    /// An odd number has an inverse modulo a power of two. Each of Newton's steps doubles its right bits.
    fn exact_quotient(&mut self, dividend: &Scalar, divisor: i128, is_signed: bool) -> Scalar {
        let twos = divisor.trailing_zeros();
        let odd = (divisor >> twos) as i64;
        let step =
            |inverse: i64, _| inverse.wrapping_mul(2i64.wrapping_sub(odd.wrapping_mul(inverse)));
        let shifted = self.binary_with(if is_signed { AShr } else { LShr }, dividend, twos.into());
        match (0..5).fold(odd, step) {
            1 => shifted,
            inverse => self.binary_with(Mul, &shifted, inverse.into()),
        }
    }

    /// The divisor is no power of two.
    fn unsigned_quotient(&mut self, dividend: &Scalar, divisor: u128) -> Scalar {
        let (bits, shift) = (dividend.width(), divisor.ilog2());
        let scale = 1u128 << (bits + shift);
        let factor = scale.div_ceil(divisor);
        if factor * divisor - scale <= 1 << shift {
            let high = self.high_product("mul", dividend, factor as i128);
            return self.binary_with(LShr, &high, shift.into());
        }
        // The factor needs one bit more than a word, for which the dividend is added without overflow.
        let factor = (((2 << shift) - divisor) << bits) / divisor + 1;
        let high = self.high_product("mul", dividend, factor as i128);
        let difference = self.binary(Sub, dividend, &high);
        let half = self.binary_with(LShr, &difference, 1);
        let mean = self.binary(Add, &half, &high);
        self.binary_with(LShr, &mean, shift.into())
    }

    fn signed_quotient(&mut self, dividend: &Scalar, divisor: i128) -> Scalar {
        let (bits, size) = (dividend.width(), divisor.unsigned_abs());
        let quotient = match size.ilog2() {
            0 => dividend.clone(),
            shift if size.is_power_of_two() => {
                // A shift rounds down, so a negative dividend is first raised by the divisor less one.
                let sign = self.binary_with(AShr, dividend, (bits - 1).into());
                let bias = self.binary_with(LShr, &sign, (bits - shift).into());
                let raised = self.binary(Add, dividend, &bias);
                self.binary_with(AShr, &raised, shift.into())
            }
            most => {
                let factor = |shift: u32| (1u128 << (bits + shift)).div_ceil(size);
                let is_close =
                    |&shift: &u32| factor(shift) * size - (1 << (bits + shift)) <= 2 << shift;
                let shift = (0..most).find(is_close).unwrap_or(most);
                let mut high = self.high_product("imul", dividend, factor(shift) as i128);
                // The instruction has read a factor with its top bit set as negative.
                if factor(shift) >> (bits - 1) != 0 {
                    high = self.binary(Add, &high, dividend);
                }
                let rounded_down = self.binary_with(AShr, &high, shift.into());
                let is_negative = self.binary_with(LShr, dividend, (bits - 1).into());
                self.binary(Add, &rounded_down, &is_negative)
            }
        };
        if divisor < 0 { self.binary(Sub, &self.zero(quotient.kind), &quotient) } else { quotient }
    }

    fn high_product(&mut self, name: &'static str, value: &Scalar, factor: i128) -> Scalar {
        let (size, factor) =
            (self.size_for(value.width()), self.number(value.width(), factor).low());
        let [_, high] =
            self.op(name, size).in_any_place(value.low()).implied(factor, AX).yielding([AX, DX]);
        value.with([high])
    }
}
