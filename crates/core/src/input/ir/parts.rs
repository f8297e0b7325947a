//! The instructions of each block, or of each loop.

use std::collections::BTreeMap;

use irstat_report::{DebugInfo, LineShare, SourceLines};

use super::flow::Block;
use super::runs_of;
use crate::{By, Function};

/// `functions` have their places in `text`, and `counted` are the same with any runs.
pub(super) fn of(text: &str, functions: &[Function], counted: &[Function], by: By) -> SourceLines {
    let shares = functions.iter().enumerate().flat_map(|(index, function)| {
        let blocks = Block::all_in(&text[function.span.clone()]);
        let mut runs = runs_of(counted, index);
        let mut shares = BTreeMap::new();
        for (position, block) in blocks.iter().enumerate() {
            let own = runs.split_off(..block.instructions as usize).unwrap_or_default();
            let Some(first) = (if by == By::Loop { block.loop_header } else { Some(position) })
            else {
                continue;
            };
            let share = shares.entry(first).or_insert_with(|| LineShare {
                line: name(function, &blocks[first], by),
                function: index,
                ..LineShare::default()
            });
            share.instructions += block.instructions;
            share.memory += block.memory;
            share.executed += own.iter().sum::<u64>();
            share.runs += own.first().filter(|_| position == first).unwrap_or(&0);
        }
        shares.into_values()
    });
    SourceLines { debug_info: DebugInfo::Present, shares: shares.collect() }
}

fn name(function: &Function, Block { label, loop_depth, .. }: &Block, by: By) -> String {
    let label = if label.is_empty() { "entry".to_owned() } else { format!("%{label}") };
    let depth = if by == By::Loop { format!(" (depth {loop_depth})") } else { String::new() };
    format!("{}: {label}{depth}", function.demangled())
}
