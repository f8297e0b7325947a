//! Finds which function of one build is which of another.

use std::cmp::Reverse;
use std::collections::{BTreeMap, HashMap};

use crate::{Code, Function, Tally, names, parallel};

/// The functions that changed, came or went, each as its index before and its index after.
pub(super) fn changed_pairs(sides: [&[Function]; 2]) -> impl Iterator<Item = [Option<usize>; 2]> {
    let mut namesakes = HashMap::<_, [Vec<usize>; 2]>::new();
    for (side, indices) in without_twins(sides).into_iter().enumerate() {
        let identities =
            parallel::map(&indices, 256, |&index| names::identity(&sides[side][index].name));
        for (index, identity) in indices.into_iter().zip(identities) {
            namesakes.entry(identity).or_default()[side].push(index);
        }
    }
    namesakes.into_values().flat_map(move |indices| pair_up(sides, indices))
}

/// What makes two functions the same to a comparison.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Shape<'a> {
    instructions: u64,
    blocks: u64,
    opcodes: &'a Tally,
    code: Option<&'a Code>,
}

fn shape(Function { counts, .. }: &Function) -> Shape<'_> {
    Shape {
        instructions: counts.instructions,
        blocks: counts.blocks,
        opcodes: &counts.opcodes,
        code: counts.code.as_deref(),
    }
}

/// The indices of the functions that the other side lacks with the same name and shape. Most of two
/// builds is alike, and need not be demangled.
fn without_twins([before, after]: [&[Function]; 2]) -> [Vec<usize>; 2] {
    let mut by_name: HashMap<_, _> =
        before.iter().map(|function| &function.name).zip(0..).collect();
    let mut has_twin = vec![false; before.len()];
    let mut rest = Vec::new();
    for (index, function) in after.iter().enumerate() {
        match by_name.remove(&function.name) {
            Some(twin) if shape(&before[twin]) == shape(function) => has_twin[twin] = true,
            _ => rest.push(index),
        }
    }
    [(0..before.len()).filter(|&index| !has_twin[index]).collect(), rest]
}

/// Pairs functions of one identity. Equal shapes cancel out, then equal names pair up, and what is
/// left pairs by size.
fn pair_up(sides: [&[Function]; 2], mut indices: [Vec<usize>; 2]) -> Vec<[Option<usize>; 2]> {
    take_matches(sides, &mut indices, shape);
    let mut pairs = take_matches(sides, &mut indices, |function| &function.name);
    for side in [0, 1] {
        indices[side].sort_by_key(|&index| Reverse(sides[side][index].counts.instructions));
    }
    let ranks = 0..indices[0].len().max(indices[1].len());
    pairs.extend(ranks.map(|rank| [0, 1].map(|side| indices[side].get(rank).copied())));
    pairs
}

/// Moves the pairs that have equal keys out of `indices`.
fn take_matches<'a, Key: Ord>(
    [before, after]: [&'a [Function]; 2],
    [old, new]: &mut [Vec<usize>; 2],
    key: fn(&'a Function) -> Key,
) -> Vec<[Option<usize>; 2]> {
    let mut waiting = BTreeMap::<_, Vec<usize>>::new();
    for index in old.drain(..).rev() {
        waiting.entry(key(&before[index])).or_default().push(index);
    }
    let mut pairs = Vec::new();
    new.retain(|&index| {
        let partner = waiting.get_mut(&key(&after[index])).and_then(Vec::pop);
        pairs.extend(partner.map(|partner| [Some(partner), Some(index)]));
        partner.is_none()
    });
    old.extend(waiting.into_values().flatten());
    old.sort_unstable();
    pairs
}
