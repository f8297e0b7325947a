//! The dumps of `-print-changed=diff` and `cdiff`: whole bodies with no signature, in which a line
//! that went has a `-` before it and one that came has a `+`.

use std::hash::{DefaultHasher, Hasher};
use std::ops::Range;

use irstat_ir::Opcode;
use irstat_ir::outline::{Outline, opening};
use irstat_report::family::ir;
use memchr::memmem;

use crate::Function;
use crate::places::LineCounter;

/// After a pass on a module or an SCC, this stands before the body of each function in the module.
const HEADING: &str = "*** IR for function ";

/// Equal for two bodies that have the same instructions.
pub(super) type Fingerprint = u64;

pub(super) struct Body<'a> {
    /// From its heading. Recent versions of LLVM put the name of the module or the SCC there instead.
    pub name: Option<&'a str>,
    /// `None` if the pass made the function.
    pub before: Option<Fingerprint>,
    /// `None` if the pass deleted it.
    pub after: Option<Fingerprint>,
    /// As the pass left it, with no name yet.
    pub function: Function,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Side {
    Before,
    After,
}

pub(super) fn is_in(dump: &str) -> bool {
    let is_statement =
        |code: &str| opening(code).is_some() || code.trim_start().starts_with("#dbg_");
    let lines = || dump.lines().map(split).filter(|(_, code)| !code.trim().is_empty());
    // The first statement can have the old and the new label of its block before it.
    let starts_as_body = lines().take(3).any(|(_, code)| is_statement(code));
    dump.contains(HEADING) || starts_as_body && lines().any(|(side, _)| side.is_some())
}

/// LLVM ends each body with an empty line. Those between its blocks have the mark of their side.
pub(super) fn is_whole(dump: &str) -> bool {
    let last = dump.lines().next_back();
    dump.ends_with('\n') && last.is_some_and(|line| line.trim().is_empty() && line != " ")
}

/// The bodies in `range` of `log`, with spans in the log and lines in that range.
pub(super) fn bodies(log: &str, range: Range<usize>) -> Vec<Body<'_>> {
    let dump = &log[range.clone()];
    let headings: Vec<_> = memmem::find_iter(dump.as_bytes(), HEADING).collect();
    let starts = if headings.is_empty() { &[0] } else { &headings[..] };
    let ends = starts.iter().skip(1).copied().chain([dump.len()]);
    let mut lines = LineCounter::new(dump, 1);
    let bodies = starts.iter().zip(ends).map(|(&start, end)| {
        let (heading, text) = dump[start..end].split_at(dump[start..end].find('\n').unwrap_or(0));
        let name = heading.strip_prefix(HEADING).and_then(|rest| Some(rest.rsplit_once(" ***")?.0));
        let mut body = Body::read(name.filter(|name| !name.starts_with(['[', '('])), text);
        body.function.line = lines.line_of(start);
        body.function.span = range.start + end - text.len()..range.start + end;
        body
    });
    bodies.filter(|body| body.before.or(body.after).is_some()).collect()
}

/// Whether the text at a function's span is a diff, which starts at the end of a line.
pub(super) fn is_body(text: &str) -> bool {
    text.starts_with('\n')
}

/// The function called `name` as `body` leaves it, line for line.
pub(super) fn result(body: &str, name: &str) -> String {
    one_side(body, Side::After, name)
}

/// That of the function that is written in `text`. Attribute groups and metadata are left out, as
/// each dump numbers them anew.
pub(super) fn fingerprint(text: &str) -> Option<Fingerprint> {
    outline(text).1
}

impl<'a> Body<'a> {
    fn read(name: Option<&'a str>, text: &str) -> Self {
        let (outline, after) = outline(&one_side(text, Side::After, "f"));
        let function = outline.functions.into_iter().next().map(ir::function).unwrap_or_default();
        Self { name, before: fingerprint(&one_side(text, Side::Before, "f")), after, function }
    }

    /// The inliner leaves this of a function that it deletes, until its walk of the module is over.
    pub(super) fn is_husk(&self) -> bool {
        let counts = &self.function.counts;
        counts.instructions == 1 && counts.opcodes.get(Opcode::Unreachable.keyword()) == 1
    }
}

/// The fingerprint is a sum, as a diff has the blocks in their new order on both sides.
fn outline(text: &str) -> (Outline, Option<Fingerprint>) {
    let mut sum = None;
    let outline = Outline::visit(text, |instruction| {
        let code = text[instruction.span.clone()].split(['#', '!']).next().unwrap_or_default();
        let mut hasher = DefaultHasher::new();
        code.split_whitespace().for_each(|word| hasher.write(word.as_bytes()));
        sum = Some(hasher.finish().wrapping_add(sum.unwrap_or(0)));
    });
    (outline, sum)
}

fn one_side(body: &str, side: Side, name: &str) -> String {
    let mut text =
        format!("define void @\"{}\"() {{ ; a diff has no signature", name.replace('"', ""));
    // Anything else is what the compiler went on to print.
    let is_of_diff = |line: &&str| line.starts_with(char::is_whitespace) || split(line).0.is_some();
    for line in body.split_inclusive('\n').take_while(is_of_diff) {
        match split(line) {
            (Some(other), _) if other != side => {}
            (_, code) => text += code.trim_end().trim_end_matches("\x1B[0m"),
        }
        text.push('\n');
    }
    text + "}"
}

/// The one side that a line is on, if it is not on both, and the rest of it.
fn split(line: &str) -> (Option<Side>, &str) {
    let start = line.trim_start();
    let uncoloured = start.strip_prefix("\x1B[").and_then(|rest| Some(rest.split_once('m')?.1));
    match uncoloured.unwrap_or(start).split_at_checked(1) {
        Some(("-", code)) => (Some(Side::Before), code),
        Some(("+", code)) => (Some(Side::After), code),
        _ => (None, line.strip_prefix(' ').unwrap_or(line)),
    }
}
