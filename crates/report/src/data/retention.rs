//! What the call graph says of each function.

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Retention {
    pub kept_by: Keeper,
    /// Of the function, and of all that can be reached only through it.
    pub instructions: u64,
    pub bytes: u64,
}

/// The last link of a shortest chain from outside the module to a function.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub enum Keeper {
    /// It cannot be reached.
    Nothing,
    Export,
    Start,
    /// A table or a global refers to it, so any indirect call may reach it.
    Table,
    /// An index into [`Report::functions`](crate::Report::functions).
    Caller(usize),
}
