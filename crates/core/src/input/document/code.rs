//! Finds in a document the code that its report is about.

use std::borrow::Cow;

use super::Document;
use crate::input::sides::CountedSide;
use crate::input::source::Source;
use crate::input::{foreign, ir};
use crate::{Function, Kind, Remark, StepChange};

impl Document<'_> {
    /// The text of one of the report's functions. Empty if the report is a saved one, or of bitcode.
    pub fn text_of(&self, function: &Function) -> Cow<'_, str> {
        self.content().text_of(&self.source, function)
    }

    /// The line of each instruction in `function` that has the opcode, or is a `call` of the callee,
    /// called `name` in its [`Counts`](crate::Counts). Of a binary, they are lines of [`Document::text_of`].
    pub fn lines_of(&self, function: &Function, name: &str) -> Vec<usize> {
        if function.counts.opcodes.get(name) == 0 && function.counts.callees.get(name) == 0 {
            return Vec::new();
        }
        self.content().lines_of(&self.source, function, &self.text_of(function), name)
    }

    /// For each of `remarks`, the line of this IR that it is about: an instruction whose debug info
    /// has its place, or else the start of its function.
    pub fn lines_of_remarks(&self, remarks: &[Remark]) -> Vec<Option<usize>> {
        if !self.is_ir() {
            return vec![None; remarks.len()];
        }
        ir::remark_lines::of(self.code(), &self.report().functions, remarks)
    }

    /// Each line of this IR whose debug info leads to the source file `file`, with its line there. Code
    /// that was inlined from another file has the line of its call.
    pub fn lines_from(&self, file: &str) -> Vec<(usize, usize)> {
        if !self.is_ir() {
            return Vec::new();
        }
        ir::source_lines::within(self.code(), &self.report().functions, file)
    }

    /// Whether it has nothing to count, and looks like C or C++.
    pub fn is_c_or_cpp(&self) -> bool {
        self.report().kind == Kind::Unknown && foreign::is_c_or_cpp(self.text())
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
        let sides = self.content().sides(&self.source, self.report())?;
        Some(sides.map(|side| {
            Document::of(self.name.clone(), Source::of_text(side.code.into()))
                .with_content(CountedSide(side.report))
        }))
    }

    /// The text of a function before and after a step of this log. Empty where there is none.
    pub fn versions(&self, change: &StepChange) -> [&str; 2] {
        change.spans.clone().map(|span| self.code().get(span).unwrap_or_default())
    }
}
