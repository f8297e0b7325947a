//! What became of the files of a build.

use serde::Serialize;

use super::{Change, GroupChange};
use crate::files::pairing::Pair;
use crate::{Group, Report, group};

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct FileChanges {
    /// How many are on both sides.
    pub paired: u64,
    pub added: Vec<String>,
    pub removed: Vec<String>,
    /// The geometric mean of the change in instructions of each paired file that has some on both
    /// sides, in percent. Unlike the total, it gives a small file the weight of a large one.
    pub geometric_mean: Option<f64>,
}

impl FileChanges {
    pub(super) fn of(sides: [&Report; 2], pairs: &[Pair]) -> Self {
        let lacking = |side: usize| {
            let lone = pairs.iter().filter(|pair| pair.files[side].is_empty());
            lone.map(|pair| pair.path.clone()).collect()
        };
        let sizes = sizes(sides, pairs).into_iter().map(|file| file.instructions);
        let sizes = sizes.filter(|size| size.before > 0 && size.after > 0);
        let logarithms: Vec<_> =
            sizes.map(|size| (size.after as f64 / size.before as f64).ln()).collect();
        let mean = logarithms.iter().sum::<f64>() / logarithms.len() as f64;
        Self {
            paired: pairs.iter().filter(|pair| pair.is_on_both_sides()).count() as u64,
            added: lacking(0),
            removed: lacking(1),
            geometric_mean: (!logarithms.is_empty()).then(|| mean.exp_m1() * 100.0),
        }
    }
}

/// One for each pair.
pub(super) fn sizes(sides: [&Report; 2], pairs: &[Pair]) -> Vec<GroupChange> {
    let groups = sides.map(group::by_file);
    let change = |pair: &Pair, number: fn(&Group) -> u64| {
        let [before, after] = [0, 1].map(|side| {
            pair.files[side]
                .iter()
                .map(|&file| number(&groups[side][file]))
                .fold(0, u64::saturating_add)
        });
        Change { before, after }
    };
    let size = |pair: &Pair| GroupChange {
        name: pair.path.clone(),
        instructions: change(pair, |group| group.instructions),
        copies: change(pair, |group| group.copies),
    };
    pairs.iter().map(size).collect()
}
