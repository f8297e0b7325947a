//! Counts any number of inputs on all cores, and tells the user what is wrong with them.

use std::collections::{HashMap, HashSet};
use std::time::Duration;

use anyhow::{Context, Result, bail};
use indicatif::{ProgressBar, ProgressStyle};
use irstat_core::{By, Document, Function, Input, Kind, Report};
use irstat_report::files;
use rayon::prelude::*;

use crate::inputs::Inputs;
use crate::origin::Origin;
use crate::passes::Job;
use crate::timer::Timer;
use crate::{Status, llvm, output};

/// Less than this is counted before a progress bar could be read.
const LONG_WORK: u64 = 200 << 20;
const MANY_FILES: usize = 1000;
const ONE_SIDE: &str = "this is neither a patch of IR nor a pair called `src` and `tgt`: name a \
                        second input to compare it with";

/// What is asked for beside the plain counts.
#[derive(Clone, Copy, Default)]
pub(crate) struct Wants<'a> {
    pub by: Option<By>,
    pub is_unique: bool,
    /// The name of the functions whose text is to be kept.
    pub text_of: Option<&'a str>,
}

pub(crate) struct Counted {
    pub report: Report,
    pub status: Status,
    pub timer: Timer,
    /// By the index of a function's file, and its name.
    texts: HashMap<(usize, String), String>,
}

/// The result for one document.
struct Part {
    name: String,
    report: Report,
    status: Status,
    /// Its diagnostics as they are to be printed.
    messages: String,
    /// Each after its function's file, if this document has several, and name.
    texts: Vec<(Option<usize>, String, String)>,
}

impl Counted {
    /// Empty unless it was asked for, and the input has it.
    pub(crate) fn text_of(&self, function: &Function) -> &str {
        let key = (function.file.unwrap_or(0), function.name.clone());
        self.texts.get(&key).map_or("", String::as_str)
    }
}

pub(crate) fn count(inputs: &Inputs, wants: Wants<'_>, job: &Job<'_>) -> Counted {
    let origins = &inputs.origins;
    let progress = progress_bar(origins);
    let count = |origin: &Origin| {
        let mut timer = Timer::default();
        let parts = count_origin(origin, wants, job, &mut timer);
        timer.stop();
        progress.inc(1);
        (parts, timer)
    };
    let results: Vec<_> = match origins.as_slice() {
        [origin] => vec![count(origin)],
        _ => origins.par_iter().with_max_len(1).map(count).collect(),
    };
    progress.finish_and_clear();
    let mut counted = sum(results, inputs.is_build || wants.by == Some(By::File));
    counted.report.skipped.extend_from_slice(&inputs.skipped);
    finish(counted, wants)
}

/// Counts a document that is open already.
pub(crate) fn one(document: Document<'_>, job: &Job<'_>) -> Counted {
    let mut timer = Timer::default();
    let part = count_document(document, Wants::default(), job, &mut timer);
    sum(vec![(vec![part], timer)], false)
}

/// Counts the two sides that one input holds.
pub(crate) fn both_sides(origin: &Origin, wants: Wants<'_>) -> Result<[Counted; 2]> {
    let name = origin.name();
    let bytes = origin.read().with_context(|| name.clone())?;
    let documents = Input::new(&name, &*bytes).open();
    let [document] = &documents[..] else { bail!("{name}: {ONE_SIDE}") };
    // Both sides have the faults of the whole, whose text has their places.
    let mut faults = document.report().diagnostics.clone();
    faults.pop_if(|_| document.report().scope.patch);
    output::remark(&output::describe(&name, &faults, document.text()));
    let sides = document.sides().with_context(|| format!("{name}: {ONE_SIDE}"))?;
    Ok(sides.map(|side| {
        let part = count_document(side, wants, &Job::default(), &mut Timer::default());
        let part = Part { messages: String::new(), ..part };
        finish(sum(vec![(vec![part], Timer::default())], false), wants)
    }))
}

fn finish(mut counted: Counted, wants: Wants<'_>) -> Counted {
    if wants.is_unique {
        counted.report = counted.report.without_repeats();
    }
    counted
}

/// Prints the messages on each part, and adds up their reports. Unless `names_files`, one part alone
/// stays as it is.
fn sum(results: Vec<(Vec<Part>, Timer)>, names_files: bool) -> Counted {
    let mut timer = Timer::default();
    let mut parts = Vec::new();
    for (own_parts, own_timer) in results {
        timer.absorb(own_timer);
        parts.extend(own_parts);
    }
    print_messages(&parts);
    let status = parts.iter().map(|part| part.status).fold(Status::Done, Status::max);
    let mut texts = HashMap::new();
    let mut reports = Vec::new();
    for (file, part) in parts.into_iter().enumerate() {
        let key = |inner: Option<usize>, name| (file + inner.unwrap_or(0), name);
        texts.extend(part.texts.into_iter().map(|(inner, name, text)| (key(inner, name), text)));
        reports.push((part.name, part.report));
    }
    let report =
        if reports.len() == 1 && !names_files { reports.remove(0).1 } else { merge(reports) };
    Counted { status: status.max(Status::of(&report)), report, timer, texts }
}

/// Files that cannot be counted for one and the same reason share a message.
fn print_messages(parts: &[Part]) {
    let (uncounted, counted): (Vec<_>, Vec<_>) = parts.iter().partition(|part| {
        part.report.kind == Kind::Unknown
            && part.report.diagnostics.iter().all(|found| found.length == 0)
    });
    counted.iter().for_each(|part| output::remark(&part.messages));
    let reasons = uncounted
        .iter()
        .flat_map(|part| part.report.diagnostics.iter().map(|reason| (part.name.as_str(), reason)));
    for (names, reason) in files::folded(reasons) {
        output::remark(&output::describe(&names, std::slice::from_ref(reason), ""));
    }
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

fn count_origin(origin: &Origin, wants: Wants<'_>, job: &Job<'_>, timer: &mut Timer) -> Vec<Part> {
    let name = origin.name();
    timer.begin("Read");
    let bytes = match origin.read() {
        Ok(bytes) => bytes,
        Err(error) => {
            // A file that does not compile is a fault in the input, and the rest is counted.
            let is_source = matches!(origin, Origin::Compiled(_));
            let status = if is_source { Status::InputErrors } else { Status::Unusable };
            return vec![Part { status, ..unusable(name, &error.to_string()) }];
        }
    };
    timer.begin("InstCount");
    let documents = Input::new(name.clone(), &*bytes).open();
    if (job.emit.is_some() || job.runs_program()) && documents.len() > 1 {
        let taker = if job.runs_program() { "a run" } else { "`--emit`" };
        return vec![unusable(name, &format!("this holds several inputs, and {taker} takes one"))];
    }
    documents.into_iter().map(|document| count_document(document, wants, job, timer)).collect()
}

fn unusable(name: String, reason: &str) -> Part {
    let report = Report::failed(reason);
    Part { name, report, status: Status::Unusable, messages: String::new(), texts: Vec::new() }
}

fn count_document(
    document: Document<'_>,
    wants: Wants<'_>,
    job: &Job<'_>,
    timer: &mut Timer,
) -> Part {
    let name = document.name().to_owned();
    let pipeline = job.pipeline_for(&document).filter(|_| document.report().kind != Kind::Unknown);
    let detail = wants.by.filter(|by| by.needs_code());
    let wanted_in = |document: &Document<'_>| {
        wants.text_of.and_then(|name| document.report().find_all(name).ok()).unwrap_or_default()
    };
    let needs_text = pipeline.is_some() || detail.is_some() || !wanted_in(&document).is_empty();
    let document = match needs_text.then(|| llvm::disassemble(&document)).flatten() {
        Some(Ok(text)) => text,
        Some(Err(error)) => return unusable(name, &error.to_string()),
        None => document,
    };
    let (detailed, status) = match pipeline {
        Some(pipeline) => {
            let (report, status) = job.run(&document, &pipeline, detail, timer);
            (Some(report), status)
        }
        None if document.is_past_limit() => (None, Status::Unusable),
        None => (detail.map(|by| document.report_for(by)), Status::Done),
    };
    let functions =
        wanted_in(&document).into_iter().map(|index| &document.report().functions[index]);
    let texts = functions
        .map(|function| (function.file, function.name.clone(), document.text_of(function).into()))
        .collect();
    let diagnostics = &detailed.as_ref().unwrap_or(document.report()).diagnostics;
    let messages = output::describe(&name, diagnostics, document.text());
    let report = detailed.unwrap_or_else(|| document.into_report());
    Part { name, report, status, messages, texts }
}

/// The bar draws only on a terminal.
fn progress_bar(origins: &[Origin]) -> ProgressBar {
    let compiles = origins.iter().any(|origin| matches!(origin, Origin::Compiled(_)));
    let is_long =
        origins.len() >= MANY_FILES || origins.iter().map(Origin::size).sum::<u64>() >= LONG_WORK;
    if !compiles && !is_long {
        return ProgressBar::hidden();
    }
    let style = ProgressStyle::with_template("{spinner} {msg} {wide_bar} {pos}/{len} files");
    let bar = ProgressBar::new(origins.len() as u64)
        .with_style(style.expect("the template is well formed"))
        .with_message(if compiles { "compiling" } else { "counting" });
    bar.enable_steady_tick(Duration::from_millis(100));
    bar
}
