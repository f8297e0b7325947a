//! Says what an input is. A new kind is a variant of `Content`, a test in `sniff` and an arm in `read`.

use std::ops::Range;

use super::patch::{self, Patch};
use super::sides::Side;
use super::source::Source;
use super::wrapper::{self, Opener, Refusal};
use super::{assembly, bitcode, escaped, foreign, pass_log, remarks, saved, statistics, wasm};
use crate::{Diagnostic, Kind, Pass, Report};

pub(super) enum Content {
    Ir,
    Bitcode,
    PassLog,
    WasmBinary,
    /// With the part of the text that is in the text format.
    WasmText(Range<usize>),
    /// Operators that are in no form, or `llc`'s assembly.
    WasmExcerpt,
    Assembly,
    /// Before and after.
    Patch(Box<[Side; 2]>),
    /// One side of a patch or of a pair, which is counted already.
    Side(Box<Report>),
    SavedReport,
    Remarks,
    Statistics(statistics::Found),
    /// One other input in another form.
    Encoding(Opener),
    /// An archive or an object. As one document, it is the sum of what it holds.
    Container(Opener),
    Link(Opener),
    /// A part of a container that cannot be counted, with a message on why.
    LeftOut(String),
    /// A wrapper that could not be opened.
    Refused(Refusal),
    /// Nothing that can be counted, with a message on what it is instead.
    Foreign(String),
}

/// Whether bytes are to be read as they are, and not decoded as text.
pub(super) fn is_binary(bytes: &[u8]) -> bool {
    sniff_binary(bytes).is_some()
}

fn sniff_binary(bytes: &[u8]) -> Option<Content> {
    Some(match bytes {
        _ if bytes.starts_with(wasm::MAGIC) => Content::WasmBinary,
        _ if bitcode::is_in(bytes) => Content::Bitcode,
        _ if wrapper::gzip::is_in(bytes) => Content::Encoding(wrapper::gzip::open),
        _ if wrapper::archive::is_in(bytes) => Content::Container(wrapper::archive::open),
        _ if wrapper::object::is_in(bytes) => Content::Container(wrapper::object::open),
        _ => return None,
    })
}

/// The order matters, as many kinds have lines that could pass for IR, and IR can quote any of them.
pub(super) fn sniff(source: &Source<'_>) -> Content {
    if let Some(binary) = source.binary() {
        // Only a `data:` URL makes a binary of no known kind, and that reader says what it lacks.
        return sniff_binary(binary).unwrap_or(Content::WasmBinary);
    }
    let text = source.text();
    if wrapper::data_url::is_in(text) {
        return Content::Encoding(wrapper::data_url::open);
    }
    if source.has_banner() {
        return Content::PassLog;
    }
    if saved::is_in(text) {
        return Content::SavedReport;
    }
    if remarks::are_alone_in(text) {
        return Content::Remarks;
    }
    match source.has_odd_lines().then(|| patch::found_in(text)).flatten() {
        Some(Patch::OfIr(sides)) => return Content::Patch(sides),
        Some(Patch::Foreign(message)) => return Content::Foreign(message),
        None => {}
    }
    let ir = source.as_ir();
    let is_suspect = source.has_odd_lines() || ir.has_errors();
    if let Some(message) = is_suspect.then(|| escaped::in_html(text)).flatten() {
        return Content::Foreign(message.to_owned());
    }
    let text = source.code();
    // A function with a name and no fault is proof of IR. Anything less may be a lookalike.
    if ir.functions.iter().any(|function| !function.name.is_empty() && !function.incomplete) {
        Content::Ir
    } else if let Some(message) = escaped::in_string(source.text()) {
        Content::Foreign(message.to_owned())
    } else if wasm::is_excerpt(text) {
        Content::WasmExcerpt
    } else if let Some(part) = wasm::text_format_in(text) {
        Content::WasmText(part)
    } else if let Some(message) = foreign::unmistakable(text) {
        Content::Foreign(message.to_owned())
    } else if assembly::is_in(text) {
        Content::Assembly
    } else if !ir.functions.is_empty() {
        Content::Ir
    } else if remarks::is_in(text) {
        Content::Remarks
    } else if let Some(found) = statistics::found_in(text) {
        Content::Statistics(found)
    } else if ir.kind != Kind::Unknown {
        Content::Ir
    } else if wrapper::link::is_in(text) {
        Content::Link(wrapper::link::open)
    } else {
        Content::Foreign(foreign::guess(text).to_owned())
    }
}

/// The report of `source`. It is `None` for IR, whose report the source itself keeps up to date.
pub(super) fn read(content: &Content, source: &Source<'_>) -> Option<Report> {
    let has_remarks = || remarks::lead(source.text());
    let mut report = match content {
        Content::Ir
            if source.has_odd_lines() && (has_remarks() || !source.caveats().is_empty()) =>
        {
            source.as_ir().clone()
        }
        Content::Ir => return None,
        Content::Remarks if remarks::is_in(source.text()) => remarks::read(source.text()),
        Content::Remarks => remarks::read(source.code()),
        Content::Bitcode => bitcode::read(source.bytes()),
        Content::PassLog => pass_log::read(source.code()),
        Content::WasmBinary => wasm::binary_report(source.bytes()),
        Content::WasmText(part) => wasm::text_report(source.code(), part.clone()),
        Content::WasmExcerpt => wasm::excerpt_report(source.code()),
        Content::Patch(sides) => sides[1].report.clone(),
        Content::Side(report) => (**report).clone(),
        Content::Assembly => assembly::read(source.code()),
        Content::SavedReport => saved::read(source.text()),
        Content::Statistics(found) => statistics::read(found),
        Content::Container(_) => wrapper::read(source.bytes()),
        Content::Encoding(_) | Content::Link(_) => {
            Report::failed(wrapper::why_unread(source.text()))
        }
        Content::LeftOut(message) => {
            let mut report = Report::default();
            report.diagnostics.push(Diagnostic::gap(message));
            report
        }
        Content::Foreign(message)
        | Content::Refused(Refusal::Fault(message) | Refusal::PastLimit(message)) => {
            Report::failed(message)
        }
    };
    if matches!(content, Content::Ir | Content::Assembly | Content::WasmExcerpt) {
        report.diagnostics.extend_from_slice(source.caveats());
        // With `2>&1`, a compiler's remarks come before its code.
        if has_remarks() {
            remarks::add(&mut report, source.text());
        }
    }
    report.glossary.0 = Some(Pass::describe);
    Some(report)
}
