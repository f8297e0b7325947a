//! Sorts functions into groups that add up to the total.

pub(crate) mod lines;
pub(crate) mod passes;
pub(crate) mod retained;

use std::cmp::Reverse;
use std::collections::HashMap;

use serde::{Deserialize, Serialize};

use crate::names::{self, Generic};
use crate::{By, Counts, Function, Report, building, parallel};

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Group {
    pub name: String,
    /// How many functions it has, or has instructions in.
    pub copies: u64,
    pub instructions: u64,
    pub memory: u64,
    /// For WebAssembly.
    #[serde(default, skip_serializing_if = "crate::data::is_default")]
    pub bytes: u64,
    /// Indices into [`Report::functions`].
    #[serde(skip)]
    pub functions: Vec<usize>,
    #[serde(skip)]
    pub(crate) members: Vec<Member>,
}

/// What one function has in a [`Group`]. A source line has only a part of each of its functions.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Member {
    /// An index into [`Report::functions`].
    pub function: usize,
    pub instructions: u64,
    pub memory: u64,
    pub bytes: u64,
}

impl Group {
    /// Its functions with their shares, which add up to the group's numbers. The largest is first.
    pub fn members(&self) -> Vec<Member> {
        let mut members = self.members.clone();
        members.sort_by_key(|member| Reverse(member.instructions));
        members
    }

    fn add(&mut self, member: Member) {
        self.copies += 1;
        self.instructions = self.instructions.saturating_add(member.instructions);
        self.memory = self.memory.saturating_add(member.memory);
        self.bytes = self.bytes.saturating_add(member.bytes);
        self.functions.push(member.function);
        self.members.push(member);
    }
}

impl Member {
    fn whole(index: usize, function: &Function) -> Self {
        let Counts { instructions, memory, bytes, .. } = function.counts;
        Self { function: index, instructions, memory, bytes }
    }
}

const NO_MODULE: &str = "(names with no crate or namespace, as in C)";
const UNLISTED: &str = "(functions that this report does not list)";

pub(crate) fn groups(report: &Report, by: By) -> Option<Vec<Group>> {
    match by {
        By::Generic => Some(by_origin(report, names::generic)),
        By::Module => Some(by_origin(report, module_of)),
        By::Line => Some(complete(report, report.lines.groups(), report.lines.leftover())),
        _ => None,
    }
}

pub(crate) fn proposal_users(report: &Report) -> Vec<Group> {
    let users = |proposal: &String| {
        let mut group = building::group(proposal);
        for (index, function) in report.functions.iter().enumerate() {
            if function.proposals.iter().any(|used| used == proposal) {
                group.add(Member::whole(index, function));
            }
        }
        group
    };
    report.proposals.iter().map(users).collect()
}

/// The crate or the outermost namespace of a function.
fn module_of(name: &str) -> Generic {
    Generic::named(names::module(name).unwrap_or_else(|| NO_MODULE.to_owned()))
}

fn by_origin(report: &Report, origin: fn(&str) -> Generic) -> Vec<Group> {
    let origins = parallel::map(&report.functions, 256, |function| origin(&function.name));
    let mut groups = HashMap::new();
    for (index, (function, origin)) in report.functions.iter().zip(origins).enumerate() {
        let Generic { key, name, blanket_name } = origin;
        let group = groups.entry(key).or_insert_with(|| building::group(&name));
        if group.name != name
            && let Some(blanket_name) = blanket_name
        {
            // `&T` and `T` can both match `T`, and then the shorter is the true one.
            let mut words = group.name.split(|character: char| !character.is_alphanumeric());
            if !words.any(|word| word == "T") || blanket_name.len() < group.name.len() {
                group.name = blanket_name;
            }
        }
        group.add(Member::whole(index, function));
    }
    complete(report, groups.into_values().collect(), UNLISTED)
}

/// Orders `groups`, and adds one called `leftover` if they do not add up to the total.
fn complete(report: &Report, mut groups: Vec<Group>, leftover: &str) -> Vec<Group> {
    let rest = |total: u64, part: fn(&Group) -> u64| {
        groups.iter().map(part).fold(total, u64::saturating_sub)
    };
    let leftover = Group {
        copies: report.definitions.saturating_sub(report.functions.len() as u64),
        instructions: rest(report.totals.instructions, |group| group.instructions),
        memory: rest(report.totals.memory, |group| group.memory),
        bytes: rest(report.totals.bytes, |group| group.bytes),
        ..building::group(leftover)
    };
    groups.extend((leftover.instructions > 0).then_some(leftover));
    groups.sort_unstable_by(|left, right| {
        let key = |group: &Group| (group.instructions, group.copies);
        let by_name = || (&left.name, &left.functions).cmp(&(&right.name, &right.functions));
        key(right).cmp(&key(left)).then_with(by_name)
    });
    groups
}
