//! What changed between two reports.

mod counters;
mod files;
mod groups;
mod notes;
pub(crate) mod pairing;
mod trend;

use std::cmp::Reverse;
use std::collections::{BTreeMap, HashMap};

use serde::Serialize;

pub use self::files::FileChanges;
pub use self::groups::GroupChange;
use self::pairing::Sides;
pub use self::trend::{Trend, Trends};
use crate::data::FORMAT;
use crate::family::executed::without_run;
use crate::family::{self, Measure, executed, ir, x86};
use crate::files::pairing::{Pair, pair};
use crate::{By, Function, Layout, RemarkChange, Report, names, remarks, render};

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Comparison {
    /// The version of the JSON layout.
    pub format: u32,
    /// Every counter of either side, changed or not, but for any that a note says cannot be paired.
    pub statistics: BTreeMap<String, Change>,
    pub instructions: Change,
    pub blocks: Change,
    pub definitions: Change,
    pub memory: Change,
    /// Those that changed.
    pub opcodes: BTreeMap<String, Change>,
    /// Those that changed, appeared or went, largest change first.
    pub functions: Vec<FunctionChange>,
    /// How many of those grew, shrank, came and went.
    pub trends: Trends,
    /// If both sides are builds, whose files have names.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub files: Option<FileChanges>,
    /// In a comparison from [`Comparison::by`], those that changed, largest change first.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub groups: Option<Vec<GroupChange>>,
    /// The optimisation remarks that came or went. Optimisations that were lost are first.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub remarks: Vec<RemarkChange>,
    /// What the groups stand for.
    #[serde(skip)]
    pub(crate) by: By,
    /// Why the comparison may be less than whole.
    pub notes: Vec<String>,
    /// How many counters `statistics` lacks, as the sides have no name in common for them.
    #[serde(skip)]
    pub(crate) unpaired_counters: usize,
    #[serde(skip)]
    pub(crate) is_of_patch: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, serde::Deserialize)]
pub struct Change {
    pub before: u64,
    pub after: u64,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct FunctionChange {
    /// Its name after the change, if it still has one.
    pub name: String,
    /// The path of its file from the root of the build, if there are several.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub file: Option<String>,
    /// Its instructions: 0 on the side where it does not exist. They are equal if only its opcodes
    /// or blocks changed.
    #[serde(flatten)]
    pub instructions: Change,
    /// Its x86 counters that changed, by their names as statistics.
    #[serde(rename = "x86", skip_serializing_if = "BTreeMap::is_empty")]
    pub code: BTreeMap<&'static str, Change>,
    /// The instructions that it executed, if that number changed.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub executed: Option<Change>,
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

    /// `None` if it has the size that it had.
    pub fn trend(&self) -> Option<Trend> {
        Trend::of(self.instructions, self.indices.map(|index| index.is_some()))
    }

    /// Such as `Executed -40, Spills +2`. Empty if neither its run nor its x86 counters changed.
    pub fn code_summary(&self) -> String {
        let changes = self.code.iter().map(|(name, change)| {
            format!("{} {:+}", name.trim_start_matches("x86."), change.difference())
        });
        let executed = self.executed.map(|change| format!("Executed {:+}", change.difference()));
        executed.into_iter().chain(changes).collect::<Vec<_>>().join(", ")
    }
}

pub(crate) fn signed_change(before: u64, after: u64) -> i64 {
    let size = i64::try_from(before.abs_diff(after)).unwrap_or(i64::MAX);
    if after < before { -size } else { size }
}

impl Comparison {
    /// Files pair up by their paths from the root of each build. Functions pair up within their files
    /// by name, less the hashes and numbers that differ between builds.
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
        // A run has nothing to be compared with unless the other side has one too.
        match (&before.execution, &after.execution) {
            (Some(_), None) => return Self::of_one_run(&without_run(before), after),
            (None, Some(_)) => return Self::of_one_run(before, &without_run(after)),
            _ => {}
        }
        let change =
            |value: &dyn Fn(&Report) -> u64| Change { before: value(before), after: value(after) };
        let counters = counters::pair(before, after);
        let opcodes = before.totals.opcodes.iter().chain(after.totals.opcodes.iter());
        let opcodes = opcodes.map(|(opcode, _)| {
            (opcode.to_owned(), change(&|side| side.totals.opcodes.get(opcode)))
        });

        let lists_functions = !is_trimmed(before) && !is_trimmed(after);
        let pairs = pair([&before.files, &after.files]);
        let functions =
            if lists_functions { function_changes([before, after], &pairs) } else { Vec::new() };
        let files = (pairs.len() > 1).then(|| FileChanges::of([before, after], &pairs));
        Self {
            format: FORMAT,
            statistics: counters.changes,
            instructions: change(&|side| side.totals.instructions),
            blocks: change(&|side| side.totals.blocks),
            definitions: change(&|side| side.definitions),
            memory: change(&|side| side.totals.memory),
            opcodes: opcodes.filter(|(_, change)| change.difference() != 0).collect(),
            trends: Trends::of(&functions),
            functions,
            notes: notes::on(before, after, counters.unpaired, files.as_ref()),
            files,
            groups: None,
            remarks: remarks::changes::between([&before.remarks, &after.remarks]),
            by: By::Function,
            unpaired_counters: counters.unpaired,
            is_of_patch: before.scope.patch && after.scope.patch,
        }
    }

    fn of_one_run(before: &Report, after: &Report) -> Self {
        let mut comparison = Self::of(before, after);
        comparison
            .notes
            .push("Only one side has run, so executed counts are not compared.".to_owned());
        comparison
    }

    /// A comparison that also has the `groups` for a generic, a class, a module or a file. Its tables
    /// show those in the place of functions.
    pub fn by(before: &Report, after: &Report, by: By) -> Self {
        let lists_functions = !is_trimmed(before) && !is_trimmed(after);
        let groups = lists_functions.then(|| groups::changed([before, after], by)).flatten();
        Self { groups, by, ..Self::of(before, after) }
    }

    /// The totals that either side has, each with its name.
    pub fn totals(&self) -> Vec<(&str, Change)> {
        let totals = [
            ("instructions", self.instructions),
            ("blocks", self.blocks),
            ("functions", self.definitions),
            ("memory instructions", self.memory),
            ("executed instructions", self.executed().unwrap_or_default()),
        ];
        totals.into_iter().filter(|(_, change)| *change != Change::default()).collect()
    }

    /// The executed instructions, if both sides have run.
    pub fn executed(&self) -> Option<Change> {
        self.statistics.get(executed::INSTRUCTIONS.statistic).copied()
    }

    /// The opcodes that changed, largest change first.
    pub fn ranked_opcodes(&self) -> Vec<(&str, Change)> {
        ranked(self.opcodes.iter())
    }

    /// The counters of passes other than `instcount` that changed, largest change first.
    pub fn ranked_counters(&self) -> Vec<(&str, Change)> {
        let changed = self.statistics.iter().filter(|(_, change)| change.difference() != 0);
        ranked(changed.filter(|(name, _)| !is_shown_elsewhere(name)))
    }

    /// One sentence on what changed.
    pub fn headline(&self) -> String {
        render::comparison::headline(self)
    }

    /// Sentences on how many functions and files changed in each way. Empty if none did.
    pub fn summary(&self) -> String {
        render::comparison::summary(self)
    }

    /// The comparison as text. LLVM's layouts have no form for one, and give the table.
    pub fn render(&self, layout: &Layout) -> String {
        render::comparison::render(self, layout)
    }
}

fn ranked<'a>(changes: impl Iterator<Item = (&'a String, &'a Change)>) -> Vec<(&'a str, Change)> {
    let mut changes: Vec<_> = changes.map(|(name, change)| (name.as_str(), *change)).collect();
    changes.sort_by_key(|(_, change)| Reverse(change.difference().unsigned_abs()));
    changes
}

/// Whether there are functions that the report counts but does not list.
pub(crate) fn is_trimmed(report: &Report) -> bool {
    report.definitions > report.functions.len() as u64
}

/// Whether the totals and the opcodes of a comparison already show this statistic.
fn is_shown_elsewhere(statistic: &str) -> bool {
    family::opcode_in(statistic).is_some()
        || statistic == executed::INSTRUCTIONS.statistic
        || ir::FAMILY.measures.iter().any(|total| total.statistic == statistic)
}

fn function_changes(reports: [&Report; 2], files: &[Pair]) -> Vec<FunctionChange> {
    let paths = [0, 1].map(|side| {
        let files =
            files.iter().flat_map(|pair| pair.files[side].iter().map(|&file| (file, &pair.path)));
        HashMap::<_, _>::from_iter(files)
    });
    let file_of = |side: usize, index: usize| {
        let Report { files: names, functions, .. } = reports[side];
        let file = functions[index].file.filter(|_| names.len().max(files.len()) > 1)?;
        paths[side].get(&file).copied().or(names.get(file)).cloned()
    };
    let change = |indices: [Option<usize>; 2]| FunctionChange {
        file: [1, 0].into_iter().find_map(|side| file_of(side, indices[side]?)),
        ..function_change(reports.map(|report| &report.functions[..]), indices)
    };
    let mut changes: Vec<_> = Sides::new(reports, files).changed_pairs().map(change).collect();
    changes.sort_unstable_by_key(|change| {
        let sizes = [change.instructions, change.executed.unwrap_or_default()];
        (Reverse(sizes.map(|size| size.difference().unsigned_abs())), change.indices)
    });
    changes
}

fn function_change(sides: [&[Function]; 2], indices: [Option<usize>; 2]) -> FunctionChange {
    let [old, new] = [0, 1].map(|side| indices[side].map(|index| &sides[side][index]));
    let change_in = |measure: &Measure| {
        let value = |side: Option<&Function>| measure.of_function(side?);
        Change { before: value(old).unwrap_or(0), after: value(new).unwrap_or(0) }
    };
    let measures = x86::FAMILY.measures.iter().filter(|measure| measure.heading.is_some());
    let code = measures.map(|measure| (measure.statistic, change_in(measure)));
    FunctionChange {
        name: new.or(old).map(|function| function.name.clone()).unwrap_or_default(),
        file: None,
        instructions: change_in(&ir::INSTRUCTIONS),
        code: code.filter(|(_, change)| change.before != change.after).collect(),
        executed: Some(change_in(&executed::INSTRUCTIONS))
            .filter(|change| change.difference() != 0),
        indices,
    }
}
