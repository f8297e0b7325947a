//! Instructions by the line of source code that they came from, or by their block or their loop.

use std::collections::HashMap;

use super::{Group, Member};

/// What a reader found out about the source lines of a report's instructions.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct SourceLines {
    pub debug_info: DebugInfo,
    pub shares: Vec<LineShare>,
}

/// The instructions that one function has on one line.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct LineShare {
    /// Such as `sort.c:9`.
    pub line: String,
    pub function: usize,
    pub instructions: u64,
    pub memory: u64,
    pub executed: u64,
    pub runs: u64,
}

/// Of several files, the greatest stands for all.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum DebugInfo {
    /// The report is not of IR's text, or was made without its lines.
    #[default]
    Unread,
    Absent,
    Present,
    /// Instructions refer to metadata that the text does not have.
    CutOff,
}

impl SourceLines {
    /// One group for each `file:line`. Inlined code counts where it was written.
    pub(super) fn groups(&self) -> Vec<Group> {
        let mut groups = HashMap::new();
        for &LineShare { ref line, function, instructions, memory, executed, runs } in &self.shares
        {
            let group = groups.entry(line).or_insert_with(|| Group::named(line));
            group.add(Member { function, instructions, memory, bytes: 0, executed, runs });
        }
        groups.into_values().collect()
    }

    /// The name of the group of instructions that have no line, which says why they have none.
    pub(super) fn leftover(&self) -> &'static str {
        match self.debug_info {
            DebugInfo::Unread => "(no source line: lines are read only from the text of IR)",
            DebugInfo::Absent => {
                "(no source line: compile with -g; some instructions never have one)"
            }
            DebugInfo::Present => "(no source line: the compiler gave these instructions none)",
            DebugInfo::CutOff => "(no source line: the text lacks metadata that `!dbg` refers to)",
        }
    }

    pub(super) fn leftover_of_flow(&self) -> &'static str {
        match self.debug_info {
            DebugInfo::Unread => "(blocks and loops are read only from the text of IR)",
            _ => "(in no loop)",
        }
    }

    /// Adds those of a report whose functions now start at `first_function`.
    pub(crate) fn append(&mut self, other: Self, first_function: usize) {
        self.debug_info = self.debug_info.max(other.debug_info);
        let moved =
            |share: LineShare| LineShare { function: first_function + share.function, ..share };
        self.shares.extend(other.shares.into_iter().map(moved));
    }

    /// Those of a report that has only the functions at `indices`, which ascend.
    pub(crate) fn of_functions(&self, indices: &[usize]) -> Self {
        let shares = self.shares.iter().filter_map(|share| {
            let function = indices.binary_search(&share.function).ok()?;
            Some(LineShare { function, ..share.clone() })
        });
        Self { debug_info: self.debug_info, shares: shares.collect() }
    }
}
