//! The numbers of a row.

use super::facts::Item;
use crate::{Measure, Trend};

/// For each side, a value in a slot for each of the table's measures. A side that lacks the row has no slots.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Values(pub [Vec<Option<i128>>; 2]);

impl Values {
    /// Those of a row that has one side, and there one value.
    pub(super) fn only(slot: usize, value: i128, slots: usize) -> Self {
        Self([(0..slots).map(|own| (own == slot).then_some(value)).collect(), Vec::new()])
    }

    pub(super) fn add(&mut self, item: &Item<'_>, measures: &[Measure]) {
        let sums = &mut self.0[item.side];
        sums.resize(measures.len(), None);
        for (sum, measure) in sums.iter_mut().zip(measures) {
            if let Some(value) = (measure.entry().of)(item) {
                *sum = Some(sum.unwrap_or(0) + value);
            }
        }
    }

    pub(super) fn clear(&mut self, slot: usize) {
        for value in self.0.iter_mut().filter_map(|side| side.get_mut(slot)) {
            *value = None;
        }
    }

    pub(crate) fn get(&self, side: usize, slot: usize) -> Option<i128> {
        *self.0[side].get(slot)?
    }

    pub(crate) fn difference(&self, slot: usize) -> i128 {
        self.get(1, slot).unwrap_or(0) - self.get(0, slot).unwrap_or(0)
    }

    /// Infinite for growth from nothing.
    pub(super) fn percent(&self, slot: usize) -> f64 {
        match self.difference(slot) {
            0 => 0.0,
            difference => difference as f64 * 100.0 / self.get(0, slot).unwrap_or(0).abs() as f64,
        }
    }

    /// `None` if the measure is what it was.
    pub(super) fn trend(&self, slot: usize) -> Option<Trend> {
        let exists = self.0.each_ref().map(|side| !side.is_empty());
        Trend::of(self.difference(slot).cmp(&0), exists)
    }
}
