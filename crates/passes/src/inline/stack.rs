//! The callee's stack, which becomes a part of the caller's.

use irstat_ssa::{
    Block, Body, Call, Context, Detail, Flags, Global, Inst, Instruction, Intrinsic,
    IntrinsicInserter, Opcode, Type, TypeKind, Value,
};
use rustc_hash::FxHashMap;

/// The `alloca`s that a later callee may use again, by their types.
pub(super) type Arrays = FxHashMap<Type, Vec<Inst>>;

/// What the callee's parameters stand for.
pub(super) struct Arguments {
    pub values: Vec<Value>,
    /// Whether any is a new copy of a `byval` argument.
    pub has_copies: bool,
}

impl Arguments {
    /// Makes the copies before the call.
    pub(super) fn prepare(
        context: &mut Context,
        body: &mut Body,
        call: Inst,
        callee: Global,
    ) -> Self {
        let lists =
            |call: Option<&Call>| call.map(|call| call.arguments.clone()).unwrap_or_default();
        let (given, declared) = (lists(context.call(&body[call])), lists(context.header(callee)));
        let may_write = context.call_traits(body, call).memory().may_write();
        let mut values = body.operands(call)[1..=declared.len()].to_vec();
        let mut has_copies = false;
        for ((value, given), declared) in values.iter_mut().zip(given).zip(declared) {
            let (given, declared) = (context.value_traits(given), context.value_traits(declared));
            let Some(ty) = declared.copied_type().or(given.copied_type()) else { continue };
            let Some(shape) = context.shape(ty) else { continue };
            let align = declared.alignment().unwrap_or(1);
            let source = body.defined_by(*value, Opcode::Alloca);
            if !may_write && source.and_then(|alloca| body[alloca].align()).unwrap_or(1) >= align {
                continue;
            }
            let slot = Instruction {
                detail: Detail::Element(ty),
                align_log2: Some(align.max(shape.align).ilog2() as u8),
                name: body.name(*value).derived(),
                origin: body[call].origin,
                ..Instruction::new(Opcode::Alloca, Type::PTR)
            };
            let bytes = shape.size;
            let slot = body.insert(body.first_past_phis(body.entry()), slot, &[]).into();
            IntrinsicInserter { context, body, before: call, on_behalf_of: call }
                .copy_memory(slot, *value, bytes);
            *value = slot;
            has_copies = true;
        }
        Self { values, has_copies }
    }
}

pub(super) struct Frame<'a> {
    context: &'a mut Context,
    body: &'a mut Body,
    call: Inst,
    blocks: &'a [Block],
    pub returns: Vec<Inst>,
}

impl<'a> Frame<'a> {
    pub(super) fn new(
        context: &'a mut Context,
        body: &'a mut Body,
        call: Inst,
        blocks: &'a [Block],
    ) -> Self {
        let ends = blocks.iter().map(|&block| body.terminator(block));
        let returns = ends.filter(|&inst| body[inst].opcode == Opcode::Ret).collect();
        Self { context, body, call, blocks, returns }
    }

    /// Moves the fixed `alloca`s to the caller's entry, and makes each return free the others. Gives how
    /// many were replaced by one of `arrays`.
    pub(super) fn adopt_allocas(&mut self, arrays: Option<&mut Arrays>) -> usize {
        let body = &*self.body;
        let all = self
            .blocks
            .iter()
            .flat_map(|&block| body.instructions(block))
            .filter(|&inst| body[inst].opcode == Opcode::Alloca);
        let (mut fixed, dynamic): (Vec<_>, Vec<_>) = all.partition(|&alloca| {
            body.block_of(alloca) == self.blocks[0]
                && !body[alloca].flags.contains(Flags::INALLOCA)
                && body.operands(alloca).iter().all(|size| size.constant().is_some())
        });
        let start = body.first_statement(body.entry());
        for inst in fixed.extract_if(.., |alloca| !body.is_used(*alloca)).collect::<Vec<_>>() {
            self.body.erase(inst);
        }
        fixed.iter().for_each(|&inst| self.body.place(inst, self.body.entry(), start));
        fixed.iter().for_each(|&inst| self.mark_lifetime(inst));
        if !dynamic.is_empty() {
            let saved = self.at_start().save_stack();
            self.at_returns(|calls| calls.restore_stack(saved));
        }
        arrays.map_or(0, |arrays| self.share(&fixed, arrays))
    }

    /// Says that a slot is in use only while the copy runs.
    fn mark_lifetime(&mut self, alloca: Inst) {
        let (context, body) = (&*self.context, &*self.body);
        let is_marker =
            |user| context.intrinsic(body, user).is_some_and(Intrinsic::is_lifetime_marker);
        let is_marked = body.users(alloca).any(is_marker);
        let is_special = !body[alloca].flags.is_empty() || body[alloca].ty != Type::PTR;
        if is_marked || is_special || context.size(body[alloca].element()).unwrap_or(0) == 0 {
            return;
        }
        self.at_start().start_lifetime(alloca);
        self.at_returns(|calls| calls.end_lifetime(alloca));
    }

    fn at_start(&mut self) -> IntrinsicInserter<'_> {
        self.before(self.body.first_past_phis(self.blocks[0]))
    }

    fn at_returns(&mut self, insert: impl Fn(&mut IntrinsicInserter<'_>)) {
        for index in 0..self.returns.len() {
            insert(&mut self.before(self.returns[index]));
        }
    }

    fn before(&mut self, before: Inst) -> IntrinsicInserter<'_> {
        IntrinsicInserter {
            context: self.context,
            body: self.body,
            before,
            on_behalf_of: self.call,
        }
    }

    /// The copies of two calls never run at once, so they can have the same arrays.
    fn share(&mut self, allocas: &[Inst], arrays: &mut Arrays) -> usize {
        let (mut taken, mut merged) = (FxHashMap::<Type, usize>::default(), 0);
        for &alloca in allocas {
            let ty = self.body[alloca].element();
            let is_plain =
                self.body.operands(alloca).is_empty() && self.body[alloca].ty == Type::PTR;
            if !is_plain || !matches!(self.context[ty], TypeKind::Array(..)) {
                continue;
            }
            let (spare, count) = (arrays.entry(ty).or_default(), taken.entry(ty).or_default());
            match spare.get(*count) {
                Some(&old) => {
                    self.body[old].align_log2 =
                        self.body[old].align_log2.max(self.body[alloca].align_log2);
                    self.body.replace(alloca, old.into());
                    merged += 1;
                }
                None => spare.push(alloca),
            }
            *count += 1;
        }
        merged
    }
}
