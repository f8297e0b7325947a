//! The instructions of each block, or of each loop.

use irstat_ir::outline::Outline;
use irstat_report::{DebugInfo, SourceLines};

use super::Sharing;
use super::flow::Block;
use crate::{By, Function};

/// `functions` have their places in `text`, and `counted` are the same with any runs.
pub(super) fn of(text: &str, functions: &[Function], counted: &[Function], by: By) -> SourceLines {
    let shares = functions.iter().enumerate().flat_map(|(index, function)| {
        let code = &text[function.span.clone()];
        let blocks = Block::all_in(code);
        let mut positions = blocks.iter().enumerate().flat_map(|(position, block)| {
            (0..block.instructions).map(move |earlier| (position, earlier == 0))
        });
        let mut sharing = Sharing::of(counted, index);
        Outline::visit(code, |instruction| {
            let Some((position, starts_block)) = positions.next() else { return };
            let first = if by == By::Loop { blocks[position].loop_header } else { Some(position) };
            let (runs, part) = sharing.add(first, instruction.opcode);
            if starts_block && first == Some(position) {
                part.entries = runs;
            }
        });
        sharing.finish(|first| Some(name(function, &blocks[first?], by)))
    });
    SourceLines { debug_info: DebugInfo::Present, shares: shares.collect() }
}

fn name(function: &Function, Block { label, loop_depth, .. }: &Block, by: By) -> String {
    let label = if label.is_empty() { "entry".to_owned() } else { format!("%{label}") };
    let depth = if by == By::Loop { format!(" (depth {loop_depth})") } else { String::new() };
    format!("{}: {label}{depth}", function.demangled())
}
