//! The edges between blocks, and the changes to them that keep phis right.

use cranelift_entity::EntitySet;
use rustc_hash::FxHashMap;

use super::{Block, Body, Inst, Value};
use crate::analysis::reverse_postorder;
use crate::{Constant, Context, Instruction, Opcode, Type};

/// One case of a `switch`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Case {
    pub value: Value,
    pub target: Block,
}

impl Body {
    /// With a repeat for each further edge to the same block.
    pub fn successors(&self, block: Block) -> impl DoubleEndedIterator<Item = Block> + '_ {
        self.operands(self.terminator(block)).iter().filter_map(|operand| operand.block())
    }

    /// With a repeat for each further edge from the same block.
    pub fn predecessors(&self, block: Block) -> impl Iterator<Item = Block> + '_ {
        let jumps = self.users(block).filter(|&user| self[user].opcode != Opcode::PHI);
        jumps.map(|jump| self.block_of(jump))
    }

    /// Where the one edge into `block` comes from, if it has exactly one.
    pub fn only_predecessor(&self, block: Block) -> Option<Block> {
        let mut sources = self.predecessors(block);
        let first = sources.next()?;
        sources.next().is_none().then_some(first)
    }

    /// Whether `inst` is a `br` or a `switch` that tests its first operand.
    pub fn is_conditional_branch(&self, inst: Inst) -> bool {
        matches!(self[inst].opcode, Opcode::Br | Opcode::Switch) && self.operands(inst).len() > 1
    }

    /// Where an `invoke` or a `callbr` goes when its callee returns.
    pub fn normal_destination(&self, call: Inst) -> Option<Block> {
        self.operands(call).iter().find_map(|operand| operand.block())
    }

    /// Where an `invoke` goes when its callee throws.
    pub fn unwind_destination(&self, call: Inst) -> Option<Block> {
        if self[call].opcode == Opcode::Invoke { self.operands(call).last()?.block() } else { None }
    }

    /// Where a `switch` goes if no case matches.
    pub fn default_destination(&self, switch: Inst) -> Option<Block> {
        self.operands(switch).get(1)?.block()
    }

    pub fn cases(&self, switch: Inst) -> impl Iterator<Item = Case> + '_ {
        let pairs = self.operands(switch).chunks_exact(2).skip(1);
        pairs.filter_map(|pair| Some(Case { value: pair[0], target: pair[1].block()? }))
    }

    pub fn phis(&self, block: Block) -> impl Iterator<Item = Inst> + '_ {
        self.statements(block).take_while(|&inst| self[inst].opcode == Opcode::PHI)
    }

    /// The values of a phi, each with the block that it comes from.
    pub fn incoming(&self, phi: Inst) -> impl Iterator<Item = (Value, Block)> + '_ {
        self.operands(phi).chunks_exact(2).filter_map(|pair| Some((pair[0], pair[1].block()?)))
    }

    /// The value of a phi that has only one, beside its own.
    pub fn only_incoming(&self, phi: Inst) -> Option<Value> {
        let values = self.incoming(phi).map(|(value, _)| value);
        let mut others = values.filter(|&value| value != phi.into());
        others.next().filter(|&first| others.all(|value| value == first))
    }

    /// Turns a terminator into a jump. The phis of the blocks that it no longer leads to still list it.
    pub fn make_jump(&mut self, terminator: Inst, target: Block) {
        self[terminator] = Instruction::new(Opcode::Br, Type::VOID).located_at(&self[terminator]);
        self.set_operands(terminator, &[target.into()]);
    }

    /// Leaves in the phis of `block` one entry for each edge that still comes from a live block.
    pub fn prune_phis(&mut self, block: Block, is_live: impl Fn(Block) -> bool) {
        let Some(first) = self.phis(block).next() else { return };
        let sources = || self.predecessors(block).filter(|&from| is_live(from));
        if sources().count() == self.incoming(first).count() {
            return;
        }
        let mut edges = FxHashMap::<_, usize>::default();
        sources().for_each(|from| *edges.entry(from).or_default() += 1);
        for phi in self.phis(block).collect::<Vec<_>>() {
            let mut unlisted = edges.clone();
            let mut operands = Vec::new();
            for (value, from) in self.incoming(phi) {
                if let Some(count @ 1..) = unlisted.get_mut(&from) {
                    *count -= 1;
                    operands.extend([value, from.into()]);
                }
            }
            self.set_operands(phi, &operands);
        }
    }

    /// Takes the entry for `from` out of each phi of `block`, and gives each phi with the value that it
    /// had. It looks only at those entries, as a landing pad can have very many.
    pub fn take_edge(&mut self, from: Block, block: Block) -> Vec<(Inst, Value)> {
        let places: FxHashMap<_, _> = self.uses(from).collect();
        let phis: Vec<_> = self.phis(block).collect();
        let listed = phis.into_iter().filter_map(|phi| Some((phi, places.get(&phi)? / 2)));
        listed.map(|(phi, entry)| (phi, self.remove_incoming(phi, entry))).collect()
    }

    /// Merges a reachable block into the one before it, if a plain jump from that is the only way in.
    /// Says whether it did.
    pub fn merge_into_predecessor(&mut self, block: Block) -> bool {
        let Some(head) = self.only_predecessor(block) else { return false };
        let jump = self.terminator(head);
        let is_plain_jump = self[jump].opcode == Opcode::Br && !self.is_conditional_branch(jump);
        if !is_plain_jump || head == block || self.is_address_taken(block) {
            return false;
        }
        for phi in self.phis(block).collect::<Vec<_>>() {
            self.replace(phi, self.operands(phi)[0]);
        }
        self.erase(jump);
        self.merge(head, block);
        true
    }

    /// Also brings every phi in line with the edges that are left. Gives the number of blocks removed.
    pub fn remove_unreachable_blocks(&mut self, context: &mut Context) -> usize {
        let order = reverse_postorder(self);
        let mut reached = EntitySet::with_capacity(self.block_limit());
        reached.extend(order.iter().copied());
        for block in order {
            self.prune_phis(block, |from| reached.contains(from));
        }
        let dead: Vec<_> = self.blocks().filter(|&block| !reached.contains(block)).collect();
        let mut removed = 0;
        for block in dead {
            if !self.is_address_taken(block) {
                self.erase_block(block);
                removed += 1;
                continue;
            }
            // A `blockaddress` still names it.
            for inst in self.statements(block).collect::<Vec<_>>() {
                self.replace(inst, context.value(self[inst].ty, Constant::Poison));
            }
            self.push(block, Instruction::new(Opcode::Unreachable, Type::VOID), &[]);
        }
        removed
    }
}

impl Context {
    /// Where a conditional branch would go if it tested `condition`, should that be a known integer.
    pub fn taken_successor(&self, body: &Body, branch: Inst, condition: Value) -> Option<Block> {
        let known = self.unsigned(condition)?;
        match (body[branch].opcode, body.operands(branch)) {
            (Opcode::Br, [_, yes, no]) => if known == 1 { yes } else { no }.block(),
            (Opcode::Switch, _) => {
                let case = body.cases(branch).find(|case| case.value == condition);
                case.map(|case| case.target).or(body.default_destination(branch))
            }
            _ => None,
        }
    }

    /// The one block that a conditional branch can lead to, if there is only one.
    pub fn only_successor(&self, body: &Body, branch: Inst) -> Option<Block> {
        let mut targets = body.successors(body.block_of(branch));
        let only = targets.next().filter(|&first| targets.all(|target| target == first));
        only.or_else(|| self.taken_successor(body, branch, *body.operands(branch).first()?))
    }
}
