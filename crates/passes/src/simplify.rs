//! `simplify`: folds what is known, and removes what cannot run or is not used.
//!
//! A round walks the blocks with definitions before their uses, so one fold leads to the next, and a
//! folded branch to the dead blocks behind it, in the same walk. Only news that has to go back around
//! a loop takes another round.

use cranelift_entity::EntitySet;
use irstat_ssa::analysis::{Dominators, reachable, reverse_postorder};
use irstat_ssa::{Body, Context, Global, Inst, Opcode};
use irstat_stats::{Counter, Stats, counters};

use crate::fold::fold;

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

pub fn run(context: &mut Context, function: Global, body: &mut Body, stats: &mut Stats) {
    let mut pass = Simplify { context, function, body, stats, has_changed: false };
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
    function: Global,
    body: &'a mut Body,
    stats: &'a mut Stats,
    has_changed: bool,
}

impl Simplify<'_> {
    fn count(&mut self, counter: Counter) {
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
            self.body
                .prune_phis(block, |from| dominators.is_reachable(from) && !dead.contains(from));
            let instructions: Vec<_> = self.body.instructions(block).collect();
            for inst in instructions {
                self.fold(inst);
            }
        }
    }

    fn fold(&mut self, inst: Inst) {
        let (instruction, operands) = (&self.body[inst], self.body.operands(inst));
        let value = match instruction.opcode {
            _ if self.body.is_conditional_branch(inst) => return self.fold_branch(inst),
            Opcode::PHI => self.body.only_incoming(inst),
            _ => fold(self.context, self.function, self.body, instruction, operands),
        };
        if let Some(value) = value.filter(|&value| value != inst.into()) {
            self.body.replace(inst, value);
            self.count(if value.constant().is_some() { CONSTANTS } else { IDENTITIES });
        }
    }

    fn fold_branch(&mut self, inst: Inst) {
        if let Some(target) = self.context.only_successor(self.body, inst) {
            self.body.make_jump(inst, target);
            self.count(BRANCHES);
        }
    }

    fn remove_unreachable_blocks(&mut self) {
        for _ in 0..self.body.remove_unreachable_blocks(self.context) {
            self.count(UNREACHABLE);
        }
    }

    /// Keeps what an effect depends on, so a cycle of phis that nothing else uses goes too.
    fn remove_dead_instructions(&mut self) {
        let (context, body) = (&*self.context, &*self.body);
        let effects = body.all_instructions().filter(|&inst| !context.is_removable(body, inst));
        let live: EntitySet<_> = reachable(effects, |inst| body.sources(inst));
        let dead: Vec<_> = body.all_instructions().filter(|&inst| !live.contains(inst)).collect();
        for inst in dead {
            self.body.erase(inst);
            self.count(DEAD);
        }
    }

    fn merge_blocks(&mut self) {
        for block in reverse_postorder(self.body) {
            if self.body.merge_into_predecessor(block) {
                self.count(MERGED);
            }
        }
    }
}
