//! An input and its report, kept in step.

use std::borrow::Cow;
use std::ops::Range;

use irstat_ir::outline::Outline;

use crate::diagnostic::line_breaks;
use crate::module::{Module, SECTION_SIZE};
use crate::{By, Function, Kind, Report, instcount, pass_log, recognise, saved, wasm};

/// An input of any kind that irstat reads. An edit to IR costs a scan of only the part it touched.
pub struct Document<'a> {
    text: Cow<'a, str>,
    /// A WebAssembly binary, beside which the text is empty.
    binary: Option<Cow<'a, [u8]>>,
    /// The text read as one module. `None` for a pass log.
    module: Option<Module>,
    /// The report when it is not the module's: the text is a log, a saved report, or not IR at all.
    other: std::sync::OnceLock<Option<Report>>,
    section_size: usize,
}

impl<'a> Document<'a> {
    pub fn new(text: impl Into<Cow<'a, str>>) -> Self {
        let text = text.into();
        match wasm::from_data_url(&text) {
            Some(binary) => Self::of_binary(binary.into()),
            None => Self::with_section_size(text, SECTION_SIZE),
        }
    }

    fn of_binary(binary: Cow<'a, [u8]>) -> Self {
        let other = Some(wasm::binary_report(&binary)).into();
        Self { binary: Some(binary), other, ..Self::with_section_size("".into(), SECTION_SIZE) }
    }

    pub(crate) fn with_section_size(text: Cow<'a, str>, section_size: usize) -> Self {
        let module = (!pass_log::is_in(&text)).then(|| Module::new(&text, section_size));
        Self { text, binary: None, module, other: Default::default(), section_size }
    }

    /// Takes a WebAssembly binary, UTF-8, or UTF-16 that has a byte order mark.
    ///
    /// ```
    /// use irstat_core::{Document, Kind};
    ///
    /// let report = Document::from_bytes(b"int main() { return 0; }").into_report();
    /// assert_eq!(report.kind, Kind::Unknown);
    /// assert!(report.diagnostics[0].message.contains("clang -S -emit-llvm"));
    /// ```
    pub fn from_bytes(bytes: &'a [u8]) -> Self {
        if bytes.starts_with(wasm::MAGIC) {
            return Self::of_binary(bytes.into());
        }
        let (text, ..) = encoding_rs::UTF_8.decode(bytes);
        // Lines that end in a carriage return alone would all have the number 1.
        if text.contains('\n') { Self::new(text) } else { Self::new(text.replace('\r', "\n")) }
    }

    /// The JSON of `report`, which reads back as that report.
    pub fn saved(report: &Report) -> Self {
        Self::new(crate::render::json(report))
    }

    /// Empty for a binary.
    pub fn text(&self) -> &str {
        &self.text
    }

    pub fn is_binary(&self) -> bool {
        self.binary.is_some()
    }

    /// A text from which [`Document::new`] makes this document again. For a binary, a `data:` URL.
    pub fn to_text(&self) -> String {
        self.binary.as_deref().map_or_else(|| self.text.to_string(), wasm::to_data_url)
    }

    /// Replaces a range of bytes.
    ///
    /// # Panics
    ///
    /// If the range is not inside the text and on character boundaries.
    ///
    /// ```
    /// let mut document = irstat_core::Document::new("define void @f() {\n  ret void\n}\n");
    /// document.edit(19..19, "  fence acquire\n");
    /// assert_eq!(document.report().totals.instructions, 2);
    /// ```
    pub fn edit(&mut self, range: Range<usize>, replacement: &str) {
        self.text.to_mut().replace_range(range.clone(), replacement);
        (self.binary, self.other) = Default::default();
        let start = self.text[..range.start].rfind('\n').map_or(0, |index| index + 1);
        let end = range.start + replacement.len();
        let end = self.text[end..].find('\n').map_or(self.text.len(), |length| end + length);
        match &mut self.module {
            Some(_) if pass_log::is_in(&self.text[start..end]) => self.module = None,
            Some(module) => module.edit(&self.text, range, replacement.len()),
            None if pass_log::is_in(&self.text) => {}
            None => self.module = Some(Module::new(&self.text, self.section_size)),
        }
    }

    pub fn report(&self) -> &Report {
        let module = self.module.as_ref().map(|module| &module.report);
        let other = self.other.get_or_init(|| other_report(&self.text, module));
        other.as_ref().or(module).expect("a text that is no module has another report")
    }

    pub fn into_report(self) -> Report {
        let module = self.module.map(|module| module.report);
        let other = self.other.into_inner();
        let other = other.unwrap_or_else(|| other_report(&self.text, module.as_ref()));
        other.or(module).unwrap_or_default()
    }

    /// The report, with what rows of the given kind need. Source lines and the call graph take a
    /// second reading, which no other report pays for.
    pub fn report_for(&self, by: By) -> Report {
        let mut report = self.report().clone();
        match by {
            By::Line => report.lines = self.source_lines(),
            By::Retained if report.kind == Kind::Wasm && !self.is_saved() => {
                wasm::add_retention(&mut report, self.binary.as_deref(), &self.text);
            }
            _ => {}
        }
        report
    }

    pub(crate) fn is_saved(&self) -> bool {
        self.report().functions.iter().all(|function| function.span.is_empty())
    }

    /// The text of one of the report's functions. Empty if the report is a saved one.
    pub fn text_of(&self, function: &Function) -> Cow<'_, str> {
        match &self.binary {
            Some(binary) => wasm::listing(binary, function).into(),
            None => self.text.get(function.span.clone()).unwrap_or_default().into(),
        }
    }

    /// The line of each instruction in `function` that has the opcode, or is a `call` of the callee,
    /// called `name` in its [`Counts`](crate::Counts). Of a binary, they are lines of [`Document::text_of`].
    pub fn lines_of(&self, function: &Function, name: &str) -> Vec<usize> {
        let mut lines = Vec::new();
        if function.counts.opcodes.get(name) == 0 && function.counts.callees.get(name) == 0 {
            return lines;
        }
        if self.report().kind == Kind::Wasm {
            let (text, mut position, mut line) = (self.text_of(function), 0, function.line);
            let line_of = |place| {
                line += line_breaks(&text[std::mem::replace(&mut position, place)..place]);
                line
            };
            return wasm::places_of(name, &text).into_iter().map(line_of).collect();
        }
        if self.report().kind == Kind::Assembly {
            let text = self.text_of(function);
            let numbered = (function.line..).zip(text.lines());
            return numbered
                .filter(|it| irstat_x86::read::mnemonic(it.1) == Some(name))
                .map(|it| it.0)
                .collect();
        }
        // From the start of its line, which may have a margin.
        let before = self.text.get(..function.span.start).unwrap_or_default();
        let start = before.rfind(['\n', '}']).map_or(0, |index| index + 1);
        let text = self.text.get(start..function.span.end).unwrap_or_default();
        let (mut position, mut line) = (0, function.line);
        Outline::visit(text, |instruction| {
            let keyword = instruction.opcode.keyword();
            let callee = instruction.callee.filter(|_| keyword == "call");
            if keyword == name || callee.map(instcount::callee_name) == Some(name) {
                line += line_breaks(&text[position..instruction.span.start]);
                position = instruction.span.start;
                lines.push(line);
            }
        });
        lines
    }
}

/// The report of `text` if it is anything but the given `module`.
fn other_report(text: &str, module: Option<&Report>) -> Option<Report> {
    let Some(module) = module else { return Some(pass_log::read(text)) };
    if let Some(report) = saved::irstat_report(text) {
        return Some(report);
    }
    // A function with a name and no fault is proof of IR. Anything less may be a lookalike.
    if module.functions.iter().any(|function| !function.name.is_empty() && !function.incomplete) {
        return None;
    }
    if let Some(part) = wasm::text_format_in(text) {
        return Some(wasm::text_report(text, part));
    }
    if let Some(reason) = recognise::unmistakable(text) {
        return Some(Report::failed(reason));
    }
    if let Some(report) = crate::code::read(text) {
        return Some(report);
    }
    if !module.functions.is_empty() {
        return None;
    }
    saved::llvm_report(text)
        .or_else(|| (module.kind == Kind::Unknown).then(|| Report::failed(recognise::guess(text))))
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    const START: &str = "@g = global i32 0\n\ndefine i32 @a(ptr %p) {\n  %x = load i32, ptr %p\n  ret i32 %x\n}\n\
        declare void @b()\ndefine void @c() {\nentry:\n  call void @b()\n  br label %end\nend:\n  ret void\n}\n\
        !0 = !{}\ndefine void @d() {\n  unreachable\n}\n";
    const PIECES: &[&str] = &[
        "",
        "",
        "\n",
        "}",
        "{",
        "\"",
        ";",
        "/*",
        "*/",
        "é",
        "define ",
        "define void @a() {\n",
        "  ret void\n",
        "  %y = laod i8, ptr %p\n",
        "!1 = ",
        "label:\n",
        "*** IR Dump After X on a ***\n",
        "\r",
    ];

    proptest! {
        #![proptest_config(ProptestConfig { cases: 1000, rng_seed: RngSeed::Fixed(1), ..ProptestConfig::default() })]

        #[test]
        fn edits_give_the_report_of_a_fresh_count(
            section_size in 1..120usize,
            edits in prop::collection::vec((any::<prop::sample::Index>(), 0..30usize, prop::sample::select(PIECES)), 1..12),
        ) {
            let mut document = Document::with_section_size(START.into(), section_size);
            for (place, length, piece) in edits {
                let text = document.text();
                let start = text.floor_char_boundary(place.index(text.len() + 1));
                let length = if piece.is_empty() { length } else { length / 20 };
                document.edit(start..text.floor_char_boundary(start + length), piece);
                let fresh = Document::new(document.text());
                prop_assert_eq!(document.report(), fresh.report(), "{}", document.text());
            }
        }
    }
}
