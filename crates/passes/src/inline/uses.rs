//! How often each global is mentioned and where it is called, kept current as calls come and go.

use cranelift_entity::SecondaryMap;
use irstat_ssa::{Argument, Body, Context, Global, Inst, Module, Value};
use rustc_hash::FxHashMap;

#[derive(Default)]
pub(super) struct Uses {
    counts: SecondaryMap<Global, usize>,
    /// Each with its caller. Those that are gone are dropped when next asked for.
    calls: SecondaryMap<Global, Vec<(Global, Inst)>>,
    comdat_sizes: FxHashMap<String, usize>,
}

impl Uses {
    pub(super) fn new(module: &Module) -> Self {
        let (mut uses, context) = (Self::default(), &module.context);
        for &global in &context.order {
            uses.counts[global] += usize::from(context[global].is_pinned);
            module.globals_in(global, &mut |it| uses.counts[it] += 1);
            if let Some(comdat) = comdat(context, global) {
                *uses.comdat_sizes.entry(comdat.to_owned()).or_default() += 1;
            }
        }
        for (caller, body) in module.functions() {
            body.all_instructions().for_each(|inst| uses.add_call(context, caller, body, inst));
        }
        uses
    }

    pub(super) fn count(&self, global: Global) -> usize {
        self.counts[global]
    }

    pub(super) fn add(&mut self, context: &Context, body: &Body, inst: Inst) {
        body.operands(inst).iter().for_each(|&operand| self.add_value(context, operand));
    }

    pub(super) fn add_value(&mut self, context: &Context, value: Value) {
        mentions(context, value, &mut |it| self.counts[it] += 1);
    }

    pub(super) fn add_call(&mut self, context: &Context, caller: Global, body: &Body, inst: Inst) {
        if let Some(callee) = context.direct_callee(body, inst) {
            self.calls[callee].push((caller, inst));
        }
    }

    pub(super) fn remove(&mut self, context: &Context, body: &Body, inst: Inst) {
        body.operands(inst).iter().for_each(|&operand| self.remove_value(context, operand));
    }

    pub(super) fn remove_value(&mut self, context: &Context, value: Value) {
        mentions(context, value, &mut |it| self.counts[it] -= 1);
    }

    pub(super) fn remove_function(&mut self, module: &Module, function: Global) {
        module.globals_in(function, &mut |it| self.counts[it] -= 1);
    }

    pub(super) fn calls_of(&mut self, module: &Module, callee: Global) -> &[(Global, Inst)] {
        self.calls[callee].retain(|&(caller, call)| defined_callee(module, caller, call).is_some());
        &self.calls[callee]
    }

    /// A function that has a call to `callee` beside the given one.
    pub(super) fn other_caller(
        &mut self,
        module: &Module,
        callee: Global,
        own: (Global, Inst),
    ) -> Option<Global> {
        let (calls, mut kept) = (&mut self.calls[callee], Vec::new());
        while let Some(call) =
            calls.pop_if(|it| *it == own || defined_callee(module, it.0, it.1).is_none())
        {
            kept.extend(Some(call).filter(|&it| it == own));
        }
        let other = calls.last().map(|call| call.0);
        calls.extend(kept);
        other
    }

    /// Those of `dead` whose comdats have nothing else.
    pub(super) fn whole_comdats(&self, context: &Context, dead: &[Global]) -> Vec<Global> {
        let mut members = FxHashMap::<_, Vec<_>>::default();
        for &function in dead.iter().filter(|&&it| self.count(it) == 0) {
            members
                .entry(comdat(context, function).unwrap_or_default())
                .or_default()
                .push(function);
        }
        let whole = members.into_iter().filter_map(|(name, mut members)| {
            members.sort_unstable();
            members.dedup();
            (self.comdat_sizes.get(name) == Some(&members.len())).then_some(members)
        });
        whole.flatten().collect()
    }
}

fn mentions(context: &Context, value: Value, visit: &mut impl FnMut(Global)) {
    value.constant().into_iter().for_each(|constant| context.globals_in(constant, visit));
}

/// What a call that is still there calls directly, if that has a body.
pub(super) fn defined_callee(module: &Module, caller: Global, call: Inst) -> Option<Global> {
    let body = module.body(caller).filter(|body| body.is_placed(call))?;
    module.context.direct_callee(body, call).filter(|&callee| module.body(callee).is_some())
}

pub(super) fn comdat(context: &Context, global: Global) -> Option<&str> {
    let lists = [context.function_attributes(global), context[global].options];
    match lists.into_iter().find_map(|list| context.argument(list, "comdat"))? {
        Argument::Text(name) => {
            Some(context[name].trim_matches(['(', ')', ' ']).trim_start_matches('$'))
        }
        _ => Some(&context[context[global].name]),
    }
}
