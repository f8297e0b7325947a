//! A graph of blocks or of functions, cut down to what can be drawn.

use std::collections::VecDeque;

use serde::{Deserialize, Serialize};

/// Laying out more than this takes seconds, and nobody could read it.
const MOST_NODES: usize = 200;
const MOST_EDGES: usize = 500;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Graph {
    pub subject: Subject,
    /// How many nodes there are in all, which is more than are here if the graph is large.
    pub size: usize,
    pub nodes: Vec<Node>,
    pub edges: Vec<Edge>,
    /// The index of the node that has the cursor, or of the caller.
    pub current: Option<usize>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Subject {
    /// The blocks of the function with this name.
    Flow(String),
    Calls,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Node {
    pub title: String,
    pub instructions: u64,
    pub memory: u64,
    pub loop_depth: u32,
    pub is_loop_header: bool,
    /// How often it was entered, if the program has run.
    pub runs: Option<u64>,
    pub code: Vec<String>,
    /// In the editor. 0 if it is not there.
    pub line: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Edge {
    /// Indices of nodes.
    pub from: usize,
    pub to: usize,
    pub meaning: Meaning,
    /// How often it was taken, if the program has run.
    pub runs: Option<u64>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Meaning {
    Branch,
    /// A branch to the header of a loop, from inside it.
    BackEdge,
    /// So many calls with one verdict, and the index of the first.
    Calls {
        inlined: bool,
        count: usize,
        first: usize,
    },
}

impl Graph {
    /// All of a small graph of `size` nodes, and else those nearest to the current one. `node` is
    /// asked only for those.
    pub(super) fn around(
        subject: Subject,
        current: Option<usize>,
        size: usize,
        edges: Vec<Edge>,
        node: impl Fn(usize) -> Node,
    ) -> Self {
        let is_shown = nearest(current.unwrap_or(0), size, &edges);
        let shown: Vec<_> = (0..size).filter(|&index| is_shown[index]).collect();
        let renumbered = |index: usize| shown.binary_search(&index).ok();
        let edges = edges.into_iter().filter_map(|edge| {
            Some(Edge { from: renumbered(edge.from)?, to: renumbered(edge.to)?, ..edge })
        });
        Self {
            subject,
            size,
            nodes: shown.iter().map(|&index| node(index)).collect(),
            edges: edges.collect(),
            current: current.and_then(renumbered),
        }
    }
}

fn nearest(centre: usize, size: usize, edges: &[Edge]) -> Vec<bool> {
    if size <= MOST_NODES && edges.len() <= MOST_EDGES {
        return vec![true; size];
    }
    let mut neighbours = vec![Vec::new(); size];
    for edge in edges {
        neighbours[edge.from].push(edge.to);
        neighbours[edge.to].push(edge.from);
    }
    let (mut is_shown, mut pending) = (vec![false; size], VecDeque::from([centre]));
    let (mut nodes, mut edges) = (0, 0);
    while let Some(node) =
        pending.pop_front().filter(|_| nodes < MOST_NODES / 2 && edges < MOST_EDGES / 2)
    {
        if !std::mem::replace(&mut is_shown[node], true) {
            nodes += 1;
            edges += neighbours[node].iter().filter(|&&neighbour| is_shown[neighbour]).count();
            pending.extend(&neighbours[node]);
        }
    }
    is_shown
}
