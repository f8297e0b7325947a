//! The attributes that pricing asks about again and again, read once for each list.

use irstat_ssa::{Attributes, Body, Context, Global, Inst};
use rustc_hash::FxHashMap;

use crate::effects::writes_nothing;

bitflags::bitflags! {
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    pub(super) struct Traits: u16 {
        const ALWAYSINLINE = 1;
        const COLD = 1 << 1;
        const INLINEHINT = 1 << 2;
        const MINSIZE = 1 << 3;
        const NODUPLICATE = 1 << 4;
        const NOINLINE = 1 << 5;
        const NORETURN = 1 << 6;
        const NOUNWIND = 1 << 7;
        const NULL_POINTER_IS_VALID = 1 << 8;
        const OPTNONE = 1 << 9;
        const OPTSIZE = 1 << 10;
        const PRESPLITCOROUTINE = 1 << 11;
        const RETURNS_TWICE = 1 << 12;
        const MUSTPROGRESS = 1 << 13;
        const WRITES_NOTHING = 1 << 14;
    }
}

#[derive(Default)]
pub(super) struct TraitCache(FxHashMap<Attributes, Traits>);

impl TraitCache {
    pub(super) fn of_list(&mut self, context: &Context, list: Attributes) -> Traits {
        *self.0.entry(list).or_insert_with(|| {
            let names = context.expanded(list).map(|it| context[it.name].to_ascii_uppercase());
            let mut traits: Traits = names.filter_map(|name| Traits::from_name(&name)).collect();
            traits.set(Traits::WRITES_NOTHING, writes_nothing(context, list));
            traits
        })
    }

    pub(super) fn of_function(&mut self, context: &Context, function: Global) -> Traits {
        self.of_list(context, context.function_attributes(function))
    }

    /// Its own and its callee's.
    pub(super) fn of_call(&mut self, context: &Context, body: &Body, call: Inst) -> Traits {
        let Some(own) = context.call(&body[call]) else { return Traits::empty() };
        let callee = context.direct_callee(body, call).map(|it| self.of_function(context, it));
        self.of_list(context, own.trailing) | callee.unwrap_or_default()
    }
}
