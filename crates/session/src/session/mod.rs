//! The documents that the state names, counted, and all that has been worked out from them.
//!
//! A session holds nothing that the state does not say. It is a cache, so a new one can take the
//! place of a lost one at any time.

pub(crate) mod annotations;
pub(crate) mod beside;
pub(crate) mod compiled;
pub(crate) mod measure;
mod offsets;
mod open_file;
pub(crate) mod run;
pub(crate) mod share;
pub(crate) mod side;

use std::borrow::Cow;
use std::cell::{OnceCell, RefCell};
use std::cmp::Reverse;
use std::rc::Rc;

use irstat_core::{By, Comparison, Document, Function, Report};

use self::open_file::OpenFile;
use self::run::Ran;
use self::side::{Pool, Side};
use crate::clang::{Account, Compiling, Outputs};
use crate::panels::{Place, assembly, execution, inlining, list, treemap};
use crate::state::{BaseId, Content, File, Inputs};

pub struct Session {
    pub(crate) open: Side,
    pub(crate) baseline: Side,
    baseline_compiling: Compiling,
    pub(crate) outputs: Outputs,
    /// Documents that were counted for inputs which are not whole yet.
    arrived: Pool,
    /// What the view's passes made of the text. While there is a run, all that is shown is of it.
    pub(crate) ran: Option<Ran>,
    pub(crate) plot: Option<inlining::Plot>,
    pub(crate) derived: Derived,
    /// Tells the time in seconds.
    pub(crate) clock: fn() -> f64,
    /// The seconds that the last text or edit took to count.
    pub(crate) counting_time: f64,
}

/// What is worked out when first asked for, and dropped when the stage that is shown changes.
#[derive(Default)]
pub(crate) struct Derived {
    comparison: OnceCell<Option<Comparison>>,
    own_sides: OnceCell<Option<[Document<'static>; 2]>>,
    pub places_of_remarks: OnceCell<Vec<Option<Place>>>,
    pub with_call_graph: OnceCell<Report>,
    pub tree: OnceCell<Vec<treemap::Node>>,
    /// The last of LLVM's accounts that was shown, open as if it had been pasted.
    pub account: RefCell<Option<(Account, Rc<Session>)>>,
    /// The last table, which scrolling asks for again and again.
    pub table: RefCell<Option<list::Cached>>,
    /// The last moment that was stepped to, which both the panel and the editor show.
    pub moment: RefCell<Option<execution::Cached>>,
    /// The last function's assembly, which each move of the cursor asks for.
    pub assembly: RefCell<Option<assembly::Cached>>,
}

impl Session {
    pub fn new(clock: fn() -> f64) -> Self {
        Self {
            open: Side::default(),
            baseline: Side::default(),
            baseline_compiling: Compiling::default(),
            outputs: Outputs::default(),
            arrived: Pool::new(),
            ran: None,
            plot: None,
            derived: Derived::default(),
            clock,
            counting_time: 0.0,
        }
    }

    /// One that has these texts open, by their names.
    pub(crate) fn of_texts<'a>(texts: impl IntoIterator<Item = (&'a str, &'a str)>) -> Self {
        let mut session = Self::new(|| 0.0);
        let files = texts.into_iter().enumerate().map(|(index, (name, text))| {
            session.receive(index.to_string(), text.into());
            let content = Content { base: index.to_string(), size: text.len(), edits: Vec::new() };
            File { name: name.to_owned(), content }
        });
        let inputs = Inputs::of(files.collect());
        session.follow_inputs(&inputs).expect("it has received each text");
        session
    }

    fn forget_results(&mut self) {
        self.ran = None;
        self.plot = None;
        self.derived = Derived::default();
    }

    /// Counts the bytes of a base that [`Self::follow_inputs`] has asked for.
    pub fn receive(&mut self, base: BaseId, bytes: Vec<u8>) {
        let started = (self.clock)();
        self.arrived.entry(base.clone()).or_default().push(OpenFile::new(base, bytes));
        self.counting_time += (self.clock)() - started;
    }

    /// Brings the documents in line with `inputs`, or asks for the bases that it lacks. A base is
    /// asked for once for each file that has it.
    pub fn follow_inputs(&mut self, inputs: &Inputs) -> Result<(), Vec<BaseId>> {
        let started = (self.clock)();
        let earlier_time = if self.arrived.is_empty() { 0.0 } else { self.counting_time };
        let pinned = inputs.baseline.as_ref().map_or(0, |baseline| baseline.shown);
        self.baseline_compiling =
            inputs.baseline.as_ref().map(|baseline| baseline.compiling.clone()).unwrap_or_default();
        let sides = [
            (&mut self.open, &inputs.files[..], inputs.shown),
            (&mut self.baseline, inputs.baseline_files(), pinned),
        ];
        let mut missing = Vec::new();
        for (side, files, shown) in sides {
            if !side.has(files, shown) {
                // What was derived goes first, so that the new text can have its memory.
                self.ran = None;
                self.plot = None;
                self.derived = Derived::default();
                missing.extend(side.follow(files, shown, &mut self.arrived));
                self.counting_time = earlier_time + (self.clock)() - started;
            }
        }
        self.arrived.clear();
        if missing.is_empty() { Ok(()) } else { Err(missing) }
    }

    /// The report of all that is shown: of a stage of the passes, or else of the open files.
    pub(crate) fn report(&self) -> &Report {
        self.stage().map_or_else(|| self.open.report(), |stage| stage.report())
    }

    pub(crate) fn report_for(&self, by: By) -> Report {
        self.stage().map_or_else(|| self.open.report_for(by), |stage| stage.report_for(by))
    }

    pub(crate) fn has_baseline(&self) -> bool {
        !self.baseline.files.is_empty()
    }

    /// The baseline's report, after the same passes if it could go through them.
    pub(crate) fn baseline_report(&self) -> &Report {
        self.baseline_stage().map_or_else(|| self.baseline.report(), |stage| stage.report())
    }

    /// The two sides of a patch or of a pair, unless there is a baseline to compare with.
    pub(crate) fn own_sides(&self) -> Option<&[Document<'static>; 2]> {
        let find = || {
            let in_input = self.open.document().sides()?;
            // A pair goes through the passes together.
            self.stage().and_then(|stage| Document::new(stage.text()).sides()).or(Some(in_input))
        };
        let is_alone = !self.has_baseline() && !self.open.is_several();
        self.derived.own_sides.get_or_init(|| is_alone.then(find).flatten()).as_ref()
    }

    /// Before and after, if there is anything to compare.
    pub(crate) fn compared_reports(&self) -> Option<[&Report; 2]> {
        let with_baseline = || self.has_baseline().then(|| [self.baseline_report(), self.report()]);
        self.own_sides().map(|sides| sides.each_ref().map(Document::report)).or_else(with_baseline)
    }

    pub(crate) fn comparison(&self) -> Option<&Comparison> {
        let compare =
            || self.compared_reports().map(|[before, after]| Comparison::of(before, after));
        self.derived.comparison.get_or_init(compare).as_ref()
    }

    /// The code of one of the report's functions. Empty if only its counts are known.
    pub(crate) fn text_of(&self, function: &Function) -> Cow<'_, str> {
        match self.stage() {
            Some(stage) => stage.text_of(function).into(),
            None => self.open.text_of(function),
        }
    }

    /// Whether a function or a diagnostic of the report is from the file in the editor.
    pub(crate) fn is_shown(&self, file: Option<usize>) -> bool {
        self.open.file_of(file) == Some(self.open.shown)
    }

    /// The index of the largest of `functions` that is in the editor.
    pub(crate) fn largest_shown(&self, functions: &[Function]) -> Option<usize> {
        let shown = (0..functions.len()).filter(|&index| self.is_shown(functions[index].file));
        shown.min_by_key(|&index| Reverse(functions[index].counts.instructions))
    }
}
