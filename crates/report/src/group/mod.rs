//! Sorts functions into groups that add up to the total.

pub(crate) mod passes;
pub(crate) mod retained;

use std::collections::HashMap;

use serde::{Deserialize, Serialize};

use crate::names::{self, Generic};
use crate::{By, Function, Report, building, parallel};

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
}

const NO_MODULE: &str = "(names with no crate or namespace, as in C)";
const UNLISTED: &str = "(functions that this report does not list)";
const NO_LOCATION: &str = "(no source line: compile with -g; some instructions never have one)";

pub(crate) fn groups(report: &Report, by: By) -> Option<Vec<Group>> {
    match by {
        By::Generic => Some(by_origin(report, names::generic)),
        By::Module => Some(by_origin(report, module_of)),
        By::Line => Some(by_source_line(report)),
        _ => None,
    }
}

pub(crate) fn proposal_users(report: &Report) -> Vec<Group> {
    let users = |proposal: &String| {
        let mut group = building::group(proposal);
        for (index, function) in report.functions.iter().enumerate() {
            if function.proposals.iter().any(|used| used == proposal) {
                add(&mut group, index, function);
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
        add(group, index, function);
    }
    complete(report, groups.into_values().collect(), UNLISTED)
}

/// One group for each `file:line` of the source. Inlined code counts where it was written.
fn by_source_line(report: &Report) -> Vec<Group> {
    let mut groups = HashMap::new();
    for part in &report.lines {
        let group = groups.entry(&part.name).or_insert_with(|| building::group(&part.name));
        group.copies += part.copies;
        group.instructions += part.instructions;
        group.memory += part.memory;
        group.functions.extend(&part.functions);
    }
    complete(report, groups.into_values().collect(), NO_LOCATION)
}

fn add(group: &mut Group, index: usize, function: &Function) {
    group.copies += 1;
    group.instructions = group.instructions.saturating_add(function.counts.instructions);
    group.memory = group.memory.saturating_add(function.counts.memory);
    group.bytes = group.bytes.saturating_add(function.counts.bytes);
    group.functions.push(index);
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
