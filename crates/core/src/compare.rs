//! What changed between two reports.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet, HashMap};

use serde::Serialize;

use crate::report::FORMAT;
use crate::{Code, Function, Report, Severity, instcount, names, parallel};

#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Comparison {
    /// The version of the JSON layout.
    pub format: u32,
    /// Every counter of either side, changed or not.
    pub statistics: BTreeMap<String, Change>,
    pub instructions: Change,
    pub blocks: Change,
    pub definitions: Change,
    pub memory: Change,
    /// Those that changed.
    pub opcodes: BTreeMap<String, Change>,
    /// Those that changed, appeared or went, largest change first.
    pub functions: Vec<FunctionChange>,
    /// Why the comparison may be less than whole.
    pub notes: Vec<String>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, serde::Deserialize)]
#[non_exhaustive]
pub struct Change {
    pub before: u64,
    pub after: u64,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct FunctionChange {
    /// Its name after the change, if it still has one.
    pub name: String,
    /// Its instructions: 0 on the side where it does not exist. They are equal if only its opcodes
    /// or blocks changed.
    #[serde(flatten)]
    pub instructions: Change,
    /// Its x86 counters that changed, by their names as statistics.
    #[serde(rename = "x86", skip_serializing_if = "BTreeMap::is_empty")]
    pub code: BTreeMap<&'static str, Change>,
    /// Its index in the `functions` of each report.
    #[serde(skip)]
    pub indices: [Option<usize>; 2],
}

impl Change {
    pub fn difference(self) -> i64 {
        signed_change(self.before, self.after)
    }

    /// Infinite for growth from nothing.
    pub fn percent(self) -> f64 {
        match self.difference() {
            0 => 0.0,
            difference => difference as f64 * 100.0 / self.before as f64,
        }
    }
}

impl FunctionChange {
    /// The name as its source code would spell it.
    pub fn demangled(&self) -> String {
        names::demangle(&self.name)
    }

    /// Such as `Spills +2, Fills +3`. Empty if its x86 counters did not change.
    pub fn code_summary(&self) -> String {
        let changes = self
            .code
            .iter()
            .map(|(name, it)| format!("{} {:+}", name.trim_start_matches("x86."), it.difference()));
        changes.collect::<Vec<_>>().join(", ")
    }
}

pub(crate) fn signed_change(before: u64, after: u64) -> i64 {
    let size = i64::try_from(before.abs_diff(after)).unwrap_or(i64::MAX);
    if after < before { -size } else { size }
}

impl Comparison {
    /// Functions pair up by name, less the hashes and numbers that differ between builds.
    ///
    /// ```
    /// use irstat_core::{Comparison, Document};
    ///
    /// let before = Document::new("define i8 @f(i8 %x) { ret i8 %x }");
    /// let after = Document::new("define i8 @f(i8 %x) { %y = add i8 %x, 1  ret i8 %y }");
    /// let comparison = Comparison::of(before.report(), after.report());
    /// assert_eq!(comparison.instructions.percent(), 100.0);
    /// assert_eq!(comparison.functions[0].name, "f");
    /// ```
    pub fn of(before: &Report, after: &Report) -> Self {
        let change =
            |value: &dyn Fn(&Report) -> u64| Change { before: value(before), after: value(after) };
        let counters: BTreeSet<_> =
            before.statistics.keys().chain(after.statistics.keys()).collect();
        let statistics =
            counters.into_iter().map(|it| (it.clone(), change(&|side| side.statistic(it))));
        let opcodes = before.totals.opcodes.iter().chain(after.totals.opcodes.iter());
        let opcodes =
            opcodes.map(|(it, _)| (it.to_owned(), change(&|side| side.totals.opcodes.get(it))));

        let mut notes = Vec::new();
        for (side, report) in [("before", before), ("after", after)] {
            let error = report.diagnostics.iter().find(|it| it.severity == Severity::Error);
            notes.extend(
                error.map(|it| format!("The counts {side} may be too low: {}.", it.message)),
            );
        }
        if before.partial || after.partial {
            notes.push(
                "The x86 totals are partial: they lack what the back end does not support."
                    .to_owned(),
            );
        }
        let lists_functions = !before.is_trimmed() && !after.is_trimmed();
        if !lists_functions {
            notes
                .push("Functions are not compared, as one side does not list them all.".to_owned());
        }
        Self {
            format: FORMAT,
            statistics: statistics.collect(),
            instructions: change(&|side| side.totals.instructions),
            blocks: change(&|side| side.totals.blocks),
            definitions: change(&|side| side.definitions),
            memory: change(&|side| side.totals.memory),
            opcodes: opcodes.filter(|(_, change)| change.difference() != 0).collect(),
            functions: if lists_functions {
                changes(&before.functions, &after.functions)
            } else {
                Vec::new()
            },
            notes,
        }
    }

    /// The totals that either side has, each with its name.
    pub fn totals(&self) -> Vec<(&str, Change)> {
        let totals = [
            ("instructions", self.instructions),
            ("blocks", self.blocks),
            ("functions", self.definitions),
            ("memory instructions", self.memory),
        ];
        totals.into_iter().filter(|total| total.1 != Change::default()).collect()
    }

    /// The opcodes that changed, largest change first.
    pub fn ranked_opcodes(&self) -> Vec<(&str, Change)> {
        ranked(self.opcodes.iter())
    }

    /// The counters of passes other than `instcount` that changed, largest change first.
    pub fn ranked_counters(&self) -> Vec<(&str, Change)> {
        let is_shown = |name: &str| {
            instcount::description(name).is_some() && crate::Pass::describe(name).is_none()
        };
        ranked(self.statistics.iter().filter(|(name, it)| it.difference() != 0 && !is_shown(name)))
    }
}

fn ranked<'a>(changes: impl Iterator<Item = (&'a String, &'a Change)>) -> Vec<(&'a str, Change)> {
    let mut changes: Vec<_> = changes.map(|(name, change)| (name.as_str(), *change)).collect();
    changes.sort_by_key(|(_, change)| Reverse(change.difference().unsigned_abs()));
    changes
}

fn changes(before: &[Function], after: &[Function]) -> Vec<FunctionChange> {
    let sides = [before, after];
    let mut namesakes = HashMap::<_, [Vec<usize>; 2]>::new();
    for (side, indices) in without_twins(sides).into_iter().enumerate() {
        let identities = parallel::map(&indices, 256, |&it| names::identity(&sides[side][it].name));
        for (index, identity) in indices.into_iter().zip(identities) {
            namesakes.entry(identity).or_default()[side].push(index);
        }
    }
    let pairs = namesakes.into_values().flat_map(|indices| pair_up(sides, indices));
    let mut changes: Vec<_> = pairs
        .map(|indices| {
            let [old, new] = [0, 1].map(|side| indices[side].map(|index| &sides[side][index]));
            let size =
                |function: Option<&Function>| function.map_or(0, |it| it.counts.instructions);
            let name = new.or(old).map(|function| function.name.clone()).unwrap_or_default();
            let [before, after] = [old, new].map(|it| {
                it.and_then(|it| it.counts.code.as_deref().copied()).unwrap_or_default().counters()
            });
            let code =
                before.into_iter().zip(after).take(5).filter(|(before, after)| before != after);
            FunctionChange {
                code: code
                    .map(|(before, after)| (before.0, Change { before: before.2, after: after.2 }))
                    .collect(),
                name,
                instructions: Change { before: size(old), after: size(new) },
                indices,
            }
        })
        .collect();
    changes.sort_unstable_by_key(|it| {
        (Reverse(it.instructions.difference().unsigned_abs()), it.indices)
    });
    changes
}

/// What makes two functions the same to a comparison.
fn shape(function: &Function) -> (u64, u64, &crate::Tally, Option<&Code>) {
    let counts = &function.counts;
    (counts.instructions, counts.blocks, &counts.opcodes, counts.code.as_deref())
}

/// The indices of the functions that the other side lacks with the same name and shape. Most of two
/// builds is alike, and need not be demangled.
fn without_twins([before, after]: [&[Function]; 2]) -> [Vec<usize>; 2] {
    let mut by_name: HashMap<_, _> = before.iter().map(|it| &it.name).zip(0..).collect();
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
