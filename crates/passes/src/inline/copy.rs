//! Copies a callee into its caller, without what the arguments make dead.

use cranelift_entity::{EntityRef, SecondaryMap};
use irstat_ssa::analysis::reachable;
use irstat_ssa::{Block, Body, Constant, Context, Global, Inst, Instruction, Opcode, Value};
use rustc_hash::FxHashSet;

use crate::fold::fold;

/// Blocks that nothing leads to yet, and whose returns are still returns.
pub(super) struct Copy {
    /// The entry is first.
    pub blocks: Vec<Block>,
    pub calls: Vec<CopiedCall>,
}

#[derive(Clone, Copy)]
pub(super) struct CopiedCall {
    pub call: Inst,
    /// The block of the callee that it is from.
    pub from_block: Block,
}

struct Copier<'a> {
    context: &'a mut Context,
    function: Global,
    caller: &'a mut Body,
    callee: &'a Body,
    arguments: &'a [Value],
    values: SecondaryMap<Inst, Option<Value>>,
    blocks: SecondaryMap<Block, Option<Block>>,
    pending: Vec<Block>,
    /// Phis and debug records, whose operands may not have been copied yet, each with its copy.
    unfinished: Vec<(Inst, Inst)>,
}

/// `caller` is the body of `function`. The copy goes before the block `next`.
pub(super) fn copy(
    context: &mut Context,
    function: Global,
    caller: &mut Body,
    callee: &Body,
    arguments: &[Value],
    next: Option<Block>,
) -> Copy {
    let first = caller.inst_limit();

    let mut copier = Copier {
        context,
        function,
        caller,
        callee,
        arguments,
        values: SecondaryMap::new(),
        blocks: SecondaryMap::new(),
        pending: Vec::new(),
        unfinished: Vec::new(),
    };
    copier.block(callee.entry());
    while let Some(block) = copier.pending.pop() {
        callee.statements(block).for_each(|inst| copier.statement(inst));
    }
    std::mem::take(&mut copier.unfinished)
        .into_iter()
        .for_each(|(old, new)| copier.finish(old, new));

    let Copier { values, blocks, .. } = copier;
    let copies: Vec<_> = callee.blocks().filter_map(|block| blocks[block]).collect();
    copies.iter().for_each(|&block| caller.place_block(block, next));
    let blocks = tidy(context, function, caller, copies);
    let calls = callee.all_instructions().filter(|&inst| callee[inst].opcode.has_callee());
    let calls = calls.filter_map(|old| {
        let call =
            values[old]?.inst().filter(|&new| new.index() >= first && caller.is_placed(new))?;
        Some(CopiedCall { call, from_block: callee.block_of(old) })
    });
    Copy { blocks, calls: calls.collect() }
}

impl Copier<'_> {
    fn block(&mut self, old: Block) -> Block {
        *self.blocks[old].get_or_insert_with(|| {
            self.pending.push(old);
            self.caller.create_block(self.callee.name(old.into()).derived())
        })
    }

    fn value(&mut self, old: Value) -> Value {
        match old {
            Value::Inst(inst) => self.values[inst]
                .unwrap_or_else(|| self.context.value(self.callee[inst].ty, Constant::Poison)),
            Value::Parameter(index) => self.arguments[index as usize],
            Value::Block(block) => self.block(block).into(),
            Value::Const(_) => old,
        }
    }

    fn statement(&mut self, old: Inst) {
        let (block, written) = (self.block(self.callee.block_of(old)), self.callee.operands(old));
        let instruction = Instruction { name: self.callee[old].name.derived(), ..self.callee[old] };
        if instruction.opcode == Opcode::PHI || instruction.is_debug() {
            let new = self.caller.push(block, instruction, &[]);
            self.values[old] = Some(new.into());
            return self.unfinished.push((old, new));
        }
        if self.callee.is_conditional_branch(old) {
            let condition = self.value(written[0]);
            if let Some(target) = self.context.taken_successor(self.callee, old, condition) {
                let jump = self.caller.push(block, instruction, &[]);
                let target = self.block(target);
                return self.caller.make_jump(jump, target);
            }
        }
        let operands: Vec<_> = written.iter().map(|&operand| self.value(operand)).collect();
        let folded = fold(self.context, self.function, self.caller, &instruction, &operands);
        self.values[old] =
            Some(folded.unwrap_or_else(|| self.caller.push(block, instruction, &operands).into()));
    }

    fn finish(&mut self, old: Inst, new: Inst) {
        let operands: Vec<_> = match self.callee[old].opcode {
            Opcode::PHI => {
                let edges =
                    self.callee.incoming(old).filter(|&(_, from)| self.blocks[from].is_some());
                edges.flat_map(|(value, from)| [value, from.into()]).collect()
            }
            _ => self.callee.operands(old).to_vec(),
        };
        let operands: Vec<_> = operands.into_iter().map(|operand| self.value(operand)).collect();
        self.caller.set_operands(new, &operands);
    }
}

/// Folds what only the finished phis reveal, drops what that cuts off, and joins straight runs.
fn tidy(
    context: &mut Context,
    function: Global,
    body: &mut Body,
    mut blocks: Vec<Block>,
) -> Vec<Block> {
    blocks.iter().for_each(|&block| body.prune_phis(block, |_| true));
    let mut has_cut = false;
    for inst in blocks.iter().flat_map(|&block| body.instructions(block)).collect::<Vec<_>>() {
        let (instruction, operands) = (&body[inst], body.operands(inst));
        let value = match instruction.opcode {
            Opcode::PHI => body.only_incoming(inst),
            _ if body.is_conditional_branch(inst) => {
                if let Some(target) = context.only_successor(body, inst) {
                    body.make_jump(inst, target);
                    has_cut = true;
                }
                None
            }
            _ => fold(context, function, body, instruction, operands),
        };
        if let Some(value) = value.filter(|&value| value != inst.into()) {
            body.replace_uses(inst, value);
            if context.is_removable(body, inst) {
                body.erase(inst);
            }
        }
    }
    if has_cut {
        let reached: FxHashSet<_> = reachable([blocks[0]], |block| body.successors(block));
        let dead: Vec<_> = blocks.extract_if(.., |block| !reached.contains(block)).collect();
        blocks.iter().for_each(|&block| body.prune_phis(block, |from| reached.contains(&from)));
        dead.into_iter().for_each(|block| body.erase_block(block));
    }
    blocks.retain(|&block| !body.merge_into_predecessor(block));
    blocks
}
