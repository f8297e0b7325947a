//! `irstat diff`

use anyhow::{Result, ensure};
use irstat_core::{Budget, By, Comparison, Format, Function, Kind, Layout, Report};
use irstat_report::files::skipped_note;
use irstat_report::{bodies, building};

use crate::arguments::{self, Comparing, Rows};
use crate::count::{Counted, Wants, count};
use crate::inputs::Inputs;
use crate::passes::Job;
use crate::report::unknown_function;
use crate::{Status, budget, output};

/// More rows than this would scroll the headline off a terminal.
const TERMINAL_ROWS: usize = 20;

/// What to compare of two sides, wherever those come from.
pub(crate) struct Request<'a> {
    layout: Layout,
    function: Option<&'a str>,
    is_unique: bool,
    budget: Option<Budget>,
}

pub(crate) fn run(arguments: &arguments::Diff) -> Result<Status> {
    let mut layout = arguments.rows.layout(arguments.format);
    layout.by = Some(arguments.by);
    layout.sort = arguments.sort;
    let request =
        Request::new(layout, arguments.function.as_deref(), &arguments.rows, &arguments.comparing)?;
    let sides = [&arguments.before, &arguments.after].map(std::slice::from_ref);
    request.compare(&sides.map(Inputs::of_arguments))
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
        Ok(Self { layout, function, is_unique: rows.unique, budget })
    }

    /// Prints what changed from the first side to the second.
    pub(crate) fn compare(mut self, inputs: &[Inputs; 2]) -> Result<Status> {
        let prints_bodies = matches!(self.layout.format, Format::Table | Format::Markdown);
        let wants = Wants {
            is_unique: self.is_unique,
            text_of: self.function.filter(|_| prints_bodies),
            ..Wants::default()
        };
        let mut sides = inputs.each_ref().map(|side| count(side, wants, &Job::default()));
        let status = sides[0].status.max(sides[1].status);
        // A side that is missing, or is not IR, would pass for one that is empty.
        if sides.iter().any(|side| side.report.kind == Kind::Unknown) {
            return Ok(status);
        }
        if let Some(name) = self.function {
            narrow(&mut sides, name)?;
        }
        let [before, after] = sides.each_ref().map(|side| &side.report);
        self.layout.title = Some(format!("{} → {}", inputs[0].title, inputs[1].title));
        let by = self.layout.by.unwrap_or(By::Function);
        let comparison = Comparison::by(before, after, by);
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
        if wants.text_of.is_some() {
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
    let found = match sides.each_ref().map(|side| side.report.find_all(name)) {
        [Err(_), Err(unknown)] => return Err(unknown_function(unknown)),
        found => found.map(Result::unwrap_or_default),
    };
    for (side, indices) in sides.iter_mut().zip(found) {
        side.report = building::part_of(&side.report, &indices);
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
