//! Which rows of a report to show, in what order and in what format.

use std::cmp::Reverse;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::{Function, Group, Kind, Report};

/// Defines an enum whose variants have the names that flags and links use.
macro_rules! named_choices {
    ($(#[$doc:meta])* $choice:ident { $($(#[$about:meta])* $variant:ident $name:literal,)* }) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
        #[non_exhaustive]
        pub enum $choice { $($(#[$about])* #[serde(rename = $name)] $variant,)* }

        impl $choice {
            pub const ALL: &[Self] = &[$(Self::$variant),*];

            pub fn name(self) -> &'static str {
                match self { $(Self::$variant => $name,)* }
            }

            pub fn named(name: &str) -> Option<Self> {
                Self::ALL.iter().copied().find(|choice| choice.name() == name)
            }
        }
    };
}

pub(crate) use named_choices;

named_choices! {
    Format {
        #[default]
        Table "table",
        Json "json",
        Csv "csv",
        Markdown "markdown",
        /// As LLVM's `-stats` prints it.
        Stats "stats",
        /// As LLVM's `-stats-json` prints it.
        StatsJson "stats-json",
        /// As Subzero's `-szstats` prints the counters of x86 code.
        Szstats "szstats",
        /// One file that needs no other.
        Html "html",
    }
}

named_choices! {
    /// What a row stands for.
    By {
        #[default]
        Opcode "opcode",
        Function "function",
        /// A generic or a template.
        Generic "generic",
        /// A crate or an outermost namespace.
        Module "module",
        /// A line of source code.
        Line "line",
        /// A counter of a statistics report.
        Counter "counter",
        /// A pass in a log, over all its runs.
        Pass "pass",
        /// One run of a pass in a log.
        Step "step",
        /// A section of a WebAssembly module.
        Section "section",
        /// A WebAssembly proposal.
        Proposal "proposal",
        /// A WebAssembly function, with all that it alone keeps in the module.
        Retained "retained",
        /// A call, with the inliner's decision.
        Call "call",
        /// A function of another module that was considered for import.
        Import "import",
    }
}

named_choices! {
    /// Names sort upward, and numbers downward. Ties go to the larger row, then to the earlier.
    Sort {
        #[default]
        Instructions "instructions",
        Copies "copies",
        Blocks "blocks",
        Memory "memory",
        Bytes "bytes",
        /// Machine instructions.
        Code "code",
        RegsSaved "regs-saved",
        FrameBytes "frame-bytes",
        Spills "spills",
        Fills "fills",
        Name "name",
    }
}

/// Decides by its name whether a row is shown.
pub type Filter = Arc<dyn Fn(&str) -> bool + Send + Sync>;

#[derive(Clone, Default)]
#[non_exhaustive]
pub struct Layout {
    pub format: Format,
    /// By default, what suits the kind of report.
    pub by: Option<By>,
    /// By default the largest row is first, but JSON keeps functions in the order of the input.
    pub sort: Option<Sort>,
    /// Shares stay those of the whole.
    pub filter: Option<Filter>,
    /// The most rows to show.
    pub top: Option<usize>,
    /// Whether a table lists each group's functions under it.
    pub expand: bool,
    /// With [`By::Retained`], shows only the chain of callers that keeps the function at this index.
    pub chain_of: Option<usize>,
    /// Whether a table has ANSI colours.
    pub colour: bool,
}

impl Layout {
    /// The indices of the functions to show, in order. `top` is not applied.
    pub fn order_functions(&self, functions: &[Function]) -> Vec<usize> {
        self.order(functions)
    }

    /// The indices of the groups to show, in order. `top` is not applied.
    pub fn order_groups(&self, groups: &[Group]) -> Vec<usize> {
        self.order(groups)
    }

    fn order(&self, rows: &[impl Sortable]) -> Vec<usize> {
        let is_shown =
            |&index: &usize| self.filter.as_ref().is_none_or(|it| rows[index].matches(it));
        let mut order: Vec<_> = (0..rows.len()).filter(is_shown).collect();
        let size = |index: usize| Reverse(rows[index].number(Sort::Instructions));
        match self.sort.unwrap_or_default() {
            Sort::Name => order.sort_unstable_by_key(|&it| (rows[it].name(), size(it), it)),
            sort => {
                order.sort_unstable_by_key(|&it| (Reverse(rows[it].number(sort)), size(it), it))
            }
        }
        order
    }

    pub(crate) fn shows(&self, name: &str) -> bool {
        self.filter.as_ref().is_none_or(|filter| filter(name))
    }

    pub(crate) fn rows_of(&self, report: &Report) -> By {
        self.by.unwrap_or(match report.kind {
            Kind::Statistics => By::Counter,
            _ if self.sort == Some(Sort::Copies) => By::Generic,
            _ if self.filter.is_some() || report.code().is_some() => By::Function,
            Kind::PassLog => By::Pass,
            _ => By::Opcode,
        })
    }
}

trait Sortable {
    fn name(&self) -> &str;
    fn number(&self, sort: Sort) -> u64;
    fn matches(&self, filter: &Filter) -> bool {
        filter(self.name())
    }
}

impl Sortable for Function {
    fn name(&self) -> &str {
        self.demangled()
    }

    fn number(&self, sort: Sort) -> u64 {
        let code = self.counts.code.as_deref().copied().unwrap_or_default();
        match sort {
            Sort::Code => code.instructions,
            Sort::RegsSaved => code.regs_saved,
            Sort::FrameBytes => code.frame_bytes,
            Sort::Spills => code.spills,
            Sort::Fills => code.fills,
            Sort::Blocks => self.counts.blocks,
            Sort::Memory => self.counts.memory,
            Sort::Bytes => self.counts.bytes,
            _ => self.counts.instructions,
        }
    }

    fn matches(&self, filter: &Filter) -> bool {
        filter(&self.name) || filter(self.demangled())
    }
}

impl Sortable for Group {
    fn name(&self) -> &str {
        &self.name
    }

    fn number(&self, sort: Sort) -> u64 {
        match sort {
            Sort::Copies => self.copies,
            Sort::Memory => self.memory,
            Sort::Bytes => self.bytes,
            _ => self.instructions,
        }
    }
}
