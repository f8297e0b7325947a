//! Results that are known although an operand is not, such as `x + 0` or `x - x`.

use std::cmp::Ordering;
use std::ops::RangeInclusive;

use irstat_ssa::{
    Body, Class, Constant, Context, Global, Inst, Instruction, Opcode, Predicate, Relation, Type,
    TypeKind, Value,
};

/// How many `insertvalue`s are looked through, which keeps a long chain of them linear.
const LONGEST_CHAIN: usize = 16;

pub(super) fn fold(
    context: &mut Context,
    function: Global,
    body: &Body,
    instruction: &Instruction,
    operands: &[Value],
) -> Option<Value> {
    use Opcode::*;
    let &Instruction { opcode, ty, .. } = instruction;
    let has_type = |&value: &Value| context.type_of(body, value) == ty;
    match (opcode, operands) {
        (ICmp, &[left, right]) if ty == Type::I1 => {
            let predicate = instruction.predicate()?;
            compare(context, function, body, predicate, left, right)
                .or_else(|| compare(context, function, body, predicate.swapped(), right, left))
        }
        (Select, &[condition, yes, no]) => match context.unsigned(condition) {
            Some(known) => Some(if known == 1 { yes } else { no }),
            None if yes == no => Some(yes),
            None => {
                let is_itself = (context.unsigned(yes), context.unsigned(no)) == (Some(1), Some(0));
                (is_itself && ty == Type::I1).then_some(condition)
            }
        },
        (GetElementPtr, [base, indices @ ..]) => Some(*base)
            .filter(has_type)
            .filter(|_| indices.iter().all(|&index| context.is_zero(index))),
        (BitCast, &[source]) if has_type(&source) => Some(source),
        // Bytes that pass through a number lose what they knew of a pointer.
        (BitCast, _) if matches!(context[context.scalar(ty)], TypeKind::Byte(_)) => None,
        (Trunc | BitCast, &[source]) => {
            let undone: &[_] = if opcode == Trunc { &[ZExt, SExt] } else { &[BitCast] };
            let inner = source.inst().filter(|&inner| undone.contains(&body[inner].opcode))?;
            Some(body.operands(inner)[0]).filter(has_type)
        }
        (Freeze, &[source]) => context.unsigned(source).map(|_| source),
        (ExtractValue, [whole, path @ ..]) => inserted(body, *whole, path),
        // Even `x * 1.0` flushes a denormal.
        _ if instruction.computes_with_floats() && !context.keeps_denormals(function, ty) => None,
        (_, &[left, right]) if opcode.class() == Class::Binary => {
            let is_commutative = matches!(opcode, Add | Mul | And | Or | Xor | FAdd | FMul);
            binary(context, body, instruction, left, right).or_else(|| {
                is_commutative.then(|| binary(context, body, instruction, right, left))?
            })
        }
        _ => None,
    }
}

fn binary(
    context: &mut Context,
    body: &Body,
    instruction: &Instruction,
    left: Value,
    right: Value,
) -> Option<Value> {
    use Opcode::*;
    let &Instruction { opcode, ty, .. } = instruction;
    let (is_zero, is_one) = (context.is_zero(right), context.unsigned(right) == Some(1));
    let is_all_ones = context.signed(right) == Some(-1);
    let is_float =
        |value: f64| context.as_constant(right) == Some(&Constant::Float(value.to_bits()));
    // The operand of `left` that is not `right`, where `left` has the given opcode.
    let other = |opcode| match *body.operands(body.defined_by(left, opcode)?) {
        [first, second] if second == right => Some(first),
        [first, second] if first == right && opcode != Sub => Some(second),
        _ => None,
    };
    let gives_left = match opcode {
        Add | Sub | Xor | Shl | LShr | AShr | FSub => is_zero,
        Mul | UDiv | SDiv => is_one,
        And => is_all_ones || left == right,
        Or => is_zero || left == right,
        FAdd => is_float(-0.0),
        FMul | FDiv => is_float(1.0),
        _ => false,
    };
    let gives_zero = match opcode {
        Sub | Xor => left == right,
        Mul | And => is_zero,
        URem | SRem => is_one || left == right || context.is_zero(left),
        Shl | LShr | AShr | UDiv | SDiv => context.is_zero(left),
        _ => false,
    };
    match opcode {
        _ if gives_left => Some(left),
        _ if gives_zero => Some(context.value(ty, Constant::Zero)),
        Or if is_all_ones => Some(right),
        Sub => other(Add),
        Add => other(Sub),
        Xor => other(Xor),
        _ => None,
    }
}

fn compare(
    context: &mut Context,
    function: Global,
    body: &Body,
    predicate: Predicate,
    left: Value,
    right: Value,
) -> Option<Value> {
    if left == right {
        return Some(context.boolean(predicate.holds_for(Some(Ordering::Equal))));
    }
    if context.is_pointer(context.type_of(body, left)) {
        let order =
            pointer_order(context, function, body, left, right).filter(|_| !predicate.is_signed)?;
        return Some(context.boolean(predicate.holds_for(Some(order))));
    }
    let (low, high) = range(context, body, left, predicate.is_signed)?.into_inner();
    let bound = if predicate.is_signed {
        context.signed(right)?
    } else {
        context.unsigned(right)?.try_into().ok()?
    };
    let mut possible = Relation::empty();
    possible.set(Relation::LESS, low < bound);
    possible.set(Relation::EQUAL, (low..=high).contains(&bound));
    possible.set(Relation::GREATER, high > bound);
    if predicate.holds.contains(possible) || !predicate.holds.intersects(possible) {
        return Some(context.boolean(predicate.holds.contains(possible)));
    }
    // `zext b != 0` is `b`.
    let truth =
        body.defined_by(left, Opcode::ZExt).map_or(left, |widened| body.operands(widened)[0]);
    let is_boolean = (low, high) == (0, 1) && context.type_of(body, truth) == Type::I1;
    (is_boolean && predicate.holds_for(Some(1.cmp(&bound)))).then_some(truth)
}

fn pointer_order(
    context: &Context,
    function: Global,
    body: &Body,
    left: Value,
    right: Value,
) -> Option<Ordering> {
    if context.is_zero(right) && context.is_never_null(function, body, left) {
        return Some(Ordering::Greater);
    }
    let (left, right) = (context.address(body, left), context.address(body, right));
    (left.base == right.base).then(|| left.offset.cmp(&right.offset))
}

/// The least and the greatest that an integer of up to 64 bits can be.
fn range(
    context: &Context,
    body: &Body,
    value: Value,
    is_signed: bool,
) -> Option<RangeInclusive<i128>> {
    let width =
        |value| context.int_width(context.type_of(body, value)).filter(|&width| width <= 64);
    let whole = |width: u32, is_signed| match is_signed {
        true => -(1 << (width - 1))..=(1 << (width - 1)) - 1,
        false => 0..=(1 << width) - 1,
    };
    let narrower = |inst: Inst| match (body[inst].opcode, body.operands(inst)) {
        (Opcode::ZExt, &[source]) => Some(whole(width(source)?, false)),
        (Opcode::SExt, &[source]) if is_signed => Some(whole(width(source)?, true)),
        (Opcode::And, &[_, mask]) => {
            context.signed(mask).filter(|&bits| bits >= 0).map(|bits| 0..=bits)
        }
        _ => None,
    };
    let width = width(value)?;
    Some(value.inst().and_then(narrower).unwrap_or(whole(width, is_signed)))
}

/// The member at `path` that a chain of `insertvalue`s put into `whole`.
fn inserted(body: &Body, mut whole: Value, path: &[Value]) -> Option<Value> {
    for _ in 0..LONGEST_CHAIN {
        let [outer, part, written @ ..] =
            body.operands(body.defined_by(whole, Opcode::InsertValue)?)
        else {
            break;
        };
        if written.iter().zip(path).all(|(left, right)| left == right) {
            return (written.len() == path.len()).then_some(*part);
        }
        whole = *outer;
    }
    None
}
