//! Finds which function of one build is which of another.

use std::cmp::Reverse;
use std::collections::{BTreeMap, HashMap};

use crate::files::pairing::Pair;
use crate::{Code, Function, Report, Tally, names, parallel};

/// The functions of two reports, each with the place in which its counterpart is looked for.
pub(crate) struct Sides<'a> {
    functions: [&'a [Function]; 2],
    /// For each file, the index of its pair. Files that have no counterpart share one place, so that
    /// renaming a file changes no function.
    places: [HashMap<usize, usize>; 2],
}

impl<'a> Sides<'a> {
    pub(crate) fn new(reports: [&'a Report; 2], files: &[Pair]) -> Self {
        let places = [0, 1].map(|side| {
            let pairs = files.iter().enumerate().filter(|(_, pair)| pair.is_on_both_sides());
            let places = pairs
                .flat_map(|(place, pair)| pair.files[side].iter().map(move |&file| (file, place)));
            places.collect()
        });
        Self { functions: reports.map(|report| &report.functions[..]), places }
    }

    /// The functions that changed, came or went, each as its index before and its index after.
    pub(super) fn changed_pairs(&self) -> impl Iterator<Item = [Option<usize>; 2]> {
        let namesakes = self.namesakes(self.without_twins()).into_iter();
        namesakes.flat_map(|mut indices| {
            take_matches(self.functions, &mut indices, shape);
            pair_up(self.functions, indices)
        })
    }

    /// The same, with the functions whose counts did not change.
    pub(crate) fn all_pairs(&self) -> Vec<[Option<usize>; 2]> {
        let all = self.functions.map(|functions| (0..functions.len()).collect());
        let mut pairs = Vec::new();
        for mut indices in self.namesakes(all) {
            pairs.extend(take_matches(self.functions, &mut indices, |function| {
                (&function.name, shape(function))
            }));
            pairs.extend(take_matches(self.functions, &mut indices, shape));
            pairs.extend(pair_up(self.functions, indices));
        }
        pairs.sort_unstable();
        pairs
    }

    fn place(&self, side: usize, function: &Function) -> Option<usize> {
        self.places[side].get(&function.file?).copied()
    }

    /// Sorts the functions at `indices` by their places and identities.
    fn namesakes(&self, indices: [Vec<usize>; 2]) -> Vec<[Vec<usize>; 2]> {
        let mut namesakes = HashMap::<_, [Vec<usize>; 2]>::new();
        for (side, indices) in indices.into_iter().enumerate() {
            let keys = parallel::map(&indices, 256, |&index| {
                let function = &self.functions[side][index];
                (self.place(side, function), names::identity(&function.name))
            });
            for (index, key) in indices.into_iter().zip(keys) {
                namesakes.entry(key).or_default()[side].push(index);
            }
        }
        namesakes.into_values().collect()
    }

    /// The indices of the functions that the other side lacks with the same place, name and shape.
    /// Most of two builds is alike, and need not be demangled.
    fn without_twins(&self) -> [Vec<usize>; 2] {
        let [before, after] = self.functions;
        let keys = before.iter().map(|function| (self.place(0, function), &function.name));
        let mut by_name: HashMap<_, _> = keys.zip(0..).collect();
        let mut has_twin = vec![false; before.len()];
        let mut rest = Vec::new();
        for (index, function) in after.iter().enumerate() {
            match by_name.remove(&(self.place(1, function), &function.name)) {
                Some(twin) if shape(&before[twin]) == shape(function) => has_twin[twin] = true,
                _ => rest.push(index),
            }
        }
        [(0..before.len()).filter(|&index| !has_twin[index]).collect(), rest]
    }
}

/// What makes two functions the same to a comparison.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Shape<'a> {
    instructions: u64,
    blocks: u64,
    opcodes: &'a Tally,
    code: Option<&'a Code>,
    executed: Option<u64>,
}

fn shape(Function { counts, .. }: &Function) -> Shape<'_> {
    Shape {
        instructions: counts.instructions,
        blocks: counts.blocks,
        opcodes: &counts.opcodes,
        code: counts.code.as_deref(),
        executed: counts.executed.as_ref().map(|executed| executed.instructions),
    }
}

/// Pairs functions of one identity: those with equal names, and what is left by size.
fn pair_up(sides: [&[Function]; 2], mut indices: [Vec<usize>; 2]) -> Vec<[Option<usize>; 2]> {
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
