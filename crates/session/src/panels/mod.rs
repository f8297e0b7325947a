//! What the page shows, a file to a panel. A snapshot has that and no more: of 50,000 functions, only
//! those on the screen.

pub mod assembly;
mod call_graph;
pub mod compare;
pub mod counters;
pub mod execution;
mod flow;
mod functions;
pub mod graph;
mod groups;
mod imports;
pub mod inlining;
pub mod list;
mod llvm;
mod output;
pub mod remarks;
mod sections;
mod statistics;
pub mod timeline;
pub mod treemap;

use irstat_core::{Diagnostic, Generator, Kind, Pass, Severity};
use irstat_report::files;
use serde::{Deserialize, Serialize};

use crate::clang::Language;
use crate::session::run::Watch;
use crate::state::{Chosen, Tab, View};
use crate::{Session, format};

const MOST_PROBLEMS: usize = 200;
const NAMES_IN_SUMMARY: usize = 3;

/// How much of a panel there is room for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Window {
    pub first_row: usize,
    pub rows: usize,
    pub width: f64,
    pub height: f64,
    /// The line of the editor's cursor, for the tabs that follow it. 0 until the user has placed it.
    pub cursor: usize,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Snapshot {
    pub kind: Kind,
    pub counters: counters::Counters,
    pub problems: Vec<Problem>,
    /// The tabs that suit the input, and the one that `panel` is for.
    pub tabs: Vec<Tab>,
    pub tab: Tab,
    pub panel: Panel,
    /// What the file in the editor is.
    pub source: Source,
    /// Set if the file in the editor goes through clang.
    pub compilation: Option<Compilation>,
    /// Whether an open file or the baseline is waiting for clang.
    pub needs_compiler: bool,
    /// The first line of a generated text, which has the generator's options.
    pub generator: Option<String>,
    /// A few words on what the open files hold.
    pub summary: String,
    /// Those that ran.
    pub passes: Vec<Pass>,
    /// The input's instructions, and those after each pass. Empty if nothing ran.
    pub stages: Vec<u64>,
    /// The index of the stage that is shown.
    pub stage: usize,
    /// How many functions `optnone` kept a pass out of.
    pub held_back: usize,
    /// The call that is explained, by a name that holds while options change.
    pub call: Option<Chosen>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Compilation {
    pub language: Language,
    pub has_ir: bool,
    /// If so, any IR is that of an earlier text.
    pub has_failed: bool,
}

impl Snapshot {
    /// Whether it is of source code alone, which has not been compiled yet.
    pub fn awaits_ir(&self) -> bool {
        self.kind == Kind::Unknown && self.compilation.is_some()
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Source {
    Empty,
    Text,
    /// It has no text, so the editor shows one function of it.
    Binary,
    /// Bitcode, or an archive or an object, of which the editor can show nothing.
    Bitcode,
    /// Counts that irstat saved, with no code.
    SavedReport,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Panel {
    List(list::List),
    Treemap(Vec<treemap::Tile>),
    /// `None` until there is a baseline.
    Compare(Option<compare::Compared>),
    Timeline(timeline::Timeline),
    Text(String),
    Flow(graph::Graph),
    Run(execution::Executing),
    Inlining(list::List, inlining::Drawing),
    Assembly(std::rc::Rc<assembly::Compiled>),
    /// Why there is nothing to show.
    Nothing(String),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Problem {
    pub is_error: bool,
    pub message: String,
    /// `None` if it is about a whole input.
    pub place: Option<Place>,
    /// The name of the file that it is in, when there are several.
    pub file: Option<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Place {
    /// The index of an open file. `None` for the one in the editor.
    pub file: Option<usize>,
    pub line: usize,
    pub column: usize,
    pub length: usize,
}

/// Two versions of a function.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Diff {
    pub label: String,
    /// Empty where the function does not exist, or only its counts are known.
    pub before: String,
    pub after: String,
}

impl Place {
    /// The start of a line of the text in the editor.
    pub fn of_line(line: usize) -> Self {
        Self { file: None, line, column: 1, length: 0 }
    }
}

impl Session {
    pub fn snapshot(&mut self, view: &View, window: Window, watch: Watch<'_>) -> Snapshot {
        self.follow_view(view, watch);
        let tab = self.tab(view);
        if tab == Tab::Inlining {
            self.plot_if_shown(view, watch);
        }
        let (text, source) = (self.open.document().text(), self.source());
        let stages = self.run().into_iter().flat_map(|run| run.stages()).map(|stage| {
            let report = stage.report();
            report.code().map_or(report.totals.instructions, |code| code.instructions)
        });
        Snapshot {
            kind: self.report().kind,
            counters: self.counters(view),
            // Nothing is wrong with a text that is yet to be typed.
            problems: if source == Source::Empty { Vec::new() } else { self.problems() },
            tabs: self.tabs(view),
            tab,
            panel: self.panel(tab, view, window).unwrap_or_else(Panel::Nothing),
            source,
            compilation: self.open.compiled().map(|compiled| Compilation {
                language: compiled.unit.language,
                has_ir: compiled.ir.is_some(),
                has_failed: compiled.has_failed(),
            }),
            needs_compiler: self.open.waiting().chain(self.baseline.waiting()).next().is_some(),
            generator: Generator::of_text(text).map(|generator| generator.to_string()),
            summary: self.summary(),
            passes: self.passes().to_vec(),
            stages: stages.collect(),
            stage: self.ran.as_ref().map_or(0, |ran| ran.stage),
            held_back: self.run().map_or(0, |run| run.held_back()),
            call: self.chosen_call(view).map(|index| self.call_key(index)),
        }
    }

    fn panel(&self, tab: Tab, view: &View, window: Window) -> Result<Panel, String> {
        let list = |table| self.list(tab, view, window, table);
        if self.open.compiled().is_some_and(|compiled| compiled.ir.is_none()) {
            return Err("this is here once the source is compiled".to_owned());
        }
        Ok(match tab {
            Tab::Functions => Panel::List(list(functions::table)),
            Tab::Groups => Panel::List(list(groups::table)),
            Tab::Counters => Panel::List(list(statistics::table)),
            Tab::LlvmPasses => Panel::Timeline(self.llvm_passes(view)?),
            Tab::LlvmStatistics => Panel::List(self.llvm_statistics(view, window)?),
            Tab::Remarks if self.open.compiled().is_some() => {
                Panel::List(self.llvm_remarks(view, window)?)
            }
            Tab::Remarks => Panel::List(list(remarks::table)),
            Tab::Sections => Panel::List(list(sections::table)),
            Tab::Calls => {
                self.check_call_graph()?;
                Panel::List(list(call_graph::table))
            }
            Tab::Imports => {
                self.check_imports()?;
                Panel::List(list(imports::table))
            }
            Tab::Inlining => Panel::Inlining(list(inlining::table), self.inlining(view)?),
            Tab::Run => Panel::Run(self.executing(view, window)),
            Tab::Flow => Panel::Flow(self.flow(view, window)?),
            Tab::Assembly => Panel::Assembly(self.assembly(view, window)?),
            Tab::Output => Panel::Text(self.output_text(view)),
            Tab::Treemap => Panel::Treemap(self.treemap(view, window)),
            Tab::Compare => Panel::Compare(self.compared(view, window)),
            Tab::Timeline => Panel::Timeline(self.timeline(view)),
            Tab::Report => Panel::Text(self.report_text(view)),
        })
    }

    /// The view's tab, if it suits the input, and else the first that does.
    pub(crate) fn tab(&self, view: &View) -> Tab {
        let tabs = self.tabs(view);
        view.tab.filter(|tab| tabs.contains(tab)).unwrap_or(tabs[0])
    }

    fn tabs(&self, view: &View) -> Vec<Tab> {
        let passes = self.passes();
        let of_passes = [
            // It stays open when its run is cancelled, so that the call can be changed.
            (Tab::Run, view.setup.runs_program || view.tab == Some(Tab::Run)),
            (Tab::Timeline, !passes.is_empty()),
            (Tab::Output, !passes.is_empty()),
            (Tab::Imports, passes.contains(&Pass::Import)),
            (Tab::Inlining, passes.contains(&Pass::Inline)),
            (Tab::Assembly, passes.iter().any(|pass| pass.target().is_some())),
        ];
        let of_kind: &[_] = match self.report().kind {
            Kind::Statistics => &[Tab::Counters],
            Kind::Remarks => &[],
            Kind::PassLog => &[Tab::Timeline, Tab::Functions, Tab::Groups, Tab::Treemap],
            Kind::Wasm => &[Tab::Functions, Tab::Groups, Tab::Treemap, Tab::Sections, Tab::Calls],
            // A few lines of a function have no graph.
            Kind::LlvmIr if !self.report().scope.patch => {
                &[Tab::Functions, Tab::Groups, Tab::Treemap, Tab::Flow, Tab::Calls]
            }
            _ => &[Tab::Functions, Tab::Groups, Tab::Treemap],
        };
        let of_passes = of_passes.into_iter().filter_map(|(tab, is_there)| is_there.then_some(tab));
        let of_remarks = irstat_report::remarks::are_in(self.open.report()).then_some(Tab::Remarks);
        let mut tabs = Vec::from_iter(of_passes.chain(of_remarks).chain(of_kind.iter().copied()));
        if self.open.compiled().is_some() {
            tabs.retain(|&tab| tab != Tab::Remarks);
            tabs.extend([Tab::LlvmPasses, Tab::Remarks, Tab::LlvmStatistics]);
        }
        // A text that has both sides is there to be compared.
        tabs.insert(if self.own_sides().is_some() { 0 } else { tabs.len() }, Tab::Compare);
        tabs.push(Tab::Report);
        tabs
    }

    /// Such as `8 instructions in square, main`.
    fn summary(&self) -> String {
        let report = self.open.report();
        let size = format::counted(report.totals.instructions, "instruction");
        let names = report
            .functions
            .iter()
            .take(NAMES_IN_SUMMARY)
            .map(|function| function.demangled().chars().take(40).collect::<String>());
        let rest = if report.functions.len() > NAMES_IN_SUMMARY { ", …" } else { "" };
        match names.collect::<Vec<_>>().join(", ") {
            names if !names.is_empty() => format!("{size} in {names}{rest}"),
            _ if report.totals.instructions > 0 => size,
            _ if report.kind == Kind::Remarks => irstat_report::remarks::headline(report),
            _ => self.open.document().text().trim_start().chars().take(60).collect(),
        }
    }

    pub(crate) fn source(&self) -> Source {
        let document = self.open.written();
        let text = document.text().trim_start();
        let is_of_code =
            matches!(document.report().kind, Kind::LlvmIr | Kind::Wasm | Kind::Assembly);
        if document.is_binary() && document.report().kind != Kind::Wasm {
            Source::Bitcode
        } else if document.is_binary() {
            Source::Binary
        } else if text.is_empty() && !self.open.is_several() {
            Source::Empty
        } else if is_of_code && text.starts_with('{') && !document.is_ir() {
            Source::SavedReport
        } else {
            Source::Text
        }
    }

    fn problems(&self) -> Vec<Problem> {
        let refusal = self.refusal().map(|refusal| &refusal.diagnostic);
        let all = refusal.into_iter().chain(&self.report().diagnostics);
        let name = |diagnostic: &Diagnostic| self.report().files.get(diagnostic.file?);
        let named = all.map(|diagnostic| (name(diagnostic).map_or("", String::as_str), diagnostic));
        let problem = |(names, diagnostic): (String, _)| {
            let problem = self.problem(diagnostic);
            Problem { file: problem.file.map(|_| names), ..problem }
        };
        // Source that is yet to be compiled has no fault for not being IR.
        let lacks_ir = self
            .open
            .files
            .iter()
            .any(|file| file.compiled.as_ref().is_some_and(|compiled| compiled.ir.is_none()));
        let counted = files::folded(named).into_iter().filter(|_| !lacks_ir).map(problem);
        let all = self.problems_of_clang().chain(self.uncounted_sources()).chain(counted);
        all.take(MOST_PROBLEMS).collect()
    }

    /// Source in the editor has the offer of the compiler beside it, which says as much.
    fn uncounted_sources(&self) -> impl Iterator<Item = Problem> {
        let warning = |file: &str, place| Problem {
            is_error: false,
            message: "this source code is not counted until the compiler is fetched".to_owned(),
            place,
            file: Some(file.to_owned()),
        };
        let open = self.open.waiting().map(move |(index, name)| {
            warning(name, Some(Place { file: Some(index), ..Place::of_line(1) }))
        });
        let pinned = self.baseline.waiting().map(move |(_, name)| warning(name, None));
        open.chain(pinned).filter(|_| self.open.compiled().is_none())
    }

    fn problems_of_clang(&self) -> impl Iterator<Item = Problem> {
        self.open.files.iter().enumerate().flat_map(move |(index, file)| {
            let problems = file.compiled.iter().flat_map(|compiled| &compiled.problems);
            problems.map(move |problem| Problem {
                place: problem.place.map(|place| Place {
                    file: (index != self.open.shown).then_some(index),
                    ..place
                }),
                file: self.open.is_several().then(|| file.name.clone()),
                ..problem.clone()
            })
        })
    }

    pub(crate) fn problem(&self, diagnostic: &Diagnostic) -> Problem {
        let &Diagnostic { severity, file, line, column, length, .. } = diagnostic;
        let place = self.place(file, line).filter(|_| length > 0);
        Problem {
            is_error: severity == Severity::Error,
            message: diagnostic.message.clone(),
            place: place.and_then(|place| {
                match &self.open.files.get(place.file.unwrap_or(self.open.shown))?.compiled {
                    Some(compiled) => Some(Place { line: compiled.source_line(line)?, ..place }),
                    None => Some(Place { column, length, ..place }),
                }
            }),
            file: file.and_then(|file| self.report().files.get(file)).cloned(),
        }
    }

    /// The start of a line in one of the report's files, if that is open.
    fn place(&self, file: Option<usize>, line: usize) -> Option<Place> {
        let file = Some(self.open.file_of(file)?).filter(|&file| file != self.open.shown);
        Some(Place { file, ..Place::of_line(line) })
    }
}
