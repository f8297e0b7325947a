//! Reads reports in place of code: irstat's own JSON, and LLVM's `-stats` in both its layouts.

use serde::Deserialize;

use crate::report::FORMAT;
use crate::{Diagnostic, Kind, Report, instcount};

/// The report that `text` saves, if it is JSON with the keys of one.
pub(crate) fn irstat_report(text: &str) -> Option<Report> {
    #[derive(Deserialize)]
    struct Version {
        format: u32,
    }
    // As it comes out of a chat message.
    let fenced =
        text.trim().strip_prefix("```").and_then(|it| it.strip_suffix("```")?.split_once('\n'));
    let text = fenced.map_or(text, |(_, inside)| inside);
    let is_report = text.trim_start().starts_with('{')
        && text.contains("\"format\"")
        && text.contains("\"statistics\"");
    if !is_report {
        return None;
    }
    if cfg!(not(feature = "reports")) {
        return Some(Report::unread(Kind::Statistics, "a saved report", "reports"));
    }
    let read = || match serde_json::from_str(text)? {
        Version { format: FORMAT } => serde_json::from_str(text),
        Version { format } => Ok(Report::failed(format!(
            "this report has format {format}, which needs a newer irstat than this one"
        ))),
    };
    Some(read().map(checked).unwrap_or_else(|error: serde_json::Error| {
        let cause = if error.is_eof() { "was cut off" } else { "is damaged, or is a comparison" };
        let message = format!("this saved report {cause} ({error}): save it again");
        let (line, column) = (error.line().max(1), error.column().max(1));
        let diagnostic = Diagnostic { line, column, length: 1, ..Diagnostic::error(message) };
        Report { diagnostics: vec![diagnostic], ..Report::default() }
    }))
}

/// Makes a report that anyone could have written safe to use.
fn checked(mut report: Report) -> Report {
    // Their places are in the text that was counted, not in this one.
    report.diagnostics.iter_mut().for_each(|diagnostic| diagnostic.length = 0);
    if report.totals.instructions == 0 && report.statistic(instcount::INSTRUCTIONS) > 0 {
        report.totals = instcount::counts(&report.statistics);
        report.definitions = report.statistic(instcount::FUNCTIONS);
    }
    if report.kind == Kind::Unknown && !report.statistics.is_empty() {
        report.kind = Kind::LlvmIr;
    }
    report
}

/// The sum of the `-stats` reports in `text`, if it has any.
pub(crate) fn llvm_report(text: &str) -> Option<Report> {
    let mut report = Report { kind: Kind::Statistics, ..Report::default() };
    let text = without_colours(text).replace('\u{A0}', " ");
    for row in irstat_stats::read::rows(&text)?.into_iter().filter(|row| row.value > 0) {
        let known = instcount::counter_described_as(row.description);
        let key = match known.filter(|_| row.group == "instcount") {
            Some(counter) => counter,
            // The text layout shows no names, so the description has to serve as one.
            None if row.name.is_empty() => format!("{}.{}", row.group, row.description),
            None => format!("{}.{}", row.group, row.name),
        };
        let sum = report.statistics.entry(key).or_default();
        *sum = sum.saturating_add(row.value);
    }
    if report.statistics.is_empty() {
        report.diagnostics.push(Diagnostic::error(
            "this statistics report has no rows, as release builds of LLVM and rustc collect none: \
             give irstat the IR itself",
        ));
    }
    report.totals = instcount::counts(&report.statistics);
    report.definitions = report.statistic(instcount::FUNCTIONS);
    Some(report)
}

/// Build logs often keep a terminal's colour codes.
fn without_colours(text: &str) -> String {
    let mut parts = text.split("\x1B[");
    let first = parts.next().unwrap_or_default().to_owned();
    parts.fold(first, |kept, part| {
        kept + part.split_once(char::is_alphabetic).map_or(part, |it| it.1)
    })
}
