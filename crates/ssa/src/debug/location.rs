//! An instruction's place in the source.

use irstat_ir::lexer::{Kind, Lexer};

use crate::{Instruction, Metadata, Node};

/// The fields of a `!DILocation`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Location {
    /// From 1. LLVM writes 0 for code that belongs to no line, and the same holds for the column.
    pub line: u32,
    pub column: u32,
    pub scope: Option<Node>,
    /// The location of the call whose inlining brought the code here.
    pub inlined_at: Option<Node>,
}

impl Metadata {
    /// `None` for a node of any other kind.
    pub fn location(&self, node: Node) -> Option<Location> {
        let text = self.text(node)?;
        let mut lexer = Lexer::within(text, 0..text.len());
        if lexer.token.text == "distinct" {
            lexer.bump();
        }
        if lexer.bump().text != "!DILocation" {
            return None;
        }
        let mut location = Location::default();
        while lexer.token.kind != Kind::End {
            let field = lexer.bump().text;
            let value = lexer.token.text;
            match field {
                "line:" => location.line = value.parse().unwrap_or(0),
                "column:" => location.column = value.parse().unwrap_or(0),
                "scope:" => location.scope = Node::parse(value),
                "inlinedAt:" => location.inlined_at = Node::parse(value),
                _ => {}
            }
        }
        Some(location)
    }
}

impl Instruction {
    /// The same instruction, at the place that `other` has in the source and in the input.
    pub fn located_at(self, other: &Self) -> Self {
        Self { location: other.location, origin: other.origin, ..self }
    }
}
