//! An input and its report, kept in step.

use std::borrow::Cow;
use std::ops::Range;
use std::sync::OnceLock;

use super::sniff::{self, Content};
use super::source::Source;
use super::wrapper::{self, Refusal, data_url};
use super::{assembly, ir, pass_log, patch, saved, sides, wasm};
use crate::{
    By, Diagnostic, Function, Kind, Pipeline, Remark, Report, Run, RunError, StepChange, pipeline,
};

/// An input of any kind that irstat reads. An edit to IR costs a scan of only the part it touched.
pub struct Document<'a> {
    name: String,
    source: Source<'a>,
    /// These two are worked out when they are needed, so that many edits in a row pay for that once.
    content: OnceLock<Content>,
    report: OnceLock<Option<Report>>,
    pipeline: Option<Box<Pipeline>>,
    checkpoint: pipeline::Checkpoint,
}

impl Document<'static> {
    /// As [`Document::from_bytes`], with no copy of a binary or of valid UTF-8.
    pub fn from_vec(bytes: Vec<u8>) -> Self {
        Self::unnamed(Source::decode(bytes.into()))
    }
}

impl<'a> Document<'a> {
    pub fn new(text: impl Into<Cow<'a, str>>) -> Self {
        Self::unnamed(Source::of_text(text.into()))
    }

    /// Takes bitcode, WebAssembly, UTF-8, or UTF-16 that has a byte order mark, and any of them may be
    /// gzipped. The report of an archive is the sum of its members. To have each member, or what is in
    /// a link, there is [`Input::open`](crate::Input::open).
    ///
    /// ```
    /// use irstat_core::{Document, Kind};
    ///
    /// let report = Document::from_bytes(b"int main() { return 0; }").into_report();
    /// assert_eq!(report.kind, Kind::Unknown);
    /// assert!(report.diagnostics[0].message.contains("clang -S -emit-llvm"));
    /// ```
    pub fn from_bytes(bytes: &'a [u8]) -> Self {
        Self::unnamed(Source::decode(bytes.into()))
    }

    /// The JSON of `report`, which reads back as that report.
    pub fn saved(report: &Report) -> Self {
        Self::new(saved::to_json(report))
    }

    fn unnamed(source: Source<'a>) -> Self {
        wrapper::decoded(Self::of(String::new(), source))
    }

    pub(super) fn of(name: String, source: Source<'a>) -> Self {
        Self {
            name,
            source,
            content: OnceLock::new(),
            report: OnceLock::new(),
            pipeline: None,
            checkpoint: Default::default(),
        }
    }

    /// The document of a `part` of this one's bytes.
    pub(super) fn part(&self, name: String, part: &[u8]) -> Self {
        Self::of(name, self.source.part(part))
    }

    /// Stands for what a container has and cannot be counted.
    pub(super) fn left_out(name: String, reason: String) -> Self {
        Self {
            content: Content::LeftOut(reason).into(),
            ..Self::of(name, Source::of_text("".into()))
        }
    }

    /// This document as one that came with passes to run on it.
    pub(super) fn with_pipeline(self, pipeline: Pipeline) -> Self {
        Self { pipeline: Some(pipeline.into()), ..self }
    }

    /// This document as one that cannot be read, for the given reason.
    pub(super) fn refused(self, reason: Refusal) -> Self {
        Self { content: Content::Refused(reason).into(), ..Self::of(self.name, self.source) }
    }

    /// This document with its own copy of whatever it borrowed. Nothing is counted again.
    pub fn into_owned(self) -> Document<'static> {
        let Self { name, source, content, report, pipeline, checkpoint } = self;
        Document { name, source: source.into_owned(), content, report, pipeline, checkpoint }
    }

    /// The name of the [`Input`](crate::Input) that it came from. It is empty if there was none.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The passes and options that came with it, as they do in a link. [`Document::report`] is of the
    /// text before them.
    pub fn pipeline(&self) -> Option<&Pipeline> {
        self.pipeline.as_deref()
    }

    /// Empty for a binary.
    pub fn text(&self) -> &str {
        self.source.text()
    }

    /// The text as it is read, which has the same lines.
    pub(crate) fn code(&self) -> &str {
        self.source.code()
    }

    /// The binary, or else the text as UTF-8. [`Document::from_bytes`] makes this document from them.
    pub fn bytes(&self) -> &[u8] {
        self.source.bytes()
    }

    pub fn is_binary(&self) -> bool {
        self.source.binary().is_some()
    }

    /// Whether it is the text of LLVM IR, which is what passes run on. A saved report of IR is not.
    pub fn is_ir(&self) -> bool {
        matches!(self.content(), Content::Ir) && self.report().kind == Kind::LlvmIr
    }

    /// Whether it is LLVM bitcode, which can be counted and has no text. `llvm-dis` makes that.
    pub fn is_bitcode(&self) -> bool {
        self.is_binary() && self.report().kind == Kind::LlvmIr
    }

    /// Whether it was not read because it is too large, or is inside too many wrappers.
    pub fn is_past_limit(&self) -> bool {
        matches!(self.content(), Content::Refused(Refusal::PastLimit(_)))
    }

    pub(crate) fn as_link_text(&self) -> String {
        self.source.binary().map_or_else(|| self.text().to_owned(), data_url::encode)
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
        self.source.edit(range, replacement);
        self.content.take();
        self.report.take();
        self.checkpoint = Default::default();
    }

    pub(super) fn content(&self) -> &Content {
        self.content.get_or_init(|| sniff::sniff(&self.source))
    }

    pub fn report(&self) -> &Report {
        let report = self.report.get_or_init(|| sniff::read(self.content(), &self.source));
        report.as_ref().unwrap_or_else(|| self.source.as_ir())
    }

    pub fn into_report(mut self) -> Report {
        let report =
            self.report.take().unwrap_or_else(|| sniff::read(self.content(), &self.source));
        report.unwrap_or_else(|| self.source.into_ir())
    }

    /// The report, with what rows of the given kind need. Source lines and the call graph take a
    /// second reading, which no other report pays for.
    pub fn report_for(&self, by: By) -> Report {
        let mut report = self.report().clone();
        match (by, self.content()) {
            (_, Content::Ir) => {
                ir::add_details(&mut report, by, self.code(), &self.report().functions)
            }
            (By::Retained, Content::WasmBinary | Content::WasmText(_)) => {
                wasm::add_retention(&mut report, self.source.binary(), self.code());
            }
            _ => {}
        }
        report
    }

    /// The text of one of the report's functions. Empty if the report is a saved one, or of bitcode.
    pub fn text_of(&self, function: &Function) -> Cow<'_, str> {
        match self.content() {
            Content::WasmBinary => wasm::listing(self.bytes(), function).into(),
            Content::SavedReport | Content::Bitcode | Content::Container(_) => "".into(),
            Content::PassLog => pass_log::text_of(self.code(), function),
            Content::Patch(sides) => {
                sides[1].code.get(function.span.clone()).unwrap_or_default().into()
            }
            Content::Side(_) => self.text().get(function.span.clone()).unwrap_or_default().into(),
            _ => self.code().get(function.span.clone()).unwrap_or_default().into(),
        }
    }

    /// The line of each instruction in `function` that has the opcode, or is a `call` of the callee,
    /// called `name` in its [`Counts`](crate::Counts). Of a binary, they are lines of [`Document::text_of`].
    pub fn lines_of(&self, function: &Function, name: &str) -> Vec<usize> {
        if function.counts.opcodes.get(name) == 0 && function.counts.callees.get(name) == 0 {
            return Vec::new();
        }
        let lines_of = match self.content() {
            Content::Ir | Content::PassLog => ir::lines_of,
            Content::WasmBinary | Content::WasmText(_) | Content::WasmExcerpt => wasm::lines_of,
            Content::Assembly => assembly::lines_of,
            Content::Patch(_) => {
                return patch::lines_of(self.text(), function, &self.text_of(function), name);
            }
            _ => return Vec::new(),
        };
        lines_of(&self.text_of(function), function.line, name)
    }

    /// For each of `remarks`, the line of this IR that it is about: an instruction whose debug info
    /// has its place, or else the start of its function.
    pub fn lines_of_remarks(&self, remarks: &[Remark]) -> Vec<Option<usize>> {
        let functions = if self.is_ir() { &self.report().functions[..] } else { &[] };
        ir::remark_lines::of(if self.is_ir() { self.code() } else { "" }, functions, remarks)
    }

    /// Each line of this IR whose debug info leads to the source file `file`, with its line there. Code
    /// that was inlined from another file has the line of its call.
    pub fn lines_from(&self, file: &str) -> Vec<(usize, usize)> {
        let find = || ir::source_lines::within(self.code(), &self.report().functions, file);
        self.is_ir().then(find).unwrap_or_default()
    }

    /// Whether it has nothing to count, and looks like C or C++.
    pub fn is_c_or_cpp(&self) -> bool {
        self.report().kind == crate::Kind::Unknown && super::foreign::is_c_or_cpp(self.text())
    }

    /// Before and after, if this one text has both: it is a patch, or has a pair such as `@src` and
    /// `@tgt`. The report of a patch itself is that of its second side.
    ///
    /// ```
    /// use irstat_core::{Comparison, Document};
    ///
    /// let patch = Document::new("@@ -7,2 +7 @@ define void @f() {\n-  fence acquire\n   ret void\n");
    /// let [before, after] = patch.sides().unwrap();
    /// let change = &Comparison::of(before.report(), after.report()).functions[0];
    /// assert_eq!((change.name.as_str(), change.instructions.difference()), ("f", -1));
    /// ```
    pub fn sides(&self) -> Option<[Document<'static>; 2]> {
        let sides = match self.content() {
            Content::Patch(sides) => (**sides).clone(),
            Content::PassLog | Content::Side(_) => return None,
            _ => sides::of_pairs(self.report(), self.code())?,
        };
        Some(sides.map(|side| Document {
            content: Content::Side(side.report.into()).into(),
            ..Document::of(self.name.clone(), Source::of_text(side.code.into()))
        }))
    }

    /// The text of a function before and after a step of this log. Empty where there is none.
    pub fn versions(&self, change: &StepChange) -> [&str; 2] {
        change.spans.clone().map(|span| self.code().get(span).unwrap_or_default())
    }

    /// The first undefined value, wrong type or broken rule of SSA in each function. This takes a full
    /// parse, which counting does not, and has no bearing on the counts.
    ///
    /// ```
    /// let faults = irstat_core::Document::new("define i8 @f() {\n  ret i8 %x\n}").check();
    /// assert_eq!(faults[0].message, "`%x` is not defined in this function");
    /// assert_eq!((faults[0].line, faults[0].column), (2, 10));
    /// ```
    pub fn check(&self) -> Vec<Diagnostic> {
        pipeline::check(self)
    }

    pub fn run(&self, pipeline: &Pipeline) -> Result<Run, RunError> {
        pipeline::run_together(&[self], pipeline, &mut |_| {}).map(|mut runs| runs.remove(0))
    }

    /// A call of one of its functions with small arguments, as [`Invocation::of_call`](crate::Invocation::of_call) takes it.
    pub fn sample_call(&self, function: &Function) -> Option<String> {
        pipeline::sample_call(self, &function.name)
    }

    pub(crate) fn checkpoint(&self) -> &pipeline::Checkpoint {
        &self.checkpoint
    }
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
        "x.ll:define void @e() {\nx.ll:}\n",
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
            let mut document = Document::unnamed(Source::with_section_size(START.into(), section_size));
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
