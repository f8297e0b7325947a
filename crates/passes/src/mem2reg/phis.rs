//! Places a phi wherever two of a variable's values meet and one of them may be read, and afterwards
//! removes those that turn out to have one value.

use cranelift_entity::SecondaryMap;
use irstat_ssa::{Block, Constant, Inst, Instruction, Opcode, Value};
use rustc_hash::FxHashSet;

use super::{PHIS, Promotion, Variable};

const STEPS_PER_ACCESS: usize = 128;

/// What is known about each block for the variable whose number it holds, which spares clearing it.
#[derive(Clone, Default)]
struct Marks {
    /// The position of its first store.
    stored: (usize, u32),
    is_live_in: usize,
    has_phi: usize,
}

impl Promotion<'_> {
    pub(super) fn promote_with_phis(&mut self, variables: &[Variable]) {
        let frontiers = self.dominators.frontiers(self.body);
        let (mut marks, mut phis) = (SecondaryMap::new(), Vec::new());
        for (index, variable) in variables.iter().enumerate() {
            let is_known = self.mark_liveness(variable, index + 1, &mut marks);
            let mut pending: Vec<_> =
                variable.stores.iter().map(|&it| self.body.block_of(it)).collect();
            pending.dedup();
            while let Some(block) = pending.pop() {
                for &join in &frontiers[block] {
                    let Marks { is_live_in, has_phi, .. } = &mut marks[join];
                    if (!is_known || *is_live_in == index + 1)
                        && std::mem::replace(has_phi, index + 1) != index + 1
                    {
                        phis.push((self.new_phi(variable, join), index));
                        pending.push(join);
                    }
                }
            }
        }
        let read = self.rename(variables, &phis);
        let phis = self.without_unread(phis.into_iter().map(|(phi, _)| phi).collect(), read);
        self.stats.add(PHIS, phis.len());
        variables.iter().for_each(|variable| self.erase_variable(variable));
        self.tidy(phis);
    }

    /// Gives up, and says so, on a variable that is live far beyond its accesses, as many of those would
    /// take quadratic time. It then gets a phi wherever two of its values meet.
    fn mark_liveness(
        &self,
        variable: &Variable,
        number: usize,
        marks: &mut SecondaryMap<Block, Marks>,
    ) -> bool {
        for &store in variable.stores.iter().rev() {
            marks[self.body.block_of(store)].stored = (number, self.positions[store]);
        }
        let loads =
            variable.loads.iter().map(|&load| (self.body.block_of(load), self.positions[load]));
        let exposed = loads
            .filter(|&(block, at)| marks[block].stored.0 != number || at < marks[block].stored.1);
        let mut pending: Vec<_> = exposed.map(|(block, _)| block).collect();
        for _ in 0..STEPS_PER_ACCESS * (variable.loads.len() + variable.stores.len()) {
            let Some(block) = pending.pop() else { break };
            if std::mem::replace(&mut marks[block].is_live_in, number) != number {
                pending.extend(
                    self.body.predecessors(block).filter(|&it| marks[it].stored.0 != number),
                );
            }
        }
        pending.is_empty()
    }

    /// Erases the phis whose values reach no load. `read` are the values that loads were given.
    fn without_unread(&mut self, mut phis: Vec<Inst>, mut read: Vec<Inst>) -> Vec<Inst> {
        let mut unread: FxHashSet<_> = phis.iter().copied().collect();
        while let Some(inst) = read.pop() {
            if unread.remove(&inst) {
                read.extend(self.body.operands(inst).iter().filter_map(|it| it.inst()));
            }
        }
        for phi in phis.extract_if(.., |phi| unread.contains(phi)) {
            let users: Vec<_> = self.body.uses(phi).map(|(user, _)| user).collect();
            users.into_iter().chain([phi]).for_each(|inst| self.body.erase(inst));
        }
        phis
    }

    fn new_phi(&mut self, variable: &Variable, block: Block) -> Inst {
        let Instruction { name, origin, .. } = self.body[variable.alloca];
        let phi = Instruction {
            name: name.derived(),
            origin,
            ..Instruction::new(Opcode::PHI, variable.ty)
        };
        let phi = self.body.create(phi, &[]);
        self.body.place(phi, block, self.body.first_statement(block));
        phi
    }

    fn tidy(&mut self, phis: Vec<Inst>) {
        let mut is_new = cranelift_entity::EntitySet::new();
        is_new.extend(phis.iter().copied());
        let mut pending = phis.clone();
        while let Some(phi) = pending.pop() {
            if self.body.is_placed(phi)
                && let Some(value) = self.sole_value(phi)
            {
                pending.extend(self.body.users(phi).filter(|&user| is_new.contains(user)));
                self.body.replace(phi, value);
            }
        }
        // A phi needs an entry even for an edge that is never taken.
        for phi in phis {
            if self.body.is_placed(phi) {
                let poison = self.context.value(self.body[phi].ty, Constant::Poison);
                let sources = self.body.predecessors(self.body.block_of(phi));
                let dead = sources.filter(|&from| !self.dominators.is_reachable(from));
                let entries: Vec<_> = dead.flat_map(|from| [poison, from.into()]).collect();
                self.body.add_operands(phi, &entries);
            }
        }
    }

    /// The value that can stand for `phi`, where its others are itself or undefined.
    fn sole_value(&mut self, phi: Inst) -> Option<Value> {
        let (mut sole, mut undefined) = (None, None);
        for (value, _) in self.body.incoming(phi).filter(|entry| entry.0 != phi.into()) {
            match self.context.as_constant(value) {
                Some(Constant::Undef) => undefined = Some(value),
                Some(Constant::Poison) => undefined = undefined.or(Some(value)),
                _ if *sole.get_or_insert(value) != value => return None,
                _ => {}
            }
        }
        let (Some(sole), Some(undefined)) = (sole, undefined) else { return sole.or(undefined) };
        let block = self.body.block_of(phi);
        let is_available = sole.inst().is_none_or(|inst| {
            let home = self.body.block_of(inst);
            home != block
                && self.dominators.dominates(home, block)
                && !self.body[inst].opcode.is_terminator()
        });
        let may_be_poison = self.context.as_constant(undefined) == Some(&Constant::Poison);
        (is_available && (may_be_poison || self.is_never_poison(sole))).then_some(sole)
    }
}
