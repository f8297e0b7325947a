//! Counts any number of inputs on all cores, and tells the user what is wrong with them.

use std::path::PathBuf;
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressStyle};
use irstat_core::{By, Document, Report};
use rayon::prelude::*;

use crate::input::Input;
use crate::{Status, output};

/// Less than this is counted before a progress bar could be read.
const LONG_WORK: u64 = 200 << 20;
const MANY_FILES: usize = 1000;

pub(crate) struct Counted {
    pub report: Report,
    pub status: Status,
    /// Seconds spent reading and counting, each summed over the inputs.
    pub seconds: [f64; 2],
}

pub(crate) fn count(arguments: &[PathBuf], by: Option<By>) -> Counted {
    let inputs = Input::all(arguments);
    let progress = progress_bar(&inputs);
    let count = |input: &Input| {
        let result = count_one(input, by);
        progress.inc(input.size());
        result
    };
    let results: Vec<_> = match inputs.as_slice() {
        [input] => vec![count(input)],
        _ => inputs.par_iter().map(count).collect(),
    };
    progress.finish_and_clear();

    let (mut status, mut seconds, mut reports) = (Status::Done, [0.0; 2], Vec::new());
    for (input, (counted, remarks)) in inputs.iter().zip(results) {
        output::remark(&remarks);
        status = status.max(counted.status);
        seconds = [0, 1].map(|phase| seconds[phase] + counted.seconds[phase]);
        reports.push((input.name(), counted.report));
    }
    let report = if reports.len() == 1 { reports.remove(0).1 } else { merge(reports) };
    Counted { status: status.max(Status::of(&report)), report, seconds }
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
fn count_one(input: &Input, by: Option<By>) -> (Counted, String) {
    let started = Instant::now();
    let bytes = match input.read() {
        Ok(bytes) => bytes,
        Err(error) => {
            let report = Report::failed(error.to_string());
            let remarks = output::describe(&input.name(), &report.diagnostics, "");
            return (Counted { report, status: Status::Unusable, seconds: [0.0; 2] }, remarks);
        }
    };
    let reading = started.elapsed();
    let document = Document::from_bytes(&bytes);
    let detailed =
        by.filter(|by| matches!(by, By::Line | By::Retained)).map(|by| document.report_for(by));
    let diagnostics = &detailed.as_ref().unwrap_or(document.report()).diagnostics;
    let remarks = output::describe(&input.name(), diagnostics, document.text());
    let report = detailed.unwrap_or_else(|| document.into_report());
    let seconds = [reading, started.elapsed() - reading].map(|time| time.as_secs_f64());
    (Counted { report, status: Status::Done, seconds }, remarks)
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
