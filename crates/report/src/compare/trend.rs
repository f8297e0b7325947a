//! The ways in which a function or a group can change.

use std::cmp::Ordering;

use serde::Serialize;

use super::FunctionChange;
use crate::named_choices;

named_choices! {
    Trend {
        Grown "grown",
        Shrunk "shrunk",
        Added "added",
        Removed "removed",
    }
}

/// How many functions changed in each way.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Trends {
    pub grown: u64,
    pub shrunk: u64,
    pub added: u64,
    pub removed: u64,
}

impl Trend {
    pub(crate) fn of(growth: Ordering, exists: [bool; 2]) -> Option<Self> {
        match (exists, growth) {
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
