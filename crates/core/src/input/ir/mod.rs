//! LLVM IR as text, read through its outline.

pub(super) mod flow;
pub(crate) mod joined;
mod parts;
pub(super) mod remark_lines;
pub(super) mod sections;
pub(super) mod source_lines;
mod symbols;

use irstat_ir::outline::{self, Outline, Problem};
use irstat_report::family::ir;

use crate::places::{self, LineCounter};
use crate::{By, Diagnostic, Function, Report};

/// The functions that were found in a text, in the report's form.
pub(super) struct Placed {
    pub functions: Vec<Function>,
    /// Those of the whole text.
    pub line_breaks: usize,
}

pub(super) fn place(found: Vec<outline::Function>, text: &str) -> Placed {
    let mut lines = LineCounter::new(text, 1);
    let functions = found.into_iter().map(|found| {
        let line = lines.line_of(found.span.start);
        let mut function = ir::function(found);
        function.line = line;
        function
    });
    Placed { functions: functions.collect(), line_breaks: lines.line_of(text.len()) - 1 }
}

/// Adds what rows of the given kind need to the report of `text`, whose `functions` are given with
/// their places in it.
pub(crate) fn add_details(report: &mut Report, by: By, text: &str, functions: &[Function]) {
    match by {
        By::Line | By::CallSite => {
            let lines = source_lines::of(text, functions, &report.functions, by == By::CallSite);
            report.lines = lines;
        }
        By::Loop | By::Block => {
            let parts = parts::of(text, functions, &report.functions, by);
            report.lines = parts;
        }
        By::Retained => report.set_symbols(symbols::of(text, functions)),
        _ => {}
    }
}

pub(super) fn diagnostic(problem: &Problem, text: &str, first_line: usize) -> Diagnostic {
    let new = if problem.is_error() { Diagnostic::error } else { Diagnostic::warning };
    places::at(new(problem.message(text)), text, first_line, problem.span.clone())
}

/// The lines of a function's `text` that have the opcode, or a `call` of the callee, called `name`.
pub(super) fn lines_of(text: &str, first_line: usize, name: &str) -> Vec<usize> {
    let mut counter = LineCounter::new(text, first_line);
    let mut lines = Vec::new();
    Outline::visit(text, |instruction| {
        let keyword = instruction.opcode.keyword();
        let callee = instruction.callee.filter(|_| keyword == "call");
        if keyword == name || callee.map(ir::callee_name) == Some(name) {
            lines.push(counter.line_of(instruction.span.start));
        }
    });
    lines
}

/// How often each instruction of the function at `index` ran. It is empty if none did.
fn runs_of(counted: &[Function], index: usize) -> &[u64] {
    counted.get(index).and_then(Function::profile).map_or(&[], |profile| &profile.runs)
}
