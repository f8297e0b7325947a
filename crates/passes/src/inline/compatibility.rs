//! Whether a callee's code may run under the attributes of its caller.

use irstat_ssa::{Context, FunctionTraits, Global, Key};

/// Each of these implies those before it.
const VECTOR_LEVELS: [&str; 9] =
    ["sse", "sse2", "sse3", "ssse3", "sse4.1", "sse4.2", "avx", "avx2", "avx512f"];
const BASELINE_FEATURES: [&str; 7] = ["cmov", "cx8", "fxsr", "mmx", "sse", "sse2", "x87"];
const BASELINE_PROCESSORS: [&str; 6] = ["", "generic", "x86-64", "i386", "i686", "pentium4"];
const MUST_MATCH: [Key; 8] = [
    Key::SanitizeAddress,
    Key::SanitizeHwAddress,
    Key::SanitizeMemory,
    Key::SanitizeMemTag,
    Key::SanitizeThread,
    Key::SafeStack,
    Key::ShadowCallStack,
    Key::NoProfile,
];

/// What the callee needs or has that the caller does not.
pub(super) fn conflict(context: &Context, caller: Global, callee: Global) -> Option<String> {
    if context.function_attributes(caller) == context.function_attributes(callee) {
        return None;
    }
    let (caller, callee) = (context.traits(caller), context.traits(callee));
    let missing: Vec<_> = callee.features().filter(|needed| !has_feature(caller, needed)).collect();
    if !missing.is_empty() {
        let missing = missing.join(",");
        return Some(format!("the caller lacks the callee's target features `{missing}`"));
    }
    if let Some(processor) = callee.processor()
        && !BASELINE_PROCESSORS.contains(&processor)
        && callee.features().next().is_none()
        && caller.processor() != Some(processor)
    {
        return Some(format!("only the callee is built for the processor `{processor}`"));
    }
    let unmatched = MUST_MATCH.into_iter().find(|&key| caller.has(key) != callee.has(key));
    let is_stricter = callee.has(Key::StrictFp) && !caller.has(Key::StrictFp);
    let key = unmatched.or(is_stricter.then_some(Key::StrictFp));
    let name = key.map(Key::spelling).or_else(|| callee.builtin_restriction_beyond(caller))?;
    Some(format!("only one of the two has `{name}`"))
}

fn has_feature(function: &FunctionTraits, needed: &str) -> bool {
    let level = |feature: &str| VECTOR_LEVELS.iter().position(|&known| known == feature);
    let implies = |feature| level(needed).is_some_and(|least| level(feature) > Some(least));
    BASELINE_FEATURES.contains(&needed)
        || function.features().any(|feature| feature == needed || implies(feature))
}
