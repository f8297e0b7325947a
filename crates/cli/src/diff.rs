//! `irstat diff`

use anyhow::Result;
use irstat_core::{Comparison, Kind};

use crate::count::{Counted, count};
use crate::inputs::Inputs;
use crate::passes::Job;
use crate::{Status, arguments, output};

pub(crate) fn run(arguments: &arguments::Diff) -> Result<Status> {
    let sides = [&arguments.before, &arguments.after].map(std::slice::from_ref);
    compare(&sides.map(Inputs::of_arguments), &arguments.comparing)
}

/// Prints what changed from the first side to the second.
pub(crate) fn compare(sides: &[Inputs; 2], arguments: &arguments::Comparing) -> Result<Status> {
    let [before, after] = sides.each_ref().map(|side| count(side, None, &Job::default()));
    let status = before.status.max(after.status);
    // A side that is missing, or is not IR, would pass for one that is empty.
    let is_unknown = |side: &Counted| side.report.kind == Kind::Unknown;
    if is_unknown(&before) || is_unknown(&after) {
        return Ok(status);
    }
    let comparison = Comparison::of(&before.report, &after.report);
    let mut layout = arguments.rows.layout(arguments.format);
    layout.title = Some(format!("{} → {}", sides[0].title, sides[1].title));
    output::print(&comparison.render(&layout))?;
    let growth = comparison.instructions.percent();
    std::mem::forget((before, after));
    match arguments.max_growth {
        Some(limit) if growth > limit => {
            let headline = comparison.headline();
            output::error(&format!("{headline}, which is past the limit of {limit}%"));
            Ok(Status::Growth)
        }
        _ => Ok(status),
    }
}
