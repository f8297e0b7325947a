//! Puts in order moves that are to happen all at once.

use regalloc2::{Allocation, Edit, ProgPoint, RegClass};
use rustc_hash::FxHashMap;

use super::slots::Slots;
use crate::registers::{Registers, int, xmm};

#[derive(Clone, Copy)]
pub(super) struct Move {
    pub from: Allocation,
    pub to: Allocation,
    pub class: RegClass,
}

pub(super) struct Mover<'a, 'b> {
    pub edits: &'a mut Vec<(ProgPoint, Edit)>,
    pub point: ProgPoint,
    pub slots: &'a mut Slots<'b>,
    /// Those that may be overwritten, and those of them that were.
    pub spare: Registers,
    pub spent: Registers,
}

/// Whether they can be made as they stand, with no spare register.
pub(super) fn are_in_order(moves: &[Move]) -> bool {
    let is_simple = |(index, own): (usize, &Move)| {
        (own.from.is_reg() || own.to.is_reg())
            && moves[..index].iter().all(|earlier| earlier.to != own.from)
    };
    moves.len() < 16 && moves.iter().enumerate().all(is_simple)
}

impl Mover<'_, '_> {
    /// No two have the same destination.
    pub(super) fn run(&mut self, moves: &[Move]) {
        let mut readers = FxHashMap::<Allocation, u32>::default();
        moves.iter().for_each(|own| *readers.entry(own.from).or_default() += 1);
        let mut waiting: FxHashMap<_, _> = moves.iter().map(|own| (own.to, *own)).collect();
        for first in moves {
            let mut to = first.to;
            while readers.get(&to).is_none_or(|&count| count == 0)
                && let Some(ready) = waiting.remove(&to)
            {
                self.copy(ready);
                readers.entry(ready.from).and_modify(|count| *count -= 1);
                to = ready.from;
            }
        }
        // Only cycles are left.
        for first in moves {
            let Some(&Move { to: start, class, .. }) = waiting.get(&first.to) else { continue };
            let spare = self.spare;
            let aside = self.take_spare(class).unwrap_or_else(|| self.slots.passing(class, 0));
            self.copy(Move { from: start, to: aside, class });
            let mut to = start;
            while let Some(next) = waiting.remove(&to) {
                self.copy(if next.from == start { Move { from: aside, ..next } } else { next });
                to = next.from;
            }
            self.spare = spare;
        }
    }

    fn take_spare(&mut self, class: RegClass) -> Option<Allocation> {
        let register = (self.spare & Registers::of_class(class)).iter().next()?;
        self.spare = self.spare - register.into();
        self.spent.add(register);
        Some(Allocation::reg(register))
    }

    fn copy(&mut self, Move { from, to, class }: Move) {
        if from.is_reg() || to.is_reg() {
            return self.edits.push((self.point, Edit::Move { from, to }));
        }
        let spare = self.spare;
        let steps = match self.take_spare(class) {
            Some(carrier) => vec![(from, carrier), (carrier, to)],
            None => {
                let carrier = Allocation::reg(if class == RegClass::Int { int(0) } else { xmm(0) });
                let aside = self.slots.passing(class, 1);
                vec![(carrier, aside), (from, carrier), (carrier, to), (aside, carrier)]
            }
        };
        self.spare = spare;
        self.edits
            .extend(steps.into_iter().map(|(from, to)| (self.point, Edit::Move { from, to })));
    }
}
