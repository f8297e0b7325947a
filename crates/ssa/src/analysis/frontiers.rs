//! Dominance frontiers: the blocks where a block's dominance ends, and so where values meet.

use std::collections::BinaryHeap;

use cranelift_entity::SecondaryMap;
use rustc_hash::FxHashSet;

use super::Dominators;
use crate::{Block, Body};

/// In a nest of loops, each header can be in the frontier of all the others. Past this many entries
/// for each block, frontiers are searched for and not listed.
const MOST_LISTED: usize = 32;

pub struct Frontiers<'a> {
    dominators: &'a Dominators,
    listed: Option<SecondaryMap<Block, Vec<Block>>>,
}

impl<'a> Frontiers<'a> {
    pub fn new(body: &Body, dominators: &'a Dominators) -> Self {
        Self { dominators, listed: list(body, dominators) }
    }

    /// The wanted blocks in the frontiers of `blocks`, then those in theirs, and so on.
    pub fn iterated(
        &self,
        body: &Body,
        blocks: impl Iterator<Item = Block>,
        mut is_wanted: impl FnMut(Block) -> bool,
    ) -> Vec<Block> {
        let dominators = self.dominators;
        let reachable = blocks.filter(|&block| dominators.is_reachable(block));
        // The deepest comes first, so that a search can leave out what the earlier ones saw.
        let mut pending: BinaryHeap<_> = reachable.map(|block| dominators.rank(block)).collect();
        let mut done = FxHashSet::default();
        let mut met = FxHashSet::default();
        let mut joins = Vec::new();
        while let Some(block) = pending.pop().map(|rank| dominators.preorder()[rank]) {
            if !done.insert(block) {
                continue;
            }
            let frontier = match &self.listed {
                Some(listed) => &listed[block],
                None => &self.search(body, block, &done),
            };
            for &join in frontier.iter().filter(|&&join| met.insert(join) && is_wanted(join)) {
                joins.push(join);
                pending.push(dominators.rank(join));
            }
        }
        joins
    }

    /// The frontier of `root`, less what comes from under the other blocks that are `done`.
    fn search(&self, body: &Body, root: Block, done: &FxHashSet<Block>) -> Vec<Block> {
        let dominators = self.dominators;
        let mut frontier = Vec::new();
        let mut ranks = dominators.subtree(root);
        while let Some(block) = ranks.next().map(|rank| dominators.preorder()[rank]) {
            if block != root && done.contains(&block) {
                ranks.start = dominators.subtree(block).end;
                continue;
            }
            let is_outside = |&next: &Block| next == root || !dominators.dominates(root, next);
            frontier.extend(body.successors(block).filter(is_outside));
        }
        frontier
    }
}

fn list(body: &Body, dominators: &Dominators) -> Option<SecondaryMap<Block, Vec<Block>>> {
    let mut frontiers = SecondaryMap::<_, Vec<_>>::new();
    let mut room = MOST_LISTED * dominators.preorder().len();
    for &join in dominators.preorder() {
        for mut block in body.predecessors(join).filter(|&from| dominators.is_reachable(from)) {
            while Some(block) != dominators.parent(join) && frontiers[block].last() != Some(&join) {
                room = room.checked_sub(1)?;
                frontiers[block].push(join);
                block = dominators.parent(block).unwrap_or(block);
            }
        }
    }
    Some(frontiers)
}
