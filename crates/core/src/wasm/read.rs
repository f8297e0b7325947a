//! Makes reports of what `irstat-wasm` reads.

use std::borrow::Cow;
use std::ops::Range;

use irstat_wasm::operator::opens_block;
pub(crate) use irstat_wasm::operator::{describe, is_memory};
pub(crate) use irstat_wasm::text::places_of;
use irstat_wasm::{Binary, Error, text};

use super::{Keeper, Retention};
use crate::diagnostic::{MOST_DIAGNOSTICS, line_breaks};
use crate::{Counts, Diagnostic, Function, Kind, Report, Tally, parallel};

pub(crate) fn binary_report(bytes: &[u8]) -> Report {
    let binary = Binary::read(bytes);
    let mut report =
        Report { kind: Kind::Wasm, declarations: binary.imported(), ..Report::default() };
    let counted = parallel::map(&binary.functions, 64, |it| function(&binary, it));
    // Collected in place, as the functions are most of the memory that counting takes.
    let functions = counted.into_iter().map(|(function, error)| {
        if let Some(error) = error.filter(|_| report.diagnostics.len() < MOST_DIAGNOSTICS) {
            let message = format!("in `{}`: {}", function.demangled(), error.message);
            report.diagnostics.push(diagnostic(error.offset, &message));
        }
        report.proposals.extend(function.proposals.iter().map(|it| it.to_string()));
        report.totals.add(&function.counts);
        function
    });
    report.functions = functions.collect();
    report.diagnostics.extend(binary.error.map(|it| diagnostic(it.offset, &it.message)));
    report.proposals.extend(binary.proposals.into_iter().map(str::to_owned));
    report.sections = binary.sections;
    report.tally_up();
    report
}

fn function(
    binary: &Binary<'_>,
    found: &irstat_wasm::Function<'_>,
) -> (Function, Option<Box<Error>>) {
    let body = binary.count(found);
    let sum = |is_in: fn(&str) -> bool| {
        body.operators.iter().filter(|it| is_in(it.0)).map(|it| it.1).sum::<u64>()
    };
    let counts = Counts {
        blocks: 1 + sum(opens_block),
        instructions: sum(|_| true),
        memory: sum(is_memory),
        bytes: found.body.len() as u64,
        opcodes: Tally::of(body.operators.iter().copied()),
        ..Counts::default()
    };
    let function = Function {
        name: found.name.to_string(),
        counts,
        line: 1,
        proposals: body.proposals.into_iter().map(Cow::Borrowed).collect(),
        incomplete: body.error.is_some(),
        span: found.body.clone(),
        ..Function::default()
    };
    (function, body.error.map(Box::new))
}

fn diagnostic(offset: usize, message: &str) -> Diagnostic {
    Diagnostic {
        offset: Some(offset),
        ..Diagnostic::error(format!("at offset {offset} ({offset:#x}), {message}"))
    }
}

/// The report of the `part` of `text` that is in the text format.
pub(crate) fn text_report(text: &str, part: Range<usize>) -> Report {
    let text::Assembly { binary, functions, errors } = text::assemble(&text[part.clone()]);
    let mut report =
        binary.map_or(Report { kind: Kind::Wasm, ..Report::default() }, |it| binary_report(&it));
    report.functions.iter_mut().for_each(|function| function.span = 0..0);
    let (mut position, mut line) = (0, 1);
    for (function, span) in report.functions.iter_mut().zip(functions) {
        function.incomplete |=
            errors.iter().any(|error| (span.start..=span.end).contains(&error.offset));
        function.span = part.start + span.start..part.start + span.end;
        line += line_breaks(&text[position..function.span.start]);
        (position, function.line) = (function.span.start, line);
    }
    report.diagnostics.extend(errors.into_iter().map(|Error { offset, message }| {
        let start = text.floor_char_boundary(part.start + offset);
        let word = text[start..]
            .find(|it: char| it.is_whitespace() || it == ')')
            .unwrap_or(text.len() - start);
        Diagnostic::error(message).at(text, 1, start..start + word)
    }));
    report
}

/// `report` is that of `binary` or, if there is none, of `text`.
pub(crate) fn add_retention(report: &mut Report, binary: Option<&[u8]>, text: &str) {
    let assembled = || text::assemble(&text[super::text_format_in(text)?]).binary.map(Cow::Owned);
    let Some(bytes) = binary.map(Cow::Borrowed).or_else(assembled) else { return };
    let weight = |index: usize| {
        [report.functions[index].counts.instructions, report.functions[index].counts.bytes]
    };
    match Binary::read(&bytes).retention(weight) {
        Err(reason) => report.diagnostics.push(Diagnostic::warning(format!(
            "there is no call graph, which takes a valid module of finished proposals: {reason}"
        ))),
        Ok(found) => {
            for (function, irstat_wasm::Retention { keeper, kept: [instructions, bytes] }) in
                report.functions.iter_mut().zip(found)
            {
                let kept_by = keeper.map_or(Keeper::Nothing, |keeper| match keeper {
                    irstat_wasm::Keeper::Export => Keeper::Export,
                    irstat_wasm::Keeper::Start => Keeper::Start,
                    irstat_wasm::Keeper::Table => Keeper::Table,
                    irstat_wasm::Keeper::Caller(index) => Keeper::Caller(index),
                });
                function.retention = Some(Retention { kept_by, instructions, bytes });
            }
        }
    }
}

pub(crate) fn listing(bytes: &[u8], function: &Function) -> String {
    let binary = Binary::read(bytes);
    let index = binary.functions.iter().position(|it| it.body == function.span);
    index.map(|index| binary.listing(index)).unwrap_or_default()
}
