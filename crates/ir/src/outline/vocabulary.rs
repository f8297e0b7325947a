//! The words of IR other than opcodes, and the tests that tell an instruction from its lookalikes.
//!
//! No list here has to be complete. An unknown word is taken for a flag or an attribute, unless it
//! stands where prose or a misspelt opcode is more likely.

use crate::Opcode;
use crate::lexer::{Bracket, Kind, Lexer};

/// How far to look past a keyword for its first operand: more than any real run of flags.
const MOST_FLAGS: usize = 24;

/// What a statement that has no `%name =` makes of the opcode under the cursor.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Role {
    Instruction,
    /// The `bitcast` of `bitcast (…)`.
    ConstantExpression,
    /// A word of a sentence or of a demangled name.
    Neither,
}

pub(super) fn role_of(opcode: Opcode, lexer: Lexer<'_>) -> Role {
    let mut next = lexer.after();
    let is_instruction = match opcode {
        Opcode::Unreachable => {
            let has_attachment =
                next.token.text == "," && next.after().token.kind == Kind::Metadata;
            next.token.is_past_line()
                || !next.is_glued()
                || next.token.text == "}"
                || has_attachment
        }
        Opcode::Fence => is_ordering(next.token.text),
        Opcode::CleanupRet | Opcode::CatchRet => next.token.text == "from",
        Opcode::CatchSwitch | Opcode::CatchPad | Opcode::CleanupPad => next.token.text == "within",
        _ => {
            // English has `and`, `or`, `add` and `select` too. As instructions they nearly always
            // name their result, so they are allowed only the flags that are known.
            let allows_unknown_flags = opcode.is_terminator() || is_for_effect(opcode);
            let mut flags = 0;
            let mut unknown_flags = 0;
            while next.token.kind == Kind::Word && !is_type(next.token.text) && flags < MOST_FLAGS {
                let flag = next.bump().text;
                flags += 1;
                let is_operation = opcode == Opcode::AtomicRMW;
                if Opcode::from_keyword(flag.as_bytes()).is_some() && !is_operation {
                    return Role::Neither;
                }
                unknown_flags += usize::from(!is_flag(flag));
                if matches!(flag, "cc" | "align") && next.token.kind == Kind::Number {
                    next.bump();
                } else if next.token.text == "(" && (opcode.has_callee() || flag == "inrange") {
                    skip_parentheses(&mut next);
                }
            }
            match next.token.kind {
                Kind::Open(Bracket::Round) => return Role::ConstantExpression,
                _ if unknown_flags > 0 => {
                    allows_unknown_flags && starts_type(next) && !is_prose(next.after())
                }
                // A forgotten type, as in `ret 0`, does not make it any less a `ret`.
                Kind::Number | Kind::Global => !is_assignment(next),
                _ => starts_type(next),
            }
        }
    };
    if is_instruction { Role::Instruction } else { Role::Neither }
}

fn skip_parentheses(lexer: &mut Lexer<'_>) {
    for _ in 0..MOST_FLAGS {
        if lexer.bump().text == ")" {
            break;
        }
    }
}

fn is_for_effect(opcode: Opcode) -> bool {
    use Opcode::{AtomicCmpXchg, AtomicRMW, Call, Store};
    matches!(opcode, Store | Call | AtomicRMW | AtomicCmpXchg)
}

/// Whether the cursor is on a word that IR would not have after a type.
fn is_prose(lexer: Lexer<'_>) -> bool {
    lexer.token.kind == Kind::Word && !is_known(lexer.token.text)
}

/// Whether the cursor is on the name in `name = …`.
pub(super) fn is_assignment(lexer: Lexer<'_>) -> bool {
    lexer.after().token.kind == Kind::Equals
}

pub(super) fn starts_type(lexer: Lexer<'_>) -> bool {
    match lexer.token.kind {
        Kind::Word => is_type(lexer.token.text),
        Kind::Local => !is_assignment(lexer),
        Kind::Open(Bracket::Curly | Bracket::Square) => true,
        Kind::Other if lexer.token.text == "<" => {
            let next = lexer.after();
            next.token.text == "{" || next.after().token.text == "x"
        }
        _ => false,
    }
}

pub(super) fn is_type(word: &str) -> bool {
    match word.as_bytes() {
        [b'i' | b'b', b'1'..=b'9', ..] => true,
        _ => matches!(
            word,
            "ptr"
                | "void"
                | "label"
                | "float"
                | "double"
                | "half"
                | "bfloat"
                | "fp128"
                | "x86_fp80"
                | "ppc_fp128"
                | "x86_mmx"
                | "x86_amx"
                | "token"
                | "metadata"
                | "target"
        ),
    }
}

pub(super) fn is_tail_marker(word: &str) -> bool {
    matches!(word, "tail" | "musttail" | "notail")
}

/// Whether `word` begins something that stands only outside functions.
pub(super) fn is_top_level_keyword(word: &str) -> bool {
    matches!(word, "define" | "declare" | "attributes" | "source_filename")
}

/// Whether `word` has a place among the operands of some instruction.
pub(super) fn is_known(word: &str) -> bool {
    const WORDS: &str = "to unwind caller from within cleanup catch filter align addrspace x vscale \
        asm null none undef poison true false zeroinitializer splat blockaddress c \
        dso_local_equivalent no_cfi ptrauth";
    is_type(word)
        || is_flag(word)
        || is_ordering(word)
        || is_listed(WORDS, word)
        || Opcode::from_keyword(word.as_bytes()).is_some()
}

fn is_flag(word: &str) -> bool {
    const FLAGS: &str = "inbounds nuw nsw nusw exact disjoint nneg samesign inrange volatile atomic \
        weak inalloca swifterror fast nnan ninf nsz arcp contract afn reassoc \
        eq ne ugt uge ult ule sgt sge slt sle oeq ogt oge olt ole one ord ueq une uno true false \
        noundef nonnull zeroext signext noalias fastcc cc align";
    is_listed(FLAGS, word)
}

fn is_ordering(word: &str) -> bool {
    is_listed("syncscope singlethread unordered monotonic acquire release acq_rel seq_cst", word)
}

fn is_listed(list: &str, word: &str) -> bool {
    list.as_bytes().split(|&byte| byte == b' ').any(|listed| listed == word.as_bytes())
}
