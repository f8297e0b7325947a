//! What operators were called until 2018, and what LLVM calls them.

/// Today's name for `word`, if that is an old one. It is never longer.
pub(crate) fn renamed(word: &str) -> Option<String> {
    let name = match word {
        "get_local" => "local.get",
        "set_local" => "local.set",
        "tee_local" => "local.tee",
        "get_global" => "global.get",
        "set_global" => "global.set",
        "grow_memory" => "memory.grow",
        "current_memory" => "memory.size",
        "anyfunc" => "funcref",
        _ => return conversion(word),
    };
    Some(name.to_owned())
}

/// `i32.trunc_sat_f32_s` for `i32.trunc_s:sat/f32`.
fn conversion(word: &str) -> Option<String> {
    let (operation, from) = word.split_once('/')?;
    let (operation, saturation) =
        operation.strip_suffix(":sat").map_or((operation, ""), |rest| (rest, "_sat"));
    let is_signed = operation.ends_with("_s") || operation.ends_with("_u");
    let (operation, sign) = operation.split_at(operation.len() - if is_signed { 2 } else { 0 });
    Some(format!("{operation}{saturation}_{from}{sign}"))
}

/// The operator that `llc` means by `word`, which may have a type or say what it ends.
pub(crate) fn of_llvm(word: &str) -> &str {
    match word.split_once('.') {
        _ if word.starts_with("end_") => "end",
        Some((_, operator @ ("select" | "call" | "call_indirect"))) => operator,
        Some(("ref", operator)) if operator.starts_with("null_") => "ref.null",
        _ => word,
    }
}
