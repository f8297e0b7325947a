//! Counts any number of inputs on all cores, and tells the user what is wrong with them.

use std::collections::HashSet;
use std::time::Duration;

use indicatif::{ProgressBar, ProgressStyle};
use irstat_core::{By, Document, Input, Kind, Report};
use rayon::prelude::*;

use crate::inputs::Inputs;
use crate::origin::Origin;
use crate::passes::Job;
use crate::timer::Timer;
use crate::{Status, output};

/// Less than this is counted before a progress bar could be read.
const LONG_WORK: u64 = 200 << 20;
const MANY_FILES: usize = 1000;

pub(crate) struct Counted {
    pub report: Report,
    pub status: Status,
    pub timer: Timer,
}

/// The result for one document.
struct Part {
    name: String,
    report: Report,
    status: Status,
    /// Its diagnostics as they are to be printed.
    remarks: String,
}

pub(crate) fn count(inputs: &Inputs, by: Option<By>, job: &Job<'_>) -> Counted {
    let origins = &inputs.origins;
    let progress = progress_bar(origins);
    let count = |origin: &Origin| {
        let mut timer = Timer::default();
        let parts = count_origin(origin, by, job, &mut timer);
        timer.stop();
        progress.inc(origin.size());
        (parts, timer)
    };
    let results: Vec<_> = match origins.as_slice() {
        [origin] => vec![count(origin)],
        _ => origins.par_iter().map(count).collect(),
    };
    progress.finish_and_clear();
    sum(results)
}

/// Counts a document that is open already.
pub(crate) fn one(document: Document<'_>, job: &Job<'_>) -> Counted {
    let mut timer = Timer::default();
    let part = count_document(document, None, job, &mut timer);
    sum(vec![(vec![part], timer)])
}

/// Prints the remarks on each part, in the order of the inputs, and adds up their reports.
fn sum(results: Vec<(Vec<Part>, Timer)>) -> Counted {
    let mut status = Status::Done;
    let mut timer = Timer::default();
    let mut reports = Vec::new();
    for (parts, own_timer) in results {
        timer.absorb(own_timer);
        for part in parts {
            output::remark(&part.remarks);
            status = status.max(part.status);
            reports.push((part.name, part.report));
        }
    }
    let report = if reports.len() == 1 { reports.remove(0).1 } else { merge(reports) };
    Counted { status: status.max(Status::of(&report)), report, timer }
}

/// Merging can find faults of its own, such as a file of another kind than the rest.
fn merge(reports: Vec<(String, Report)>) -> Report {
    let diagnostics = reports.iter().flat_map(|(_, report)| &report.diagnostics);
    let known: HashSet<_> = diagnostics.map(|diagnostic| diagnostic.message.clone()).collect();
    let report = Report::merge(reports);
    for diagnostic in report.diagnostics.iter().filter(|found| !known.contains(&found.message)) {
        let name =
            diagnostic.file.and_then(|file| report.files.get(file)).map_or("", String::as_str);
        output::remark(&output::describe(name, std::slice::from_ref(diagnostic), ""));
    }
    report
}

fn count_origin(origin: &Origin, by: Option<By>, job: &Job<'_>, timer: &mut Timer) -> Vec<Part> {
    let name = origin.name();
    timer.begin("Read");
    let bytes = match origin.read() {
        Ok(bytes) => bytes,
        Err(error) => return vec![unusable(name, &error.to_string())],
    };
    timer.begin("InstCount");
    let documents = Input::new(name.clone(), &*bytes).open();
    if job.emit.is_some() && documents.len() > 1 {
        return vec![unusable(name, "this holds several inputs, and `--emit` takes one")];
    }
    documents.into_iter().map(|document| count_document(document, by, job, timer)).collect()
}

fn unusable(name: String, reason: &str) -> Part {
    let report = Report::failed(reason);
    let remarks = output::describe(&name, &report.diagnostics, "");
    Part { name, report, status: Status::Unusable, remarks }
}

fn count_document(
    document: Document<'_>,
    by: Option<By>,
    job: &Job<'_>,
    timer: &mut Timer,
) -> Part {
    let pipeline = job.pipeline_for(&document).filter(|_| document.report().kind != Kind::Unknown);
    let (detailed, status) = match pipeline {
        Some(pipeline) => {
            let (report, status) = job.run(&document, &pipeline, by, timer);
            (Some(report), status)
        }
        None => (
            by.filter(|by| matches!(by, By::Line | By::Retained)).map(|by| document.report_for(by)),
            Status::Done,
        ),
    };
    let name = document.name().to_owned();
    let diagnostics = &detailed.as_ref().unwrap_or(document.report()).diagnostics;
    let remarks = output::describe(&name, diagnostics, document.text());
    let report = detailed.unwrap_or_else(|| document.into_report());
    Part { name, report, status, remarks }
}

/// The bar draws only on a terminal.
fn progress_bar(origins: &[Origin]) -> ProgressBar {
    let bytes = origins.iter().map(Origin::size).sum();
    if bytes < LONG_WORK && origins.len() < MANY_FILES {
        return ProgressBar::hidden();
    }
    let style = ProgressStyle::with_template("{spinner} counting {wide_bar} {bytes}/{total_bytes}");
    let bar = ProgressBar::new(bytes).with_style(style.expect("the template is well formed"));
    bar.enable_steady_tick(Duration::from_millis(100));
    bar
}
