//! `cargo irstat`

mod artifacts;
mod project;
mod revision;
pub(crate) mod wrapper;

use anyhow::{Context, Result, ensure};
use irstat_core::{Baseline, By, Pipeline, Status};
use project::Project;

use crate::arguments::{Cargo, Comparing};
use crate::system::System;
use crate::{answer, output};

pub(crate) fn run(arguments: &Cargo) -> Result<Status> {
    let Cargo { reporting, against, comparing, selection } = arguments;
    ensure!(
        against.is_some() || *comparing == Comparing::default(),
        "`--only`, `--max-growth` and `--allow-file-changes` are for a comparison: add `--against REVISION`"
    );
    let mut request = reporting.request(comparing)?;
    if against.is_some() {
        request.baseline = Baseline::Inputs(Default::default());
    }
    request.check()?;
    let (layout, asked) = (&mut request.layout, &request.selection);
    let has_own_rows = request.pipeline != Pipeline::default()
        || asked.chooses_decisions()
        || asked.function.is_some() && against.is_some();
    if layout.by.is_empty() && !layout.format.is_foreign() && !has_own_rows {
        layout.by = vec![By::Generic];
    }
    if (asked.caller.is_some() || asked.callee.is_some()) && selection.profile() == "dev" {
        output::warning("rustc's inliner sees optimised code, so add `--release` to get its costs");
    }

    let mut system = System::default();
    let project = Project::of(selection, selection.manifest_path.as_deref())?;
    let folder = selection.target_dir.as_deref().unwrap_or(project.target_folder()).join("irstat");
    if let Some(revision) = against {
        let manifest = revision::check_out(revision, project.manifest(), &folder.join("checkout"))?;
        let earlier = Project::of(selection, Some(&manifest))
            .and_then(|old| old.build(&folder.join("against")));
        let mut earlier = earlier.with_context(|| format!("at {revision}"))?;
        earlier.title.clone_from(revision);
        request.baseline = Baseline::Inputs(system.inputs(earlier));
    }
    request.inputs = system.inputs(project.build(&folder.join("current"))?);
    answer::print(request, &system, reporting)
}
