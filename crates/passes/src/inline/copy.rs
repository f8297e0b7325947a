//! Copies a callee into its caller, without what the arguments make dead.

use cranelift_entity::{EntityRef, SecondaryMap};
use irstat_ssa::{Block, Body, Constant, Context, Inst, Instruction, Opcode, Value};
use rustc_hash::FxHashSet;

use crate::effects::is_pure;
use crate::fold;
use crate::simplify::{make_jump, merge_into_predecessor, prune_phis};

/// Blocks that nothing leads to yet, and whose returns are still returns.
pub(super) struct Copy {
    /// The entry is first.
    pub blocks: Vec<Block>,
    /// Each call, with the block of the callee that it is from.
    pub calls: Vec<(Inst, Block)>,
}

struct Copier<'a> {
    context: &'a mut Context,
    caller: &'a mut Body,
    callee: &'a Body,
    arguments: &'a [Value],
    values: SecondaryMap<Inst, Option<Value>>,
    blocks: SecondaryMap<Block, Option<Block>>,
    pending: Vec<Block>,
    /// Phis and debug records, whose operands may not have been copied yet, each with its copy.
    unfinished: Vec<(Inst, Inst)>,
}

/// The copy goes before the block `next`.
pub(super) fn copy(
    context: &mut Context,
    caller: &mut Body,
    callee: &Body,
    arguments: &[Value],
    next: Option<Block>,
) -> Copy {
    let first = caller.inst_limit();
    let (values, blocks, pending, unfinished) = Default::default();
    let mut copier =
        Copier { context, caller, callee, arguments, values, blocks, pending, unfinished };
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
    let blocks = tidy(context, caller, copies);
    let calls = callee.all_instructions().filter(|&inst| callee[inst].opcode.has_callee());
    let calls = calls.filter_map(|inst| Some((values[inst]?.inst()?, callee.block_of(inst))));
    Copy {
        blocks,
        calls: calls.filter(|call| call.0.index() >= first && caller.is_placed(call.0)).collect(),
    }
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
        if matches!(instruction.opcode, Opcode::Br | Opcode::Switch) && written.len() > 1 {
            let condition = self.value(written[0]);
            if let Some(target) =
                fold::successor(self.context, instruction.opcode, written, condition)
            {
                let (jump, target) =
                    (self.caller.push(block, instruction, &[]), self.block(target));
                return make_jump(self.caller, jump, target);
            }
        }
        let operands: Vec<_> = written.iter().map(|&operand| self.value(operand)).collect();
        let folded = folded(self.context, self.caller, &instruction, &operands);
        self.values[old] =
            Some(folded.unwrap_or_else(|| self.caller.push(block, instruction, &operands).into()));
    }

    fn finish(&mut self, old: Inst, new: Inst) {
        let operands: Vec<_> = match self.callee[old].opcode {
            Opcode::PHI => {
                let edges = self.callee.incoming(old).filter(|edge| self.blocks[edge.1].is_some());
                edges.flat_map(|(value, from)| [value, from.into()]).collect()
            }
            _ => self.callee.operands(old).to_vec(),
        };
        let operands: Vec<_> = operands.into_iter().map(|operand| self.value(operand)).collect();
        self.caller.set_operands(new, &operands);
    }
}

fn folded(
    context: &mut Context,
    body: &Body,
    instruction: &Instruction,
    operands: &[Value],
) -> Option<Value> {
    match instruction.opcode {
        Opcode::Load if instruction.is_simple() => {
            fold::load(context, body, instruction.ty, operands[0])
        }
        _ => fold::fold(context, body, instruction, operands),
    }
}

/// Folds what only the finished phis reveal, drops what that cuts off, and joins straight runs.
fn tidy(context: &mut Context, body: &mut Body, mut blocks: Vec<Block>) -> Vec<Block> {
    blocks.iter().for_each(|&block| prune_phis(body, block, |_| true));
    let mut has_cut = false;
    for inst in blocks.iter().flat_map(|&it| body.instructions(it)).collect::<Vec<_>>() {
        let (instruction, operands) = (&body[inst], body.operands(inst));
        let value = match instruction.opcode {
            Opcode::PHI => fold::only_incoming(body, inst),
            Opcode::Br | Opcode::Switch if operands.len() > 1 => {
                if let Some(target) = fold::only_successor(context, body, inst) {
                    make_jump(body, inst, target);
                    has_cut = true;
                }
                None
            }
            _ => folded(context, body, instruction, operands),
        };
        if let Some(value) = value.filter(|&it| it != inst.into()) {
            body.replace_uses(inst, value);
            if is_pure(context, body, inst) {
                body.erase(inst);
            }
        }
    }
    if has_cut {
        let (mut reached, mut pending) = (FxHashSet::default(), vec![blocks[0]]);
        while let Some(block) = pending.pop() {
            if reached.insert(block) {
                pending.extend(body.successors(block));
            }
        }
        let dead: Vec<_> = blocks.extract_if(.., |it| !reached.contains(it)).collect();
        blocks.iter().for_each(|&block| prune_phis(body, block, |from| reached.contains(&from)));
        dead.into_iter().for_each(|block| body.erase_block(block));
    }
    blocks.retain(|&block| !merge_into_predecessor(body, block));
    blocks
}
