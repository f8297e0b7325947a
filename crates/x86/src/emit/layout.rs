//! Which blocks are written, and in what order.

use regalloc2::{Block, Output};

use crate::machine::{Code, Role};

/// For each block, where a jump to it goes: past those that only jump on.
pub(super) fn destinations(code: &Code, output: &Output) -> Vec<Block> {
    let only_jumps = |index: usize| {
        let block = &code.blocks[index];
        let mut roles = block.instructions.clone().map(|at| code.instructions[at].role);
        let is_jump = roles.all(|role| matches!(role, Role::Jump | Role::Marker));
        let is_plain = index > 0 && block.address_of.is_none() && block.successors.len() == 1;
        let items = || output.block_insts_and_edits(code, Block::new(index));
        is_jump && is_plain && items().count() == block.instructions.len()
    };
    let (mut destinations, mut path) = (vec![Block::invalid(); code.blocks.len()], Vec::new());
    for first in 0..code.blocks.len() {
        let mut last = first;
        // A block stands for itself while it is on the path, which ends a cycle.
        while destinations[last].is_invalid() {
            destinations[last] = Block::new(last);
            path.push(last);
            last = if only_jumps(last) { code.blocks[last].successors[0].index() } else { last };
        }
        path.drain(..).for_each(|index| destinations[index] = destinations[last]);
    }
    destinations
}

/// The order of the IR, but that a block follows the only one that leads to it.
pub(super) fn order(code: &Code, destinations: &[Block]) -> Vec<Block> {
    let blocks = &code.blocks;
    let is_kept = |index: usize| destinations[index].index() == index;
    let successors = |index: usize| {
        blocks[index].successors.iter().map(|next| destinations[next.index()].index())
    };
    let mut entries = vec![0; blocks.len()];
    (0..blocks.len())
        .filter(|&index| is_kept(index))
        .flat_map(successors)
        .for_each(|target| entries[target] += 1);
    let (mut order, mut is_placed) = (Vec::new(), vec![false; blocks.len()]);
    for first in (0..blocks.len()).filter(|&index| is_kept(index)) {
        let mut next = Some(first).filter(|&index| !is_placed[index]);
        while let Some(index) = next {
            order.push(Block::new(index));
            is_placed[index] = true;
            let falls = match code.instructions[blocks[index].instructions.end - 1].role {
                Role::Jump => 1,
                Role::Branch(_) => 2,
                _ => 0,
            };
            let following = (index + 1..blocks.len())
                .take(8)
                .find(|&later| is_kept(later) && !is_placed[later]);
            next = successors(index)
                .take(falls)
                .filter(|&target| {
                    !is_placed[target] && (entries[target] == 1 || Some(target) == following)
                })
                .min();
        }
    }
    order
}
