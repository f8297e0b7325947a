//! What the user has chosen to look at. A link carries it.

use irstat_core::{By, Format, Pass, Report, Sort, X86Opt};
use serde::{Deserialize, Serialize};

/// Every stage is kept, so the page runs no more passes than this.
pub const MOST_PASSES: usize = 24;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct View {
    /// By default, the first that suits the input.
    pub tab: Option<Tab>,
    /// The function whose counters are shown alone.
    pub function: Option<Chosen>,
    /// The opcode or callee whose lines are lit.
    pub opcode: Option<String>,
    pub filter: String,
    pub sort: Sort,
    /// How the groups tab groups. By default, by generic.
    pub by: Option<By>,
    /// The group that lists its functions.
    pub open_group: Option<String>,
    /// The module, and the generic in it, that the treemap is zoomed to.
    pub zoom: Vec<String>,
    /// The index of a step in the timeline. By default, the first of a log and the last of a run.
    pub step: Option<usize>,
    /// The function whose two versions are shown side by side.
    pub diff: Option<Chosen>,
    /// The format of the report tab. By default, `-stats`.
    pub format: Option<Format>,
    /// Which of its drawings the inlining tab or the assembly tab shows. Empty for the first.
    pub detail: String,
    pub setup: Setup,
}

/// The passes to run. A change to anything here takes a new run.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Setup {
    pub passes: Vec<Pass>,
    /// Whether the user cancelled the run. Links do not carry this.
    pub is_paused: bool,
    pub ignore_optnone: bool,
    pub threshold: Option<i32>,
    pub deferral: bool,
    /// The index of the call that is explained.
    pub call: usize,
    pub import_limit: Option<u32>,
    pub level: X86Opt,
    pub registers: Option<usize>,
}

/// A view as names and values. Links, lessons and drawings all speak of views in this way.
pub type Entries = Vec<(String, String)>;

/// A row that stays chosen while edits move it. The index tells namesakes apart.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Chosen {
    pub name: String,
    pub index: usize,
}

macro_rules! tabs {
    ($($tab:ident $name:literal $title:literal,)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
        pub enum Tab { $($tab,)* }

        /// Each with its name in links, and its title.
        const TABS: &[(Tab, &str, &str)] = &[$((Tab::$tab, $name, $title)),*];
    };
}

tabs! {
    Timeline "timeline" "Timeline",
    Output "output" "Output",
    Imports "imports" "Imports",
    Inlining "inlining" "Inlining",
    Assembly "assembly" "Assembly",
    Counters "counters" "Counters",
    Functions "functions" "Functions",
    Groups "groups" "Groups",
    Treemap "treemap" "Treemap",
    Flow "flow" "Flow",
    Sections "sections" "Sections",
    Calls "calls" "Call graph",
    Compare "compare" "Compare",
    Report "report" "Report",
}

impl Tab {
    pub fn title(self) -> &'static str {
        TABS[self as usize].2
    }
}

impl Setup {
    /// Whether there is anything to run.
    pub fn is_active(&self) -> bool {
        !self.passes.is_empty() && !self.is_paused
    }
}

impl Chosen {
    pub(crate) fn among<T>(&self, items: &[T], name: impl Fn(&T) -> &str) -> Option<usize> {
        let is_in_place = items.get(self.index).is_some_and(|item| name(item) == self.name);
        is_in_place
            .then_some(self.index)
            .or_else(|| items.iter().position(|it| name(it) == self.name))
    }
}

impl View {
    pub(crate) fn function_in(&self, report: &Report) -> Option<usize> {
        self.function.as_ref()?.among(&report.functions, |function| &function.name)
    }

    /// The names and the values are part of the link format.
    pub(crate) fn entries(&self) -> Entries {
        fn text(value: Option<impl ToString>) -> String {
            value.map(|it| it.to_string()).unwrap_or_default()
        }
        let name = |chosen: &Option<Chosen>| text(chosen.as_ref().map(|chosen| &chosen.name));
        let (setup, flag) = (&self.setup, |is_on: bool| text(is_on.then_some("on")));
        let passes: Vec<_> = setup.passes.iter().map(|pass| pass.name()).collect();
        let entries = [
            ("tab", text(self.tab.map(|tab| TABS[tab as usize].1))),
            ("function", name(&self.function)),
            ("opcode", text(self.opcode.as_ref())),
            ("filter", self.filter.clone()),
            ("sort", text((self.sort != Sort::default()).then(|| self.sort.name()))),
            ("by", text(self.by.map(By::name))),
            ("group", text(self.open_group.as_ref())),
            ("module", text(self.zoom.first())),
            ("generic", text(self.zoom.get(1))),
            ("step", text(self.step)),
            ("diff", name(&self.diff)),
            ("format", text(self.format.map(Format::name))),
            ("detail", self.detail.clone()),
            ("passes", passes.join(",")),
            ("ignore-optnone", flag(setup.ignore_optnone)),
            ("inline-threshold", text(setup.threshold)),
            ("inline-deferral", flag(setup.deferral)),
            ("call", text((setup.call > 0).then_some(setup.call))),
            ("import-instr-limit", text(setup.import_limit)),
            ("x86-opt", text((setup.level != X86Opt::default()).then(|| setup.level.name()))),
            ("registers", text(setup.registers)),
        ];
        let given = entries.into_iter().filter(|entry| !entry.1.is_empty());
        given.map(|(name, value)| (name.to_owned(), value)).collect()
    }

    pub fn of(entries: &[(String, String)]) -> Self {
        let mut view = Self::default();
        view.apply(entries);
        view
    }

    /// An empty value stands for the default. A name that is not known may be a later release's.
    pub fn apply(&mut self, entries: &[(String, String)]) {
        for (name, value) in entries {
            let (setup, text) = (&mut self.setup, (!value.is_empty()).then(|| value.clone()));
            let number = value.parse::<i32>().ok();
            let count = number.and_then(|it| usize::try_from(it).ok());
            let chosen = |name| Chosen { name, index: 0 };
            match name.as_str() {
                "tab" => self.tab = TABS.iter().find(|tab| tab.1 == value).map(|tab| tab.0),
                "function" => self.function = text.map(chosen),
                "opcode" => self.opcode = text,
                "filter" => self.filter = value.clone(),
                "sort" => self.sort = Sort::named(value).unwrap_or_default(),
                "by" => self.by = By::named(value),
                "group" => self.open_group = text,
                "module" => self.zoom.insert(0, value.clone()),
                "generic" => self.zoom.push(value.clone()),
                "step" => self.step = count,
                "diff" => self.diff = text.map(chosen),
                "format" => self.format = Format::named(value),
                "detail" => self.detail = value.clone(),
                "passes" => {
                    let names = value.split(',').map(str::trim_ascii);
                    setup.passes = names.filter_map(Pass::named).take(MOST_PASSES).collect();
                }
                "ignore-optnone" => setup.ignore_optnone = value == "on",
                "inline-threshold" => setup.threshold = number,
                "inline-deferral" => setup.deferral = value == "on",
                "call" => setup.call = count.unwrap_or(0),
                "import-instr-limit" => setup.import_limit = count.map(|it| it as u32),
                "x86-opt" => setup.level = X86Opt::named(value).unwrap_or_default(),
                "registers" => setup.registers = count,
                _ => {}
            }
        }
    }
}
