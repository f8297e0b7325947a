//! Optimisation remarks: the YAML of a record, and the text of clang, `opt` and rustc.

mod text;
mod yaml;

use std::sync::Arc;

use irstat_report::remarks;
use memchr::memmem;
use rustc_hash::FxHashSet;

use crate::{Diagnostic, Kind, Remark, Report};

/// How far into a text remarks are looked for, before it has turned out to be nothing else.
const SAMPLE_SIZE: usize = 1 << 20;

#[derive(Default)]
struct Found {
    remarks: Vec<Remark>,
    faults: Vec<Diagnostic>,
}

pub(super) fn is_in(text: &str) -> bool {
    yaml::is_in(text) || text::is_in(text)
}

/// Whether `text` has remarks near its start.
pub(super) fn lead(text: &str) -> bool {
    is_in(&text[..text.floor_char_boundary(SAMPLE_SIZE)])
}

/// Whether `text` has remarks and no code, which spares it being read as IR.
pub(super) fn are_alone_in(text: &str) -> bool {
    let has = |sign: &str| memmem::find(text.as_bytes(), sign.as_bytes()).is_some();
    let starts_line = |sign: &&str| text.starts_with(sign) || has(&format!("\n{sign}"));
    !["define ", "\t.file\t", "\t.text"].iter().any(starts_line) && lead(text)
}

pub(super) fn read(text: &str) -> Report {
    let mut report = Report::default();
    report.kind = Kind::Remarks;
    add(&mut report, text);
    report
}

/// Adds the remarks in `text` to a report, which may be of the code that was printed with them.
pub(super) fn add(report: &mut Report, text: &str) {
    let mut found = if yaml::is_in(text) { yaml::read(text) } else { text::read(text) };
    let (first_half, second_half) = found.remarks.split_at(found.remarks.len() / 2);
    if first_half == second_half && first_half.iter().any(|remark| *remark != first_half[0]) {
        found.faults.push(Diagnostic::warning(
            "the second half of these remarks repeats the first, and both are counted",
        ));
    }
    report.diagnostics.append(&mut found.faults);
    remarks::set(report, found.remarks);
}

/// Keeps one copy of each string.
#[derive(Default)]
struct Strings(FxHashSet<Arc<str>>);

impl Strings {
    fn of(&mut self, text: &str) -> Arc<str> {
        self.0.get(text).cloned().unwrap_or_else(|| {
            let new = Arc::<str>::from(text);
            self.0.insert(new.clone());
            new
        })
    }
}
