//! Hands what a call promises of its arguments and its result on to the calls in the copy.

use irstat_ssa::{Attributes, Body, Call, Context, Detail, Flags, Inst, Key, Opcode, Value};

use super::copy::CopiedCall;

/// A value that breaks one of these is poison.
const POISONING: [Key; 3] = [Key::NonNull, Key::Align, Key::Range];
/// Breaking one of these is undefined behaviour.
const OF_MEMORY: [Key; 2] = [Key::Dereferenceable, Key::DereferenceableOrNull];
const OF_RESULTS: [Key; 2] = [Key::NoAlias, Key::NoUndef];
/// How many instructions can lie between a call and the return of its result.
const WINDOW: usize = 4;

pub(super) fn hand_on(
    context: &mut Context,
    body: &mut Body,
    inlined: Inst,
    callee: &Body,
    copies: &[CopiedCall],
) {
    let Some(outer) = context.call(&body[inlined]).cloned() else { return };
    for &CopiedCall { call, original } in copies {
        let Some(old) = context.call(&body[call]).cloned() else { continue };
        let mut inner = old.clone();
        for (list, &argument) in inner.arguments.iter_mut().zip(&callee.operands(original)[1..]) {
            *list = of_argument(context, &outer, callee, argument, *list);
        }
        if is_returned_at_once(context, callee, original) {
            inner.leading = of_result(
                context,
                outer.leading,
                inner.leading,
                callee.only_user(original).is_some(),
            );
        }
        if inner != old {
            body[call].detail = Detail::Call(context.intern_call(inner));
        }
    }
}

fn of_argument(
    context: &mut Context,
    outer: &Call,
    callee: &Body,
    argument: Value,
    mut own: Attributes,
) -> Attributes {
    let Value::Parameter(index) = context.object_of(callee, argument) else { return own };
    let given = outer.arguments[index as usize];
    if context.has(own, Key::ByVal) || context.has(given, Key::ByVal) {
        return own;
    }
    if argument == Value::Parameter(index) {
        own = context.strengthened(own, given, &POISONING);
        own = context.strengthened(own, given, &OF_MEMORY);
    }
    let has = |key| context.has(given, key) || context.has(own, key);
    let access = match (context.has(given, Key::ReadNone), context.has(given, Key::ReadOnly)) {
        (false, false) => return own,
        (false, _) if !has(Key::WriteOnly) && !has(Key::ReadNone) => Key::ReadOnly,
        _ => Key::ReadNone,
    };
    let others =
        [Key::ReadOnly, Key::WriteOnly, Key::Writable].into_iter().filter(|&key| key != access);
    own = context.without(own, &others.collect::<Vec<_>>());
    if context.has(own, access) {
        own
    } else {
        context.with(own, access, irstat_ssa::Argument::None)
    }
}

/// Poison in the place of a result must not reach a use that the inlined call did not have.
fn of_result(
    context: &mut Context,
    given: Attributes,
    mut own: Attributes,
    has_one_use: bool,
) -> Attributes {
    if context.has(own, Key::AddrSpace) {
        return own;
    }
    if context.has(given, Key::NoUndef) || has_one_use && !context.has(own, Key::NoUndef) {
        own = context.strengthened(own, given, &POISONING);
    }
    own = context.strengthened(own, given, &OF_MEMORY);
    context.strengthened(own, given, &OF_RESULTS)
}

fn is_returned_at_once(context: &Context, callee: &Body, call: Inst) -> bool {
    let later =
        std::iter::successors(callee.next_statement(call), |&inst| callee.next_statement(inst));
    let goes_on = |&inst: &Inst| {
        let traits = context.call_traits(callee, inst);
        let ends = callee[inst].opcode != Opcode::Call
            || traits.has(Key::NoUnwind) && traits.has(Key::WillReturn);
        ends && !callee[inst].flags.contains(Flags::VOLATILE)
    };
    let mut window =
        later.filter(|&inst| !callee[inst].is_debug()).take(WINDOW + 1).take_while(goes_on);
    window.any(|inst| callee[inst].opcode == Opcode::Ret && callee.operands(inst) == [call.into()])
}
