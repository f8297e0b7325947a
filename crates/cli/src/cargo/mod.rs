//! `cargo irstat`

mod artifacts;
mod project;
mod revision;
pub(crate) mod wrapper;

use anyhow::{Context, Result, ensure};
use irstat_core::By;
use project::Project;

use crate::arguments::diff::{FORMATS, ROWS, SORTS};
use crate::arguments::{Cargo, Comparing, Reporting};
use crate::passes::Job;
use crate::{Status, diff, output, report};

pub(crate) fn run(arguments: &Cargo) -> Result<Status> {
    let Cargo { reporting, against, comparing, selection } = arguments;
    let project = Project::of(selection, selection.manifest_path.as_deref())?;
    let folder = selection.target_dir.as_deref().unwrap_or(project.target_folder()).join("irstat");
    let Some(revision) = against else {
        ensure!(
            *comparing == Comparing::default(),
            "that flag is for a comparison: add `--against REVISION`"
        );
        let explains_calls = reporting.passes.inlining != Default::default();
        if explains_calls && selection.profile() == "dev" {
            output::warning(
                "rustc's inliner sees optimised code, so add `--release` to get its costs",
            );
        }
        return report::print(
            || project.build(&folder.join("current")),
            reporting,
            Some(By::Generic),
        );
    };
    let request = request(reporting, comparing)?;
    let manifest = revision::check_out(revision, project.manifest(), &folder.join("checkout"))?;
    let earlier =
        Project::of(selection, Some(&manifest)).and_then(|old| old.build(&folder.join("against")));
    let mut earlier = earlier.with_context(|| format!("at {revision}"))?;
    earlier.title.clone_from(revision);
    request.compare(&[earlier, project.build(&folder.join("current"))?])
}

/// Refuses the flags of a report that a comparison cannot follow.
fn request<'a>(reporting: &'a Reporting, comparing: &Comparing) -> Result<diff::Request<'a>> {
    let Reporting { format, sort, ref rows, ref function, .. } = *reporting;
    let by = reporting.by()?.unwrap_or(if function.is_some() { By::Function } else { By::Generic });
    ensure!(FORMATS.contains(&format), "a comparison has no format `{}`", format.name());
    ensure!(ROWS.contains(&by), "a comparison has no rows by {}", by.name());
    ensure!(
        sort.is_none_or(|sort| SORTS.contains(&sort)),
        "a comparison has no such column to sort by"
    );
    ensure!(
        Job::of(&reporting.passes)?.does_nothing() && !reporting.expand && !reporting.time_passes,
        "passes, `--expand` and `--time-passes` are for a report: leave `--against` out"
    );
    let mut layout = rows.layout(format);
    layout.by = Some(by);
    layout.sort = sort;
    diff::Request::new(layout, function.as_deref(), rows, comparing)
}
