//! Which registers are taken at each point, as a tree in which a node has all that its children have.

use std::ops::Range;

use super::lives::Point;
use crate::registers::Registers;

pub(super) struct Occupancy(Vec<Registers>);

impl Occupancy {
    pub(super) fn new(points: Point) -> Self {
        Self(vec![Registers::NONE; 2 * points as usize])
    }

    pub(super) fn take(&mut self, stretch: &Range<Point>, registers: Registers) {
        let Range { mut start, mut end } = self.leaves(stretch);
        // A single node that has them already has ancestors that do.
        while start + 1 < end || !(registers - self.0[start]).is_empty() {
            self.0[start..end].iter_mut().for_each(|node| *node |= registers);
            (start, end) = (start / 2, end.div_ceil(2));
        }
    }

    pub(super) fn take_all(&mut self, stretches: &[Range<Point>], registers: Registers) {
        stretches.iter().for_each(|stretch| self.take(stretch, registers));
    }

    pub(super) fn taken_in_any(&self, stretches: &[Range<Point>]) -> Registers {
        stretches.iter().fold(Registers::NONE, |taken, stretch| taken | self.taken(stretch))
    }

    /// Those that are taken anywhere in `stretch`.
    pub(super) fn taken(&self, stretch: &Range<Point>) -> Registers {
        let mut taken = Registers::NONE;
        let Range { mut start, mut end } = self.leaves(stretch);
        while start < end {
            if start % 2 == 1 {
                taken |= self.0[start];
            }
            if end % 2 == 1 {
                taken |= self.0[end - 1];
            }
            (start, end) = (start.div_ceil(2), end / 2);
        }
        taken
    }

    pub(super) fn at(&self, point: Point) -> Registers {
        self.0.get(self.0.len() / 2 + point as usize).copied().unwrap_or_default()
    }

    fn leaves(&self, stretch: &Range<Point>) -> Range<usize> {
        let first = self.0.len() / 2;
        first + stretch.start as usize..self.0.len().min(first + stretch.end as usize)
    }
}
