//! The ways in which a function or a group can change, and the choice of rows that goes by them.

use std::cmp::{Ordering, Reverse};

use serde::Serialize;

use super::{Change, FunctionChange, GroupChange};
use crate::{Layout, Sort, named_choices};

named_choices! {
    Trend {
        #[default]
        Grown "grown",
        Shrunk "shrunk",
        Added "added",
        Removed "removed",
    }
}

/// How many functions changed in each way.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Trends {
    pub grown: u64,
    pub shrunk: u64,
    pub added: u64,
    pub removed: u64,
}

impl Trend {
    pub(super) fn of(size: Change, exists: [bool; 2]) -> Option<Self> {
        match (exists, size.after.cmp(&size.before)) {
            ([false, true], _) => Some(Self::Added),
            ([true, false], _) => Some(Self::Removed),
            (_, Ordering::Greater) => Some(Self::Grown),
            (_, Ordering::Less) => Some(Self::Shrunk),
            (_, Ordering::Equal) => None,
        }
    }
}

impl Trends {
    pub(super) fn of(functions: &[FunctionChange]) -> Self {
        let count = |trend| {
            functions.iter().filter(|function| function.trend() == Some(trend)).count() as u64
        };
        Self {
            grown: count(Trend::Grown),
            shrunk: count(Trend::Shrunk),
            added: count(Trend::Added),
            removed: count(Trend::Removed),
        }
    }
}

impl Layout {
    /// The indices of the changed functions to show, in order. `top` is not applied.
    pub fn order_function_changes(&self, functions: &[FunctionChange]) -> Vec<usize> {
        let facts = |function: &FunctionChange| (function.instructions, function.trend());
        self.order_changes(functions, facts, FunctionChange::demangled)
    }

    /// The indices of the changed groups to show, in order. `top` is not applied.
    pub fn order_group_changes(&self, groups: &[GroupChange]) -> Vec<usize> {
        self.order_changes(
            groups,
            |group| (group.instructions, group.trend()),
            |group| group.name.clone(),
        )
    }

    /// The `rows` come with the largest change first, which settles ties.
    fn order_changes<Row>(
        &self,
        rows: &[Row],
        facts: fn(&Row) -> (Change, Option<Trend>),
        name: fn(&Row) -> String,
    ) -> Vec<usize> {
        let is_shown = |row: &Row| {
            (self.only.is_none() || self.only == facts(row).1)
                && self.filter.as_ref().is_none_or(|filter| filter(&name(row)))
        };
        let mut order: Vec<_> = (0..rows.len()).filter(|&index| is_shown(&rows[index])).collect();
        let size = |index: usize| facts(&rows[index]).0;
        match self.sort {
            Some(Sort::Name) => order.sort_by_cached_key(|&index| name(&rows[index])),
            Some(Sort::Instructions) => order.sort_by_key(|&index| Reverse(size(index).after)),
            Some(Sort::Percent) => {
                order.sort_by(|&left, &right| {
                    size(right).percent().total_cmp(&size(left).percent())
                });
            }
            _ => {}
        }
        order
    }
}
