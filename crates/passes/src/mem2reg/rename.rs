//! Walks down the dominator tree with each variable's current value, and gives that to its loads.

use cranelift_entity::SecondaryMap;
use irstat_ssa::{Block, Constant, Inst, Opcode, Value};

use super::{Promotion, Variable};

/// A new value for a variable, which holds in the blocks that `block` dominates.
struct Change {
    block: Block,
    variable: usize,
    before: Value,
}

impl Promotion<'_> {
    /// Each phi comes with the index of its variable. Gives the instructions that loads became.
    pub(super) fn rename(&mut self, variables: &[Variable], phis: &[(Inst, usize)]) -> Vec<Inst> {
        let mut owners = SecondaryMap::<Inst, Option<u32>>::with_capacity(self.body.inst_limit());
        let accesses = variables.iter().enumerate().flat_map(|(index, variable)| {
            variable.loads.iter().chain(&variable.stores).map(move |&inst| (inst, index))
        });
        accesses
            .chain(phis.iter().copied())
            .for_each(|(inst, index)| owners[inst] = Some(index as u32));
        let owned = |inst: Inst| Some((inst, owners[inst]? as usize));

        let mut values: Vec<_> = variables
            .iter()
            .map(|variable| self.context.value(variable.ty, Constant::Undef))
            .collect();
        let mut changes: Vec<Change> = Vec::new();
        let dominators = self.dominators;
        let mut work = Vec::new();
        let mut read = Vec::new();
        for &block in dominators.preorder() {
            while let Some(change) =
                changes.pop_if(|change| !dominators.dominates(change.block, block))
            {
                values[change.variable] = change.before;
            }
            work.extend(self.body.statements(block).filter_map(owned));
            for (inst, index) in work.drain(..) {
                let new = match self.body[inst].opcode {
                    Opcode::Load => {
                        read.extend(values[index].inst());
                        self.replace_load(inst, values[index]);
                        continue;
                    }
                    Opcode::Store => self.store_value(&variables[index], inst),
                    _ => self.phi_value(&variables[index], inst),
                };
                let before = std::mem::replace(&mut values[index], new);
                changes.push(Change { block, variable: index, before });
            }
            let successors = self.body.successors(block);
            work.extend(successors.flat_map(|next| self.body.phis(next)).filter_map(owned));
            for (phi, index) in work.drain(..) {
                self.body.add_operands(phi, &[values[index], block.into()]);
            }
        }
        read
    }

    fn store_value(&mut self, variable: &Variable, store: Inst) -> Value {
        let value = self.body.operands(store)[0];
        self.erase_store(variable, store);
        value
    }

    fn phi_value(&mut self, variable: &Variable, phi: Inst) -> Value {
        if !variable.declarations.is_empty() {
            let first = self.body.first_past_phis(self.body.block_of(phi));
            let next = if self.body[first].is_pad() {
                self.body.next_statement(first)
            } else {
                Some(first)
            };
            if let Some(next) = next {
                self.describe(variable, phi.into(), next);
            }
        }
        phi.into()
    }
}
