//! Sorts functions into groups that add up to the total.

use std::collections::HashMap;

use serde::{Deserialize, Serialize};

use crate::names::{self, Generic};
use crate::{By, Function, Report, parallel};

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Group {
    pub name: String,
    /// How many functions it has, or has instructions in.
    pub copies: u64,
    pub instructions: u64,
    pub memory: u64,
    /// For WebAssembly.
    #[serde(default, skip_serializing_if = "crate::counts::is_default")]
    pub bytes: u64,
    /// Indices into [`Report::functions`].
    #[serde(skip)]
    pub functions: Vec<usize>,
}

const NO_MODULE: &str = "(names with no crate or namespace, as in C)";
const UNLISTED: &str = "(functions that this report does not list)";

impl Group {
    pub(crate) fn named(name: impl Into<String>) -> Self {
        Self { name: name.into(), ..Self::default() }
    }

    pub(crate) fn add(&mut self, index: usize, function: &Function) {
        self.copies += 1;
        self.instructions = self.instructions.saturating_add(function.counts.instructions);
        self.memory = self.memory.saturating_add(function.counts.memory);
        self.bytes = self.bytes.saturating_add(function.counts.bytes);
        self.functions.push(index);
    }
}

impl Report {
    /// The groups for [`By::Generic`], [`By::Module`] or [`By::Line`], largest first.
    ///
    /// Lines are known only to a report from [`Document::report_for`](crate::Document::report_for).
    ///
    /// ```
    /// use irstat_core::{By, Document};
    ///
    /// let text = "define void @_ZN4core3mem4drop17h0123456789abcdefE() { ret void }
    ///             define void @_ZN4core3mem4drop17hfedcba9876543210E() { ret void }";
    /// let groups = Document::new(text).report().groups(By::Generic).unwrap();
    /// assert_eq!((groups[0].name.as_str(), groups[0].copies), ("core::mem::drop", 2));
    /// ```
    pub fn groups(&self, by: By) -> Option<Vec<Group>> {
        match by {
            By::Generic => Some(self.generics()),
            By::Module => Some(self.modules()),
            By::Line => Some(self.source_lines()),
            _ => None,
        }
    }

    /// One group for each generic or template, largest first. Any other function is its own group.
    fn generics(&self) -> Vec<Group> {
        self.grouped(names::generic)
    }

    /// One group for each crate or outermost namespace, largest first.
    fn modules(&self) -> Vec<Group> {
        self.grouped(|name| {
            let name = names::module(name).unwrap_or_else(|| NO_MODULE.to_owned());
            Generic { key: name.clone(), name, blanket_name: None }
        })
    }

    fn grouped(&self, origin: fn(&str) -> Generic) -> Vec<Group> {
        let origins = parallel::map(&self.functions, 256, |function| origin(&function.name));
        let mut groups = HashMap::new();
        for (index, (function, origin)) in self.functions.iter().zip(origins).enumerate() {
            let Generic { key, name, blanket_name } = origin;
            let group = groups.entry(key).or_insert_with(|| Group::named(&name));
            if group.name != name
                && let Some(blanket_name) = blanket_name
            {
                // `&T` and `T` can both match `T`, and then the shorter is the true one.
                let is_blanket =
                    group.name.split(|it: char| !it.is_alphanumeric()).any(|it| it == "T");
                if !is_blanket || blanket_name.len() < group.name.len() {
                    group.name = blanket_name;
                }
            }
            group.add(index, function);
        }
        self.complete(groups.into_values().collect(), UNLISTED)
    }

    /// Orders `groups`, and adds one called `leftover` if they do not add up to the total.
    pub(crate) fn complete(&self, mut groups: Vec<Group>, leftover: &str) -> Vec<Group> {
        let rest = |total: u64, part: fn(&Group) -> u64| {
            groups.iter().map(part).fold(total, u64::saturating_sub)
        };
        let leftover = Group {
            copies: self.definitions.saturating_sub(self.functions.len() as u64),
            instructions: rest(self.totals.instructions, |group| group.instructions),
            memory: rest(self.totals.memory, |group| group.memory),
            bytes: rest(self.totals.bytes, |group| group.bytes),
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
}
