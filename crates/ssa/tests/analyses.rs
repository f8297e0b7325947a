//! Holds dominators, frontiers and loops to their definitions, on random graphs.

use std::collections::BTreeSet;

use irstat_ssa::analysis::{Dominators, Frontiers, Loops};
use irstat_ssa::{Block, Body, Module};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

/// A function in which the block with each index leads to the two that `edges` give it.
fn function(edges: &[[usize; 2]]) -> Module {
    let blocks = edges.iter().enumerate().map(|(index, targets)| {
        let [yes, no] = targets.map(|target| target % edges.len());
        format!("b{index}:\n  br i1 %c, label %b{yes}, label %b{no}\n")
    });
    let text = format!("define void @f(i1 %c) {{\n  br label %b0\n{}}}", String::from_iter(blocks));
    Module::parse(&text).unwrap().module
}

fn reached(body: &Body, start: Block, avoided: Option<Block>) -> BTreeSet<Block> {
    let (mut reached, mut pending) = (BTreeSet::new(), vec![start]);
    while let Some(block) = pending.pop() {
        if Some(block) != avoided && reached.insert(block) {
            pending.extend(body.successors(block));
        }
    }
    reached
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 128, rng_seed: RngSeed::Fixed(1), ..ProptestConfig::default() })]

    #[test]
    fn a_dominator_is_on_every_path(edges in prop::collection::vec([0..99usize, 0..99], 1..14)) {
        let module = function(&edges);
        let body = module.functions().next().unwrap().1;
        let dominators = Dominators::new(body);
        for above in body.blocks() {
            let around = reached(body, body.entry(), Some(above));
            for below in body.blocks() {
                prop_assert_eq!(dominators.dominates(above, below), !around.contains(&below));
            }
        }
    }

    /// A deep nest before the graph makes the frontiers too many to list.
    #[test]
    fn values_meet_where_dominance_ends(
        edges in prop::collection::vec([0..99usize, 0..99], 1..14),
        depth in prop::sample::select(&[0, 80][..]),
    ) {
        let heads = (0..depth).map(|level| [level + 1; 2]);
        let latches = (0..depth).map(|level| [depth - 1 - level, depth + level + 1]);
        let graph = edges.iter().map(|targets| targets.map(|target| 2 * depth + target % edges.len()));
        let module = function(&Vec::from_iter(heads.chain(latches).chain(graph)));
        let body = module.functions().next().unwrap().1;
        let dominators = Dominators::new(body);
        let starts = || dominators.preorder().iter().rev().step_by(3).take(3).copied();

        let (mut expected, mut pending) = (BTreeSet::new(), Vec::from_iter(starts()));
        while let Some(above) = pending.pop() {
            let inside = dominators.preorder().iter().filter(|&&block| dominators.dominates(above, block));
            let targets = inside.flat_map(|&block| body.successors(block));
            let frontier = targets.filter(|&target| target == above || !dominators.dominates(above, target));
            pending.extend(frontier.filter(|&join| expected.insert(join)));
        }
        let found = Frontiers::new(body, &dominators).iterated(body, starts(), |_| true);
        prop_assert_eq!(BTreeSet::from_iter(found), expected);
    }

    #[test]
    fn a_loop_has_what_reaches_its_latches(edges in prop::collection::vec([0..99usize, 0..99], 1..14)) {
        let module = function(&edges);
        let body = module.functions().next().unwrap().1;
        let dominators = Dominators::new(body);
        let (loops, live) = (Loops::new(body, &dominators), reached(body, body.entry(), None));
        for &block in &live {
            let is_around = |&&header: &&Block| {
                let is_latch = |from: &Block| live.contains(from) && dominators.dominates(header, *from);
                let mut latches = body.predecessors(header).filter(is_latch);
                latches.any(|latch| block == header || reached(body, block, Some(header)).contains(&latch))
            };
            let headers: Vec<_> = live.iter().filter(is_around).collect();
            prop_assert_eq!(loops.depth(block) as usize, headers.len());
            prop_assert!(headers.iter().all(|&&header| loops.contains(header, block)));
        }
    }
}
