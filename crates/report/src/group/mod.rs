//! Sorts functions into groups that add up to the total.

pub(crate) mod lines;
pub(crate) mod passes;
pub(crate) mod retained;

use std::cmp::Reverse;
use std::collections::HashMap;

use serde::{Deserialize, Serialize};

use crate::names::{self, Generic};
use crate::{By, Counts, Function, Report, parallel, select};

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Group {
    pub name: String,
    /// How many functions it has, or has instructions in.
    pub copies: u64,
    pub instructions: u64,
    pub memory: u64,
    /// For WebAssembly.
    #[serde(default, skip_serializing_if = "crate::data::is_default")]
    pub bytes: u64,
    /// Of its instructions, those in `linkonce` functions that an earlier file has too.
    #[serde(default, skip_serializing_if = "crate::data::is_default")]
    pub repeats: u64,
    /// After a run, how many instructions it executed.
    #[serde(default, skip_serializing_if = "crate::data::is_default")]
    pub executed: u64,
    /// How often its functions were called, or how often a block, a line or a loop's header ran.
    #[serde(default, skip_serializing_if = "crate::data::is_default")]
    pub runs: u64,
    /// Indices into [`Report::functions`].
    #[serde(skip)]
    pub functions: Vec<usize>,
    #[serde(skip)]
    pub(crate) members: Vec<Member>,
}

/// What one function has in a [`Group`]. A source line has only a part of each of its functions.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Member {
    /// An index into [`Report::functions`].
    pub function: usize,
    pub instructions: u64,
    pub memory: u64,
    pub bytes: u64,
    pub executed: u64,
    pub runs: u64,
}

impl Group {
    pub(crate) fn named(name: impl Into<String>) -> Self {
        Self { name: name.into(), ..Self::default() }
    }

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
        self.executed = self.executed.saturating_add(member.executed);
        self.runs = self.runs.saturating_add(member.runs);
        self.functions.push(member.function);
        self.members.push(member);
    }
}

impl Member {
    fn whole(index: usize, function: &Function) -> Self {
        let Counts { instructions, memory, bytes, .. } = function.counts;
        let (executed, runs) =
            function.counts.executed.as_ref().map_or((0, 0), |own| (own.instructions, own.calls));
        Self { function: index, instructions, memory, bytes, executed, runs }
    }
}

const NO_MODULE: &str = "(names with no crate or namespace, as in C)";
const UNLISTED: &str = "(functions that this report does not list)";
const NO_CLASS: &str = "(names in no type or namespace, as in C)";

pub(crate) fn groups(report: &Report, by: By) -> Option<Vec<Group>> {
    let (mut groups, leftover) = match by {
        By::Line | By::CallSite => (report.lines.groups(), report.lines.leftover()),
        By::Loop | By::Block => (report.lines.groups(), report.lines.leftover_of_flow()),
        By::File => (by_file(report), UNLISTED),
        _ => (by_name(&Vec::from_iter(&report.functions), by)?, UNLISTED),
    };
    let is_repeat = select::repeats(&report.functions);
    for group in &mut groups {
        let repeats = group.members.iter().filter(|member| is_repeat[member.function]);
        group.repeats = repeats.map(|member| member.instructions).fold(0, u64::saturating_add);
    }
    Some(complete(report, groups, leftover))
}

/// One for each of the report's files, in their order.
pub(crate) fn by_file(report: &Report) -> Vec<Group> {
    let mut groups: Vec<_> = report.files.iter().map(Group::named).collect();
    if groups.is_empty() {
        groups.push(Group::named("(the input)"));
    }
    for (index, function) in report.functions.iter().enumerate() {
        if let Some(group) = groups.get_mut(function.file.unwrap_or(0)) {
            group.add(Member::whole(index, function));
        }
    }
    groups
}

pub(crate) fn proposal_users(report: &Report) -> Vec<Group> {
    let users = |proposal: &String| {
        let mut group = Group::named(proposal);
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

/// The type or the namespace that a function is directly in.
fn class_of(name: &str) -> Generic {
    Generic::named(names::class(name).unwrap_or_else(|| NO_CLASS.to_owned()))
}

/// The groups that the names of `functions` put them in, if `by` is such a grouping.
pub(crate) fn by_name(functions: &[&Function], by: By) -> Option<Vec<Group>> {
    let origin = match by {
        By::Generic => names::generic,
        By::Class => class_of,
        By::Module => module_of,
        _ => return None,
    };
    let origins = parallel::map(functions, 256, |function| origin(&function.name));
    let mut groups = HashMap::new();
    for (index, (function, origin)) in functions.iter().zip(origins).enumerate() {
        let Generic { key, name, blanket_name } = origin;
        let group = groups.entry(key).or_insert_with(|| Group::named(&name));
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
    Some(groups.into_values().collect())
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
        executed: rest(
            report.totals.executed.as_ref().map_or(0, |all| all.instructions),
            |group| group.executed,
        ),
        ..Group::named(leftover)
    };
    groups.extend((leftover.instructions > 0).then_some(leftover));
    groups.sort_unstable_by(|left, right| {
        let key = |group: &Group| (group.instructions, group.copies);
        let by_name = || (&left.name, &left.functions).cmp(&(&right.name, &right.functions));
        key(right).cmp(&key(left)).then_with(by_name)
    });
    groups
}
