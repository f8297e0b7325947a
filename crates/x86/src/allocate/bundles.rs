//! Joins values that are copies of one another and never live at once, so that they get one home.

use std::cmp::Reverse;

use regalloc2::{OperandConstraint, OperandKind, PReg, VReg};
use smallvec::SmallVec;

use super::lives::{Lives, Stretches};
use crate::machine::Code;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Wish {
    /// An instruction has the value in this register.
    In(PReg),
    /// It is copied to or from a value that it could not be joined with.
    Beside(VReg),
    /// An instruction takes it only in one of the first so many registers.
    Below(u8),
}

#[derive(Default)]
pub(super) struct Bundle {
    pub stretches: Stretches,
    /// Of its definitions and uses, which is what living on the stack would cost.
    pub weight: u32,
    pub wishes: SmallVec<[(Wish, u32); 2]>,
}

pub(super) struct Bundles {
    /// By value. Only a leader's is filled.
    all: Vec<Bundle>,
    leaders: Vec<u32>,
}

impl Bundles {
    pub(super) fn new(code: &Code, lives: &Lives) -> Self {
        let alone = |stretches: &Stretches| Bundle {
            stretches: stretches.iter().cloned().collect(),
            ..Bundle::default()
        };
        let mut bundles = Self {
            all: lives.iter().map(|life| alone(&life.stretches)).collect(),
            leaders: (0..code.register_count as u32).collect(),
        };
        let mut copies = bundles.weigh(code);
        copies.sort_by_key(|&(weight, ..)| Reverse(weight));
        copies.into_iter().for_each(|(weight, from, to)| bundles.join(from, to, weight));
        (0..code.register_count).for_each(|value| _ = bundles.find_leader(value));
        bundles
    }

    /// The number of the bundle that `value` is in.
    pub(super) fn number_of(&self, value: VReg) -> usize {
        self.leaders[value.vreg()] as usize
    }

    pub(super) fn all(&self) -> &[Bundle] {
        &self.all
    }

    /// Gives the copies, each with its weight.
    fn weigh(&mut self, code: &Code) -> Vec<(u32, VReg, VReg)> {
        let mut copies = Vec::new();
        for block in &code.blocks {
            let weight = block.weight();
            for operands in block.instructions.clone().map(|at| &code.instructions[at].operands) {
                for operand in operands {
                    let bundle = &mut self.all[operand.vreg().vreg()];
                    bundle.weight = bundle.weight.saturating_add(weight);
                    match (operand.constraint(), operand.kind()) {
                        (OperandConstraint::FixedReg(register), _) => {
                            bundle.wish(Wish::In(register), weight)
                        }
                        (OperandConstraint::Limit(count), _) => {
                            bundle.wish(Wish::Below(count as u8), weight)
                        }
                        (OperandConstraint::Reuse(input), OperandKind::Def) => {
                            copies.push((weight, operands[input].vreg(), operand.vreg()))
                        }
                        _ => {}
                    }
                }
            }
            let parameters =
                block.successors.iter().flat_map(|to| &code.blocks[to.index()].parameters);
            // A copy on an edge also costs a jump.
            copies.extend(
                block.arguments.iter().zip(parameters).map(|(&from, &to)| (2 * weight, from, to)),
            );
        }
        copies
    }

    fn find_leader(&mut self, value: usize) -> usize {
        let mut leader = value;
        while self.leaders[leader] as usize != leader {
            leader = self.leaders[leader] as usize;
        }
        self.leaders[value] = leader as u32;
        leader
    }

    fn join(&mut self, from: VReg, to: VReg, weight: u32) {
        let mut pair = [from, to].map(|value| self.find_leader(value.vreg()));
        pair.sort_by_key(|&leader| self.all[leader].stretches.len());
        let Ok([small, large]) = self.all.get_disjoint_mut(pair) else { return };
        if small.stretches.is_empty() || small.overlaps(large) {
            for (value, other) in [(from, to), (to, from)] {
                let leader = self.find_leader(value.vreg());
                self.all[leader].wishes.push((Wish::Beside(other), weight));
                self.all[leader].weight = self.all[leader].weight.saturating_add(weight / 2);
            }
            return;
        }
        large.absorb(std::mem::take(small));
        self.leaders[pair[0]] = pair[1] as u32;
    }
}

impl Bundle {
    fn wish(&mut self, wish: Wish, weight: u32) {
        match self.wishes.iter_mut().find(|(known, _)| *known == wish) {
            Some((_, sum)) => *sum = sum.saturating_add(weight),
            None => self.wishes.push((wish, weight)),
        }
    }

    fn overlaps(&self, other: &Self) -> bool {
        self.stretches.iter().any(|own| {
            let next = other.stretches.partition_point(|stretch| stretch.end <= own.start);
            other.stretches.get(next).is_some_and(|stretch| stretch.start < own.end)
        })
    }

    fn absorb(&mut self, other: Self) {
        self.weight = self.weight.saturating_add(other.weight);
        self.wishes.extend(other.wishes);
        for new in other.stretches {
            let place = self.stretches.partition_point(|stretch| stretch.end <= new.start);
            self.stretches.insert(place, new);
        }
    }
}
