//! Counts any number of inputs on all cores, and tells the user what is wrong with them.

use std::path::PathBuf;
use std::time::Duration;

use indicatif::{ProgressBar, ProgressStyle};
use irstat_core::{By, Document, Kind, Report};
use rayon::prelude::*;

use crate::input::Input;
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

pub(crate) fn count(arguments: &[PathBuf], by: Option<By>, job: Option<&Job<'_>>) -> Counted {
    let inputs = Input::all(arguments);
    let progress = progress_bar(&inputs);
    let count = |input: &Input| {
        let result = count_one(input, by, job);
        progress.inc(input.size());
        result
    };
    let results: Vec<_> = match inputs.as_slice() {
        [input] => vec![count(input)],
        _ => inputs.par_iter().map(count).collect(),
    };
    progress.finish_and_clear();

    let (mut status, mut timer, mut reports) = (Status::Done, Timer::default(), Vec::new());
    for (input, (counted, remarks)) in inputs.iter().zip(results) {
        output::remark(&remarks);
        status = status.max(counted.status);
        timer.absorb(counted.timer);
        reports.push((input.name(), counted.report));
    }
    let report = if reports.len() == 1 { reports.remove(0).1 } else { merge(reports) };
    Counted { status: status.max(Status::of(&report)), report, timer }
}

/// Merging can find faults of its own, such as a file of another kind than the rest.
fn merge(reports: Vec<(String, Report)>) -> Report {
    let known: std::collections::HashSet<_> =
        reports.iter().flat_map(|(_, it)| &it.diagnostics).map(|it| it.message.clone()).collect();
    let report = Report::merge(reports);
    for diagnostic in report.diagnostics.iter().filter(|it| !known.contains(&it.message)) {
        let name = diagnostic.file.and_then(|file| report.files.get(file)).map_or("", |it| it);
        output::remark(&output::describe(name, std::slice::from_ref(diagnostic), ""));
    }
    report
}

/// The result for one input, and its diagnostics as they are to be printed.
fn count_one(input: &Input, by: Option<By>, job: Option<&Job<'_>>) -> (Counted, String) {
    let mut timer = Timer::default();
    timer.begin("Read");
    let bytes = match input.read() {
        Ok(bytes) => bytes,
        Err(error) => {
            let report = Report::failed(error.to_string());
            let remarks = output::describe(&input.name(), &report.diagnostics, "");
            return (Counted { report, status: Status::Unusable, timer }, remarks);
        }
    };
    timer.begin("InstCount");
    let document = Document::from_bytes(&bytes);
    let (detailed, status) = match job.filter(|_| document.report().kind != Kind::Unknown) {
        Some(job) => {
            let (report, status) = job.run(&input.name(), &document, by, &mut timer);
            (Some(report), status)
        }
        None => (
            by.filter(|by| matches!(by, By::Line | By::Retained)).map(|by| document.report_for(by)),
            Status::Done,
        ),
    };
    let diagnostics = &detailed.as_ref().unwrap_or(document.report()).diagnostics;
    let remarks = output::describe(&input.name(), diagnostics, document.text());
    let report = detailed.unwrap_or_else(|| document.into_report());
    timer.stop();
    (Counted { report, status, timer }, remarks)
}

/// The bar draws only on a terminal.
fn progress_bar(inputs: &[Input]) -> ProgressBar {
    let bytes = inputs.iter().map(Input::size).sum();
    if bytes < LONG_WORK && inputs.len() < MANY_FILES {
        return ProgressBar::hidden();
    }
    let style = ProgressStyle::with_template("{spinner} counting {wide_bar} {bytes}/{total_bytes}");
    let bar = ProgressBar::new(bytes).with_style(style.expect("the template is well formed"));
    bar.enable_steady_tick(Duration::from_millis(100));
    bar
}
