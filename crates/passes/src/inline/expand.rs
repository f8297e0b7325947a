//! Puts a copy of the callee in the place of a call.

use cranelift_entity::EntityRef;
use irstat_ssa::{
    Argument, Block, Body, Constant, Context, Definition, Flags, Global, Inst, Instruction, Module,
    Name, Opcode, Type, Value,
};

use super::copy::{Copy, copy};
use super::debug::Relocation;
use super::stack::{self, Frame};
use super::traits::Traits;
use super::{Inliner, MERGED_ALLOCAS, Site, unwind};
use crate::simplify::merge_into_predecessor;

/// What is true only within one run of the callee, and so would be false of its copies side by side.
const SCOPED_METADATA: [&str; 3] = ["!alias.scope", "!noalias", "!DIAssignID"];

impl Inliner<'_> {
    /// Gives each call that was copied, with the block of the callee that it is from.
    pub(super) fn expand(&mut self, site: Site, callee: Global) -> Vec<(Inst, Block)> {
        let Site { caller, call, .. } = site;
        self.merge_attributes(caller, callee);
        let Module { context, bodies } = &mut *self.module;
        let own_copy = (caller == callee).then(|| bodies[callee].clone()).flatten();
        let mut body = bodies[caller].take().expect("the caller has a body");
        let original =
            own_copy.as_ref().or(bodies[callee].as_ref()).expect("the callee has a body");

        let first = body.inst_limit();
        self.uses.remove(context, &body, call);
        self.growth.remove(&body, call);
        unwind::carried(&body, call, first).for_each(|it| self.uses.remove_value(context, it));
        let traits = self.memory.traits.of_call(context, &body, call);
        let (arguments, has_copies) = stack::arguments(context, &mut body, call, callee, traits);
        let next = body.next_block(body.block_of(call));
        let after = next.map(|block| body.first_past_phis(block));
        let Copy { blocks, calls } = copy(context, &mut body, original, &arguments, next);

        let mut relocation = Relocation::new(context, &body[call], callee);
        let keeps_tail = body[call].flags.intersects(Flags::TAIL | Flags::MUSTTAIL) && !has_copies;
        for inst in blocks.iter().flat_map(|&it| body.statements(it)).collect::<Vec<_>>() {
            relocation.apply(context, &mut body, inst);
            body[inst].attachments = context.without(body[inst].attachments, &SCOPED_METADATA);
        }
        for &(inst, _) in &calls {
            let is_tail = keeps_tail && body[inst].flags.intersects(Flags::TAIL | Flags::MUSTTAIL);
            body[inst].flags.remove(Flags::MUSTTAIL);
            body[inst].flags.set(Flags::TAIL, is_tail);
            let news = traits - self.memory.traits.of_call(context, &body, inst);
            if news.contains(Traits::NOUNWIND) && body[inst].opcode == Opcode::Call {
                context.add_call_attribute(&mut body[inst], "nounwind", Argument::None);
            }
        }

        let merges = self.options.merges_allocas && site.parent.is_none();
        let arrays = merges.then(|| self.arrays.entry(caller).or_default());
        let mut frame = Frame::new(context, &mut body, call, &blocks);
        self.stats.add(MERGED_ALLOCAS, frame.adopt_allocas(arrays));
        let (returns, start) = (frame.returns, body.first_statement(blocks[0]));
        if body[call].opcode == Opcode::Invoke {
            let mut may_throw = |body: &Body, inst| {
                !self.memory.traits.of_call(context, body, inst).contains(Traits::NOUNWIND)
            };
            let throwing: Vec<_> =
                calls.iter().map(|it| it.0).filter(|&it| may_throw(&body, it)).collect();
            unwind::redirect(context, &mut body, call, &blocks, &throwing);
        }
        // Splitting may have made new blocks of the first and of the one after the copy.
        let entry = start.map_or(blocks[0], |inst| body.block_of(inst));
        let next = after.map(|inst| body.block_of(inst));
        let result = splice(context, &mut body, call, entry, &returns, next);

        for inst in (first..body.inst_limit()).map(Inst::new).filter(|&it| body.is_placed(it)) {
            self.growth.add(&body, inst);
            if body[inst].is_debug() {
                continue;
            }
            self.uses.add(context, &body, inst);
            unwind::carried(&body, inst, first).for_each(|it| self.uses.add_value(context, it));
            self.uses.add_call(context, caller, &body, inst);
        }
        if let Some(result) = result {
            body.users(call).for_each(|_| self.uses.add_value(context, result));
            body.replace_uses(call, result);
        }
        bodies[caller] = Some(body);
        calls
    }

    /// The caller takes on what the copied code needs, and drops what it no longer keeps.
    fn merge_attributes(&mut self, caller: Global, callee: Global) {
        let context = &mut self.module.context;
        let Some(mut header) = context.header(caller).cloned() else { return };
        let (before, inner) = (header.trailing, context.function_attributes(callee));
        let [above, below] = [before, inner].map(|list| self.memory.traits.of_list(context, list));
        if (above - below).contains(Traits::MUSTPROGRESS) {
            header.trailing = context.regrouped_without(header.trailing, &["mustprogress"]);
        }
        for name in ["gc", "personality"] {
            let Some(argument) =
                context.argument(inner, name).filter(|_| !context.has(before, name))
            else {
                continue;
            };
            header.trailing = context.with_in_header(header.trailing, name, argument);
            if let Argument::Constant(routine) = argument {
                self.uses.add_value(context, Value::Const(routine));
            }
        }
        if header.trailing != before {
            context[caller].definition = Definition::Function(context.intern_call(header));
        }
    }
}

/// Leads the caller into `entry` and each return back out, and erases the call. The copy ends at `next`.
/// Gives the value that the call's users are to have.
fn splice(
    context: &mut Context,
    body: &mut Body,
    call: Inst,
    entry: Block,
    returns: &[Inst],
    next: Option<Block>,
) -> Option<Value> {
    let Instruction { ty, name, location, origin, opcode, .. } = body[call];
    let poison = (ty != Type::VOID).then(|| context.value(ty, Constant::Poison));
    let result_of = |body: &Body, inst: Inst| body.operands(inst).first().copied();
    let mut result = returns.first().and_then(|&first| result_of(body, first));

    if opcode == Opcode::Call && returns == [body.terminator(entry)] {
        body.erase(returns[0]);
        while let Some(inst) = body.first_statement(entry) {
            body.place(inst, body.block_of(call), Some(call));
        }
        body.erase_block(entry);
    } else {
        let [head, tail] = body.split(call, Name::After(context.symbol("exit")));
        let jump = body.push_jump(head, entry);
        (body[jump].location, body[jump].origin) = (location, origin);
        if returns.len() > 1 && ty != Type::VOID && body.uses(call).next().is_some() {
            let edges = returns
                .iter()
                .flat_map(|&it| result_of(body, it).into_iter().chain([body.block_of(it).into()]));
            let phi = Instruction { name, location, origin, ..Instruction::new(Opcode::PHI, ty) };
            result = Some(body.insert(call, phi, &edges.collect::<Vec<_>>()).into());
        }
        returns.iter().for_each(|&inst| crate::simplify::make_jump(body, inst, tail));
        if let Some(normal) = body.operands(call).iter().find_map(|operand| operand.block()) {
            let jump = body.push_jump(tail, normal);
            (body[jump].location, body[jump].origin) = (location, origin);
        }
        body.move_block(tail, next);
        merge_into_predecessor(body, entry);
        if let &[only] = returns
            && body.block_of(only) != head
        {
            body.merge_into_successor(body.block_of(only), tail);
        }
    }
    body.erase(call);
    // In unreachable code, a call can be its own argument.
    result.filter(|&it| it != call.into()).or(poison)
}
