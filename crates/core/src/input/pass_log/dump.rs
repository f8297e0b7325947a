//! What stands between one banner and the next.

use std::ops::Range;

use irstat_ir::outline::{Outline, Problem};
use irstat_report::building;
use memchr::memmem;

use crate::Function;
use crate::input::ir::{self, Placed};
use crate::places::MOST_DIAGNOSTICS;

pub(super) struct Dump<'a> {
    pub content: Content<'a>,
    /// Whole functions, with spans in the log and lines in this dump.
    pub functions: Vec<Function>,
    pub declarations: u64,
    /// Those inside functions, with spans in this dump.
    pub problems: Vec<Problem>,
    pub range: Range<usize>,
    pub line_breaks: usize,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Content<'a> {
    /// A whole module, with the name of its source file.
    Module(&'a str),
    Functions,
    Loop,
    MachineCode,
    /// The `+` and `-` lines of `-print-changed=diff`.
    Diff,
    Nothing,
}

impl<'a> Dump<'a> {
    pub(super) fn read(log: &'a str, range: Range<usize>) -> Self {
        let text = &log[range.clone()];
        let find = |needle: &str| memmem::find(text.as_bytes(), needle.as_bytes());
        let outline =
            if find("define ").is_some() { Outline::of(text) } else { Outline::default() };
        let Outline { mut functions, mut problems, declarations, .. } = outline;
        let header = find("source_filename = ").or_else(|| find("; ModuleID = "));
        // What a tool printed as its result can follow the last dump, and then outdates it.
        functions.retain(|found| !found.name.is_empty() && found.span.start >= header.unwrap_or(0));
        problems.retain(|problem| {
            let next = functions.partition_point(|found| found.span.end < problem.span.start);
            functions.get(next).is_some_and(|found| found.span.start <= problem.span.start)
        });
        problems.truncate(MOST_DIAGNOSTICS);

        let is_cut_off = functions.last().is_some_and(|last| !text[..last.span.end].ends_with('}'));
        let content = match header {
            Some(start) if !is_cut_off => {
                Content::Module(text[start..].lines().next().unwrap_or_default())
            }
            _ if !functions.is_empty() => Content::Functions,
            _ if find("# Machine code for function").is_some() => Content::MachineCode,
            _ if find("; Preheader:").or_else(|| find("; Loop:")).is_some() => Content::Loop,
            _ if find("\n+  ").or_else(|| find("\n-  ")).is_some() => Content::Diff,
            _ => Content::Nothing,
        };
        let Placed { mut functions, line_breaks } = ir::place(functions, text);
        for function in &mut functions {
            let span = building::span(function);
            building::set_span(function, range.start + span.start..range.start + span.end);
        }
        Self { content, functions, declarations, problems, range, line_breaks }
    }
}
