//! Whether a callee's code may run under the attributes of its caller, by LLVM's rules.

use irstat_ssa::{Context, Global, Key, Module, Shortfall, Type};

/// Both functions have each of these with the same value, or neither has it.
const MUST_MATCH: [Key; 16] = [
    Key::BranchProtectionPauthLr,
    Key::NoProfile,
    Key::SafeStack,
    Key::SanitizeAddress,
    Key::SanitizeHwAddress,
    Key::SanitizeMemory,
    Key::SanitizeMemTag,
    Key::SanitizeNumericalStability,
    Key::SanitizeRealtime,
    Key::SanitizeRealtimeBlocking,
    Key::SanitizeThread,
    Key::SanitizeType,
    Key::ShadowCallStack,
    Key::SignReturnAddress,
    Key::SignReturnAddressKey,
    Key::UseSampleProfile,
];

/// What the callee needs or has that the caller does not.
pub(super) fn conflict(module: &Module, caller: Global, callee: Global) -> Option<String> {
    let context = &module.context;
    if context.function_attributes(caller) == context.function_attributes(callee) {
        return None;
    }
    conflict_of_targets(module, caller, callee)
        .or_else(|| conflict_of_modes(context, caller, callee))
}

fn conflict_of_targets(module: &Module, caller: Global, callee: Global) -> Option<String> {
    let context = &module.context;
    let (offered, needed) = (context.target_features(caller), context.target_features(callee));
    if offered == needed {
        return None;
    }
    match needed.beyond(offered) {
        Some(Shortfall::Features(features)) => {
            Some(format!("the caller lacks the callee's target features `{}`", features.join(",")))
        }
        Some(Shortfall::Processor(processor)) => {
            Some(format!("only the callee is built for the processor `{processor}`"))
        }
        None => changes_a_convention(module, caller, callee).then(|| {
            "the callee has a call with a vector or an aggregate, which the caller's target features \
             may pass in other registers"
                .to_owned()
        }),
    }
}

/// On x86, the features of the function that has a call decide where its vectors go.
fn changes_a_convention(module: &Module, caller: Global, callee: Global) -> bool {
    let context = &module.context;
    let (Some(body), Some(_)) = (module.body(callee), context.x86()) else { return false };
    let is_compound = |ty: Type| context.member_count(ty).is_some();
    let target =
        |function| [Key::TargetCpu, Key::TargetFeatures].map(|key| context.setting(function, key));
    body.all_instructions().any(|inst| {
        let Some(call) = context.call(&body[inst]) else { return false };
        let operands = &body.operands(inst)[..=call.arguments.len()];
        let types = operands.iter().map(|&operand| context.type_of(body, operand));
        types.chain([body[inst].ty]).any(is_compound)
            && context.assembly(operands[0]).is_none()
            && context.intrinsic(body, inst).is_none()
            && context.direct_callee(body, inst).map(target) != Some(target(caller))
    })
}

fn conflict_of_modes(context: &Context, caller: Global, callee: Global) -> Option<String> {
    let only_one_has = |name| format!("only one of the two has `{name}`");
    for key in MUST_MATCH {
        match [caller, callee].map(|function| context.setting(function, key)) {
            [own, other] if own == other => {}
            [Some(_), Some(_)] => return Some(format!("the two differ in `{}`", key.spelling())),
            _ => return Some(only_one_has(key.spelling())),
        }
    }
    let (caller, callee) = (context.traits(caller), context.traits(callee));
    if !callee.denormals().tolerates(caller.denormals()) {
        Some("the two treat denormal numbers differently".to_owned())
    } else if callee.has(Key::StrictFp) && !caller.has(Key::StrictFp) {
        Some(only_one_has(Key::StrictFp.spelling()))
    } else {
        callee.builtin_restriction_beyond(caller).map(only_one_has)
    }
}
