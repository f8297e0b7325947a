//! `--passes` and `--emit`, and `irstat generate`.

use std::io::Write;
use std::path::Path;

use anyhow::{Context, Result, anyhow};
use atomic_write_file::AtomicWriteFile;
use irstat_core::{By, Document, Generator, Pipeline, Report, RunError};

use crate::timer::Timer;
use crate::{Status, arguments, output};

/// What to do with each input beside counting it.
pub(crate) struct Job<'a> {
    pipeline: Pipeline,
    emit: Option<&'a Path>,
}

impl<'a> Job<'a> {
    pub(crate) fn of(arguments: &'a arguments::Passes) -> Result<Option<Self>> {
        if arguments.passes.is_none() && arguments.emit.is_none() {
            return Ok(None);
        }
        let mut pipeline = Pipeline::of(arguments.passes.iter().flat_map(|list| list.0.clone()));
        pipeline.ignore_optnone = arguments.ignore_optnone;
        Ok(Some(Self { pipeline, emit: arguments.emit.as_deref() }))
    }

    /// The report of the run. If that failed, or its output did, the status says so.
    pub(crate) fn run(
        &self,
        document: &Document<'_>,
        by: Option<By>,
        timer: &mut Timer,
    ) -> (Report, Status) {
        let failed = |mut report: Report, error: RunError, status| {
            report.diagnostics.push(error.diagnostic);
            (report, status)
        };
        let run = match document.run_watched(&self.pipeline, &mut |phase| timer.begin(phase)) {
            Ok(run) => run,
            Err(error) => return failed(document.report().clone(), error, Status::Unusable),
        };
        let mut status = Status::Done;
        if let Some(path) = self.emit {
            timer.begin("Emit");
            match run.output().map(|text| write(path, text)) {
                Ok(Ok(())) => {}
                Ok(Err(error)) => {
                    output::error(&format!("cannot write {}: {error:#}", path.display()));
                    status = Status::Unusable;
                }
                Err(error) => return failed(run.into_report(), error, Status::InputErrors),
            }
        }
        let lines = (by == Some(By::Line)).then(|| run.report_for(By::Line));
        (lines.unwrap_or_else(|| run.into_report()), status)
    }
}

/// A file is replaced whole or not at all, as it may be the input.
fn write(path: &Path, text: &str) -> Result<()> {
    if path == "-" {
        return output::print(text);
    }
    if path.metadata().is_ok_and(|metadata| !metadata.is_file()) {
        return Ok(std::fs::write(path, text)?);
    }
    let mut file = AtomicWriteFile::open(path.canonicalize().as_deref().unwrap_or(path))?;
    file.write_all(text.as_bytes())?;
    file.commit().context("the old file is as it was")
}

pub(crate) fn generate(arguments: &arguments::Generate) -> Result<Status> {
    let mut generator = Generator::new(arguments.seed);
    generator.target = arguments.target;
    arguments.knobs.0.iter().for_each(|&(name, value)| generator.set(name, value));
    output::print(&generator.generate().map_err(|limit| anyhow!(limit))?)?;
    Ok(Status::Done)
}
