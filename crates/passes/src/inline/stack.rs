//! The callee's stack, which becomes a part of the caller's.

use irstat_ssa::{
    Block, Body, Context, Detail, Global, Inst, Instruction, Opcode, Type, TypeKind, Value,
};
use rustc_hash::FxHashMap;

use super::traits::Traits;
use crate::effects::is_lifetime_marker;

/// The `alloca`s that a later callee may use again, by their types.
pub(super) type Arrays = FxHashMap<Type, Vec<Inst>>;

/// What the callee's parameters stand for, and whether any is a new copy of a `byval` argument.
pub(super) fn arguments(
    context: &mut Context,
    body: &mut Body,
    call: Inst,
    callee: Global,
    traits: Traits,
) -> (Vec<Value>, bool) {
    let lists =
        |it: Option<&irstat_ssa::Call>| it.map(|it| it.arguments.clone()).unwrap_or_default();
    let (given, declared) = (lists(context.call(&body[call])), lists(context.header(callee)));
    let (mut arguments, mut has_copies) = (body.operands(call)[1..=declared.len()].to_vec(), false);
    for ((argument, given), declared) in arguments.iter_mut().zip(given).zip(declared) {
        let ty = context.type_argument(declared, "byval").or(context.type_argument(given, "byval"));
        let Some((ty, shape)) = ty.and_then(|ty| Some((ty, context.shape(ty)?.clone()))) else {
            continue;
        };
        let align = context.alignment(declared).unwrap_or(1);
        let source_align =
            body.defined_by(*argument, Opcode::Alloca).and_then(|it| body[it].align());
        if traits.contains(Traits::WRITES_NOTHING) && source_align.unwrap_or(1) >= align {
            continue;
        }
        let slot = Instruction {
            detail: Detail::Element(ty),
            align_log2: Some(align.max(shape.align).ilog2() as u8),
            name: body.name(*argument).derived(),
            origin: body[call].origin,
            ..Instruction::new(Opcode::Alloca, Type::PTR)
        };
        let slot = body.insert(body.first_past_phis(body.entry()), slot, &[]).into();
        let operands =
            [slot, *argument, context.int(Type::I64, shape.size.into()), context.boolean(false)];
        intrinsic(context, body, call, call, "llvm.memcpy.p0.p0.i64", Type::VOID, &operands);
        (*argument, has_copies) = (slot, true);
    }
    (arguments, has_copies)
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
            .flat_map(|&it| body.instructions(it))
            .filter(|&it| body[it].opcode == Opcode::Alloca);
        let (mut fixed, dynamic): (Vec<_>, Vec<_>) = all.partition(|&it| {
            body.block_of(it) == self.blocks[0]
                && body.operands(it).iter().all(|size| size.constant().is_some())
        });
        let start = body.first_statement(body.entry());
        for inst in fixed.extract_if(.., |it| !body.is_used(*it)).collect::<Vec<_>>() {
            self.body.erase(inst);
        }
        fixed.iter().for_each(|&inst| self.body.place(inst, self.body.entry(), start));
        fixed.iter().for_each(|&inst| self.mark_lifetime(inst));
        if !dynamic.is_empty() {
            let saved = self.at_start("llvm.stacksave.p0", Type::PTR, &[]);
            self.at_returns("llvm.stackrestore.p0", &[saved]);
        }
        arrays.map_or(0, |arrays| self.share(&fixed, arrays))
    }

    /// Says that a slot is in use only while the copy runs.
    fn mark_lifetime(&mut self, alloca: Inst) {
        let (context, body) = (&*self.context, &*self.body);
        let is_marked = body.users(alloca).any(|user| is_lifetime_marker(context, body, user));
        let is_special = !body[alloca].flags.is_empty() || body[alloca].ty != Type::PTR;
        if is_marked || is_special || context.size(body[alloca].element()).unwrap_or(0) == 0 {
            return;
        }
        // LLVM 22 drops the size and still reads it, so it stays unless the module has dropped it.
        let declared = ["start", "end"]
            .iter()
            .find_map(|it| context.header(context.find_global(&format!("llvm.lifetime.{it}.p0"))?));
        let skipped = usize::from(declared.is_some_and(|header| header.arguments.len() == 1));
        let operands = [self.context.int(Type::I64, u128::MAX), alloca.into()];
        self.at_start("llvm.lifetime.start.p0", Type::VOID, &operands[skipped..]);
        self.at_returns("llvm.lifetime.end.p0", &operands[skipped..]);
    }

    fn at_start(&mut self, name: &str, result: Type, operands: &[Value]) -> Value {
        let first = self.body.first_past_phis(self.blocks[0]);
        intrinsic(self.context, self.body, self.call, first, name, result, operands).into()
    }

    fn at_returns(&mut self, name: &str, operands: &[Value]) {
        for &next in &self.returns {
            intrinsic(self.context, self.body, self.call, next, name, Type::VOID, operands);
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

/// Calls an intrinsic before `next`, at the place in the source that `call` has.
fn intrinsic(
    context: &mut Context,
    body: &mut Body,
    call: Inst,
    next: Inst,
    name: &str,
    result: Type,
    arguments: &[Value],
) -> Inst {
    let parameters = arguments.iter().map(|&it| context.type_of(body, it)).collect();
    let signature = context.ty(TypeKind::Function(irstat_ssa::Signature {
        result,
        parameters,
        is_variadic: false,
    }));
    let function = context.declare(name, signature);
    let callee = context.value(Type::PTR, irstat_ssa::Constant::Global(function));
    let Instruction { location, origin, .. } = body[call];
    let detail = Detail::Call(context.plain_call(signature));
    let instruction =
        Instruction { detail, location, origin, ..Instruction::new(Opcode::Call, result) };
    body.insert(next, instruction, &[&[callee], arguments].concat())
}
