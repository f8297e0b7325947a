//! The layouts of LLVM's `-stats`, `-stats-json` and `-time-passes` reports.
//!
//! This crate is a part of `irstat-core` and makes no promise of stability on its own.

pub mod read;
pub mod write;

/// One counter and its value.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Row<'a> {
    /// The pass that owns the counter, such as `instcount`.
    pub group: &'a str,
    /// Empty when read from the text layout, which does not show it.
    pub name: &'a str,
    /// Empty when read from the JSON layout, which does not show it.
    pub description: &'a str,
    pub value: u64,
}

const TITLE: &str = "... Statistics Collected ...";
