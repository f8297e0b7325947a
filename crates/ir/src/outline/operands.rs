//! Finds where a statement ends. IR has no terminator for that and may be laid out in any way, so
//! a statement ends where something else begins.

use super::vocabulary::{
    Role, is_assignment, is_known, is_tail_marker, is_top_level_keyword, is_type, role_of,
    starts_type,
};
use super::{Callee, ProblemKind, Scanner};
use crate::Opcode;
use crate::lexer::{Bracket, Kind, Lexer, Token};

/// How much of a statement has been read, which decides what a word on a new line may be.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Progress {
    /// More must follow: an unknown word is a flag.
    Unfinished,
    /// A call with its arguments: an unknown word is an attribute, unless it acts like an opcode.
    Called,
    /// Nothing need follow: an unknown word does not belong.
    Finished,
}

impl<'a> Scanner<'a, '_> {
    /// Moves past the operands of `opcode`, which is `None` for a statement that is not counted.
    /// Returns what it would call if it were a call.
    pub(super) fn operands(&mut self, lexer: &mut Lexer<'a>, opcode: Option<Opcode>) -> Callee<'a> {
        let is_call = opcode.is_some_and(Opcode::has_callee);
        let mut progress = match opcode {
            None | Some(Opcode::Unreachable) => Progress::Finished,
            Some(_) => Progress::Unfinished,
        };
        let mut callee = None;
        let mut has_target = false;
        let mut open: Vec<Token<'a>> = Vec::new();
        if opcode == Some(Opcode::AtomicRMW) {
            skip_atomic_operation(lexer);
        }
        while !ends_statement(*lexer, open.last(), progress) {
            let token = lexer.bump();
            match token.kind {
                Kind::Open(_) => open.push(token),
                Kind::Close(bracket) => {
                    open.pop_if(|last| last.kind == Kind::Open(bracket));
                }
                Kind::UnclosedString => {
                    self.report(ProblemKind::UnclosedString, token.span());
                    // The closing brackets are inside the string.
                    open.clear();
                }
                _ if !open.is_empty() => {}
                Kind::Global => callee = callee.or(Some(Callee::named(token.text))),
                Kind::Word if token.text == "asm" => callee = callee.or(Some(Callee::Assembly)),
                _ => {}
            }
            has_target |= matches!(token.kind, Kind::Local | Kind::Global) || callee.is_some();
            progress = match token.kind {
                _ if is_call
                    && (has_target && token.text == ")" || progress == Progress::Called) =>
                {
                    Progress::Called
                }
                Kind::Comma => Progress::Unfinished,
                Kind::Word if !is_type(token.text) && opcode != Some(Opcode::Fence) => progress,
                _ if is_call => progress,
                _ => Progress::Finished,
            };
        }
        if let Some(bracket) = open.first() {
            self.report(ProblemKind::UnclosedBracket, bracket.span());
        }
        callee.unwrap_or(Callee::Indirect)
    }
}

/// The `add` of `atomicrmw add` is no instruction.
fn skip_atomic_operation(lexer: &mut Lexer<'_>) {
    while lexer.token.kind == Kind::Word && !starts_type(*lexer) {
        if Opcode::from_keyword(lexer.bump().text.as_bytes()).is_some() {
            break;
        }
    }
}

/// Whether the token under the cursor belongs to what follows the statement. Some tokens do even
/// inside brackets, so that a bracket left open costs no instruction.
fn ends_statement(lexer: Lexer<'_>, innermost: Option<&Token<'_>>, progress: Progress) -> bool {
    let token = lexer.token;
    let is_nested = innermost.is_some();
    let begins_something = match token.kind {
        Kind::End => true,
        Kind::Close(Bracket::Curly) => innermost.is_none_or(|open| open.text != "{"),
        Kind::Label => !is_nested,
        Kind::Local | Kind::Global | Kind::Metadata => is_assignment(lexer),
        Kind::Hash => token.text.starts_with("#dbg_"),
        Kind::Word => match Opcode::from_keyword(token.text.as_bytes()) {
            Some(opcode) => match role_of(opcode, lexer) {
                Role::Instruction => true,
                Role::ConstantExpression => false,
                Role::Neither => token.starts_line && !is_nested,
            },
            None if is_tail_marker(token.text) => lexer.after().token.text == "call",
            None if is_top_level_keyword(token.text) => token.starts_line,
            None => token.text == "uselistorder",
        },
        _ => false,
    };
    begins_something || token.starts_line && !is_nested && is_stray(lexer, progress)
}

/// Whether the line that starts under the cursor is neither a statement nor more of this one.
fn is_stray(lexer: Lexer<'_>, progress: Progress) -> bool {
    let token = lexer.token;
    match token.kind {
        _ if is_elision(lexer) => true,
        Kind::Word if is_known(token.text) => false,
        Kind::Word => match progress {
            Progress::Unfinished => false,
            Progress::Called => {
                let next = lexer.after();
                Opcode::nearest(token.text).is_some()
                    || !next.token.starts_line && starts_type(next)
            }
            Progress::Finished => true,
        },
        Kind::Hash => token.text == "#",
        Kind::Number => token.text.bytes().all(|byte| byte == b'-'),
        Kind::Other => !matches!(token.text, "*" | "<" | ">"),
        _ => false,
    }
}

/// Whether the line says that something was left out: `...`, `[snip]`, `[truncated; too many lines]`.
pub(super) fn is_elision(mut lexer: Lexer<'_>) -> bool {
    if matches!(lexer.token.text, "[" | "<" | "(") && !lexer.after().token.starts_line {
        lexer.bump();
        if matches!(lexer.token.text, "snip" | "truncated") {
            return true;
        }
        // The type of a variadic callee.
        if lexer.after().token.text == ")" {
            return false;
        }
    }
    lexer.token.text == "…" || lexer.token.text.starts_with("..")
}
