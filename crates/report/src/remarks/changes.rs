//! Which optimisations a change lost and gained.
//!
//! An edit moves lines and costs, so remarks pair up by their function, their pass and their words alone.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet, HashMap};

use serde::Serialize;

use super::calls::Decision;
use super::heading;
use crate::words::{file_name, plural};
use crate::{Change, Remark, RemarkKind, names};

/// A remark that one side has more often than the other.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct RemarkChange {
    /// One from the side that has more. Its line is 0 if there is no telling which of several places changed.
    #[serde(flatten)]
    pub remark: Remark,
    #[serde(flatten)]
    pub count: Change,
}

/// What a change amounts to, with the worst news first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Verdict {
    Lost,
    NewlyMissed,
    Gained,
    NoLongerMissed,
    Other,
}

impl RemarkChange {
    /// Such as `lost: loop.cpp:6:3 loop-vectorize: vectorized loop`.
    pub fn label(&self) -> String {
        let verdict = match self.verdict() {
            Verdict::Lost => "lost",
            Verdict::NewlyMissed => "newly missed",
            Verdict::Gained => "gained",
            Verdict::NoLongerMissed => "no longer missed",
            Verdict::Other if self.count.difference() > 0 => "came",
            Verdict::Other => "went",
        };
        format!("{verdict}: {}: {}", heading(&self.remark), self.remark.demangled())
    }

    fn verdict(&self) -> Verdict {
        match (self.remark.kind, self.count.difference() > 0) {
            (RemarkKind::Passed, false) => Verdict::Lost,
            (RemarkKind::Passed, true) => Verdict::Gained,
            (kind, true) if kind.is_missed() => Verdict::NewlyMissed,
            (kind, false) if kind.is_missed() => Verdict::NoLongerMissed,
            _ => Verdict::Other,
        }
    }
}

/// Such as `2 optimisations were lost and 1 gained.`
pub(crate) fn summary(changes: &[RemarkChange]) -> Option<String> {
    let [lost, gained] = [Verdict::Lost, Verdict::Gained].map(|verdict| {
        let alike = changes.iter().filter(|change| change.verdict() == verdict);
        alike.map(|change| change.count.difference().unsigned_abs()).sum::<u64>()
    });
    let verb = if lost == 1 { "was" } else { "were" };
    (lost + gained > 0)
        .then(|| format!("{} {verb} lost and {gained} gained.", plural(lost, "optimisation")))
}

pub(crate) fn between(sides: [&[Remark]; 2]) -> Vec<RemarkChange> {
    let all = || sides.into_iter().flatten();
    // What the text on one side does not tell cannot be paired by.
    let tells_functions = all().all(|remark| !remark.function.is_empty());
    let (mut identities, mut gists) = (Memo::new(names::identity), Memo::new(gist));
    let mut alike = BTreeMap::<_, [Vec<&Remark>; 2]>::new();
    for (side, remarks) in sides.into_iter().enumerate() {
        for remark in remarks {
            let scope = identities.of(if tells_functions {
                &remark.function
            } else {
                file_name(&remark.file)
            });
            let key = (scope, &remark.pass, remark.kind, gists.of(&remark.message));
            alike.entry(key).or_default()[side].push(remark);
        }
    }
    let mut changes: Vec<_> = alike.into_values().filter_map(change).collect();
    changes.sort_by_key(|change| {
        (change.verdict(), Reverse(change.count.difference().unsigned_abs()))
    });
    changes
}

fn change([before, after]: [Vec<&Remark>; 2]) -> Option<RemarkChange> {
    let count = Change { before: before.len() as u64, after: after.len() as u64 };
    let (more, fewer) = match count.difference() {
        0 => return None,
        1.. => (after, before),
        _ => (before, after),
    };
    let place = |remark: &&Remark| (remark.line, remark.column);
    let [own, shared] = [&more, &fewer].map(|side| BTreeSet::from_iter(side.iter().map(place)));
    let unshared = more.iter().find(|remark| !shared.contains(&place(remark)));
    let mut remark = (*unshared.unwrap_or(&more[0])).clone();
    // Once lines have moved, any of several places may be the one.
    if own.len() > 1 && !(unshared.is_some() && shared.is_subset(&own)) {
        (remark.line, remark.column) = (0, 0);
    }
    Some(RemarkChange { remark, count })
}

/// A message without the hashes, costs and places that differ between two builds of the same code.
fn gist(message: &str) -> String {
    if let Some(Decision { callee, caller, .. }) = Decision::in_message(message) {
        return [callee, caller].map(names::identity).join(" ");
    }
    let words = message.split(" (hotness: ").next().unwrap_or_default();
    let words = names::demangle_within(words);
    // A vectorised loop's width is news, and SLP's cost is not.
    if words.contains(" cost ") { words.replace(char::is_numeric, "") } else { words }
}

/// Numbers the results of a costly function of strings, most of which repeat.
struct Memo<'a> {
    function: fn(&str) -> String,
    by_input: HashMap<&'a str, usize>,
    by_result: HashMap<String, usize>,
}

impl<'a> Memo<'a> {
    fn new(function: fn(&str) -> String) -> Self {
        Self { function, by_input: HashMap::new(), by_result: HashMap::new() }
    }

    fn of(&mut self, input: &'a str) -> usize {
        *self.by_input.entry(input).or_insert_with(|| {
            let next = self.by_result.len();
            *self.by_result.entry((self.function)(input)).or_insert(next)
        })
    }
}
