//! Hands out spill slots. Bundles that are never live at once can share one.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use regalloc2::{Allocation, RegClass, SpillSlot, VReg};

use super::homes::Homes;
use super::lives::Point;
use crate::machine::Code;

pub(super) struct Slots<'a> {
    code: &'a Code,
    homes: &'a Homes,
    by_bundle: Vec<Option<SpillSlot>>,
    /// For each class, the slots by the point from which they are free.
    lent: [BinaryHeap<Reverse<(Point, SpillSlot)>>; 2],
    /// For each class, two that hold a value only for a moment.
    passing: [[Option<SpillSlot>; 2]; 2],
    pub words: usize,
}

impl<'a> Slots<'a> {
    pub(super) fn new(code: &'a Code, homes: &'a Homes) -> Self {
        let by_bundle = vec![None; code.register_count];
        Self { code, homes, by_bundle, lent: Default::default(), passing: [[None; 2]; 2], words: 0 }
    }

    pub(super) fn of(&mut self, value: VReg) -> Allocation {
        let bundle = self.homes.of(value).bundle as usize;
        let slot = self.by_bundle[bundle].unwrap_or_else(|| self.lend(bundle, value.class()));
        self.by_bundle[bundle] = Some(slot);
        Allocation::stack(slot)
    }

    pub(super) fn passing(&mut self, class: RegClass, number: usize) -> Allocation {
        let slot = self.passing[class as usize][number].unwrap_or_else(|| self.add(class));
        self.passing[class as usize][number] = Some(slot);
        Allocation::stack(slot)
    }

    fn lend(&mut self, bundle: usize, class: RegClass) -> SpillSlot {
        let Some(Some(extent)) = self.homes.extents.get(bundle) else { return self.add(class) };
        let lent = &mut self.lent[class as usize];
        let is_free = lent.peek().is_some_and(|Reverse((end, _))| *end <= extent.start);
        let freed = is_free.then(|| lent.pop()).flatten();
        let slot = freed.map_or_else(|| self.add(class), |Reverse((_, slot))| slot);
        self.lent[class as usize].push(Reverse((extent.end, slot)));
        slot
    }

    fn add(&mut self, class: RegClass) -> SpillSlot {
        let first = self.words;
        self.words += (self.code.slot_bytes(class) / self.code.target.word.bytes()) as usize;
        SpillSlot::new(first)
    }
}
