//! `irstat diff`

use anyhow::{Result, ensure};
use irstat_core::{Budget, By, Comparison, Format, Function, Kind, Layout, Report};
use irstat_report::files::skipped_note;
use irstat_report::{bodies, remarks};

use crate::arguments::{self, Comparing, Rows};
use crate::count::{self, Counted, Wants, count};
use crate::inputs::Inputs;
use crate::origin::Origin;
use crate::passes::Job;
use crate::report::{NO_REMARKS, keep_missed, unknown_function};
use crate::{Status, budget, output};

/// More rows than this would scroll the headline off a terminal.
const TERMINAL_ROWS: usize = 20;

/// What to compare of two sides, wherever those come from.
pub(crate) struct Request<'a> {
    layout: Layout,
    function: Option<&'a str>,
    is_unique: bool,
    keeps_missed: bool,
    budget: Option<Budget>,
}

pub(crate) fn run(arguments: &arguments::Diff) -> Result<Status> {
    let mut layout = arguments.rows.layout(arguments.format);
    layout.by = Some(arguments.by);
    layout.sort = arguments.sort;
    let request =
        Request::new(layout, arguments.function.as_deref(), &arguments.rows, &arguments.comparing)?;
    let sought = arguments.rows.sought(Some(arguments.by));
    let inputs = |path| Inputs::seeking(sought, std::slice::from_ref(path));
    match &arguments.after {
        Some(after) => request.compare(&[&arguments.before, after].map(inputs)),
        None => request.compare_within(&Origin::of_argument(&arguments.before)),
    }
}

impl<'a> Request<'a> {
    pub(crate) fn new(
        mut layout: Layout,
        function: Option<&'a str>,
        rows: &Rows,
        comparing: &Comparing,
    ) -> Result<Self> {
        layout.only = comparing.only;
        if layout.format == Format::Table {
            layout.width = output::width();
            layout.top = layout.top.or(output::is_terminal().then_some(TERMINAL_ROWS));
        }
        let budget = budget::of(rows.budget.as_deref(), comparing)?;
        Ok(Self { layout, function, is_unique: rows.unique, keeps_missed: rows.missed, budget })
    }

    /// Prints what changed from the first side to the second.
    pub(crate) fn compare(self, inputs: &[Inputs; 2]) -> Result<Status> {
        let sides = inputs.each_ref().map(|side| count(side, self.wants(), &Job::default()));
        self.print(sides, format!("{} → {}", inputs[0].title, inputs[1].title))
    }

    /// The same, for an input that holds both sides.
    fn compare_within(self, origin: &Origin) -> Result<Status> {
        let sides = count::both_sides(origin, self.wants())?;
        self.print(sides, origin.name())
    }

    fn wants(&self) -> Wants<'a> {
        let prints_bodies = matches!(self.layout.format, Format::Table | Format::Markdown);
        Wants {
            is_unique: self.is_unique,
            text_of: self.function.filter(|_| prints_bodies),
            ..Wants::default()
        }
    }

    fn print(mut self, mut sides: [Counted; 2], title: String) -> Result<Status> {
        let status = sides[0].status.max(sides[1].status);
        // A side that is missing, or is not IR, would pass for one that is empty.
        if sides.iter().any(|side| side.report.kind == Kind::Unknown) {
            return Ok(status);
        }
        if let Some(name) = self.function {
            narrow(&mut sides, name)?;
        }
        for side in sides.iter_mut().filter(|_| self.keeps_missed) {
            keep_missed(&mut side.report)?;
        }
        let [before, after] = sides.each_ref().map(|side| &side.report);
        self.layout.title = Some(title);
        ensure!(self.layout.by != Some(By::Remark) || remarks::are_in(after), NO_REMARKS);
        // Remarks are compared whenever there are any.
        let by = self.layout.by.filter(|&by| by != By::Remark).unwrap_or(By::Function);
        let comparison = Comparison::by(before, after, by);
        ensure!(
            after.kind != Kind::Remarks
                || by == By::Function && self.layout.only.is_none() && self.layout.sort.is_none(),
            "`--by`, `--only` and `--sort` are for code: `--function`, `--missed` and `--filter` narrow remarks"
        );
        ensure!(
            by == By::Function || comparison.groups.is_some(),
            "`--by {}` takes two sides that list all their functions",
            by.name()
        );
        output::print(&comparison.render(&self.layout))?;
        for skipped in
            before.skipped.iter().filter(|same| !after.skipped.contains(same)).chain(&after.skipped)
        {
            output::note(&skipped_note(skipped));
        }
        if self.wants().text_of.is_some() && after.kind != Kind::Remarks {
            print_bodies(&sides, &self.layout)?;
        } else if output::is_terminal()
            && by == By::Function
            && comparison.functions.len() > TERMINAL_ROWS
        {
            output::note("`--by class` and `--by generic` sum these up, and `--top N` shows more");
        }
        let verdict = budget::check(self.budget.as_ref(), Some(before), after)?;
        // The system frees them faster than we can.
        std::mem::forget(sides);
        Ok(status.max(verdict))
    }
}

/// Leaves of each side the functions that `name` means. One side may have none.
fn narrow(sides: &mut [Counted; 2], name: &str) -> Result<()> {
    let parts = match sides.each_ref().map(|side| side.report.only_named(name)) {
        [Err(_), Err(unknown)] => return Err(unknown_function(unknown)),
        parts => parts,
    };
    for (side, part) in sides.iter_mut().zip(parts) {
        side.report = part.unwrap_or_else(|_| side.report.part_of(&[]));
    }
    Ok(())
}

fn print_bodies(sides: &[Counted; 2], layout: &Layout) -> Result<()> {
    let text_of = |side: usize, function: &Function| sides[side].text_of(function);
    let reports: [&Report; 2] = sides.each_ref().map(|side| &side.report);
    if (0..2).any(|side| {
        reports[side].functions.iter().any(|function| text_of(side, function).is_empty())
    }) {
        output::warning("the bodies cannot be shown, as one side has only the counts");
        return Ok(());
    }
    match bodies::render(reports, text_of, layout) {
        diff if diff.is_empty() => output::print("\nThe bodies are the same.\n"),
        diff => output::print(&format!("\n{diff}")),
    }
}
