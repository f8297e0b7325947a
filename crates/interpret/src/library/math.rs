//! `math.h`, for `double` and `float`.

use irstat_ssa::MathFunction::*;
use irstat_ssa::evaluate::math;

use super::{Arguments, Builtin};

pub(super) fn find(name: &str) -> Option<Builtin> {
    of::<false>(name).or_else(|| of::<true>(name.strip_suffix('f')?))
}

fn of<const IS_SINGLE: bool>(name: &str) -> Option<Builtin> {
    fn read<const IS_SINGLE: bool>(arguments: Arguments, index: usize) -> f64 {
        if IS_SINGLE {
            f32::from_bits(arguments[index] as u32).into()
        } else {
            arguments.double(index)
        }
    }
    fn word<const IS_SINGLE: bool>(number: f64) -> u64 {
        if IS_SINGLE { (number as f32).to_bits().into() } else { number.to_bits() }
    }
    /// The function that gives `$result` of the floats with these names.
    macro_rules! float {
        ($($operand:ident),* => $result:expr) => {
            |_, arguments| {
                let [$($operand,)* ..] = [0, 1, 2].map(|index| read::<IS_SINGLE>(arguments, index));
                Ok(word::<IS_SINGLE>($result))
            }
        };
    }
    /// The same for one that is also an intrinsic.
    macro_rules! shared {
        ($function:ident) => {
            float!(first, second, third => math($function, [first, second, third]))
        };
    }
    Some(match name {
        "acos" => shared!(Acos),
        "asin" => shared!(Asin),
        "atan" => shared!(Atan),
        "atan2" => shared!(Atan2),
        "ceil" => shared!(Ceil),
        "cos" => shared!(Cos),
        "cosh" => shared!(Cosh),
        "exp" => shared!(Exp),
        "exp10" => shared!(Exp10),
        "exp2" => shared!(Exp2),
        "floor" => shared!(Floor),
        "fma" => shared!(Fma),
        "log" => shared!(Log),
        "log10" => shared!(Log10),
        "log2" => shared!(Log2),
        "nearbyint" => shared!(NearbyInt),
        "pow" => shared!(Pow),
        "rint" => shared!(Rint),
        "round" => shared!(Round),
        "roundeven" => shared!(RoundEven),
        "sin" => shared!(Sin),
        "sinh" => shared!(Sinh),
        "tan" => shared!(Tan),
        "tanh" => shared!(Tanh),
        "trunc" => shared!(Trunc),
        "acosh" => float!(value => libm::acosh(value)),
        "asinh" => float!(value => libm::asinh(value)),
        "atanh" => float!(value => libm::atanh(value)),
        "cbrt" => float!(value => libm::cbrt(value)),
        "erf" => float!(value => libm::erf(value)),
        "erfc" => float!(value => libm::erfc(value)),
        "expm1" => float!(value => libm::expm1(value)),
        "fabs" => float!(value => libm::fabs(value)),
        "lgamma" => float!(value => libm::lgamma(value)),
        "log1p" => float!(value => libm::log1p(value)),
        "sqrt" => float!(value => libm::sqrt(value)),
        "tgamma" => float!(value => libm::tgamma(value)),
        "copysign" => float!(left, right => libm::copysign(left, right)),
        "fdim" => float!(left, right => libm::fdim(left, right)),
        "fmax" => float!(left, right => libm::fmax(left, right)),
        "fmin" => float!(left, right => libm::fmin(left, right)),
        "fmod" => float!(left, right => libm::fmod(left, right)),
        "hypot" => float!(left, right => libm::hypot(left, right)),
        "remainder" => float!(left, right => libm::remainder(left, right)),
        "lrint" | "llrint" => {
            |_, arguments| Ok(read::<IS_SINGLE>(arguments, 0).round_ties_even() as i64 as u64)
        }
        "lround" | "llround" => {
            |_, arguments| Ok(libm::round(read::<IS_SINGLE>(arguments, 0)) as i64 as u64)
        }
        "ldexp" | "scalbn" => |_, arguments| {
            Ok(word::<IS_SINGLE>(libm::ldexp(read::<IS_SINGLE>(arguments, 0), arguments.int(1))))
        },
        "frexp" => |machine, arguments| {
            let (fraction, exponent) = libm::frexp(read::<IS_SINGLE>(arguments, 0));
            machine
                .memory
                .write_word(arguments[1], 4, exponent as u64)
                .map(|()| word::<IS_SINGLE>(fraction))
        },
        "modf" => |machine, arguments| {
            let (fraction, whole) = libm::modf(read::<IS_SINGLE>(arguments, 0));
            machine.memory.write_word(
                arguments[1],
                if IS_SINGLE { 4 } else { 8 },
                word::<IS_SINGLE>(whole),
            )?;
            Ok(word::<IS_SINGLE>(fraction))
        },
        "sincos" => |machine, arguments| {
            let (sine, cosine) = libm::sincos(read::<IS_SINGLE>(arguments, 0));
            let length = if IS_SINGLE { 4 } else { 8 };
            machine.memory.write_word(arguments[1], length, word::<IS_SINGLE>(sine))?;
            machine.memory.write_word(arguments[2], length, word::<IS_SINGLE>(cosine)).map(|()| 0)
        },
        _ => return None,
    })
}
