//! Arithmetic on constant integers of up to 128 bits, `float` and `double`.

use std::cmp::Ordering;

use irstat_ssa::{
    Class, Constant, Context, Instruction, Opcode, Predicate, Relation, Type, Value, sign_extend,
    truncate,
};

/// A constant integer, read both ways.
#[derive(Clone, Copy)]
struct Int {
    unsigned: u128,
    signed: i128,
    width: u32,
}

fn int(context: &Context, value: Value) -> Option<Int> {
    let (unsigned, ty) = (context.unsigned(value)?, context.type_of_constant(value.constant()?));
    let width = context.int_width(ty)?;
    Some(Int { unsigned, signed: sign_extend(unsigned, width), width })
}

fn float(context: &Context, value: Value) -> Option<f64> {
    match context.as_constant(value)? {
        Constant::Float(bits) => Some(f64::from_bits(*bits)),
        _ => None,
    }
}

pub(super) fn fold(
    context: &Context,
    instruction: &Instruction,
    operands: &[Value],
) -> Option<Constant> {
    let &Instruction { opcode, ty, .. } = instruction;
    let (int, float) =
        (|index| int(context, operands[index]), |index| float(context, operands[index]));
    match (opcode, opcode.class(), instruction.predicate()) {
        (Opcode::ICmp, _, Some(predicate)) => {
            let [left, right] = [int(0)?, int(1)?];
            let order = match predicate.is_signed {
                true => left.signed.cmp(&right.signed),
                false => left.unsigned.cmp(&right.unsigned),
            };
            Some(verdict(predicate, Some(order)))
        }
        (_, _, Some(predicate)) => Some(verdict(predicate, float(0)?.partial_cmp(&float(1)?))),
        (_, Class::Unary, _) => rounded(-float(0)?, ty),
        (_, Class::Binary, _) if ty == Type::FLOAT || ty == Type::DOUBLE => {
            // A `double` has enough bits that rounding twice gives the right `float`.
            rounded(float_arithmetic(opcode, float(0)?, float(1)?), ty)
        }
        (_, Class::Binary, _) => {
            Some(arithmetic(opcode, int(0)?, int(1)?).map_or(Constant::Poison, Constant::Int))
        }
        (_, Class::Cast, _) => match (int(0), float(0)) {
            (Some(value), _) => cast_int(context, opcode, value, ty),
            (_, value) => cast_float(context, opcode, value?, ty),
        },
        _ => None,
    }
}

pub(super) fn verdict(predicate: Predicate, order: Option<Ordering>) -> Constant {
    let relation = match order {
        Some(Ordering::Less) => Relation::LESS,
        Some(Ordering::Equal) => Relation::EQUAL,
        Some(Ordering::Greater) => Relation::GREATER,
        None => Relation::UNORDERED,
    };
    Constant::Int(predicate.holds.contains(relation).into())
}

/// `None` where the result is poison, or the behaviour undefined.
fn arithmetic(opcode: Opcode, left: Int, right: Int) -> Option<u128> {
    use Opcode::*;
    let shift = || u32::try_from(right.unsigned).ok().filter(|&amount| amount < left.width);
    let fits = |&it: &i128| sign_extend(it as u128, left.width) == it;
    let quotient = || left.signed.checked_div(right.signed).filter(fits);
    Some(match opcode {
        Add => left.unsigned.wrapping_add(right.unsigned),
        Sub => left.unsigned.wrapping_sub(right.unsigned),
        Mul => left.unsigned.wrapping_mul(right.unsigned),
        UDiv => left.unsigned.checked_div(right.unsigned)?,
        URem => left.unsigned.checked_rem(right.unsigned)?,
        SDiv => quotient()? as u128,
        SRem => (left.signed - quotient()? * right.signed) as u128,
        Shl => left.unsigned << shift()?,
        LShr => left.unsigned >> shift()?,
        AShr => (left.signed >> shift()?) as u128,
        And => left.unsigned & right.unsigned,
        Or => left.unsigned | right.unsigned,
        _ => left.unsigned ^ right.unsigned,
    })
}

fn float_arithmetic(opcode: Opcode, left: f64, right: f64) -> f64 {
    match opcode {
        Opcode::FAdd => left + right,
        Opcode::FSub => left - right,
        Opcode::FMul => left * right,
        Opcode::FDiv => left / right,
        _ => left % right,
    }
}

/// A NaN is not folded, as its bits would depend on the machine that irstat runs on.
fn rounded(value: f64, ty: Type) -> Option<Constant> {
    match ty {
        _ if value.is_nan() => None,
        Type::FLOAT => Some(Constant::Float(f64::from(value as f32).to_bits())),
        Type::DOUBLE => Some(Constant::Float(value.to_bits())),
        _ => None,
    }
}

fn cast_int(context: &Context, opcode: Opcode, value: Int, ty: Type) -> Option<Constant> {
    use Opcode::*;
    let is_held = context.int_width(ty).is_some_and(|width| width <= 128);
    match (opcode, ty) {
        (Trunc | ZExt, _) if is_held => Some(Constant::Int(value.unsigned)),
        (SExt, _) if is_held => Some(Constant::Int(value.signed as u128)),
        (UIToFP, Type::FLOAT) => rounded(f64::from(value.unsigned as f32), ty),
        (SIToFP, Type::FLOAT) => rounded(f64::from(value.signed as f32), ty),
        (UIToFP, _) => rounded(value.unsigned as f64, ty),
        (SIToFP, _) => rounded(value.signed as f64, ty),
        (BitCast, Type::FLOAT) => rounded(f32::from_bits(value.unsigned as u32).into(), ty),
        (BitCast, _) => rounded(f64::from_bits(value.unsigned as u64), ty),
        _ => None,
    }
}

fn cast_float(context: &Context, opcode: Opcode, value: f64, ty: Type) -> Option<Constant> {
    let within = |width: u32, is_signed: bool| {
        let end = ((1u128 << (width - 1)) as f64) * if is_signed { 1.0 } else { 2.0 };
        (if is_signed { -end } else { 0.0 }..end).contains(&value.trunc())
    };
    match (opcode, context.int_width(ty)) {
        (Opcode::FPTrunc | Opcode::FPExt, _) => rounded(value, ty),
        (Opcode::FPToSI, Some(width @ ..=128)) if within(width, true) => {
            Some(Constant::Int(value as i128 as u128))
        }
        (Opcode::FPToUI, Some(width @ ..=128)) if within(width, false) => {
            Some(Constant::Int(value as u128))
        }
        (Opcode::BitCast, _) if value.is_nan() => None,
        (Opcode::BitCast, Some(32)) => Some(Constant::Int((value as f32).to_bits().into())),
        (Opcode::BitCast, Some(64)) => Some(Constant::Int(value.to_bits().into())),
        _ => None,
    }
}

/// `name` is what follows `llvm.`.
pub(super) fn intrinsic(
    context: &mut Context,
    name: &str,
    ty: Type,
    arguments: &[Value],
) -> Option<Value> {
    let (family, rest) = name.split_once('.')?;
    let left = int(context, *arguments.first()?)?;
    let right =
        arguments.get(1).and_then(|&it| int(context, it)).filter(|it| it.width == left.width);
    if rest.starts_with("with.overflow") {
        let (result, overflows) = checked(family, left, right?)?;
        let members = [context.int(context.member(ty, 0)?, result), context.boolean(overflows)];
        return super::pair(context, ty, members);
    }
    let Int { unsigned, signed, width } = left;
    let result = match family {
        "is" if rest.starts_with("constant") => 1,
        "ctpop" => unsigned.count_ones().into(),
        "ctlz" => (unsigned.leading_zeros() - (128 - width)).into(),
        "cttz" => unsigned.trailing_zeros().min(width).into(),
        "bswap" => unsigned.swap_bytes() >> (128 - width),
        "abs" => signed.unsigned_abs(),
        "umin" => unsigned.min(right?.unsigned),
        "umax" => unsigned.max(right?.unsigned),
        "smin" => signed.min(right?.signed) as u128,
        "smax" => signed.max(right?.signed) as u128,
        _ => return None,
    };
    context.int_width(ty).map(|_| context.int(ty, result))
}

fn checked(family: &str, left: Int, right: Int) -> Option<(u128, bool)> {
    let unsigned = |(result, wrapped): (u128, bool)| {
        (result, wrapped || truncate(result, left.width) != result)
    };
    let signed = |(result, wrapped): (i128, bool)| {
        (result as u128, wrapped || sign_extend(result as u128, left.width) != result)
    };
    Some(match family {
        "uadd" => unsigned(left.unsigned.overflowing_add(right.unsigned)),
        "usub" => unsigned(left.unsigned.overflowing_sub(right.unsigned)),
        "umul" => unsigned(left.unsigned.overflowing_mul(right.unsigned)),
        "sadd" => signed(left.signed.overflowing_add(right.signed)),
        "ssub" => signed(left.signed.overflowing_sub(right.signed)),
        "smul" => signed(left.signed.overflowing_mul(right.signed)),
        _ => return None,
    })
}
