//! Arithmetic on floats.

use irstat_ssa::{Opcode, Predicate, Relation};

use super::compare::less;
use super::value::{Kind, Part, Scalar};
use super::{Lowering, Result};
use crate::machine::{Role, Size};

const UNORDERED: Predicate = Predicate { holds: Relation::UNORDERED, is_signed: false };

impl Lowering<'_> {
    pub(super) fn float_constant(&mut self, kind: Kind, value: f64) -> Result<Scalar> {
        if kind == Kind::Float(Size::Long) {
            return Ok(Scalar::of(kind, Part::Float((value as f32).to_bits().into())));
        }
        self.cast(Opcode::FPExt, &Scalar::float(Size::Quad, Part::Float(value.to_bits())), kind)
    }

    pub(super) fn float_binary(
        &mut self,
        opcode: Opcode,
        left: &Scalar,
        right: &Scalar,
    ) -> Result<Scalar> {
        match left.kind {
            Kind::Half => {
                let [left, right] = [self.promoted(left)?, self.promoted(right)?];
                let single = self.float_binary(opcode, &left, &right)?;
                self.cast(Opcode::FPTrunc, &single, Kind::Half)
            }
            kind if opcode == Opcode::FRem => {
                self.math("fmod", &[left.clone(), right.clone()], kind)
            }
            Kind::Float(size) => {
                let operation = self.float_op(&opcode.keyword()[1..], size);
                Ok(left.with([operation.readable(right.low()).updating(left.low())]))
            }
            _ => self.extended_binary(opcode, left, right),
        }
    }

    /// Calls the function of the C library that suits the first argument's type.
    pub(super) fn math(
        &mut self,
        name: &str,
        arguments: &[Scalar],
        result: Kind,
    ) -> Result<Scalar> {
        let suffix = match arguments[0].kind {
            Kind::Float(Size::Long) => "f",
            Kind::Extended => "l",
            _ => "",
        };
        self.library(&format!("{name}{suffix}"), arguments, result)
    }

    /// `llvm.minimum` and `llvm.maximum`, for which -0 is less than +0 and a NaN wins.
    pub(super) fn float_extreme(
        &mut self,
        is_maximum: bool,
        left: &Scalar,
        right: &Scalar,
    ) -> Result<Scalar> {
        let extreme = if let Kind::Float(size) = left.kind {
            // Of two zeros the instruction picks its source, so the two orders differ only in their signs.
            let (pick, join) = if is_maximum { ("max", "andps") } else { ("min", "orps") };
            let [forward, backward] = [[left, right], [right, left]].map(|[first, second]| {
                self.float_op(pick, size).register(second.low()).updating(first.low())
            });
            left.with([self.bare(join, Role::Pure).register(backward).updating(forward)])
        } else {
            let [forward, backward] = [[left, right], [right, left]].map(|[first, second]| {
                let [low, high] = if is_maximum { [second, first] } else { [first, second] };
                let is_first = self.compare(less(false), low, high);
                self.select(is_first, first, second).as_int()
            });
            left.with(
                self.binary(if is_maximum { Opcode::And } else { Opcode::Or }, &forward, &backward)
                    .words,
            )
        };
        let quiet_nan = self.float_binary(Opcode::FAdd, left, right)?;
        let has_nan = self.compare(UNORDERED, left, right);
        Ok(self.select(has_nan, &quiet_nan, &extreme))
    }

    /// `llvm.minimumnum` and `llvm.maximumnum`, for which a NaN loses. The C library's `fmin` will not
    /// do, as it may give either zero.
    pub(super) fn extreme_number(
        &mut self,
        is_maximum: bool,
        left: &Scalar,
        right: &Scalar,
    ) -> Result<Scalar> {
        let left = self.unless_nan(left, right);
        let right = self.unless_nan(right, &left);
        self.float_extreme(is_maximum, &left, &right)
    }

    fn unless_nan(&mut self, value: &Scalar, otherwise: &Scalar) -> Scalar {
        let is_nan = self.compare(UNORDERED, value, value);
        self.select(is_nan, otherwise, value)
    }

    pub(super) fn negate_float(&mut self, value: &Scalar) -> Scalar {
        self.on_sign(Opcode::Xor, value, false)
    }

    pub(super) fn absolute_float(&mut self, value: &Scalar) -> Scalar {
        self.on_sign(Opcode::And, value, true)
    }

    pub(super) fn copy_sign(&mut self, value: &Scalar, sign: &Scalar) -> Scalar {
        let (size, sign) = (self.absolute_float(value), self.on_sign(Opcode::And, sign, false));
        self.on_bits(Opcode::Or, &size, &sign)
    }

    /// With a mask of the sign bit, or of all the others.
    fn on_sign(&mut self, opcode: Opcode, value: &Scalar, is_inverted: bool) -> Scalar {
        let mask = (1 << (value.width() - 1)) - i128::from(is_inverted);
        let mask = match value.kind {
            Kind::Float(size) => Scalar::float(size, Part::Float(mask as u64)),
            _ => self.number(value.width(), mask),
        };
        self.on_bits(opcode, value, &mask)
    }

    fn on_bits(&mut self, opcode: Opcode, left: &Scalar, right: &Scalar) -> Scalar {
        match left.kind {
            Kind::Float(size) => {
                let operation = self.op_with(opcode.keyword(), "ps", size);
                left.with([operation.register(right.low()).updating(left.low())])
            }
            _ => left.with(self.binary(opcode, &left.as_int(), &right.as_int()).words),
        }
    }

    /// Its sign, exponent and fraction, and how many bits the last has.
    fn fields(&mut self, value: &Scalar) -> Result<(Scalar, u32)> {
        let bits = self.retype(value, Kind::Int(value.width()))?;
        Ok(match value.kind {
            Kind::Half => (bits, 10),
            Kind::Float(size) => (bits, if size == Size::Long { 23 } else { 52 }),
            // It also has the leading bit of its significand, which the others imply.
            _ => {
                let (fraction, above) = (
                    self.binary_with(Opcode::And, &bits, i64::MAX.into()),
                    self.binary_with(Opcode::LShr, &bits, 64),
                );
                let above = self.binary_with(Opcode::Shl, &above, 63);
                let joined = self.binary(Opcode::Or, &above, &fraction);
                (self.resize(&joined, 79, false), 63)
            }
        })
    }

    /// `llvm.is.fpclass`. Read as unsigned integers, the floats of each class are one range.
    pub(super) fn classify(&mut self, value: &Scalar, classes: u64) -> Result<Scalar> {
        let (bits, fraction) = self.fields(value)?;
        let (sign, normal) = (1i128 << (bits.width() - 1), 1i128 << fraction);
        let (infinity, quiet) = (sign - normal, sign - normal / 2);
        let magnitudes = [
            (0, 1),
            (1, normal),
            (normal, infinity),
            (infinity, infinity + 1),
            (infinity + 1, quiet),
            (quiet, sign),
        ];
        let by_sign = [(0, [6, 7, 8, 9, 0, 1]), (sign, [5, 4, 3, 2, 0, 1])];
        let mut ranges: Vec<(i128, i128)> = Vec::new();
        for (base, flags) in by_sign {
            for (_, (start, end)) in
                flags.into_iter().zip(magnitudes).filter(|(bit, _)| classes >> bit & 1 == 1)
            {
                let joined = ranges
                    .pop_if(|last| last.1 == base + start)
                    .map_or(base + start, |last| last.0);
                ranges.push((joined, base + end));
            }
        }
        let answer = ranges.into_iter().fold(Part::Immediate(0), |so_far, (start, end)| {
            let distance = self.binary_with(Opcode::Sub, &bits, start);
            let is_inside = self.compare_with(
                Predicate { holds: Relation::LESS | Relation::EQUAL, is_signed: false },
                &distance,
                end - start - 1,
            );
            self.on_word(Opcode::Or, Size::Long, so_far, is_inside)
        });
        Ok(Scalar::int(1, answer))
    }

    /// `llvm.fptosi.sat` and `llvm.fptoui.sat`.
    pub(super) fn saturate_float(
        &mut self,
        value: &Scalar,
        width: u32,
        is_signed: bool,
    ) -> Result<Scalar> {
        let mut result = self.cast(
            if is_signed { Opcode::FPToSI } else { Opcode::FPToUI },
            value,
            Kind::Int(width),
        )?;
        let (limit, [least, most]) =
            (2f64.powi(width as i32 - i32::from(is_signed)), self.bounds(width, is_signed));
        let above = Predicate { holds: Relation::GREATER | Relation::EQUAL, is_signed: false };
        let clamps = [
            (less(false), if is_signed { -limit } else { 0.0 }, least),
            (above, limit, most),
            (UNORDERED, 0.0, self.number(width, 0)),
        ];
        for (predicate, bound, clamped) in clamps {
            let bound = self.float_constant(value.kind, bound)?;
            let is_outside = self.compare(predicate, value, &bound);
            result = self.select(is_outside, &clamped, &result);
        }
        Ok(result)
    }
}
