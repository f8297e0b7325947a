//! The dominator tree, by the algorithm of Lengauer and Tarjan with path compression.

use cranelift_entity::SecondaryMap;
use cranelift_entity::packed_option::PackedOption;

use crate::{Block, Body};

pub struct Dominators {
    nodes: SecondaryMap<Block, Node>,
    preorder: Vec<Block>,
    reverse_postorder: Vec<Block>,
}

#[derive(Clone, Default)]
struct Node {
    parent: PackedOption<Block>,
    /// Where its subtree starts in the tree's preorder, and its size: 0 if it is unreachable.
    start: u32,
    size: u32,
}

impl Dominators {
    pub fn new(body: &Body) -> Self {
        let search = Search::new(body);
        let parents = search.immediate_dominators(body);
        let mut sizes = vec![1; parents.len()];
        (1..parents.len()).rev().for_each(|index| sizes[parents[index]] += sizes[index]);

        let mut nodes = SecondaryMap::with_capacity(body.block_limit());
        let mut preorder = search.preorder.clone();
        // Where each block's next child will start. A parent was found before its children.
        let mut ends = vec![0; parents.len()];
        for (index, &block) in search.preorder.iter().enumerate() {
            let start = ends[parents[index]];
            ends[parents[index]] += sizes[index];
            ends[index] = start + 1;
            preorder[start as usize] = block;
            let parent = (index > 0).then(|| search.preorder[parents[index]]).into();
            nodes[block] = Node { parent, start, size: sizes[index] };
        }
        Self { nodes, preorder, reverse_postorder: search.postorder.into_iter().rev().collect() }
    }

    pub fn is_reachable(&self, block: Block) -> bool {
        self.nodes[block].size > 0
    }

    pub fn parent(&self, block: Block) -> Option<Block> {
        self.nodes[block].parent.expand()
    }

    /// As in LLVM, a block dominates itself, and all dominate one that is unreachable.
    pub fn dominates(&self, above: Block, below: Block) -> bool {
        let Node { start, size, .. } = self.nodes[above];
        !self.is_reachable(below) || (start..start + size).contains(&self.nodes[below].start)
    }

    /// Whether every path to `below` takes the given edge.
    pub fn edge_dominates(&self, body: &Body, [from, to]: [Block; 2], below: Block) -> bool {
        let mut others = body.predecessors(to).filter(|&other| other != from);
        self.dominates(to, below) && others.all(|other| self.dominates(to, other))
    }

    /// The reachable blocks, each followed by all that it dominates.
    pub fn preorder(&self) -> &[Block] {
        &self.preorder
    }

    pub fn reverse_postorder(&self) -> &[Block] {
        &self.reverse_postorder
    }

    /// The index of a reachable block in [`Self::preorder`].
    pub fn rank(&self, block: Block) -> usize {
        self.nodes[block].start as usize
    }

    /// The ranks of the blocks that `block` dominates.
    pub(super) fn subtree(&self, block: Block) -> std::ops::Range<usize> {
        self.rank(block)..self.rank(block) + self.nodes[block].size as usize
    }
}

/// The reachable blocks, each before its successors but for the edges that close a cycle. The first
/// of two successors comes first.
pub fn reverse_postorder(body: &Body) -> Vec<Block> {
    Search::new(body).postorder.into_iter().rev().collect()
}

/// A depth-first search of the blocks. A block's *number* is its index in `preorder`.
struct Search {
    preorder: Vec<Block>,
    postorder: Vec<Block>,
    numbers: SecondaryMap<Block, Option<u32>>,
    /// By number.
    parents: Vec<usize>,
}

impl Search {
    fn new(body: &Body) -> Self {
        let mut search = Self {
            preorder: Vec::new(),
            postorder: Vec::new(),
            numbers: SecondaryMap::with_capacity(body.block_limit()),
            parents: Vec::new(),
        };
        let mut path = Vec::new();
        let mut next = Some(body.entry());
        loop {
            if let Some(block) = next {
                let number = search.preorder.len();
                search.numbers[block] = Some(number as u32);
                search.preorder.push(block);
                search.parents.push(path.last().map_or(0, |&(parent, _)| parent));
                path.push((number, body.successors(block).rev()));
            }
            let Some((number, successors)) = path.last_mut() else { return search };
            next = successors.find(|&block| search.numbers[block].is_none());
            if next.is_none() {
                search.postorder.push(search.preorder[*number]);
                path.pop();
            }
        }
    }

    /// By number. The entry is its own.
    fn immediate_dominators(&self, body: &Body) -> Vec<usize> {
        let count = self.preorder.len();
        let mut forest = Forest::new(&self.parents);
        let mut dominators = vec![0; count];
        // The blocks that wait for each semidominator, as lists threaded through `next_waiting`.
        let (mut first_waiting, mut next_waiting) = (vec![None; count], vec![None; count]);
        for number in (0..count).rev() {
            let mut waiting = first_waiting[number];
            while let Some(block) = waiting {
                let least = forest.least(block, number);
                dominators[block] = if forest.semi[least] < number { least } else { number };
                waiting = next_waiting[block];
            }
            let sources =
                body.predecessors(self.preorder[number]).filter_map(|from| self.numbers[from]);
            for source in sources {
                let least = forest.least(source as usize, number);
                forest.semi[number] = forest.semi[number].min(forest.semi[least]);
            }
            next_waiting[number] = first_waiting[forest.semi[number]].replace(number);
        }
        for number in 1..count {
            if dominators[number] != forest.semi[number] {
                dominators[number] = dominators[dominators[number]];
            }
        }
        dominators
    }
}

/// The part of the search tree that has been processed, with its paths shortened as they are walked.
struct Forest {
    semi: Vec<usize>,
    ancestors: Vec<usize>,
    /// The block with the least semidominator on the way to each one's ancestor.
    labels: Vec<usize>,
    path: Vec<usize>,
}

impl Forest {
    fn new(parents: &[usize]) -> Self {
        let numbers: Vec<_> = (0..parents.len()).collect();
        Self {
            semi: numbers.clone(),
            ancestors: parents.to_vec(),
            labels: numbers,
            path: Vec::new(),
        }
    }

    /// Of `block` and its ancestors that are numbered above `current`, the one with the least semidominator.
    fn least(&mut self, block: usize, current: usize) -> usize {
        let mut top = block;
        while self.ancestors[top] > current {
            self.path.push(top);
            top = self.ancestors[top];
        }
        while let Some(below) = self.path.pop() {
            if self.semi[self.labels[top]] < self.semi[self.labels[below]] {
                self.labels[below] = self.labels[top];
            }
            self.ancestors[below] = self.ancestors[top];
            top = below;
        }
        self.labels[block]
    }
}
