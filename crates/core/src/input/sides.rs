//! Before and after in one text. A pair is as Alive2 has it: `@src` and `@tgt`, or two functions with
//! `=>` between them.

use std::borrow::Cow;
use std::collections::HashMap;

use super::content::{Content, part_of};
use super::source::Source;
use crate::{Function, Report};

/// One side, whose functions have their places in its `code`.
#[derive(Clone, Default)]
pub(super) struct Side {
    pub code: String,
    pub report: Report,
}

/// A side as a document of its own, which is counted already.
pub(super) struct CountedSide(pub Report);

impl Content for CountedSide {
    fn read(&self, _: &Source<'_>) -> Option<Report> {
        Some(self.0.clone())
    }

    fn text_of<'a>(&'a self, source: &'a Source<'_>, function: &Function) -> Cow<'a, str> {
        part_of(source.text(), function)
    }

    fn sides(&self, _: &Source<'_>, _: &Report) -> Option<[Side; 2]> {
        None
    }
}

/// The sides of the pairs in `report`, which is that of `code`, if it has any.
pub(super) fn of_pairs(report: &Report, code: &str) -> Option<[Side; 2]> {
    let mut pairs = with_arrows(&report.functions, code);
    if pairs.is_empty() {
        pairs = by_name(&report.functions);
    }
    if pairs.is_empty() {
        return None;
    }
    Some([0, 1].map(|side| {
        let mut own_code = String::new();
        let functions = pairs.iter().map(|pair @ [source, target]| {
            let span = pair[side].span.clone();
            // A comparison pairs functions by their names.
            let name = if source.name == target.name {
                source.name.clone()
            } else {
                format!("{} → {}", source.name, target.name)
            };
            let start = own_code.len();
            own_code += code.get(span).unwrap_or_default();
            let mut function = Function::at(name, pair[side].counts.clone(), start..own_code.len());
            (function.line, function.incomplete) = (pair[side].line, pair[side].incomplete);
            function
        });
        let mut own = Report::of(report.kind, functions.collect());
        own.diagnostics.clone_from(&report.diagnostics);
        Side { code: own_code, report: own }
    }))
}

fn with_arrows<'a>(functions: &'a [Function], code: &str) -> Vec<[&'a Function; 2]> {
    let pairs = functions.windows(2).filter(|pair| have_arrow(&pair[0], &pair[1], code));
    pairs.map(|pair| [&pair[0], &pair[1]]).collect()
}

/// Whether `=>` stands between two functions of `code`.
pub(super) fn have_arrow(source: &Function, target: &Function, code: &str) -> bool {
    let gap = code.get(source.span.end..target.span.start).unwrap_or_default();
    gap.trim_start_matches(|mark: char| mark.is_whitespace() || mark == ';').starts_with("=>")
}

/// `src1` goes with `tgt1`, and `src_add` with `tgt_add`.
fn by_name(functions: &[Function]) -> Vec<[&Function; 2]> {
    let with = |prefix: &'static str| {
        functions
            .iter()
            .filter_map(move |function| Some((function.name.strip_prefix(prefix)?, function)))
    };
    let targets: HashMap<_, _> = with("tgt").collect();
    with("src").filter_map(|(suffix, source)| Some([source, *targets.get(suffix)?])).collect()
}
