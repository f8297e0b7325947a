//! What an instruction may do beside giving its result.

use irstat_ssa::{Attributes, Body, Context, Inst, Opcode};

/// Whether `inst` may be erased if its result is not used.
pub(crate) fn is_pure(context: &Context, body: &Body, inst: Inst) -> bool {
    use Opcode::{AtomicCmpXchg, AtomicRMW, Call, Fence, Load, Store, VAArg};
    let has = |name| context.call_has(body, inst, name);
    match body[inst].opcode {
        Load => body[inst].is_simple(),
        Call => only_reads(context, body, inst) && has("nounwind") && has("willreturn"),
        Store | Fence | AtomicCmpXchg | AtomicRMW | VAArg => false,
        opcode => !opcode.is_terminator() && !body[inst].is_pad(),
    }
}

/// Whether a call is known to write no memory.
fn only_reads(context: &Context, body: &Body, call: Inst) -> bool {
    let own = context.call(&body[call]).map(|call| call.trailing);
    let callee = context.direct_callee(body, call).map(|it| context.function_attributes(it));
    own.into_iter().chain(callee).any(|list| writes_nothing(context, list))
}

pub(crate) fn writes_nothing(context: &Context, list: Attributes) -> bool {
    context.text_argument(list, "memory").is_some_and(|effects| !effects.contains("write"))
        || context.has(list, "readnone")
        || context.has(list, "readonly")
}

pub(crate) fn is_lifetime_marker(context: &Context, body: &Body, inst: Inst) -> bool {
    context.intrinsic(body, inst).is_some_and(|name| name.starts_with("lifetime."))
}
