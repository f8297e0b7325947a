//! `optnone`, which clang puts on every function at -O0, and which keeps passes out.

use std::collections::{BTreeSet, HashMap};

use irstat_report::words::plural;
use irstat_ssa::{Context, Definition, Global, Key};

use super::{OptionValue, PassOption};
use crate::Diagnostic;

pub(super) const IGNORE: PassOption = PassOption {
    name: "ignore-optnone",
    label: "ignore optnone",
    help: "Run passes on `optnone` functions too, which at -O0 is all that clang makes",
    value: OptionValue::Switch,
};

pub(super) fn is_on(context: &Context, function: Global) -> bool {
    context.traits(function).has(Key::OptNone)
}

/// Takes it off every function, with the `noinline` that LLVM demands beside it.
pub(super) fn remove(context: &mut Context) {
    let mut rewritten = HashMap::new();
    for function in context.order.clone() {
        if !is_on(context, function) {
            continue;
        }
        let Some(mut header) = context.header(function).cloned() else { continue };
        header.trailing = *rewritten.entry(header.trailing).or_insert_with(|| {
            context.regrouped_without(header.trailing, &[Key::OptNone, Key::NoInline])
        });
        context[function].definition = Definition::Function(context.intern_call(header));
    }
}

/// Tells of the functions that it kept a pass out of, if there are any.
pub(super) fn warning(context: &Context, held_back: &BTreeSet<Global>) -> Option<Diagnostic> {
    let example = context.name_of(*held_back.first()?);
    Some(Diagnostic::warning(format!(
        "passes left {} alone, such as `@{example}`, for the `optnone` that clang adds at -O0: \
         `--ignore-optnone` overrides it",
        plural(held_back.len() as u64, "function"),
    )))
}
