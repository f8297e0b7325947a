//! The live state behind the page: its text, its baseline, and what a [`View`] of them shows.
//!
//! The worker holds one [`Session`]. The page sends it edits as they happen, and asks for a
//! [`Snapshot`] whenever it is ready to draw one.

mod compare;
mod counters;
mod lists;
mod offsets;
mod share;
mod snapshot;
mod timeline;
mod treemap;
mod view;
mod wasm;

use std::borrow::Cow;
use std::cell::{OnceCell, RefCell};
use std::ops::Range;

use irstat_core::{By, Comparison, Diagnostic, Document, Format, Function, Kind, Report};
pub use share::{Opened, open_link};
pub use snapshot::*;
pub use view::{Chosen, Tab, View};

/// The report tab shows this much. Copy and download give it all.
const MOST_TEXT: usize = 200_000;

pub struct Session {
    /// The text in the editor.
    document: Document<'static>,
    cursor: offsets::Cursor,
    /// When several files are open, their names and reports, and which of them is the `document`.
    files: Vec<(String, Report)>,
    shown_file: Option<String>,
    baseline: Option<Document<'static>>,
    derived: Derived,
    /// Tells the time in seconds.
    clock: fn() -> f64,
    counting_time: f64,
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
}

impl Session {
    pub fn new(clock: fn() -> f64) -> Self {
        let (cursor, files, shown_file, baseline, derived) = Default::default();
        let document = Document::new("");
        Self { document, cursor, files, shown_file, baseline, derived, clock, counting_time: 0.0 }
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
        let report =
            text.map_or_else(Report::failed, |text| Document::new(text).report_for(By::Line));
        self.files.push((name, report));
        self.derived = Derived::default();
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
        self.derived = Derived::default();
    }

    pub fn snapshot(&self, view: &View, window: Window) -> Snapshot {
        let tab = self.tab(view);
        let panel = match tab {
            Tab::Functions => Panel::List(self.list(tab, view, window, Self::functions)),
            Tab::Groups => Panel::List(self.list(tab, view, window, Self::groups)),
            Tab::Counters => Panel::List(self.list(tab, view, window, Self::statistics)),
            Tab::Sections => Panel::List(self.list(tab, view, window, Self::sections)),
            Tab::Calls => Panel::List(self.list(tab, view, window, Self::call_graph)),
            Tab::Treemap => Panel::Treemap(self.treemap(view, window)),
            Tab::Compare => Panel::Compare(self.compared(view, window)),
            Tab::Timeline => Panel::Timeline(self.timeline(view)),
            Tab::Report => Panel::Text(self.report_text(view)),
        };
        self.snapshot_with(panel, view)
    }

    /// The snapshot, if it is of the kind that a page opens on, which takes little code to make.
    pub fn plain_snapshot(&self, view: &View, window: Window) -> Option<Snapshot> {
        let is_plain = self.tab(view) == Tab::Functions
            && !self.report().functions.iter().any(Function::is_itanium);
        let list = is_plain.then(|| self.list(Tab::Functions, view, window, Self::functions))?;
        Some(self.snapshot_with(Panel::List(list), view))
    }

    fn tab(&self, view: &View) -> Tab {
        let tabs = tabs(self.report());
        view.tab.filter(|tab| tabs.contains(tab)).unwrap_or(tabs[0])
    }

    fn snapshot_with(&self, panel: Panel, view: &View) -> Snapshot {
        let report = self.report();
        Snapshot {
            kind: report.kind,
            counters: self.counters(view),
            problems: report.diagnostics.iter().take(200).map(|it| self.problem(it)).collect(),
            tabs: tabs(report),
            tab: self.tab(view),
            panel,
            listed: self.listed(view),
            has_baseline: self.baseline.is_some(),
        }
    }

    /// The lines of the editor's text that have the view's opcode, in order.
    pub fn marks(&self, view: &View) -> Vec<usize> {
        let (Some(opcode), report) = (&view.opcode, self.report()) else { return Vec::new() };
        let functions = match self.listed(view).or(view.function_in(report)) {
            Some(index) => &report.functions[index..=index],
            None => &report.functions[..],
        };
        let shown = functions.iter().filter(|function| self.is_shown(function.file));
        let mut lines: Vec<_> = shown.flat_map(|it| self.document.lines_of(it, opcode)).collect();
        lines.dedup();
        lines
    }

    /// What the view shows, as a file in the given format.
    pub fn export(&self, view: &View, format: Format) -> String {
        let mut layout = lists::layout(view);
        layout.format = format;
        if let (Some(Tab::Compare), Some(comparison)) = (view.tab, self.comparison()) {
            return comparison.render(&layout);
        }
        layout.by = view.by;
        let with_lines = (view.by == Some(By::Line)).then(|| self.report_for(By::Line));
        let report = with_lines.as_ref().unwrap_or(self.report());
        match view.function_in(report) {
            Some(index) => report.only(index).render(&layout),
            None => report.render(&layout),
        }
    }

    fn report_text(&self, view: &View) -> String {
        let (format, started) = (view.format.unwrap_or(Format::Stats), (self.clock)());
        let mut text = self.export(view, format);
        if text.len() > MOST_TEXT {
            text.truncate(text.floor_char_boundary(MOST_TEXT));
            text += "\n… (copy or download for the rest)\n";
        }
        if format == Format::Stats {
            let timers = [("InstCount", self.counting_time), ("Report", (self.clock)() - started)];
            text += &irstat_core::render_timings(&timers);
        }
        text
    }

    fn change(&mut self, change: impl FnOnce(&mut Document<'static>)) {
        let started = (self.clock)();
        self.derived = Derived::default();
        change(&mut self.document);
        self.counting_time = (self.clock)() - started;
    }

    /// Saves the edits to the shown file in its report, before another takes its place.
    fn keep_shown_file(&mut self) {
        if let Some(file) = self.files.iter_mut().find(|it| Some(&it.0) == self.shown_file.as_ref())
        {
            file.1 = self.document.report_for(By::Line);
        }
    }

    fn report(&self) -> &Report {
        if self.files.is_empty() {
            return self.document.report();
        }
        self.derived.merged.get_or_init(|| self.merge_with(self.document.report()))
    }

    fn report_for(&self, by: By) -> Report {
        let shown = self.document.report_for(by);
        if self.files.is_empty() { shown } else { self.merge_with(&shown) }
    }

    fn merge_with(&self, shown: &Report) -> Report {
        Report::merge(self.files.iter().map(|(name, report)| {
            let is_shown = Some(name) == self.shown_file.as_ref();
            (name.clone(), if is_shown { shown } else { report }.clone())
        }))
    }

    fn comparison(&self) -> Option<&Comparison> {
        let compare = || Some(Comparison::of(self.baseline.as_ref()?.report(), self.report()));
        self.derived.comparison.get_or_init(compare).as_ref()
    }

    fn file_name(&self, file: Option<usize>) -> Option<&String> {
        self.report().files.get(file?)
    }

    fn is_shown(&self, file: Option<usize>) -> bool {
        self.files.is_empty() || self.file_name(file) == self.shown_file.as_ref()
    }

    fn place(&self, file: Option<usize>, line: usize, column: usize, length: usize) -> Place {
        let file = self.file_name(file).filter(|_| !self.is_shown(file)).cloned();
        Place { file, line, column, length }
    }

    /// The code of one of the report's functions, if it is in the editor.
    fn text_of(&self, function: &Function) -> Cow<'_, str> {
        if self.is_shown(function.file) { self.document.text_of(function) } else { "".into() }
    }

    /// The row of the function at `index`, with the given numbers.
    fn function_row(&self, index: usize, numbers: Vec<u64>) -> Row {
        let function = &self.report().functions[index];
        let has_code = !self.is_shown(function.file)
            || !self.document.is_binary() && !self.text_of(function).is_empty();
        Row {
            role: Role::Function,
            label: function.demangled().to_owned(),
            key: Chosen { name: function.name.clone(), index },
            numbers,
            percents: Vec::new(),
            remark: String::new(),
            place: has_code.then(|| self.place(function.file, function.line, 1, 0)),
            is_incomplete: function.incomplete,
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
}

fn tabs(report: &Report) -> Vec<Tab> {
    use Tab::{Calls, Compare, Counters, Functions, Groups, Sections, Timeline, Treemap};
    match report.kind {
        Kind::Statistics => vec![Counters, Compare, Tab::Report],
        Kind::PassLog => vec![Timeline, Functions, Groups, Treemap, Compare, Tab::Report],
        Kind::Wasm => vec![Functions, Groups, Treemap, Sections, Calls, Compare, Tab::Report],
        _ => vec![Functions, Groups, Treemap, Compare, Tab::Report],
    }
}
