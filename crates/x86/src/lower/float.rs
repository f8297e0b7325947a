//! Arithmetic on `float` and `double`.

use irstat_ssa::{Opcode, Predicate, Relation};

use super::compare::less;
use super::value::{Kind, Part, Scalar};
use super::{Lowering, Result};
use crate::machine::{Role, Size};

const UNORDERED: Predicate = Predicate { holds: Relation::UNORDERED, is_signed: false };

pub(super) fn constant(size: Size, value: f64) -> Scalar {
    Scalar::float(
        size,
        Part::Float(if size == Size::Long {
            (value as f32).to_bits().into()
        } else {
            value.to_bits()
        }),
    )
}

impl Lowering<'_> {
    pub(super) fn float_binary(
        &mut self,
        opcode: Opcode,
        size: Size,
        left: &Scalar,
        right: &Scalar,
    ) -> Result<Scalar> {
        if opcode == Opcode::FRem {
            return self.math("fmod", &[left.clone(), right.clone()], left.kind);
        }
        Ok(left.with([self
            .float_op(&opcode.keyword()[1..], size)
            .readable(right.low())
            .updating(left.low())]))
    }

    /// Calls the function of the C library that suits the first argument's type.
    pub(super) fn math(
        &mut self,
        name: &str,
        arguments: &[Scalar],
        result: Kind,
    ) -> Result<Scalar> {
        let suffix = if arguments[0].kind == Kind::Float(Size::Long) { "f" } else { "" };
        self.library(&format!("{name}{suffix}"), arguments, result)
    }

    /// `llvm.minimum` and `llvm.maximum`, for which -0 is less than +0 and a NaN wins.
    pub(super) fn float_extreme(
        &mut self,
        is_maximum: bool,
        size: Size,
        left: &Scalar,
        right: &Scalar,
    ) -> Result<Scalar> {
        // Of two zeros the instruction picks its source, so the two orders differ only in their signs.
        let (pick, join) = if is_maximum { ("max", "andps") } else { ("min", "orps") };
        let [forward, backward] = [[left, right], [right, left]].map(|[first, second]| {
            self.float_op(pick, size).register(second.low()).updating(first.low())
        });
        let extreme = left.with([self.bare(join, Role::Pure).register(backward).updating(forward)]);
        let quiet_nan = self.float_binary(Opcode::FAdd, size, left, right)?;
        let has_nan = self.compare(UNORDERED, left, right);
        Ok(self.select(has_nan, &quiet_nan, &extreme))
    }

    /// `llvm.minimumnum` and `llvm.maximumnum`, for which a NaN loses. The C library's `fmin` will not
    /// do, as it may give either zero.
    pub(super) fn extreme_number(
        &mut self,
        is_maximum: bool,
        size: Size,
        left: &Scalar,
        right: &Scalar,
    ) -> Result<Scalar> {
        let left = self.unless_nan(left, right);
        let right = self.unless_nan(right, &left);
        self.float_extreme(is_maximum, size, &left, &right)
    }

    fn unless_nan(&mut self, value: &Scalar, otherwise: &Scalar) -> Scalar {
        let is_nan = self.compare(UNORDERED, value, value);
        self.select(is_nan, otherwise, value)
    }

    pub(super) fn negate_float(&mut self, value: &Scalar) -> Scalar {
        self.on_sign("xorps", value, false)
    }

    pub(super) fn absolute_float(&mut self, value: &Scalar) -> Scalar {
        self.on_sign("andps", value, true)
    }

    pub(super) fn copy_sign(&mut self, value: &Scalar, sign: &Scalar) -> Scalar {
        let (size, sign) = (self.absolute_float(value), self.on_sign("andps", sign, false));
        value.with([self.bare("orps", Role::Pure).register(sign.low()).updating(size.low())])
    }

    /// With a mask of the sign bit, or of all the others.
    fn on_sign(&mut self, name: &'static str, value: &Scalar, is_inverted: bool) -> Scalar {
        let mask = Part::Float((1 << (value.width() - 1)) - u64::from(is_inverted));
        value.with([self.bare(name, Role::Pure).register(mask).updating(value.low())])
    }

    /// `llvm.is.fpclass`. Read as unsigned integers, the floats of each class are one range.
    pub(super) fn classify(&mut self, value: &Scalar, classes: u64) -> Result<Scalar> {
        let width = value.width();
        let (bits, sign) = (self.retype(value, Kind::Int(width))?, 1i128 << (width - 1));
        let normal = 1i128 << if width == 32 { 23 } else { 52 };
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
        size: Size,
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
            let is_outside = self.compare(predicate, value, &constant(size, bound));
            result = self.select(is_outside, &clamped, &result);
        }
        Ok(result)
    }
}
