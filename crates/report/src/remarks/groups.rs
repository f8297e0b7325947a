//! Sums remarks by what they have in common.

use std::cmp::Reverse;
use std::collections::HashMap;
use std::hash::Hash;

use serde::Serialize;

use crate::{By, Remark, RemarkKind, names, parallel};

const UNTOLD: &str = "(not told)";

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
pub struct RemarkGroup {
    pub name: String,
    pub remarks: u64,
    pub passed: u64,
    pub missed: u64,
    pub analysis: u64,
    /// The index of its first remark.
    #[serde(skip)]
    pub first: usize,
}

/// What a group is called in a table, if remarks can be grouped in this way.
pub fn title(by: By) -> Option<&'static str> {
    Some(match by {
        By::Remark => "Remark",
        By::RemarkName => "Name",
        By::Pass => "Pass",
        By::Function => "Function",
        By::Generic => "Generic",
        By::Class => "Class",
        By::Module => "Module",
        By::File => "File",
        By::Line => "Line",
        _ => return None,
    })
}

pub fn of(remarks: &[Remark], by: By) -> Option<Vec<RemarkGroup>> {
    title(by)?;
    if by == By::Remark {
        return Some(folded(remarks));
    }
    // Only one remark of each key is named, as that takes demangling.
    let parts = summed(remarks, |remark| match by {
        By::Pass => (&*remark.pass, "", 0),
        By::RemarkName => (&*remark.pass, &*remark.name, 0),
        By::File => (&*remark.file, "", 0),
        By::Line => (&*remark.file, "", remark.line),
        _ => (&*remark.function, "", 0),
    });
    let mut groups = HashMap::<_, RemarkGroup>::new();
    for part in parts {
        let name = name(&remarks[part.first], by);
        let empty = || RemarkGroup { name: name.clone(), first: part.first, ..Default::default() };
        groups.entry(name.clone()).or_insert_with(empty).add(&part);
    }
    let mut groups = Vec::from_iter(groups.into_values());
    groups.sort_unstable_by_key(|group| (Reverse(group.remarks), group.first));
    Some(groups)
}

/// That of the group that `remark` is in.
pub fn name(remark: &Remark, by: By) -> String {
    told_name(remark, by).filter(|name| !name.is_empty()).unwrap_or_else(|| UNTOLD.to_owned())
}

fn told_name(remark: &Remark, by: By) -> Option<String> {
    let Remark { pass, name, function, file, line, .. } = remark;
    let function = || Some(&**function).filter(|function| !function.is_empty());
    let outside = || "(none)".to_owned();
    Some(match by {
        By::Pass => pass.to_string(),
        By::RemarkName if name.is_empty() => return None,
        By::RemarkName => format!("{pass} {name}"),
        By::File => file.to_string(),
        By::Line => (*line > 0).then(|| format!("{file}:{line}"))?,
        By::Generic => names::generic(function()?).name,
        By::Class => names::class(function()?).unwrap_or_else(outside),
        By::Module => names::module(function()?).unwrap_or_else(outside),
        _ => names::demangle(function()?),
    })
}

/// Inlining and unrolling make LLVM say the same of one place many times.
fn folded(remarks: &[Remark]) -> Vec<RemarkGroup> {
    fn place(remark: &Remark) -> (bool, &str, u32, u32) {
        let is_placed = remark.line > 0;
        (
            !is_placed,
            if is_placed { &remark.file } else { &remark.function },
            remark.line,
            remark.column,
        )
    }
    let mut groups =
        summed(remarks, |remark| (place(remark), remark.kind, &remark.pass, &remark.message));
    groups.sort_by_key(|group| place(&remarks[group.first]));
    parallel::map(&groups, 256, |group| {
        let remark = &remarks[group.first];
        let repeats =
            if group.remarks > 1 { format!(" ×{}", group.remarks) } else { String::new() };
        let name = format!("{}{repeats}: {}", heading(remark), remark.demangled());
        RemarkGroup { name, ..*group }
    })
}

/// Such as `loop.cpp:6:20 licm`. A remark that has no line stands at its function.
pub(super) fn heading(Remark { pass, function, file, line, column, .. }: &Remark) -> String {
    let place = match (line, column) {
        (0, _) if !function.is_empty() => names::demangle(function),
        (0, _) if !file.is_empty() => file.to_string(),
        (0, _) => "(no place)".to_owned(),
        (_, 0) => format!("{file}:{line}"),
        _ => format!("{file}:{line}:{column}"),
    };
    format!("{place} {pass}").trim_end().to_owned()
}

/// A group with no name for each key, in the order of the remarks.
fn summed<'a, Key: Hash + Eq>(
    remarks: &'a [Remark],
    key: impl Fn(&'a Remark) -> Key,
) -> Vec<RemarkGroup> {
    let mut indices = HashMap::new();
    let mut groups = Vec::new();
    for (first, remark) in remarks.iter().enumerate() {
        let index = *indices.entry(key(remark)).or_insert_with(|| {
            groups.push(RemarkGroup { first, ..RemarkGroup::default() });
            groups.len() - 1
        });
        groups[index].add(&RemarkGroup::of_one(remark.kind));
    }
    groups
}

impl RemarkGroup {
    fn of_one(kind: RemarkKind) -> Self {
        Self {
            remarks: 1,
            passed: u64::from(kind == RemarkKind::Passed),
            missed: u64::from(kind.is_missed()),
            analysis: u64::from(kind.is_analysis()),
            ..Self::default()
        }
    }

    fn add(&mut self, other: &Self) {
        self.remarks += other.remarks;
        self.passed += other.passed;
        self.missed += other.missed;
        self.analysis += other.analysis;
    }
}
