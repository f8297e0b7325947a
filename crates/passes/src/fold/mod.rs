//! Finds the value that an instruction gives, where that is a constant or one that exists already.
//!
//! The operands are passed apart from the instruction, so that the inliner can ask what a callee's
//! instruction would give if some of them were constants.

mod identities;
mod numbers;
mod pointers;

use irstat_ssa::{Block, Body, Class, Const, Constant, Context, Instruction, Opcode, Type, Value};
pub(crate) use pointers::{base_and_offset, is_never_null, load};

const MOST_PARTS: usize = 80;

/// `operands` are values of `body`. Phis, loads and terminators are left to the caller.
pub(crate) fn fold(
    context: &mut Context,
    body: &Body,
    instruction: &Instruction,
    operands: &[Value],
) -> Option<Value> {
    constant(context, instruction, operands)
        .or_else(|| identities::fold(context, body, instruction, operands))
}

/// The result of an instruction whose operands are all constants.
pub(crate) fn constant(
    context: &mut Context,
    instruction: &Instruction,
    operands: &[Value],
) -> Option<Value> {
    use Opcode::*;
    let &Instruction { opcode, ty, .. } = instruction;
    if !operands.iter().all(|operand| operand.constant().is_some()) {
        return None;
    }
    let is_poison = |&value: &Value| context.as_constant(value) == Some(&Constant::Poison);
    let spreads_poison = matches!(opcode.class(), Class::Unary | Class::Binary | Class::Cast)
        || matches!(opcode, ICmp | FCmp | GetElementPtr);
    if spreads_poison && operands.iter().any(is_poison) {
        return Some(context.value(ty, Constant::Poison));
    }
    let result = match (opcode, operands) {
        (ExtractValue | ExtractElement, [whole, indices @ ..]) => {
            let member = indices.iter().try_fold(whole.constant()?, |whole, &index| {
                context.member_of(whole, context.unsigned(index)?.try_into().ok()?)
            });
            member.map(Value::Const)
        }
        (InsertValue | InsertElement, [whole, part, indices @ ..]) => {
            with_member(context, whole.constant()?, part.constant()?, indices).map(Value::Const)
        }
        (Call, [callee, arguments @ ..]) => {
            let name = context.name_of(context.as_global(*callee)?);
            let family = name.strip_prefix("llvm.")?;
            numbers::intrinsic(context, family, ty, arguments)
        }
        _ if !spreads_poison => None,
        _ => match numbers::fold(context, instruction, operands) {
            Some(constant) => Some(context.value(ty, constant)),
            None => pointers::fold(context, instruction, operands),
        },
    };
    result.filter(|&it| is_small(context, it))
}

/// A constant is spelled out at each use and walked by recursion, so folding makes only small ones.
/// Or a few instructions, each with two of the one before, would make one that fills any memory.
fn is_small(context: &Context, value: Value) -> bool {
    fn spend(context: &Context, constant: Const, parts: usize) -> Option<usize> {
        let left = parts.checked_sub(1)?;
        match &context[constant] {
            Constant::Aggregate(inner) | Constant::Expression(_, inner) => {
                inner.iter().try_fold(left, |left, &it| spend(context, it, left))
            }
            Constant::Bytes(bytes) => left.checked_sub(bytes.len()),
            _ => Some(left),
        }
    }
    value.constant().is_none_or(|constant| spend(context, constant, MOST_PARTS).is_some())
}

/// The one successor of a terminator whose first operand is `condition`, if that is known.
pub(crate) fn successor(
    context: &Context,
    opcode: Opcode,
    operands: &[Value],
    condition: Value,
) -> Option<Block> {
    let known = context.unsigned(condition)?;
    match opcode {
        Opcode::Br => operands[if known == 1 { 1 } else { 2 }].block(),
        Opcode::Switch => {
            let case = operands[2..].chunks(2).find(|case| case[0] == condition);
            case.map_or(operands[1], |case| case[1]).block()
        }
        _ => None,
    }
}

/// The one block that a `br` or a `switch` can lead to.
pub(crate) fn only_successor(
    context: &Context,
    body: &Body,
    branch: irstat_ssa::Inst,
) -> Option<Block> {
    let (block, operands) = (body.block_of(branch), body.operands(branch));
    let first = body.successors(block).next();
    let only = first.filter(|&first| body.successors(block).all(|it| it == first));
    only.or_else(|| successor(context, body[branch].opcode, operands, operands[0]))
}

/// The value of a phi that has only one, beside its own.
pub(crate) fn only_incoming(body: &Body, phi: irstat_ssa::Inst) -> Option<Value> {
    let mut values = body.incoming(phi).map(|(value, _)| value).filter(|&it| it != phi.into());
    values.next().filter(|&first| values.all(|value| value == first))
}

fn with_member(
    context: &mut Context,
    whole: Const,
    part: Const,
    indices: &[Value],
) -> Option<Const> {
    let Some((&index, deeper)) = indices.split_first() else { return Some(part) };
    let (ty, index) = (context.type_of_constant(whole), context.unsigned(index)?.try_into().ok()?);
    let count = context.member_count(ty).filter(|&count| count < MOST_PARTS as u64)?;
    let mut members: Vec<_> =
        (0..count).map(|it| context.member_of(whole, it)).collect::<Option<_>>()?;
    let member: &mut Const = members.get_mut::<usize>(index)?;
    *member = with_member(context, *member, part, deeper)?;
    Some(context.constant(ty, Constant::Aggregate(members.into())))
}

fn pair(context: &mut Context, ty: Type, members: [Value; 2]) -> Option<Value> {
    let members = [members[0].constant()?, members[1].constant()?];
    let fits = |index: usize| {
        context.member(ty, index as u64) == Some(context.type_of_constant(members[index]))
    };
    (fits(0) && fits(1) && context.member_count(ty) == Some(2))
        .then(|| context.value(ty, Constant::Aggregate(members.into())))
}
