//! `--passes` and `--emit`, and `irstat generate`.

use std::io::Write;
use std::path::Path;

use anyhow::{Context, Result, anyhow};
use atomic_write_file::AtomicWriteFile;
use irstat_core::{By, Document, Generator, Input, Pass, Pipeline, Report, RunError};

use crate::origin::Origin;
use crate::timer::Timer;
use crate::{Status, arguments, output};

/// What to do with each input beside counting it.
pub(crate) struct Job<'a> {
    pipeline: Pipeline,
    emit: Option<&'a Path>,
    /// `basic` or `verbose`
    import_statistics: Option<&'a str>,
}

impl<'a> Job<'a> {
    /// Without `--passes`, asking about a pass runs it.
    pub(crate) fn of(arguments: &'a arguments::Passes) -> Result<Option<Self>> {
        let arguments::Passes { passes, emit, inlining, importing, options } = arguments;
        let mut pipeline = options.0.clone();
        let asks_inliner = *inlining != Default::default()
            || Pass::Inline.options().iter().any(|option| pipeline.get(option.name).is_some());
        let implied = || Vec::from_iter(asks_inliner.then_some(Pass::Inline));
        pipeline.passes = passes.as_ref().map_or_else(implied, |list| list.0.clone());
        if !importing.import.is_empty() && !pipeline.passes.contains(&Pass::Import) {
            pipeline.passes.insert(0, Pass::Import);
        }
        if pipeline.passes.is_empty() && passes.is_none() && emit.is_none() {
            return Ok(None);
        }
        for origin in Origin::all(&importing.import) {
            let bytes = origin.read().with_context(|| origin.name())?;
            for module in Input::new(origin.name(), &*bytes).open() {
                pipeline.add_module(&module);
            }
        }
        let import_statistics = inlining.inliner_function_import_stats.as_deref();
        Ok(Some(Self { pipeline, emit: emit.as_deref(), import_statistics }))
    }

    /// The report of the run. If that failed, or its output did, the status says so.
    pub(crate) fn run(
        &self,
        document: &Document<'_>,
        by: Option<By>,
        timer: &mut Timer,
    ) -> (Report, Status) {
        let failed = |mut report: Report, error: RunError| {
            let status = if error.is_past_limit { Status::Unusable } else { Status::InputErrors };
            report.diagnostics.push(error.diagnostic);
            (report, status)
        };
        let run = match document.run_watched(&self.pipeline, &mut |phase| timer.begin(phase)) {
            Ok(run) => run,
            Err(error) => return failed(document.report().clone(), error),
        };
        let statistics = self
            .import_statistics
            .and_then(|detail| run.import_statistics(document.name(), detail == "verbose"));
        output::remark(&statistics.unwrap_or_default());
        let mut status = Status::Done;
        if let Some(path) = self.emit {
            timer.begin("Emit");
            match run.output().map(|text| write(path, text)) {
                Ok(Ok(())) => {}
                Ok(Err(error)) => {
                    output::error(&format!("cannot write {}: {error:#}", path.display()));
                    status = Status::Unusable;
                }
                Err(error) => return failed(run.into_report(), error),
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
