//! Folds of constant addresses, and of loads from them.

use irstat_ssa::{Body, Const, Constant, Context, Instruction, Opcode, Type, Value};

/// Makes a constant expression of an instruction on constant addresses, or folds it away.
pub(super) fn expression(
    context: &mut Context,
    instruction: &Instruction,
    operands: &[Value],
) -> Option<Const> {
    let &Instruction { opcode, ty, flags, detail, .. } = instruction;
    let (&first, indices) = operands.split_first()?;
    match opcode {
        Opcode::PtrToInt | Opcode::IntToPtr if context.is_zero(first) => {
            return Some(context.constant(ty, Constant::Zero));
        }
        Opcode::GetElementPtr if indices.iter().all(|&index| context.is_zero(index)) => {
            return None;
        }
        // A step over a scalable type is known only when the program runs.
        Opcode::GetElementPtr if context.size(instruction.element()).is_none() => return None,
        Opcode::GetElementPtr | Opcode::PtrToInt | Opcode::IntToPtr => {}
        _ => return None,
    }
    if context.as_constant(first) == Some(&Constant::Undef) {
        return None;
    }
    let operands = operands.iter().filter_map(|operand| operand.constant()).collect();
    let expression = Instruction { flags, detail, ..Instruction::new(opcode, ty) };
    Some(context.constant(ty, Constant::Expression(Box::new(expression), operands)))
}

/// What a load of `ty` reads, if `pointer` is an address in a constant global.
pub(super) fn load(context: &mut Context, body: &Body, ty: Type, pointer: Value) -> Option<Const> {
    pointer.constant()?;
    let address = context.address(body, pointer);
    let content = context.fixed_content(context.as_global(address.base)?)?;
    let offset = address.offset.try_into().ok()?;
    context
        .member_at_offset(content, offset, ty)
        .or_else(|| context.number_at_offset(content, offset, ty))
}
