//! What the call graph says of each function.

use std::cmp::Reverse;

use serde::{Deserialize, Serialize};

use crate::{Function, Report};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Retention {
    pub kept_by: Keeper,
    /// Of the function, and of all that can be reached only through it.
    pub instructions: u64,
    pub bytes: u64,
}

/// The last link of a shortest chain from outside the module to a function.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Keeper {
    /// It cannot be reached.
    Nothing,
    Export,
    Start,
    /// A table or a global refers to it, so any indirect call may reach it.
    Table,
    /// An index into [`Report::functions`].
    Caller(usize),
}

impl Function {
    pub fn is_unreachable(&self) -> bool {
        self.retention.is_some_and(|it| it.kept_by == Keeper::Nothing)
    }
}

impl Report {
    /// The functions that have a [`Retention`]: those that cannot be reached, then the rest, each by size.
    pub fn by_retention(&self) -> Vec<usize> {
        let functions = self.functions.iter().enumerate();
        let keys = functions.filter_map(|(index, it)| {
            Some((!it.is_unreachable(), Reverse(it.retention?.instructions), index))
        });
        let mut keys: Vec<_> = keys.collect();
        keys.sort_unstable();
        keys.into_iter().map(|key| key.2).collect()
    }

    /// The function at `index`, then the caller that keeps it, and so on out to a root.
    pub fn chain(&self, index: usize) -> Vec<usize> {
        let caller = |&index: &usize| match self.functions[index].retention?.kept_by {
            Keeper::Caller(caller) if caller < self.functions.len() => Some(caller),
            _ => None,
        };
        // A saved report may have been given a cycle.
        std::iter::successors(Some(index), caller).take(self.functions.len()).collect()
    }

    /// What keeps a function, in a few words.
    pub fn keeper_of(&self, function: &Function) -> String {
        match function.retention.map(|it| it.kept_by) {
            None => String::new(),
            Some(Keeper::Nothing) => "unreachable".to_owned(),
            Some(Keeper::Export) => "exported".to_owned(),
            Some(Keeper::Start) => "the start function".to_owned(),
            Some(Keeper::Table) => "in a table".to_owned(),
            Some(Keeper::Caller(index)) => {
                format!("called by {}", self.functions.get(index).map_or("?", Function::demangled))
            }
        }
    }
}
