//! The result of counting: plain data, which every front end renders and `--format json` saves.

use std::borrow::Cow;
use std::collections::{BTreeMap, BTreeSet, HashSet};
use std::ops::Range;
use std::sync::OnceLock;

use serde::{Deserialize, Serialize};

use crate::counts::{Counts, is_default};
use crate::pass_log::{self, Step};
use crate::{Call, Diagnostic, Group, Import, Keeper, Retention, Severity, instcount, names};

/// The version of the JSON layout.
pub(crate) const FORMAT: u32 = 1;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct Report {
    /// The version of the JSON layout.
    pub format: u32,
    pub kind: Kind,
    /// By LLVM's names, such as `instcount.TotalInsts`. A counter that is 0 is left out.
    pub statistics: BTreeMap<String, u64>,
    /// The sum of all functions.
    pub totals: Counts,
    /// How many functions were counted, which is more than are listed in a trimmed report.
    pub definitions: u64,
    /// Functions without a body, which are not counted.
    pub declarations: u64,
    /// In the order of the input.
    pub functions: Vec<Function>,
    /// The inputs of a merged report.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub files: Vec<String>,
    pub diagnostics: Vec<Diagnostic>,
    /// The passes of a log, or those that irstat ran. The rest of the report is the state after the last.
    pub steps: Vec<Step>,
    /// The inliner's decisions, in the order in which it first met each call.
    pub calls: Vec<Call>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub imports: Vec<Import>,
    /// Whether the x86 counters lack something that the back end does not support.
    #[serde(skip_serializing_if = "is_default")]
    pub partial: bool,
    /// For WebAssembly, the bytes of each kind of section. A custom one has its name in quotes.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub sections: BTreeMap<String, u64>,
    /// The WebAssembly proposals in use, such as `simd`.
    #[serde(skip_serializing_if = "BTreeSet::is_empty")]
    pub proposals: BTreeSet<String>,
    /// Each file's instructions by source line, if that was asked for.
    #[serde(skip)]
    pub(crate) lines: Vec<Group>,
}

/// What an input turned out to be.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Kind {
    LlvmIr,
    PassLog,
    Wasm,
    /// For x86.
    Assembly,
    /// A report of LLVM's own `-stats`.
    Statistics,
    /// Nothing that can be counted. A diagnostic says what it is instead.
    #[default]
    Unknown,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Function {
    /// As in the IR, without `@` or quotes. Empty for instructions outside any `define`.
    pub name: String,
    #[serde(flatten)]
    pub counts: Counts,
    /// Where it starts, from 1.
    #[serde(default)]
    pub line: usize,
    /// An index into [`Report::files`].
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub file: Option<usize>,
    /// Whether the linker keeps one of its copies, as with inline functions and templates.
    #[serde(default, skip_serializing_if = "is_default")]
    pub link_once: bool,
    /// Whether an error in its text, or a gap in a pass log, may have made its counts wrong.
    #[serde(default, skip_serializing_if = "is_default")]
    pub incomplete: bool,
    /// What it has that the x86 back end does not support.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub unsupported: Option<String>,
    /// The WebAssembly proposals that its code uses.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub proposals: Vec<Cow<'static, str>>,
    /// For WebAssembly, in a report that was made for [`By::Retained`](crate::By::Retained).
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub retention: Option<Retention>,
    /// Its bytes in the input. Empty if it came from a saved report.
    #[serde(skip)]
    pub(crate) span: Range<usize>,
    #[serde(skip)]
    pub(crate) demangled: Cache,
}

/// A string that is derived from other fields, and so takes no part in comparisons.
#[derive(Clone, Debug, Default)]
pub(crate) struct Cache(OnceLock<String>);

impl PartialEq for Cache {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl Function {
    /// The name as its source code would spell it.
    pub fn demangled(&self) -> &str {
        self.demangled.0.get_or_init(|| names::demangle(&self.name))
    }

    /// Whether it has a C++ name, which takes the `itanium` feature to demangle.
    pub fn is_itanium(&self) -> bool {
        names::is_itanium(&self.name)
    }
}

impl Default for Report {
    fn default() -> Self {
        Self {
            format: FORMAT,
            kind: Kind::Unknown,
            statistics: BTreeMap::new(),
            totals: Counts::default(),
            definitions: 0,
            declarations: 0,
            functions: Vec::new(),
            files: Vec::new(),
            diagnostics: Vec::new(),
            steps: Vec::new(),
            calls: Vec::new(),
            imports: Vec::new(),
            partial: false,
            sections: BTreeMap::new(),
            proposals: BTreeSet::new(),
            lines: Vec::new(),
        }
    }
}

impl Report {
    /// A report of an input that could not be counted, for the given reason.
    pub fn failed(reason: impl Into<String>) -> Self {
        Self { diagnostics: vec![Diagnostic::error(reason)], ..Self::default() }
    }

    /// Of an input that this build of the library has no reader for.
    pub(crate) fn unread(kind: Kind, what: &str, feature: &str) -> Self {
        Self {
            kind,
            ..Self::failed(format!("this is {what}, which takes the `{feature}` feature to read"))
        }
    }

    /// The value of a counter such as `instcount.TotalInsts`.
    pub fn statistic(&self, name: &str) -> u64 {
        self.statistics.get(name).copied().unwrap_or(0)
    }

    pub fn has_errors(&self) -> bool {
        self.diagnostics.iter().any(|diagnostic| diagnostic.severity == Severity::Error)
    }

    /// The counters of its x86 code, after an x86 pass or if it is of assembly.
    pub fn code(&self) -> Option<&crate::Code> {
        self.totals.code.as_deref()
    }

    /// The index of the first function with this name, as in the IR or demangled.
    pub fn find(&self, name: &str) -> Option<usize> {
        let position =
            |matches: &dyn Fn(&Function) -> bool| self.functions.iter().position(matches);
        position(&|it| it.name == name)
            .or_else(|| position(&|it| Some(&*it.name) == name.strip_prefix('@')))
            .or_else(|| position(&|it| it.demangled() == name))
    }

    /// The report of the function at `index` alone, and of what each step did to it.
    ///
    /// # Panics
    ///
    /// If there is no such function.
    pub fn only(&self, index: usize) -> Self {
        let function = &self.functions[index];
        let mut report = Self {
            kind: self.kind,
            partial: function.unsupported.is_some(),
            totals: function.counts.clone(),
            functions: vec![Function { retention: None, ..function.clone() }],
            proposals: function.proposals.iter().map(|it| it.to_string()).collect(),
            files: self.files.clone(),
            diagnostics: self.diagnostics.clone(),
            steps: pass_log::steps_of(&self.steps, function),
            calls: self.calls.iter().filter(|it| it.caller == function.name).cloned().collect(),
            ..Self::default()
        };
        report.tally_up();
        report
    }

    /// The sum of the reports of several files, each given with its name.
    ///
    /// ```
    /// use irstat_core::{Document, Report};
    ///
    /// let count = |name: &str| (name.to_owned(), Document::new("define void @f() { ret void }").into_report());
    /// let sum = Report::merge(["a.ll", "b.ll"].map(count));
    /// assert_eq!((sum.totals.instructions, sum.functions[1].file), (2, Some(1)));
    /// ```
    pub fn merge(files: impl IntoIterator<Item = (String, Report)>) -> Self {
        let mut files: Vec<_> = files.into_iter().collect();
        let is_single = files.len() == 1;
        let has_code = files.iter().any(|(_, report)| report.has_code());
        let has = |kinds: &[Kind]| files.iter().any(|(_, report)| kinds.contains(&report.kind));
        let (has_ir, has_wasm) = (has(&[Kind::LlvmIr, Kind::PassLog]), has(&[Kind::Wasm]));
        for (_, report) in files.iter_mut().filter(|_| !is_single) {
            if report.kind == Kind::Statistics && has_code {
                *report = Self::failed(
                    "this is a statistics report, which cannot be added to code: count it on its own",
                );
            } else if report.kind == Kind::Wasm && has_ir {
                *report = Self::failed(
                    "this is WebAssembly, which cannot be added to IR: count it on its own",
                );
            } else if report.kind == Kind::Assembly && (has_ir || has_wasm) {
                *report = Self::failed(
                    "this is assembly, which cannot be added to other code: count it on its own",
                );
            } else if report.kind == Kind::PassLog {
                report.kind = Kind::LlvmIr;
                report.steps.clear();
                report.diagnostics.push(Diagnostic::warning(
                    "only the last state of this pass log is added: read it alone for its steps",
                ));
            }
        }
        let mut merged = Self::default();
        for (name, report) in files {
            merged.absorb(name, report);
        }
        merged
    }

    fn absorb(&mut self, name: String, mut other: Self) {
        let first_file = self.files.len();
        let functions = other.functions.iter_mut().map(|function| &mut function.file);
        for file in functions.chain(other.diagnostics.iter_mut().map(|found| &mut found.file)) {
            *file = Some(first_file + file.filter(|&file| file < other.files.len()).unwrap_or(0));
        }
        if other.files.is_empty() {
            other.files.push(name);
        }
        if other.kind != Kind::Unknown {
            self.kind = other.kind;
        }
        for (sums, values) in
            [(&mut self.statistics, other.statistics), (&mut self.sections, other.sections)]
        {
            for (name, value) in values {
                let sum = sums.entry(name).or_default();
                *sum = sum.saturating_add(value);
            }
        }
        for retention in other.functions.iter_mut().flat_map(|function| &mut function.retention) {
            if let Keeper::Caller(index) = &mut retention.kept_by {
                *index = index.saturating_add(self.functions.len());
            }
        }
        self.partial |= other.partial;
        self.proposals.append(&mut other.proposals);
        self.totals.add(&other.totals);
        self.definitions = self.definitions.saturating_add(other.definitions);
        self.declarations = self.declarations.saturating_add(other.declarations);
        for index in other.lines.iter_mut().flat_map(|line| &mut line.functions) {
            *index += self.functions.len();
        }
        self.lines.append(&mut other.lines);
        self.functions.append(&mut other.functions);
        self.files.append(&mut other.files);
        self.diagnostics.append(&mut other.diagnostics);
        self.steps.append(&mut other.steps);
        self.calls.append(&mut other.calls);
        self.imports.append(&mut other.imports);
    }

    /// The `linkonce` functions that an earlier file has too: how many, and their instructions.
    pub(crate) fn repeated_copies(&self) -> (u64, u64) {
        let mut seen = HashSet::new();
        let link_once = self.functions.iter().filter(|function| function.link_once);
        let repeats = link_once.filter(|function| !seen.insert(&function.name));
        repeats.fold((0, 0), |(copies, instructions), function| {
            (copies + 1, function.counts.instructions.saturating_add(instructions))
        })
    }

    /// Whether there are functions that the report counts but does not list.
    pub(crate) fn is_trimmed(&self) -> bool {
        self.definitions > self.functions.len() as u64
    }

    fn has_code(&self) -> bool {
        matches!(self.kind, Kind::LlvmIr | Kind::PassLog | Kind::Wasm | Kind::Assembly)
    }

    /// Brings the statistics in line with the functions and their totals.
    pub(crate) fn tally_up(&mut self) {
        self.definitions = self.functions.len() as u64;
        self.statistics = instcount::statistics(self.kind, &self.totals, self.definitions);
    }
}
