//! The live state behind the page: its text, its baseline, and what a [`View`] of them shows.
//!
//! The worker holds one [`Session`]. The page sends it edits as they happen, and asks for a
//! [`Snapshot`] whenever it is ready to draw one.

mod assembly;
mod compare;
mod counters;
mod drawing;
mod flow;
mod inlining;
mod lists;
mod measure;
mod offsets;
mod output;
mod run;
mod share;
mod snapshot;
mod timeline;
mod treemap;
mod view;
mod wasm;

use std::borrow::Cow;
use std::cell::{OnceCell, RefCell};
use std::cmp::Reverse;
use std::ops::Range;

pub use inlining::Verdict;
use irstat_core::{By, Comparison, Diagnostic, Document, Function, Generator, Kind, Report};
pub use share::{Opened, open_link};
pub use snapshot::*;
pub use view::{Chosen, Entries, MOST_PASSES, Setup, Tab, View};

pub struct Session {
    /// The text in the editor.
    document: Document<'static>,
    cursor: offsets::Cursor,
    /// When several files are open: all of them, and which is the `document`.
    files: Vec<File>,
    shown_file: Option<String>,
    baseline: Option<Document<'static>>,
    /// What the view's passes made of the text. While there is a run, all that is shown is of it.
    ran: Option<run::Ran>,
    /// Instructions after inlining at each threshold, and the setup that they are for.
    sizes: Option<(Setup, Vec<(i32, u64)>)>,
    derived: Derived,
    /// Tells the time in seconds.
    clock: fn() -> f64,
    counting_time: f64,
}

struct File {
    name: String,
    /// Kept if it is IR, for the others to import from.
    text: String,
    report: Report,
}

impl File {
    fn new(name: String, document: &Document<'_>) -> Self {
        let report = document.report_for(By::Line);
        let text = if report.kind == Kind::LlvmIr { document.text() } else { "" };
        Self { name, text: text.to_owned(), report }
    }
}

/// What is worked out when first asked for, and dropped at any change.
#[derive(Default)]
struct Derived {
    merged: OnceCell<Report>,
    comparison: OnceCell<Option<Comparison>>,
    with_call_graph: OnceCell<Report>,
    tree: OnceCell<Vec<treemap::Node>>,
    /// The rows of the last list, which scrolling asks for again and again.
    list: RefCell<Option<(View, lists::Listing)>>,
    /// The drawing of the last function's assembly, which each move of the cursor asks for.
    assembly: RefCell<Option<(usize, String)>>,
}

impl Session {
    pub fn new(clock: fn() -> f64) -> Self {
        let (cursor, files, shown_file, baseline, ran, sizes, derived) = Default::default();
        let document = Document::new("");
        Self {
            document,
            cursor,
            files,
            shown_file,
            baseline,
            ran,
            sizes,
            derived,
            clock,
            counting_time: 0.0,
        }
    }

    /// Replaces the editor's text. If it is one of the added files, `file` is its name and the others
    /// stay; otherwise they are closed.
    pub fn open(&mut self, text: String, file: Option<String>) {
        match &file {
            None => self.files.clear(),
            Some(_) => self.keep_shown_file(),
        }
        (self.shown_file, self.cursor) = (file, offsets::Cursor::default());
        // The old text goes first, so that the new one can have its memory.
        self.document = Document::new("");
        self.change(|document| {
            *document = Document::new(text);
            document.report();
        });
    }

    /// Counts one of several files, or notes why it could not be read.
    pub fn add_file(&mut self, name: String, text: Result<&str, &str>) {
        self.files.push(match text {
            Ok(text) => File::new(name, &Document::new(text)),
            Err(reason) => File { name, text: String::new(), report: Report::failed(reason) },
        });
        self.forget();
    }

    /// Replaces a range of UTF-16 units.
    pub fn edit(&mut self, units: Range<usize>, replacement: &str) {
        self.cursor.seek(self.document.text(), units.start);
        let mut end = self.cursor;
        end.seek(self.document.text(), units.end.max(units.start));
        let bytes = self.cursor.byte..end.byte;
        self.change(|document| document.edit(bytes, replacement));
    }

    pub fn set_baseline(&mut self, text: Option<String>) {
        self.baseline = text.map(Document::new);
        self.forget();
    }

    /// Call [`Self::follow`] first, if the view may have passes.
    pub fn snapshot(&self, view: &View, window: Window) -> Snapshot {
        let tab = self.tab(view);
        let panel = match tab {
            Tab::Functions => Panel::List(self.list(tab, view, window, Self::functions)),
            Tab::Groups => Panel::List(self.list(tab, view, window, Self::groups)),
            Tab::Counters => Panel::List(self.list(tab, view, window, Self::statistics)),
            Tab::Sections => Panel::List(self.list(tab, view, window, Self::sections)),
            Tab::Calls => Panel::List(self.list(tab, view, window, Self::call_graph)),
            Tab::Imports => Panel::List(self.list(tab, view, window, Self::imports)),
            Tab::Inlining => Panel::Inlining(
                self.list(tab, view, window, Self::calls),
                self.inlining(view).json(),
            ),
            Tab::Flow => Panel::Drawing(self.flow(view, window).json()),
            Tab::Assembly => Panel::Drawing(self.assembly(view, window)),
            Tab::Output => Panel::Text(self.output_text(view)),
            Tab::Treemap => Panel::Treemap(self.treemap(view, window)),
            Tab::Compare => Panel::Compare(self.compared(view, window)),
            Tab::Timeline => Panel::Timeline(self.timeline(view)),
            Tab::Report => Panel::Text(self.report_text(view)),
        };
        self.snapshot_with(panel, view)
    }

    /// The snapshot, if it is of the kind that a page opens on, which takes little code to make.
    pub fn plain_snapshot(&self, view: &View, window: Window) -> Option<Snapshot> {
        let documents = [&self.document].into_iter().chain(&self.baseline).map(Document::report);
        let mut reports = documents.chain(self.files.iter().map(|file| &file.report));
        let is_plain = reports.all(|it| matches!(it.kind, Kind::LlvmIr | Kind::Unknown))
            && self.tab(view) == Tab::Functions
            && !view.setup.is_active()
            && !self.report().functions.iter().any(Function::is_itanium);
        let list = is_plain.then(|| self.list(Tab::Functions, view, window, Self::functions))?;
        Some(self.snapshot_with(Panel::List(list), view))
    }

    fn tab(&self, view: &View) -> Tab {
        let tabs = self.tabs();
        view.tab.filter(|tab| tabs.contains(tab)).unwrap_or(tabs[0])
    }

    fn snapshot_with(&self, panel: Panel, view: &View) -> Snapshot {
        let (report, run, text) = (self.report(), self.run(), self.document.text());
        let refusal = self.ran.as_ref().and_then(|ran| ran.result.as_ref().err());
        let problems = refusal.map(|it| &it.diagnostic).into_iter().chain(&report.diagnostics);
        let stages = run.into_iter().flat_map(|run| run.stages()).map(|stage| {
            stage.report().code().map_or(stage.report().totals.instructions, |it| it.instructions)
        });
        Snapshot {
            kind: report.kind,
            counters: self.counters(view),
            problems: problems.take(200).map(|it| self.problem(it)).collect(),
            tabs: self.tabs(),
            tab: self.tab(view),
            panel,
            listed: self.listed(view),
            has_baseline: self.baseline.is_some(),
            generator: text
                .lines()
                .next()
                .filter(|_| Generator::of_text(text).is_some())
                .map(str::to_owned),
            stages: stages.collect(),
            stage: self.ran.as_ref().map_or(0, |ran| ran.stage),
            held_back: run.map_or(0, |run| run.held_back()),
        }
    }

    /// The lines of the editor's text that have the view's opcode, in order.
    pub fn marks(&self, view: &View) -> Vec<usize> {
        let Some(opcode) = &view.opcode else { return Vec::new() };
        let report = if self.run().is_some() { self.document.report() } else { self.report() };
        let functions = match self.listed(view).or(view.function_in(report)) {
            Some(index) => &report.functions[index..=index],
            None => &report.functions[..],
        };
        let shown = functions.iter().filter(|function| self.is_shown(function.file));
        let mut lines: Vec<_> = shown.flat_map(|it| self.document.lines_of(it, opcode)).collect();
        lines.dedup();
        lines
    }

    /// The first undefined value, wrong type or broken rule of SSA in each function.
    pub fn check(&self) -> Vec<Problem> {
        self.document.check().iter().map(|it| self.problem(it)).collect()
    }

    fn forget(&mut self) {
        (self.ran, self.sizes, self.derived) = Default::default();
    }

    fn change(&mut self, change: impl FnOnce(&mut Document<'static>)) {
        let started = (self.clock)();
        self.forget();
        change(&mut self.document);
        self.counting_time = (self.clock)() - started;
    }

    /// Saves the edits to the shown file in its report, before another takes its place.
    fn keep_shown_file(&mut self) {
        for file in self.files.iter_mut().filter(|it| Some(&it.name) == self.shown_file.as_ref()) {
            *file = File::new(file.name.clone(), &self.document);
        }
    }

    fn report(&self) -> &Report {
        if let Some(stage) = self.stage() {
            return stage.report();
        }
        if self.files.is_empty() {
            return self.document.report();
        }
        self.derived.merged.get_or_init(|| self.merge_with(self.document.report()))
    }

    fn report_for(&self, by: By) -> Report {
        if let Some(stage) = self.stage() {
            return stage.report_for(by);
        }
        let shown = self.document.report_for(by);
        if self.files.is_empty() { shown } else { self.merge_with(&shown) }
    }

    fn merge_with(&self, shown: &Report) -> Report {
        Report::merge(self.files.iter().map(|File { name, report, .. }| {
            let is_shown = Some(name) == self.shown_file.as_ref();
            (name.clone(), if is_shown { shown } else { report }.clone())
        }))
    }

    fn comparison(&self) -> Option<&Comparison> {
        let compare = || {
            let before =
                self.baseline_stage().map_or(self.baseline.as_ref()?.report(), |it| it.report());
            Some(Comparison::of(before, self.report()))
        };
        self.derived.comparison.get_or_init(compare).as_ref()
    }

    fn file_name(&self, file: Option<usize>) -> Option<&String> {
        self.report().files.get(file?)
    }

    /// The index of the largest of `functions` that is in the editor.
    fn largest_shown(&self, functions: &[Function]) -> Option<usize> {
        let shown = (0..functions.len()).filter(|&index| self.is_shown(functions[index].file));
        shown.min_by_key(|&index| Reverse(functions[index].counts.instructions))
    }

    fn is_shown(&self, file: Option<usize>) -> bool {
        self.files.is_empty() || file.is_none() || self.file_name(file) == self.shown_file.as_ref()
    }

    fn place(&self, file: Option<usize>, line: usize, column: usize, length: usize) -> Place {
        let file = self.file_name(file).filter(|_| !self.is_shown(file)).cloned();
        Place { file, line, column, length }
    }

    /// The code of one of the report's functions, if it is in the editor.
    fn text_of(&self, function: &Function) -> Cow<'_, str> {
        match self.stage() {
            Some(stage) => stage.text_of(function).into(),
            None if self.is_shown(function.file) => self.document.text_of(function),
            None => "".into(),
        }
    }

    /// The row of the function at `index`, with the given numbers.
    fn function_row(&self, index: usize, numbers: Vec<u64>) -> Row {
        let function = &self.report().functions[index];
        let has_code = self.run().is_some()
            || !self.is_shown(function.file)
            || !self.document.is_binary() && !self.text_of(function).is_empty();
        Row {
            role: Role::Function,
            label: function.demangled().to_owned(),
            key: Chosen { name: function.name.clone(), index },
            numbers,
            remark: function
                .unsupported
                .as_ref()
                .map(|it| format!("not compiled: {}", it.replace('`', "")))
                .unwrap_or_default(),
            place: has_code.then(|| self.place(function.file, function.line, 1, 0)),
            is_incomplete: function.incomplete,
            ..Row::default()
        }
    }

    fn problem(&self, diagnostic: &Diagnostic) -> Problem {
        let &Diagnostic { severity, file, line, column, length, .. } = diagnostic;
        Problem {
            severity,
            message: diagnostic.message.clone(),
            place: (length > 0).then(|| self.place(file, line, column, length)),
            file: self.file_name(file).cloned(),
        }
    }

    fn tabs(&self) -> Vec<Tab> {
        let own: &[_] = match self.report().kind {
            Kind::Statistics => &[Tab::Counters],
            Kind::PassLog => &[Tab::Timeline, Tab::Functions, Tab::Groups, Tab::Treemap],
            Kind::Wasm => &[Tab::Functions, Tab::Groups, Tab::Treemap, Tab::Sections, Tab::Calls],
            Kind::LlvmIr => &[Tab::Functions, Tab::Groups, Tab::Treemap, Tab::Flow],
            _ => &[Tab::Functions, Tab::Groups, Tab::Treemap],
        };
        [&self.run_tabs(), own, &[Tab::Compare, Tab::Report]].concat()
    }
}
