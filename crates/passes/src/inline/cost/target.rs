//! What the cost model knows about x86.

use irstat_ssa::{Body, Context, Global, Inst, Intrinsic, Offset, Opcode, Type, Value};

use super::INSTRUCTION;

/// Whether it is taken to leave no code.
pub(super) fn is_free_intrinsic(intrinsic: Intrinsic) -> bool {
    use Intrinsic::*;
    matches!(
        intrinsic,
        AllowCheck
            | Annotation
            | ArithmeticFence
            | Assume
            | InvariantEnd
            | InvariantStart
            | LifetimeEnd
            | LifetimeStart
            | NoAliasScopeDeclaration
            | ObjectSize
            | PointerAnnotation
            | PseudoProbe
            | SideEffect
            | SsaCopy
            | ThreadLocalAddress
            | VariableAnnotation
            | WidenableCondition
    )
}

/// Whether a call to a function of the C library is taken to become an instruction.
pub(super) fn is_one_instruction(context: &Context, function: Global) -> bool {
    const FOR_EACH_FLOAT: [&str; 18] = [
        "copysign", "fabs", "fmin", "fmax", "sin", "cos", "tan", "asin", "acos", "atan", "atan2",
        "sinh", "cosh", "tanh", "sqrt", "pow", "exp2", "exp10",
    ];
    const OTHERS: [&str; 9] =
        ["floor", "floorf", "ceil", "round", "ffs", "ffsl", "abs", "labs", "llabs"];
    let name = &context[context[function].name];
    let stem = name.strip_suffix(['f', 'l']).unwrap_or(name);
    !context[function].linkage.is_local()
        && (FOR_EACH_FLOAT.contains(&stem) || OTHERS.contains(&name))
}

/// Whether a cast takes no instruction.
pub(super) fn is_free(context: &Context, body: &Body, cast: Inst) -> bool {
    let source = body.operands(cast)[0];
    let [from, to] = [context.type_of(body, source), body[cast].ty].map(|ty| context.int_width(ty));
    let word = context.layout().pointer_bits(0);
    let is_native = |width: Option<u32>| {
        width.is_some_and(|bits| bits >= 8 && bits <= word && bits.is_power_of_two())
    };
    let is_loaded =
        body.defined_by(source, Opcode::Load).is_some() && is_native(from) && is_native(to);
    match body[cast].opcode {
        Opcode::BitCast => true,
        Opcode::Trunc => {
            to.is_some() || is_own_mask(context, context.type_of(body, source), body[cast].ty)
        }
        Opcode::ZExt => is_loaded || (from, to, word) == (Some(32), Some(64), 64),
        Opcode::SExt => is_loaded,
        Opcode::IntToPtr => is_native(from),
        Opcode::PtrToInt => to == Some(word),
        _ => false,
    }
}

/// Whether SSE2 holds `mask`, a vector of `i1`, in lanes as wide as those of `vector`.
fn is_own_mask(context: &Context, vector: Type, mask: Type) -> bool {
    let lanes = context.member_count(vector).zip(context.int_width(context.scalar(vector)));
    context.scalar(mask) == Type::I1
        && matches!(lanes, Some((2, 64) | (4, 32) | (8, 16) | (16.., 8)))
}

pub(super) fn is_addressing_mode(context: &Context, base: Value, offset: &Offset) -> bool {
    let global = context.as_global(base);
    let is_near = |global| context.is_dso_local(global);
    match offset.scaled[..] {
        [(_, 0 | 1 | 2 | 4 | 8)] => global.is_none_or(is_near),
        // With no base register, the index can be its own.
        [(_, 3 | 5 | 9)] => global.is_some_and(is_near),
        _ => false,
    }
}

/// Beyond that of any instruction: a bit test, a jump table or a tree of compares.
pub(super) fn switch_cost(context: &Context, function: Global, body: &Body, switch: Inst) -> i64 {
    let cases = || body.cases(switch);
    let values = || cases().filter_map(|case| context.signed(case.value));
    let span = values()
        .max()
        .zip(values().min())
        .map_or(0, |(most, least)| most.abs_diff(least).saturating_add(1));
    let (count, span) = (cases().count() as i64, span.min(1 << 40) as i64);
    let mut targets: Vec<_> = cases().map(|case| case.target).collect();
    targets.sort_unstable();
    targets.dedup();

    let traits = context.traits(function);
    let fits_a_word = span <= context.layout().pointer_bits(0).into();
    let is_bit_test =
        fits_a_word && matches!((targets.len(), count), (1, 3..) | (2, 5..) | (3, 6..));
    let is_table = count >= 4
        && count * 100 >= span * if traits.optimises_for_size() { 40 } else { 10 }
        && traits.allows_jump_tables();
    let default =
        body.default_destination(switch).map(|block| body[body.first_past_phis(block)].opcode);
    let spared = if default == Some(Opcode::Unreachable) { 2 } else { 0 };
    INSTRUCTION
        * match count {
            _ if is_bit_test => 2 - spared,
            _ if is_table => span + 4 - spared,
            ..=3 => (2 * count - spared).max(0),
            _ => 2 * (3 * count / 2 - 1),
        }
}
