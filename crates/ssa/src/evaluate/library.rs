//! The intrinsics that a run computes, of which passes fold only a part. Mathematics comes from `libm`
//! and not from the machine, so it has the same bits everywhere.

use super::{Int, Number, NumberType, Outcome, with_overflow};
use crate::{Intrinsic, MathFunction, Opcode};

/// An intrinsic that makes one number, of the type `to`, of numbers.
pub fn call(intrinsic: Intrinsic, arguments: &[Number], to: NumberType) -> Option<Outcome<Number>> {
    if arguments.first()?.int().is_none() {
        return of_floats(intrinsic, arguments, to).map(Outcome::Value);
    }
    let first = arguments[0].int()?;
    let ints =
        [0, 1, 2].map(|index| arguments.get(index).and_then(|other| other.int()).unwrap_or(first));
    let ints = ints.get(..arguments.len())?;
    let outcome = super::intrinsic(intrinsic, ints)
        .or_else(|| of_ints(intrinsic, ints, to).map(Outcome::Value));
    outcome?.try_map(|int| Some(Number::Int(int)))
}

fn of_ints(intrinsic: Intrinsic, arguments: &[Int], to: NumberType) -> Option<Int> {
    let (first, width) = (arguments[0], arguments[0].width());
    let bits = match (intrinsic, &arguments[1..]) {
        (Intrinsic::BitReverse, []) => first.unsigned().reverse_bits() >> (u128::BITS - width),
        (Intrinsic::FunnelShiftLeft | Intrinsic::FunnelShiftRight, &[low, amount]) => {
            let amount = (amount.unsigned() % u128::from(width)) as u32;
            let left =
                if intrinsic == Intrinsic::FunnelShiftLeft { amount } else { width - amount };
            first.unsigned().unbounded_shl(left) | low.unsigned().unbounded_shr(width - left)
        }
        (Intrinsic::Saturating(arithmetic), &[other]) => {
            let wrapped = with_overflow(arithmetic, first, other)?;
            let least_signed = 1 << (width - 1);
            match (wrapped.overflows, arithmetic.is_signed) {
                (false, _) => wrapped.value.unsigned(),
                (true, true) => least_signed - u128::from(!first.is_negative()),
                (true, false) if arithmetic.opcode == Opcode::Sub => 0,
                (true, false) => u128::MAX,
            }
        }
        (Intrinsic::ThreeWayCompare { is_signed }, &[other]) => {
            first.compare(other, is_signed) as i128 as u128
        }
        _ => return None,
    };
    let NumberType::Int(width) = to else { return None };
    Int::new(bits, width)
}

fn of_floats(intrinsic: Intrinsic, arguments: &[Number], to: NumberType) -> Option<Number> {
    let float = |index: usize| arguments.get(index)?.float();
    let int = |index: usize| Some(arguments.get(index)?.int()?.signed());
    let first = float(0)?;
    if let NumberType::Int(width) = to {
        let bits = match intrinsic {
            Intrinsic::IsFpClass => (class_of(arguments[0]) & int(1)? != 0).into(),
            Intrinsic::LongRint => first.round_ties_even() as i128 as u128,
            Intrinsic::LongRound => libm::round(first) as i128 as u128,
            Intrinsic::Frexp => libm::frexp(first).1 as u128,
            Intrinsic::SaturatingFloatToInt { is_signed: true } => {
                let unused = u128::BITS - width;
                (first as i128).clamp(i128::MIN >> unused, i128::MAX >> unused) as u128
            }
            Intrinsic::SaturatingFloatToInt { .. } => {
                (first as u128).min(u128::MAX >> (u128::BITS - width))
            }
            _ => return None,
        };
        return Int::new(bits, width).map(Number::Int);
    }
    let result = match intrinsic {
        Intrinsic::Canonicalize => first,
        Intrinsic::CopySign => first.copysign(float(1)?),
        Intrinsic::FAbs => first.abs(),
        Intrinsic::Frexp => libm::frexp(first).0,
        Intrinsic::Ldexp => libm::ldexp(first, int(1)?.clamp(-9999, 9999) as i32),
        Intrinsic::Modf => libm::modf(first).0,
        Intrinsic::Powi => power(first, int(1)?, to),
        Intrinsic::Sqrt => first.sqrt(),
        Intrinsic::Maximum | Intrinsic::Minimum if first.is_nan() || float(1)?.is_nan() => f64::NAN,
        Intrinsic::Maximum | Intrinsic::MaximumNum | Intrinsic::MaxNum => {
            libm::fmaximum_num(first, float(1)?)
        }
        Intrinsic::Minimum | Intrinsic::MinimumNum | Intrinsic::MinNum => {
            libm::fminimum_num(first, float(1)?)
        }
        Intrinsic::Math(MathFunction::Fma) if to == NumberType::Single => {
            libm::fmaf(first as f32, float(1)? as f32, float(2)? as f32).into()
        }
        Intrinsic::Math(function) => {
            math(function, [0, 1, 2].map(|index| float(index).unwrap_or(0.0)))
        }
        _ => return None,
    };
    Some(if to == NumberType::Single {
        Number::Single(result as f32)
    } else {
        Number::Double(result)
    })
}

/// It takes as many of the arguments as its arity says.
pub fn math(function: MathFunction, [first, second, third]: [f64; 3]) -> f64 {
    use MathFunction::*;
    match function {
        Acos => libm::acos(first),
        Asin => libm::asin(first),
        Atan => libm::atan(first),
        Atan2 => libm::atan2(first, second),
        Ceil => libm::ceil(first),
        Cos => libm::cos(first),
        Cosh => libm::cosh(first),
        Exp => libm::exp(first),
        Exp2 => libm::exp2(first),
        Exp10 => libm::exp10(first),
        Floor => libm::floor(first),
        Fma => libm::fma(first, second, third),
        Log => libm::log(first),
        Log2 => libm::log2(first),
        Log10 => libm::log10(first),
        NearbyInt | Rint | RoundEven => first.round_ties_even(),
        Pow => libm::pow(first, second),
        Round => libm::round(first),
        Sin => libm::sin(first),
        Sinh => libm::sinh(first),
        Tan => libm::tan(first),
        Tanh => libm::tanh(first),
        Trunc => libm::trunc(first),
    }
}

/// By squaring, with the roundings of the compiler's own library.
fn power(mut base: f64, exponent: i128, ty: NumberType) -> f64 {
    let rounded =
        |value: f64| if ty == NumberType::Single { f64::from(value as f32) } else { value };
    let (mut result, mut rest) = (1.0, exponent.unsigned_abs());
    while rest > 0 {
        result = if rest % 2 == 1 { rounded(result * base) } else { result };
        (base, rest) = (rounded(base * base), rest / 2);
    }
    if exponent < 0 { 1.0 / result } else { result }
}

/// Its bit in the mask of `llvm.is.fpclass`: the two NaNs, and then from negative to positive infinity.
fn class_of(number: Number) -> i128 {
    use std::num::FpCategory::*;
    let (category, is_negative, is_quiet) = match number {
        Number::Single(value) => {
            (value.classify(), value.is_sign_negative(), value.to_bits() >> 22 & 1 == 1)
        }
        Number::Double(value) => {
            (value.classify(), value.is_sign_negative(), value.to_bits() >> 51 & 1 == 1)
        }
        Number::Int(_) => return 0,
    };
    let from_zero = match category {
        Nan => return 1 << u32::from(is_quiet),
        Zero => 0,
        Subnormal => 1,
        Normal => 2,
        Infinite => 3,
    };
    1 << if is_negative { 5 - from_zero } else { 6 + from_zero }
}
