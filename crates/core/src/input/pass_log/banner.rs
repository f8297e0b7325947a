//! The `*** IR Dump After … ***` lines that cut a log into dumps.

use std::ops::Range;

use memchr::{memmem, memrchr};

const OPENING: &str = "*** IR ";
/// More than a time and a job's name take before a banner in a build log.
const WIDEST_MARGIN: usize = 160;

#[derive(Debug, PartialEq, Eq)]
pub(super) struct Banner<'a> {
    pub event: Event,
    pub pass: &'a str,
    /// What the pass ran on, as the new pass manager prints it. Empty for the old one.
    pub unit: &'a str,
    /// From the start of its line to the closing stars, which the IR may follow at once.
    pub span: Range<usize>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Event {
    Start,
    Before,
    After,
    Unchanged,
    /// The pass ran, and the log was told not to show the result.
    Filtered,
    /// The pass did away with the loop or SCC that it ran on, so there is nothing to dump.
    Invalidated,
    Deleted,
    /// A pass manager, which is no pass.
    Ignored,
}

/// What a pass could change.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Unit<'a> {
    Module,
    /// With the list of its members.
    Scc(&'a str),
    /// Also for a pass on one of its loops.
    Function(&'a str),
    Unnamed,
}

/// Whether the last line of a log is only the start of a banner.
pub(super) fn is_cut_at_end(log: &str) -> bool {
    let last =
        log.trim_end().rsplit('\n').next().unwrap_or_default().trim_start_matches([';', ' ']);
    let is_begun = last.starts_with(OPENING) || !last.is_empty() && OPENING.starts_with(last);
    is_begun && all(last).next().is_none()
}

impl<'a> Banner<'a> {
    /// Whether it is that of a manager of function passes, which no function is spared.
    pub(super) fn is_function_manager(&self) -> bool {
        self.event == Event::Ignored
            && matches!(self.pass, "PassManager<Function>" | "PassManager<llvm::Function>")
    }

    /// False for the one that stands in for a banner at the top of the log.
    pub(super) fn is_start(&self) -> bool {
        self.event == Event::Start && !self.span.is_empty()
    }

    pub(super) fn is_inliner(&self) -> bool {
        self.pass.contains("Inliner") || self.pass.contains("Integration/Inlining")
    }

    /// Whether the new pass manager, which ends each pipeline on the module, has more to do. The old
    /// one has a pass's flag after its name.
    pub(super) fn is_inside_pipeline(&self) -> bool {
        !self.unit.is_empty() && self.unit() != Unit::Module && !self.pass.ends_with(')')
    }

    pub(super) fn unit(&self) -> Unit<'a> {
        let inside = self.unit.strip_prefix('(').and_then(|rest| rest.strip_suffix(')'));
        let is_loop = self.unit.starts_with("loop ") || self.unit.contains("Loop at depth ");
        match (self.unit, inside) {
            ("[module]", _) => Unit::Module,
            (_, Some(members)) => Unit::Scc(members),
            (unit, _) if is_loop => unit
                .split_once(" in function ")
                .map_or(Unit::Unnamed, |(_, name)| Unit::Function(name)),
            ("", _) => Unit::Unnamed,
            (name, _) => Unit::Function(name),
        }
    }
}

impl<'a> Unit<'a> {
    /// Those that it names.
    pub(super) fn functions(self) -> impl Iterator<Item = &'a str> {
        let names = match self {
            Self::Scc(names) | Self::Function(names) => names,
            Self::Module | Self::Unnamed => "",
        };
        names.split_terminator(", ")
    }
}

pub(super) fn all(text: &str) -> impl Iterator<Item = Banner<'_>> {
    memmem::find_iter(text.as_bytes(), OPENING).filter_map(|start| at(text, start))
}

fn at(text: &str, start: usize) -> Option<Banner<'_>> {
    let reach = start.saturating_sub(WIDEST_MARGIN);
    let line_start = match memrchr(b'\n', &text.as_bytes()[reach..start]) {
        Some(index) => reach + index + 1,
        None => (reach == 0).then_some(0)?,
    };
    // In a string or a sentence it is only mentioned.
    if text[line_start..start].contains(['"', '`']) {
        return None;
    }
    let rest = &text[start + OPENING.len()..];
    let inside =
        rest[..rest.find("***")?].strip_suffix(' ').filter(|words| !words.contains('\n'))?;
    let span = line_start..start + OPENING.len() + inside.len() + " ***".len();

    let openings = [
        ("Dump At Start", Event::Start),
        ("Dump Before ", Event::Before),
        ("Dump After ", Event::After),
        ("Deleted After ", Event::Deleted),
        ("Pass ", Event::Ignored),
    ];
    let endings = [
        (" omitted because no change", Event::Unchanged),
        (" filtered out", Event::Filtered),
        (" (invalidated)", Event::Invalidated),
        (" invalidated", Event::Invalidated),
        (" ignored", Event::Ignored),
    ];
    let opened = openings
        .iter()
        .find_map(|&(opening, event)| Some((inside.strip_prefix(opening)?, event)))?;
    let ended =
        endings.iter().find_map(|&(ending, event)| Some((opened.0.strip_suffix(ending)?, event)));
    let (subject, mut event) = ended.unwrap_or(opened);
    // The old pass manager names passes in words, which may include "on".
    let is_class = |pass: &str| !pass.split('<').next().unwrap_or(pass).contains(' ');
    let (pass, unit) = match subject.split_once(" on ") {
        Some((pass, unit)) if is_class(pass) || pass.ends_with(')') => (pass, unit),
        _ => (subject, ""),
    };
    if pass.contains("PassManager") || pass.contains("PassAdaptor") {
        event = if event == Event::Invalidated { Event::Ignored } else { event };
    }
    Some(Banner { event, pass, unit, span })
}
