//! What the user has chosen to look at. Links, lessons and drafts all hold it as names and values.

use std::collections::BTreeMap;

use irstat_core::{By, Format, Invocation, OptionValue, Pass, PassOption, Pipeline, Report, Sort};
use irstat_report::words::listed;
use serde::{Deserialize, Serialize};

use crate::clang::{Compiling, LEVELS, Language};

/// Every stage is kept, so the page runs no more passes than this.
pub const MOST_PASSES: usize = 24;

/// A view, or a change to one. The names and the values are part of the link format.
pub type Entries = BTreeMap<String, String>;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(from = "Entries", into = "Entries")]
pub struct View {
    /// By default, the first that suits the input.
    pub tab: Option<Tab>,
    /// The function whose counters are shown alone.
    pub function: Option<Chosen>,
    /// The opcode or callee whose lines are lit.
    pub opcode: Option<String>,
    pub filter: String,
    pub sort: Sort,
    pub is_reversed: bool,
    /// Whether the tables of remarks and of calls have only what was missed.
    pub only_missed: bool,
    /// How the groups tab groups, and what the rows of the report tab stand for.
    pub by: Option<By>,
    /// The group that lists its functions.
    pub open_group: Option<String>,
    /// The names of the tiles that the treemap is zoomed to, from a module inwards.
    pub zoom: Vec<String>,
    /// The index of a step in the timeline. By default, the first of a log and the last of a run.
    pub step: Option<usize>,
    /// The function whose two versions are shown side by side.
    pub diff: Option<Chosen>,
    /// The call that is explained. By default, the first.
    pub call: Chosen,
    /// The format of the report tab. By default, `-stats`.
    pub format: Option<Format>,
    pub detail: Detail,
    /// How many instructions of the run lie behind whoever is stepping through it.
    pub moment: Option<usize>,
    pub setup: Setup,
    pub compiling: Compiling,
}

/// The passes to run, and how the program is to run. A change to anything here takes a new run, and no other change does.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Setup {
    pub passes: Vec<Pass>,
    pub runs_program: bool,
    /// As [`Invocation::of_call`] takes it.
    pub call: String,
    /// The program's standard input.
    pub input: String,
    /// Those that are not at their default, by their names in the registry.
    options: BTreeMap<&'static str, String>,
}

/// A row that stays chosen while edits move it. The index tells namesakes apart.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Chosen {
    pub name: String,
    pub index: usize,
}

macro_rules! titled_choices {
    ($(#[$doc:meta])* $choice:ident { $($(#[$about:meta])* $variant:ident $name:literal $title:literal,)* }) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
        pub enum $choice { $($(#[$about])* $variant,)* }

        impl $choice {
            const ALL: &[Self] = &[$(Self::$variant),*];

            /// As a link has it.
            pub fn name(self) -> &'static str {
                match self { $(Self::$variant => $name,)* }
            }

            pub fn title(self) -> &'static str {
                match self { $(Self::$variant => $title,)* }
            }
        }
    };
}

titled_choices! {
    Tab {
        Run "run" "Run",
        Timeline "timeline" "Timeline",
        Output "output" "Output",
        Imports "imports" "Imports",
        Inlining "inlining" "Inlining",
        Assembly "assembly" "Assembly",
        Remarks "remarks" "Remarks",
        LlvmPasses "llvm" "LLVM passes",
        LlvmStatistics "stats" "LLVM stats",
        Counters "counters" "Counters",
        #[default]
        Functions "functions" "Functions",
        Groups "groups" "Groups",
        Treemap "treemap" "Treemap",
        Flow "flow" "Flow",
        Sections "sections" "Sections",
        Calls "calls" "Call graph",
        Compare "compare" "Compare",
        Report "report" "Report",
    }
}

titled_choices! {
    /// Which of its drawings the tab of inlining, of assembly or of flow shows.
    Detail {
        #[default]
        First "" "Why",
        Graph "graph" "Call graph",
        Sizes "sizes" "Size by threshold",
        AllWays "all" "Both targets and levels",
        Counts "counts" "Counts",
        Dominators "dominators" "Dominators",
    }
}

/// The names that a view has beside the options of passes.
const OWN_NAMES: &str = "tab function opcode filter sort reverse missed by group module generic step diff call format detail passes run run-call run-input moment language flags off against";

impl View {
    /// Every name that a lesson may set.
    pub fn names() -> impl Iterator<Item = &'static str> {
        OWN_NAMES.split(' ').chain(PassOption::all().map(|option| option.name))
    }

    /// An empty value stands for the default.
    pub fn set(&mut self, name: &str, value: &str) -> Result<(), String> {
        let text = (!value.is_empty()).then(|| value.to_owned());
        let chosen = text.clone().map(|name| Chosen { name, index: 0 });
        let index = || {
            let parse = |digits: &String| digits.parse::<usize>();
            let parsed = text.as_ref().map(parse).transpose();
            parsed.map_err(|_| format!("`{name}` is a whole number from 0, not `{value}`"))
        };
        match name {
            "tab" => self.tab = one_of(Tab::ALL, Tab::name, name, value)?,
            "function" => self.function = chosen,
            "function-index" | "diff-index" => {
                let index = index()?.unwrap_or(0);
                let chosen = if name == "diff-index" { &mut self.diff } else { &mut self.function };
                chosen.iter_mut().for_each(|function| function.index = index);
            }
            "opcode" => self.opcode = text,
            "filter" => self.filter = value.to_owned(),
            "sort" => self.sort = one_of(Sort::ALL, Sort::name, name, value)?.unwrap_or_default(),
            "reverse" => self.is_reversed = one_of(&["on"], |word| word, name, value)?.is_some(),
            "missed" => self.only_missed = one_of(&["on"], |word| word, name, value)?.is_some(),
            "by" => self.by = one_of(By::ALL, By::name, name, value)?,
            "group" => self.open_group = text,
            "module" => self.zoom.splice(0..0, text).for_each(drop),
            "generic" => self.zoom.extend(value.lines().map(str::to_owned)),
            "step" => self.step = index()?,
            "diff" => self.diff = chosen,
            "call" => self.call = Chosen { name: String::new(), index: index()?.unwrap_or(0) },
            "call-site" => self.call.name = value.to_owned(),
            "format" => self.format = one_of(Format::ALL, Format::name, name, value)?,
            "detail" => {
                self.detail = one_of(Detail::ALL, Detail::name, name, value)?.unwrap_or_default();
            }
            "run" => self.setup.runs_program = one_of(&["on"], |word| word, name, value)?.is_some(),
            "run-call" => self.setup.call = value.to_owned(),
            "run-input" => self.setup.input = value.to_owned(),
            "language" => {
                self.compiling.language = one_of(Language::ALL, Language::name, name, value)?
            }
            "flags" => self.compiling.flags = value.to_owned(),
            "off" => {
                self.compiling.off = value
                    .split([',', ' '])
                    .filter(|pass| !pass.is_empty())
                    .map(str::to_owned)
                    .collect()
            }
            "against" => {
                self.compiling.against =
                    one_of(&LEVELS, |level| level, name, value)?.map(str::to_owned)
            }
            "moment" => self.moment = index()?,
            "passes" => self.setup.passes = passes_in(value)?,
            _ if PassOption::named(name).is_some() => self.setup.set(name, value)?,
            _ => {
                let names: Vec<_> = Self::names().collect();
                return Err(format!("`{name}` is not a setting of the view: {}", names.join(", ")));
            }
        }
        Ok(())
    }

    /// Takes what it can of `entries`, as a name or a value that is not known may be a later release's.
    pub fn apply(&mut self, entries: &Entries) {
        for (name, value) in entries {
            let _ = self.set(name, &known_part(name, value));
        }
    }

    pub fn entries(&self) -> Entries {
        fn text(value: Option<impl ToString>) -> String {
            value.map(|value| value.to_string()).unwrap_or_default()
        }
        let name = |chosen: &Option<Chosen>| text(chosen.as_ref().map(|chosen| &chosen.name));
        let index = |chosen: &Chosen| Some(chosen.index).filter(|&index| index > 0);
        let passes: Vec<_> = self.setup.passes.iter().map(|pass| pass.name()).collect();
        let entries = [
            ("tab", text(self.tab.map(Tab::name))),
            ("function", name(&self.function)),
            ("function-index", text(self.function.as_ref().and_then(index))),
            ("opcode", text(self.opcode.as_ref())),
            ("filter", self.filter.clone()),
            ("sort", text((self.sort != Sort::default()).then(|| self.sort.name()))),
            ("reverse", text(self.is_reversed.then_some("on"))),
            ("missed", text(self.only_missed.then_some("on"))),
            ("by", text(self.by.map(By::name))),
            ("group", text(self.open_group.as_ref())),
            ("module", text(self.zoom.first())),
            ("generic", self.zoom.get(1..).unwrap_or_default().join("\n")),
            ("step", text(self.step)),
            ("diff", name(&self.diff)),
            ("diff-index", text(self.diff.as_ref().and_then(index))),
            ("call", text(index(&self.call))),
            ("call-site", self.call.name.clone()),
            ("format", text(self.format.map(Format::name))),
            ("detail", self.detail.name().to_owned()),
            ("passes", passes.join(",")),
            ("run", text(self.setup.runs_program.then_some("on"))),
            ("run-call", self.setup.call.clone()),
            ("run-input", self.setup.input.clone()),
            ("moment", text(self.moment)),
            ("language", text(self.compiling.language.map(Language::name))),
            ("flags", self.compiling.flags.clone()),
            ("off", self.compiling.off.join(",")),
            ("against", text(self.compiling.against.as_ref())),
        ];
        let all = entries.into_iter().chain(self.setup.options.clone());
        let given = all.filter(|(_, value)| !value.is_empty());
        given.map(|(name, value)| (name.to_owned(), value)).collect()
    }

    /// What suits any text: the tab, the passes and the like, and nothing that names a part of this one.
    pub fn general(&self) -> Self {
        let Self { tab, sort, is_reversed, by, format, detail, .. } = *self;
        Self {
            tab,
            sort,
            is_reversed,
            by,
            format,
            detail,
            setup: Setup { call: String::new(), ..self.setup.clone() },
            compiling: Compiling { flags: self.compiling.flags.clone(), ..Compiling::default() },
            ..Self::default()
        }
    }

    pub(crate) fn function_in(&self, report: &Report) -> Option<usize> {
        self.function.as_ref()?.among(&report.functions, |function| &function.name)
    }
}

impl From<Entries> for View {
    fn from(entries: Entries) -> Self {
        let mut view = Self::default();
        view.apply(&entries);
        view
    }
}

impl From<View> for Entries {
    fn from(view: View) -> Self {
        view.entries()
    }
}

impl Setup {
    /// Whether it asks for more than counting.
    pub fn has_work(&self) -> bool {
        !self.passes.is_empty() || self.runs_program
    }

    pub(crate) fn invocation(&self) -> Invocation {
        let mut invocation = Invocation::of_call(&self.call);
        invocation.input = self.input.clone().into();
        invocation
    }

    /// The value of an option, unless it is at its default.
    pub fn get(&self, name: &str) -> Option<&str> {
        self.options.get(name).map(String::as_str)
    }

    pub fn set(&mut self, name: &str, value: &str) -> Result<(), String> {
        let mut pipeline = Pipeline::default();
        pipeline.set(name, value).map_err(|error| error.to_string())?;
        self.options.remove(name);
        self.options
            .extend(PassOption::named(name).map(|option| option.name).zip(pipeline.get(name)));
        Ok(())
    }

    pub(crate) fn pipeline(&self) -> Pipeline {
        let mut pipeline = Pipeline::of(self.passes.iter().copied());
        for (name, value) in &self.options {
            pipeline.set(name, value).expect("`Setup::set` takes only what a pipeline does");
        }
        pipeline.invocation = self.runs_program.then(|| self.invocation());
        pipeline
    }
}

impl Chosen {
    pub(crate) fn among<Item>(
        &self,
        items: &[Item],
        name: impl Fn(&Item) -> &str,
    ) -> Option<usize> {
        let is_called = |item: &Item| name(item) == self.name;
        let is_in_place = items.get(self.index).is_some_and(is_called);
        if is_in_place { Some(self.index) } else { items.iter().position(is_called) }
    }
}

/// `None` for an empty value.
fn one_of<Choice: Copy>(
    choices: &[Choice],
    name_of: fn(Choice) -> &'static str,
    setting: &str,
    value: &str,
) -> Result<Option<Choice>, String> {
    let found = choices.iter().copied().find(|&choice| name_of(choice) == value);
    if found.is_some() || value.is_empty() {
        return Ok(found);
    }
    let names = choices.iter().copied().map(name_of).filter(|name| !name.is_empty());
    Err(format!("`{setting}` has no `{value}`, only {}", listed(&names.collect::<Vec<_>>())))
}

fn passes_in(list: &str) -> Result<Vec<Pass>, String> {
    let passes = list.split(',').map(|name| one_of(Pass::ALL, Pass::name, "passes", name.trim()));
    let passes: Vec<_> = passes.filter_map(Result::transpose).collect::<Result<_, _>>()?;
    if passes.len() > MOST_PASSES {
        return Err(format!("the page runs at most {MOST_PASSES} passes"));
    }
    Ok(passes)
}

/// `value` without the passes that this release lacks, or brought into the range of its option.
fn known_part(name: &str, value: &str) -> String {
    match (PassOption::named(name).map(|option| &option.value), value.parse::<i64>()) {
        (Some(&OptionValue::Number { least, most, .. }), Ok(number)) => {
            number.clamp(least, most).to_string()
        }
        _ if name == "passes" => {
            let known = value.split(',').filter(|pass| Pass::named(pass.trim()).is_some());
            known.take(MOST_PASSES).collect::<Vec<_>>().join(",")
        }
        _ => value.to_owned(),
    }
}
