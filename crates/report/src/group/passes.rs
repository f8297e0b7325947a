//! Sums the steps of each pass.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use crate::{PassTotal, Step, StepChange};

pub(crate) fn totals(steps: &[Step]) -> Vec<PassTotal> {
    let mut passes = BTreeMap::<_, PassTotal>::new();
    for step in steps {
        let total = passes.entry((&step.pass, step.mixed)).or_default();
        total.runs += u64::from(step.functions.iter().any(|function| function.change() != 0));
        for change in step.functions.iter().map(StepChange::change) {
            let sum = if change > 0 { &mut total.added } else { &mut total.removed };
            *sum = sum.saturating_add(change.unsigned_abs());
        }
    }
    let named = passes.into_iter().map(|((pass, is_mixed), total)| PassTotal {
        pass: format!("{pass}{}", unseen_passes(is_mixed)),
        ..total
    });
    let mut ranking: Vec<_> = named.filter(|total| total.runs > 0).collect();
    ranking.sort_by_key(|total| Reverse(total.added.saturating_add(total.removed)));
    ranking
}

/// What follows the name of a pass whose changes may be mixed with those of others.
pub(crate) fn unseen_passes(is_mixed: bool) -> &'static str {
    if is_mixed { " (and unseen passes before it)" } else { "" }
}
