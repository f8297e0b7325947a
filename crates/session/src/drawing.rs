//! The pictures, as data. `web/glue/drawings` has the same types, and draws them.

use std::collections::VecDeque;

use irstat_core::{Assembly, Call, PricedLine};
use serde::Serialize;

/// Laying out more than this takes seconds, and nobody could read it.
pub(crate) const MOST_NODES: usize = 200;
pub(crate) const MOST_EDGES: usize = 500;

#[derive(Serialize)]
#[serde(tag = "kind", rename_all = "lowercase")]
pub(crate) enum Drawing<'a> {
    Nothing {
        reason: String,
    },
    Graph(Graph),
    Call {
        call: &'a Call,
        caller: String,
        callee: String,
        listing: &'a [PricedLine],
    },
    /// Instructions at each threshold, before inlining, and the threshold in use.
    Sizes {
        points: &'a [(i32, u64)],
        before: u64,
        threshold: i32,
    },
    Assembly {
        name: &'a str,
        shown: usize,
        variants: Vec<Variant>,
    },
}

#[derive(Serialize)]
pub(crate) struct Graph {
    /// `flow` or `calls`.
    pub subject: &'static str,
    pub title: String,
    /// How many nodes there are in all, which is more than are here if the graph is large.
    pub size: usize,
    pub nodes: Vec<Node>,
    pub edges: Vec<Edge>,
}

#[derive(Serialize)]
pub(crate) struct Node {
    pub id: usize,
    pub title: String,
    pub instructions: u64,
    pub memory: u64,
    pub loop_depth: u32,
    /// In the editor. 0 if it is not there.
    pub line: usize,
    pub is_current: bool,
}

#[derive(Serialize)]
pub(crate) struct Edge {
    pub from: usize,
    pub to: usize,
    /// `plain`, `back`, `inlined` or `kept`.
    pub class: &'static str,
    /// How many calls it stands for, and the index of the first.
    pub calls: Option<(usize, usize)>,
}

/// A function's code for one target at one level.
#[derive(Serialize)]
pub(crate) struct Variant {
    pub target: &'static str,
    pub level: &'static str,
    pub counters: Vec<(&'static str, u64)>,
    pub code: Result<Assembly, String>,
}

impl Drawing<'_> {
    pub(crate) fn nothing(reason: impl Into<String>) -> Self {
        Self::Nothing { reason: reason.into() }
    }

    pub(crate) fn json(&self) -> String {
        serde_json::to_string(self).expect("drawings have no maps")
    }
}

/// Which of `size` nodes to draw: all of a small graph, and else the nearest to `centre`.
pub(crate) fn around(centre: usize, size: usize, edges: &[Edge]) -> Vec<bool> {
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
            edges += neighbours[node].iter().filter(|&&it| is_shown[it]).count();
            pending.extend(&neighbours[node]);
        }
    }
    is_shown
}
