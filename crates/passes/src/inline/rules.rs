//! What settles a call before any cost is counted. A refusal starts with LLVM's words for it.

use irstat_ssa::{
    Body, BundleKind, Class, Context, Flags, Global, Inst, Intrinsic, Key, Module, Opcode, Type,
};

use super::decision::Ground;
use super::{Site, bundles, compatibility};

pub(super) const ADDRESS_TAKEN: &str =
    "blockaddress used outside of callbr: the address of one of the callee's blocks is taken";
pub(super) const RECURSIVE: &str = "recursive: the callee calls itself";
pub(super) const SPLITS_AGAIN: &str = "recursive SCC split: the two call one another, and the caller has already inlined a part of that cycle";
const NOINLINE_CALL: &str = "noinline call site attribute: the call is marked `noinline`";

pub(super) fn settle(module: &Module, site: Site, callee: Global) -> Option<Ground> {
    let context = &module.context;
    let of_caller = context.traits(site.caller);
    let of_callee = context.traits(callee);
    let of_call =
        context.list_traits(context.call(&module.body(site.caller)?[site.call])?.trailing);
    if of_callee.has(Key::PresplitCoroutine) {
        let reason = "unsplit coroutine call: a coroutine is inlined only once it has been split";
        return Some(Ground::Never(reason));
    }
    if of_call.has(Key::AlwaysInline) || of_callee.has(Key::AlwaysInline) {
        if of_call.has(Key::NoInline) {
            return Some(Ground::Never(NOINLINE_CALL));
        }
        let flaw = why_it_cannot_be_copied(context, callee, module.body(callee)?);
        return Some(flaw.map_or(Ground::Always, Ground::Never));
    }
    if let Some(conflict) = compatibility::conflict(module, site.caller, callee) {
        return Some(Ground::Conflict(conflict));
    }
    let reason = if of_caller.has(Key::OptNone) {
        "optnone attribute: the caller is `optnone`, as clang makes every function at -O0"
    } else if of_callee.has(Key::NullPointerIsValid) && !of_caller.has(Key::NullPointerIsValid) {
        "nullptr definitions incompatible: only the callee may use the address 0"
    } else if context.is_interposable(callee) {
        "interposable: the linker or the loader may choose another definition of the callee"
    } else if of_callee.has(Key::NoInline) {
        "noinline function attribute: the callee is marked `noinline`"
    } else if of_call.has(Key::NoInline) {
        NOINLINE_CALL
    } else if of_callee.has(Key::LoaderReplaceable) {
        "loader replaceable function attribute: the loader may choose another definition of the callee"
    } else {
        return None;
    };
    Some(Ground::Never(reason))
}

fn why_it_cannot_be_copied(
    context: &Context,
    function: Global,
    body: &Body,
) -> Option<&'static str> {
    if body.blocks().any(|block| body.is_address_taken(block)) {
        return Some(ADDRESS_TAKEN);
    }
    body.all_instructions().find_map(|inst| forbidden(context, function, body, inst))
}

/// Why an instruction of `function` cannot be copied into another.
pub(super) fn forbidden(
    context: &Context,
    function: Global,
    body: &Body,
    inst: Inst,
) -> Option<&'static str> {
    match body[inst].opcode {
        Opcode::IndirectBr => return Some("indirect branch: the callee has an `indirectbr`"),
        opcode if !opcode.has_callee() => return None,
        _ => {}
    }
    if context.call_traits(body, inst).has(Key::ReturnsTwice)
        && !context.traits(function).has(Key::ReturnsTwice)
    {
        return Some("exposes returns twice: the callee calls a function such as `setjmp`");
    }
    match context.intrinsic(body, inst) {
        Some(Intrinsic::VaStart) => Some("varargs: the callee reads its variadic arguments"),
        Some(Intrinsic::LocalEscape | Intrinsic::BranchFunnel) => {
            Some("uninlinable intrinsic: the callee has one that needs a frame of its own")
        }
        _ => (context.direct_callee(body, inst) == Some(function)).then_some(RECURSIVE),
    }
}

/// What keeps a call that has been approved from being inlined.
pub(super) fn obstacle(module: &Module, site: Site, callee: Global) -> Option<&'static str> {
    let (context, outer, inner) =
        (&module.context, module.body(site.caller)?, module.body(callee)?);
    let instruction = &outer[site.call];
    let call = context.call(instruction)?;
    let differ_in = |key| {
        let of = |function| context.argument(context.function_attributes(function), key);
        of(site.caller).zip(of(callee)).is_some_and(|(own, other)| own != other)
    };
    let mut arguments = call.arguments.iter().zip(&outer.operands(site.call)[1..]);
    let is_byval_elsewhere = arguments.any(|(&list, &value)| {
        context.value_traits(list).has(Key::ByVal) && context.type_of(outer, value) != Type::PTR
    });
    let pad =
        outer.unwind_destination(site.call).map(|pad| outer[outer.first_past_phis(pad)].opcode);
    let is_in_funclet = call.bundles.iter().any(|bundle| bundle.kind == BundleKind::Funclet);
    let has_funclets = pad.is_some_and(|pad| pad != Opcode::LandingPad)
        || (pad.is_some() || is_in_funclet)
            && inner.all_instructions().any(|inst| inner[inst].opcode.class() == Class::FuncletPad);
    let passes_tail_call_on = (context.signature(call.signature).is_variadic
        || instruction.flags.contains(Flags::MUSTTAIL))
        && inner.all_instructions().any(|inst| inner[inst].flags.contains(Flags::MUSTTAIL));
    let is_strict = |function| context.traits(function).has(Key::StrictFp);
    let needs_constraints = is_strict(site.caller)
        && !is_strict(callee)
        && inner.all_instructions().any(|inst| {
            inner[inst].computes_with_floats()
                || context.intrinsic(inner, inst).is_some_and(Intrinsic::computes_with_floats)
        });

    if differ_in(Key::Personality) {
        Some("incompatible personality: the two handle exceptions in different ways")
    } else if differ_in(Key::GarbageCollector) {
        Some("incompatible GC: the two have different garbage collectors")
    } else if instruction.opcode == Opcode::CallBr {
        Some("callbr: such a call is never inlined")
    } else if !call.bundles.iter().all(bundles::allows_inlining) {
        Some("unsupported operand bundle: the call has one that a copy could not honour")
    } else if is_byval_elsewhere {
        Some("byval address space: an argument is copied outside address space 0")
    } else if has_funclets {
        Some("funclets: irstat does not join the Windows or Wasm exceptions of two functions")
    } else if passes_tail_call_on {
        Some("musttail: irstat does not pass a guaranteed tail call on")
    } else if needs_constraints {
        Some(
            "strictfp caller: irstat does not turn the callee's arithmetic into constrained intrinsics",
        )
    } else {
        inner.all_instructions().find_map(|inst| match context.intrinsic(inner, inst)? {
            Intrinsic::ConvergenceEntry => {
                Some("convergent call needs convergencectrl operand: the callee asks for a token")
            }
            Intrinsic::Deoptimize => {
                Some("deoptimize: irstat does not let the caller return through the callee's exit")
            }
            _ => None,
        })
    }
}
