//! What settles a call before any cost is counted. A refusal starts with LLVM's words for it.

use irstat_ssa::{Attributes, Body, Class, Context, Flags, Global, Inst, Module, Opcode, Type};

use super::Site;
use super::decision::Ground;
use super::traits::{TraitCache, Traits};

/// Each of these implies those before it.
const VECTOR_LEVELS: [&str; 9] =
    ["sse", "sse2", "sse3", "ssse3", "sse4.1", "sse4.2", "avx", "avx2", "avx512f"];
const BASELINE: [&str; 7] = ["cmov", "cx8", "fxsr", "mmx", "sse", "sse2", "x87"];
const MUST_MATCH: [&str; 8] = [
    "sanitize_address",
    "sanitize_hwaddress",
    "sanitize_memory",
    "sanitize_memtag",
    "sanitize_thread",
    "safestack",
    "shadowcallstack",
    "noprofile",
];

pub(super) fn settle(
    module: &Module,
    cache: &mut TraitCache,
    Site { caller, call, .. }: Site,
    callee: Global,
) -> Option<Ground> {
    let (context, body) = (&module.context, module.body(caller)?);
    let [above, below] = [caller, callee].map(|it| cache.of_function(context, it));
    let own = cache.of_list(context, context.call(&body[call])?.trailing);
    let never = |reason| Some(Ground::Never(reason));
    if below.contains(Traits::PRESPLITCOROUTINE) {
        return never("unsplit coroutine call: a coroutine is inlined only once it has been split");
    }
    let on_the_call = "noinline call site attribute: the call is marked `noinline`";
    if (own | below).contains(Traits::ALWAYSINLINE) {
        let (body, mut flaw) =
            (module.body(callee)?, own.contains(Traits::NOINLINE).then_some(on_the_call));
        flaw = flaw
            .or_else(|| body.blocks().any(|it| body.is_address_taken(it)).then_some(ADDRESS_TAKEN));
        flaw = flaw.or_else(|| {
            body.all_instructions().find_map(|it| forbidden(context, cache, callee, body, it))
        });
        return Some(flaw.map_or(Ground::Always, Ground::Never));
    }
    if let Some(conflict) =
        conflict(context, [caller, callee].map(|it| context.function_attributes(it)))
    {
        return Some(Ground::Conflict(conflict));
    }
    match () {
        () if above.contains(Traits::OPTNONE) => never(
            "optnone attribute: the caller is `optnone`, as clang makes every function at -O0",
        ),
        () if (below - above).contains(Traits::NULL_POINTER_IS_VALID) => {
            never("nullptr definitions incompatible: only the callee may use the address 0")
        }
        () if context[callee].linkage.is_interposable() => {
            never("interposable: the linker may choose another definition of the callee")
        }
        () if below.contains(Traits::NOINLINE) => {
            never("noinline function attribute: the callee is marked `noinline`")
        }
        () => own.contains(Traits::NOINLINE).then_some(Ground::Never(on_the_call)),
    }
}

pub(super) const ADDRESS_TAKEN: &str =
    "blockaddress used outside of callbr: the address of one of the callee's blocks is taken";
pub(super) const RECURSIVE: &str = "recursive: the callee calls itself";

/// Why an instruction of `function` cannot be copied into another.
pub(super) fn forbidden(
    context: &Context,
    cache: &mut TraitCache,
    function: Global,
    body: &Body,
    inst: Inst,
) -> Option<&'static str> {
    match body[inst].opcode {
        Opcode::IndirectBr => return Some("indirect branch: the callee has an `indirectbr`"),
        opcode if !opcode.has_callee() => return None,
        _ => {}
    }
    let exposed = cache.of_call(context, body, inst) - cache.of_function(context, function);
    match context.intrinsic(body, inst) {
        _ if exposed.contains(Traits::RETURNS_TWICE) => {
            Some("exposes returns twice: the callee calls a function such as `setjmp`")
        }
        Some(name) if name.starts_with("va_start") => {
            Some("varargs: the callee reads its variadic arguments")
        }
        Some("localescape" | "icall.branch.funnel") => {
            Some("uninlinable intrinsic: the callee has one that needs a frame of its own")
        }
        _ => (context.direct_callee(body, inst) == Some(function)).then_some(RECURSIVE),
    }
}

/// What keeps a call that has been approved from being inlined.
pub(super) fn obstacle(module: &Module, site: Site, callee: Global) -> Option<&'static str> {
    let (context, body, inner) = (&module.context, module.body(site.caller)?, module.body(callee)?);
    let (instruction, operands) = (&body[site.call], body.operands(site.call));
    let call = context.call(instruction)?;
    let differ = |name| {
        let of = |function| context.argument(context.function_attributes(function), name);
        of(site.caller).zip(of(callee)).is_some_and(|(own, other)| own != other)
    };
    let unwind =
        operands.last().and_then(|it| it.block()).map(|it| body[body.first_past_phis(it)].opcode);
    let has = |test: &dyn Fn(Inst) -> bool| inner.all_instructions().any(test);
    let is_variadic = context.signature(call.signature).is_variadic;
    let is_byval_elsewhere = call.arguments.iter().zip(&operands[1..]).any(|(&list, &value)| {
        context.has(list, "byval") && context.type_of(body, value) != Type::PTR
    });
    Some(match () {
        () if differ("personality") => {
            "incompatible personality: the two handle exceptions in different ways"
        }
        () if differ("gc") => "incompatible GC: the two have different garbage collectors",
        () if instruction.opcode == Opcode::CallBr => "callbr: such a call is never inlined",
        () if !call.bundles.is_empty() => {
            "unsupported operand bundle: irstat inlines no call that has one"
        }
        () if is_byval_elsewhere => {
            "byval address space: an argument is copied outside address space 0"
        }
        () if unwind.is_some_and(|opcode| opcode != Opcode::LandingPad)
            || unwind.is_some() && has(&|it| inner[it].opcode.class() == Class::FuncletPad) =>
        {
            "funclets: irstat inlines no `invoke` that uses Windows or Wasm exceptions"
        }
        () if (is_variadic || instruction.flags.contains(Flags::MUSTTAIL))
            && has(&|it| inner[it].flags.contains(Flags::MUSTTAIL)) =>
        {
            "musttail: irstat does not pass a guaranteed tail call on"
        }
        () => return None,
    })
}

/// What the callee needs or has that the caller does not.
fn conflict(context: &Context, [caller, callee]: [Attributes; 2]) -> Option<String> {
    if caller == callee {
        return None;
    }
    let features = |list| {
        let all = context.text_argument(list, "\"target-features\"").unwrap_or_default().split(',');
        all.filter_map(|feature| feature.strip_prefix('+'))
    };
    let level = |feature: &str| VECTOR_LEVELS.iter().position(|it| *it == feature);
    let is_present = |needed: &&str| {
        BASELINE.contains(needed)
            || features(caller)
                .any(|it| it == *needed || level(needed).is_some_and(|own| level(it) > Some(own)))
    };
    let missing: Vec<_> = features(callee).filter(|it| !is_present(it)).collect();
    if !missing.is_empty() {
        return Some(format!(
            "the caller lacks the callee's target features `{}`",
            missing.join(",")
        ));
    }
    let processor = |list| context.text_argument(list, "\"target-cpu\"");
    let is_plain =
        |name: &&str| ["", "generic", "x86-64", "i386", "i686", "pentium4"].contains(name);
    if let Some(name) =
        processor(callee).filter(|it| !is_plain(it) && features(callee).next().is_none())
        && processor(caller) != Some(name)
    {
        return Some(format!("only the callee is built for the processor `{name}`"));
    }
    let unmatched =
        MUST_MATCH.into_iter().find(|it| context.has(caller, it) != context.has(callee, it));
    let names = context.expanded(callee).map(|it| &context[it.name]);
    let mut one_sided = names.filter(|it| it.starts_with("\"no-builtin") || *it == "strictfp");
    let name = unmatched.or_else(|| {
        one_sided.find(|it| !context.has(caller, it) && !context.has(caller, "\"no-builtins\""))
    })?;
    Some(format!("only one of the two has `{}`", name.trim_matches('"')))
}
