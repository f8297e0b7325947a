//! Which rows of a report to show, in what order and in what format.

use std::cmp::Reverse;
use std::sync::Arc;

use crate::family::{self, ir};
use crate::{Function, Group, Kind, RemarkGroup, Report, Trend, named_choices};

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
        /// A function, with all that it alone keeps in the program.
        Retained "retained",
        /// A call, with the inliner's decision.
        Call "call",
        /// A function of another module that was considered for import.
        Import "import",
        /// One of the inputs.
        File "file",
        /// A type or a namespace, with all the functions that are directly in it.
        Class "class",
        /// A line of source code, with all that was inlined at the calls on it.
        CallSite "call-site",
        /// An optimisation remark, with its repeats.
        Remark "remark",
        /// What a pass calls a sort of remark.
        RemarkName "remark-name",
        /// A loop, without the loops inside it.
        Loop "loop",
        Block "block",
    }
}

impl By {
    /// Whether these rows take a second reading of the code, which `Document::report_for` does.
    pub const fn needs_code(self) -> bool {
        matches!(self, Self::Line | Self::CallSite | Self::Retained | Self::Loop | Self::Block)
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
        /// In a comparison, the size of the difference.
        Change "change",
        /// In a comparison, the difference as a share of what there was, from growth to loss.
        Percent "percent",
        Executed "executed",
        /// How often a function was called, or a block or a loop's header ran.
        Calls "calls",
    }
}

/// Decides by its name whether a row is shown.
pub type Filter = Arc<dyn Fn(&str) -> bool + Send + Sync>;

#[derive(Clone, Default)]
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
    /// What was counted, such as the name of a file. HTML has it at its top.
    pub title: Option<String>,
    /// In a comparison, shows only the functions or groups that changed in this way.
    pub only: Option<Trend>,
    /// The columns of the terminal, to which names are shortened.
    pub width: Option<usize>,
}

impl Layout {
    /// The indices of the functions to show, in order. `top` is not applied.
    pub fn order_functions(&self, functions: &[Function]) -> Vec<usize> {
        let sorts_by = |heading: family::Heading| Some(heading.sort) == self.sort;
        let measure = family::measures().find(|measure| measure.heading.is_some_and(sorts_by));
        let measure = measure.unwrap_or(&ir::INSTRUCTIONS);
        self.order(functions, |function| measure.of_function(function).unwrap_or(0))
    }

    /// The indices of the groups to show, in order. `top` is not applied.
    pub fn order_groups(&self, groups: &[Group]) -> Vec<usize> {
        self.order(groups, |group| match self.sort {
            Some(Sort::Copies) => group.copies,
            Some(Sort::Memory) => group.memory,
            Some(Sort::Bytes) => group.bytes,
            Some(Sort::Executed) => group.executed,
            Some(Sort::Calls) => group.runs,
            _ => group.instructions,
        })
    }

    /// The indices of the groups of remarks to show, which keep their order unless one is asked for.
    pub fn order_remark_groups(&self, groups: &[RemarkGroup]) -> Vec<usize> {
        let mut order = self.order(groups, |group| group.remarks);
        if self.sort.is_none() {
            order.sort_unstable();
        }
        order
    }

    fn order<Row: Sortable>(&self, rows: &[Row], number: impl Fn(&Row) -> u64) -> Vec<usize> {
        let is_shown =
            |&index: &usize| self.filter.as_ref().is_none_or(|filter| rows[index].matches(filter));
        let mut order: Vec<_> = (0..rows.len()).filter(is_shown).collect();
        let tie_break = |index: usize| (Reverse(rows[index].size()), index);
        if self.sort == Some(Sort::Name) {
            order.sort_unstable_by_key(|&index| (rows[index].name(), tie_break(index)));
        } else {
            order.sort_by_cached_key(|&index| (Reverse(number(&rows[index])), tie_break(index)));
        }
        order
    }

    pub(crate) fn shows(&self, name: &str) -> bool {
        self.filter.as_ref().is_none_or(|filter| filter(name))
    }

    pub(crate) fn rows_of(&self, report: &Report) -> By {
        self.by.unwrap_or(match report.kind {
            Kind::Statistics => By::Counter,
            Kind::Remarks if report.subject.is_some() || self.filter.is_some() => By::Remark,
            Kind::Remarks => By::Pass,
            _ if self.sort == Some(Sort::Copies) => By::Generic,
            _ if self.filter.is_some() || report.code().is_some() => By::Function,
            Kind::PassLog => By::Pass,
            _ => By::Opcode,
        })
    }
}

trait Sortable {
    fn name(&self) -> &str;
    fn size(&self) -> u64;
    fn matches(&self, filter: &Filter) -> bool {
        filter(self.name())
    }
}

impl Sortable for Function {
    fn name(&self) -> &str {
        self.demangled()
    }

    fn size(&self) -> u64 {
        self.counts.instructions
    }

    fn matches(&self, filter: &Filter) -> bool {
        filter(&self.name) || filter(self.demangled())
    }
}

impl Sortable for Group {
    fn name(&self) -> &str {
        &self.name
    }

    fn size(&self) -> u64 {
        self.instructions
    }
}

impl Sortable for RemarkGroup {
    fn name(&self) -> &str {
        &self.name
    }

    fn size(&self) -> u64 {
        self.remarks
    }
}
