//! What is known about addresses: their offsets, whether they are null, and what a constant one holds.

use irstat_ssa::{
    Body, Constant, Context, Definition, Flags, Instruction, Linkage, Name, Opcode, Type, TypeKind,
    Value,
};

/// How many `getelementptr`s are looked through, which keeps a long chain of them linear.
const LONGEST_CHAIN: usize = 32;

/// Makes a constant expression of an instruction on addresses, or folds it away.
pub(super) fn fold(
    context: &mut Context,
    instruction: &Instruction,
    operands: &[Value],
) -> Option<Value> {
    let &Instruction { opcode, ty, flags, detail, .. } = instruction;
    let first = operands[0].constant()?;
    match opcode {
        Opcode::PtrToInt | Opcode::IntToPtr if context.is_zero(operands[0]) => {
            return Some(context.value(ty, Constant::Zero));
        }
        Opcode::GetElementPtr if operands[1..].iter().all(|&it| context.is_zero(it)) => {
            return None;
        }
        Opcode::GetElementPtr | Opcode::PtrToInt | Opcode::IntToPtr => {}
        _ => return None,
    }
    let operands = operands.iter().filter_map(|it| it.constant()).collect();
    let expression =
        Instruction { flags, detail, name: Name::None, ..Instruction::new(opcode, ty) };
    (context[first] != Constant::Undef)
        .then(|| context.value(ty, Constant::Expression(Box::new(expression), operands)))
}

/// Strips from `pointer` the `getelementptr`s that stay in bounds and add a constant.
pub(crate) fn base_and_offset(context: &Context, body: &Body, mut pointer: Value) -> (Value, i64) {
    let mut total = 0i64;
    for _ in 0..LONGEST_CHAIN {
        let (instruction, operands) = match (pointer, context.as_constant(pointer)) {
            (Value::Inst(inst), _) if body[inst].opcode == Opcode::GetElementPtr => {
                (&body[inst], body.operands(inst).to_vec())
            }
            (_, Some(Constant::Expression(instruction, operands))) => {
                (&**instruction, operands.iter().copied().map(Value::Const).collect())
            }
            _ => break,
        };
        let offset = instruction
            .flags
            .contains(Flags::INBOUNDS)
            .then(|| context.offset(instruction.element(), operands[1..].iter().copied()));
        match offset
            .flatten()
            .filter(|offset| offset.scaled.is_empty() && instruction.ty == Type::PTR)
        {
            Some(offset) => (pointer, total) = (operands[0], total.wrapping_add(offset.constant)),
            None => break,
        }
    }
    (pointer, total)
}

/// Whether `pointer` is inside an `alloca` or a global.
pub(crate) fn is_never_null(context: &Context, body: &Body, pointer: Value) -> bool {
    let (base, _) = base_and_offset(context, body, pointer);
    let global = context.as_global(base).map(|global| &context[global]);
    let is_object = body.defined_by(base, Opcode::Alloca).is_some()
        || global.is_some_and(|it| {
            it.linkage != Linkage::ExternWeak && !matches!(it.definition, Definition::Opaque(_))
        });
    is_object && context.type_of(body, base) == Type::PTR
}

/// What a load of `ty` reads, if `pointer` is the address of such a member of a constant global.
pub(crate) fn load(context: &mut Context, body: &Body, ty: Type, pointer: Value) -> Option<Value> {
    pointer.constant()?;
    let (base, offset) = base_and_offset(context, body, pointer);
    let global = &context[context.as_global(base)?];
    let Definition::Variable { is_constant: true, initializer: Some(mut whole), .. } =
        global.definition
    else {
        return None;
    };
    if global.linkage.is_interposable() || context.has(global.qualifiers, "externally_initialized")
    {
        return None;
    }
    let mut offset = u64::try_from(offset).ok()?;
    while (offset, context.type_of_constant(whole)) != (0, ty) {
        let outer = context.type_of_constant(whole);
        let (index, start) = match context[context.structure(outer)] {
            TypeKind::Array(_, element) => {
                let size = context.size(element)?;
                (offset.checked_div(size)?, offset - offset % size)
            }
            TypeKind::Struct { .. } => {
                let offsets = &context.shape(outer)?.offsets;
                let index = offsets.partition_point(|&start| start <= offset).checked_sub(1)?;
                (index as u64, offsets[index])
            }
            _ => return None,
        };
        (whole, offset) = (context.member_of(whole, index)?, offset - start);
    }
    Some(Value::Const(whole)).filter(|&it| super::is_small(context, it))
}
