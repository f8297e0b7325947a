//! The last change of the counters, which shows beside them for a moment.

use std::rc::Rc;

use irstat_session::panels::Snapshot;
use irstat_session::panels::counters::{Counter, Counters};

use super::answered::Answered;

#[derive(Clone, Default)]
pub(crate) struct Flash {
    /// Tells it from the one before, so that its animation starts again.
    pub number: u32,
    before: Option<Rc<Answered>>,
}

impl Flash {
    pub(crate) fn change_of(&self, counter: &Counter) -> i64 {
        let Some(before) = &self.before else { return 0 };
        let old = flashing(&before.counters).find(|old| old.name == counter.name);
        counter.value as i64 - old.map_or(0, |old| old.value as i64)
    }

    /// Another text, another function or a source's first IR is no change.
    pub(super) fn note(&mut self, old: Option<Rc<Answered>>, new: &Snapshot) {
        let function = |snapshot: &Snapshot| {
            snapshot.counters.function.as_ref().map(|row| row.key.name.clone())
        };
        match old.filter(|old| function(old) == function(new) && !old.awaits_ir()) {
            None => self.before = None,
            Some(old) if flashing(&old.counters).eq(flashing(&new.counters)) => {}
            before => *self = Self { number: self.number.wrapping_add(1), before },
        }
    }
}

fn flashing(counters: &Counters) -> impl Iterator<Item = &Counter> {
    let Counters { totals, opcodes, callees, code, passes, .. } = counters;
    [totals, opcodes, callees, code, passes].into_iter().flatten()
}
