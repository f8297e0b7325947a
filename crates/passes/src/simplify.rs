//! `simplify`: folds what is known, and removes what cannot run or is not used.
//!
//! A round walks the blocks with definitions before their uses, so one fold leads to the next, and a
//! folded branch to the dead blocks behind it, in the same walk. Only news that has to go back around
//! a loop takes another round.

use cranelift_entity::EntitySet;
use irstat_ssa::analysis::Dominators;
use irstat_ssa::{Block, Body, Constant, Context, Inst, Instruction, Opcode, Type, Value};
use irstat_stats::{Stats, counters};
use rustc_hash::FxHashMap;

use crate::effects::is_pure;
use crate::fold;

counters! {
    CONSTANTS "simplify.NumConstantsFolded" "Number of instructions folded to a constant",
    IDENTITIES "simplify.NumIdentities" "Number of instructions replaced by an existing value",
    DEAD "simplify.NumDeadInsts" "Number of unused instructions removed",
    UNREACHABLE "simplify.NumUnreachableBlocks" "Number of unreachable blocks removed",
    BRANCHES "simplify.NumBranchesFolded" "Number of conditional branches made unconditional",
    MERGED "simplify.NumBlocksMerged" "Number of blocks merged into their only predecessor",
}

/// Real code needs two or three. The limit keeps the time linear for code that is built to need more.
const MOST_ROUNDS: usize = 16;

pub fn run(
    context: &mut Context,
    _function: irstat_ssa::Global,
    body: &mut Body,
    stats: &mut Stats,
) {
    let mut pass = Simplify { context, body, stats, has_changed: false };
    for _ in 0..MOST_ROUNDS {
        pass.fold_blocks();
        pass.remove_unreachable_blocks();
        pass.remove_dead_instructions();
        pass.merge_blocks();
        if !std::mem::take(&mut pass.has_changed) {
            break;
        }
    }
}

struct Simplify<'a> {
    context: &'a mut Context,
    body: &'a mut Body,
    stats: &'a mut Stats,
    has_changed: bool,
}

impl Simplify<'_> {
    fn count(&mut self, counter: irstat_stats::Counter) {
        self.stats.bump(counter);
        self.has_changed = true;
    }

    fn fold_blocks(&mut self) {
        let dominators = Dominators::new(self.body);
        let mut dead = EntitySet::new();
        for &block in dominators.reverse_postorder() {
            let is_way_in = |from| !dead.contains(from) && !dominators.dominates(block, from);
            if block != self.body.entry() && !self.body.predecessors(block).any(is_way_in) {
                dead.insert(block);
                continue;
            }
            prune_phis(self.body, block, |from| {
                dominators.is_reachable(from) && !dead.contains(from)
            });
            let instructions: Vec<_> = self.body.instructions(block).collect();
            instructions.into_iter().for_each(|inst| self.fold(inst));
        }
    }

    fn fold(&mut self, inst: Inst) {
        let (instruction, operands) = (&self.body[inst], self.body.operands(inst));
        let value = match instruction.opcode {
            Opcode::Br | Opcode::Switch => return self.fold_branch(inst),
            Opcode::PHI => fold::only_incoming(self.body, inst),
            Opcode::Load if instruction.is_simple() => {
                fold::load(self.context, self.body, instruction.ty, operands[0])
            }
            _ => fold::fold(self.context, self.body, instruction, operands),
        };
        if let Some(value) = value.filter(|&value| value != inst.into()) {
            self.body.replace(inst, value);
            self.count(if value.constant().is_some() { CONSTANTS } else { IDENTITIES });
        }
    }

    fn fold_branch(&mut self, inst: Inst) {
        let is_conditional = self.body.operands(inst).len() > 1;
        if let Some(target) =
            fold::only_successor(self.context, self.body, inst).filter(|_| is_conditional)
        {
            make_jump(self.body, inst, target);
            self.count(BRANCHES);
        }
    }

    fn remove_unreachable_blocks(&mut self) {
        for _ in 0..remove_unreachable_blocks(self.context, self.body) {
            self.count(UNREACHABLE);
        }
    }

    /// Keeps what an effect depends on, so a cycle of phis that nothing else uses goes too.
    fn remove_dead_instructions(&mut self) {
        let (context, body) = (&*self.context, &*self.body);
        let mut pending: Vec<_> =
            body.all_instructions().filter(|&it| !is_pure(context, body, it)).collect();
        let mut live = EntitySet::with_capacity(body.inst_limit());
        while let Some(inst) = pending.pop() {
            if live.insert(inst) {
                pending.extend(body.operands(inst).iter().filter_map(|operand| operand.inst()));
            }
        }
        let dead: Vec<_> = body.all_instructions().filter(|&inst| !live.contains(inst)).collect();
        for inst in dead {
            self.body.erase(inst);
            self.count(DEAD);
        }
    }

    fn merge_blocks(&mut self) {
        for block in irstat_ssa::analysis::reverse_postorder(self.body) {
            if merge_into_predecessor(self.body, block) {
                self.count(MERGED);
            }
        }
    }
}

/// Turns a terminator into a jump. The phis of the blocks that it no longer leads to still list it.
pub(crate) fn make_jump(body: &mut Body, terminator: Inst, target: Block) {
    let Instruction { location, origin, .. } = body[terminator];
    body[terminator] = Instruction { location, origin, ..Instruction::new(Opcode::Br, Type::VOID) };
    body.set_operands(terminator, &[target.into()]);
}

/// Leaves in the phis of `block` one entry for each edge that still comes from a live block.
pub(crate) fn prune_phis(body: &mut Body, block: Block, is_live: impl Fn(Block) -> bool) {
    let Some(first) = body.phis(block).next() else { return };
    let sources = || body.predecessors(block).filter(|&from| is_live(from));
    if sources().count() == body.incoming(first).count() {
        return;
    }
    let mut edges = FxHashMap::<_, usize>::default();
    sources().for_each(|from| *edges.entry(from).or_default() += 1);
    for phi in body.phis(block).collect::<Vec<_>>() {
        let mut left = edges.clone();
        let kept = body.incoming(phi).filter(|(_, from)| {
            left.get_mut(from).filter(|count| **count > 0).map(|count| *count -= 1).is_some()
        });
        let operands: Vec<_> = kept.flat_map(|(value, from)| [value, from.into()]).collect();
        body.set_operands(phi, &operands);
    }
}

/// Also brings every phi in line with the edges that are left. Gives the number of blocks removed.
pub(crate) fn remove_unreachable_blocks(context: &mut Context, body: &mut Body) -> usize {
    let reachable = irstat_ssa::analysis::reverse_postorder(body);
    let mut is_reachable = EntitySet::with_capacity(body.block_limit());
    is_reachable.extend(reachable.iter().copied());
    reachable.into_iter().for_each(|block| prune_phis(body, block, |it| is_reachable.contains(it)));
    let dead: Vec<_> = body.blocks().filter(|&block| !is_reachable.contains(block)).collect();
    let mut removed = 0;
    for block in dead {
        if !body.is_address_taken(block) {
            body.erase_block(block);
            removed += 1;
            continue;
        }
        // A `blockaddress` still names it.
        for inst in body.statements(block).collect::<Vec<_>>() {
            body.replace(inst, context.value(body[inst].ty, Constant::Poison));
        }
        body.push(block, Instruction::new(Opcode::Unreachable, Type::VOID), &[]);
    }
    removed
}

/// Merges a reachable block into the one before it, if a plain jump from that is the only way in.
pub(crate) fn merge_into_predecessor(body: &mut Body, block: Block) -> bool {
    let only = {
        let mut sources = body.predecessors(block);
        sources.next().filter(|_| sources.next().is_none())
    };
    let Some(head) = only.filter(|&head| head != block && !body.is_address_taken(block)) else {
        return false;
    };
    let jump = body.terminator(head);
    if body[jump].opcode != Opcode::Br || body.operands(jump).len() > 1 {
        return false;
    }
    for phi in body.phis(block).collect::<Vec<_>>() {
        let value: Value = body.operands(phi)[0];
        body.replace(phi, value);
    }
    body.erase(jump);
    body.merge(head, block);
    true
}
