//! A function's control-flow graph. It needs only labels and branches, so like counting it takes
//! fragments, any LLVM version and text that is half typed.

use std::collections::HashMap;
use std::ops::Range;

use irstat_ir::Opcode;
use irstat_ir::lexer::{Kind, Lexer, unquote};
use irstat_ir::outline::Outline;
use irstat_ssa::analysis::{Dominators, Loops};
use irstat_ssa::{Body, Name};

use crate::places::LineCounter;

/// A basic block.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Block {
    /// Empty if the text gives it none, as for an unnamed entry block.
    pub label: String,
    /// Of its first instruction, counted from 0 at the function's first line.
    pub line: usize,
    pub instructions: u64,
    pub memory: u64,
    /// Indices of blocks, in the order in which its terminator first names them.
    pub successors: Vec<usize>,
    /// How many natural loops have it.
    pub loop_depth: u32,
    /// The indices among `successors` that lead back to the header of a loop.
    pub back_edges: Vec<usize>,
    /// The index of the header of its innermost loop.
    pub loop_header: Option<usize>,
    /// That of the nearest other block that every path to it goes through.
    pub dominator: Option<usize>,
}

impl Block {
    /// The blocks of the function that is written in `text`.
    ///
    /// ```
    /// let blocks = irstat_core::Block::all_in("define void @f() { br label %a  a: br label %a }");
    /// assert_eq!((blocks[0].loop_depth, blocks[1].loop_depth), (0, 1));
    /// assert_eq!(blocks[1].back_edges, [1]);
    /// ```
    pub fn all_in(text: &str) -> Vec<Self> {
        let (mut blocks, terminators) = split(text);
        let indices: HashMap<_, _> =
            blocks.iter().map(|block| block.label.clone()).zip(0..).collect();
        let mut last_source = vec![usize::MAX; blocks.len()];
        for (source, span) in terminators {
            let targets = targets(text, span).filter_map(|label| indices.get(&label).copied());
            let is_new =
                |&target: &usize| std::mem::replace(&mut last_source[target], source) != source;
            blocks[source].successors = targets.filter(is_new).collect();
        }
        find_loops(&mut blocks);
        blocks
    }
}

/// The blocks without their edges, and each terminator with the index of its block.
fn split(text: &str) -> (Vec<Block>, Vec<(usize, Range<usize>)>) {
    let mut blocks = Vec::<Block>::new();
    let mut terminators = Vec::new();
    let mut lines = LineCounter::new(text, 0);
    let mut previous_end = 0;
    let mut is_open = false;
    Outline::visit(text, |instruction| {
        let span = instruction.span.clone();
        let gap = std::mem::replace(&mut previous_end, span.end).min(span.start)..span.start;
        let label = label_in(text, gap);
        if label.is_some() || !is_open {
            let line = lines.line_of(span.start);
            blocks.push(Block { label: label.unwrap_or_default(), line, ..Block::default() });
        }
        let index = blocks.len() - 1;
        blocks[index].instructions += 1;
        blocks[index].memory +=
            u64::from(Opcode::MEMORY_INSTRUCTIONS.contains(&instruction.opcode));
        is_open = !instruction.opcode.is_terminator();
        if !is_open {
            terminators.push((index, span));
        }
    });
    (blocks, terminators)
}

/// Until LLVM 9, a numbered block had its number in a comment.
fn label_in(text: &str, gap: Range<usize>) -> Option<String> {
    let comment = text[gap.clone()].rsplit_once("; <label>:").map(|(_, rest)| rest);
    let number = comment.and_then(|rest| rest.split(|digit: char| !digit.is_ascii_digit()).next());
    let label = text[gap.clone()].contains(':').then(|| Lexer::within(text, gap).tokens());
    let label = label.and_then(|tokens| tokens.filter(|token| token.kind == Kind::Label).last());
    label.map(|token| unquote(token.text.trim_end_matches(':'))).or(number.map(str::to_owned))
}

fn targets(text: &str, terminator: Range<usize>) -> impl Iterator<Item = String> {
    let mut previous = "";
    Lexer::within(text, terminator).tokens().filter_map(move |token| {
        let is_target = std::mem::replace(&mut previous, token.text) == "label";
        (is_target && token.kind == Kind::Local).then(|| unquote(&token.text[1..]))
    })
}

/// Asks the analyses that passes use, about a body of nothing but branches.
fn find_loops(blocks: &mut [Block]) {
    if blocks.is_empty() {
        return;
    }
    let mut body = Body::new(Vec::new());
    let nodes: Vec<_> = blocks.iter().map(|_| body.create_block(Name::None)).collect();
    for (block, &node) in blocks.iter().zip(&nodes) {
        body.place_block(node, None);
        let jump = body.push_jump(node, node);
        let targets: Vec<_> = block.successors.iter().map(|&target| nodes[target].into()).collect();
        body.set_operands(jump, &targets);
    }
    let dominators = Dominators::new(&body);
    let loops = Loops::new(&body, &dominators);
    for (block, &node) in blocks.iter_mut().zip(&nodes) {
        if !dominators.is_reachable(node) {
            continue;
        }
        block.loop_depth = loops.depth(node);
        block.loop_header = loops.header_of(node).map(|header| header.as_u32() as usize);
        block.dominator = dominators.parent(node).map(|parent| parent.as_u32() as usize);
        let successors = block.successors.iter().copied();
        block.back_edges =
            successors.filter(|&target| dominators.dominates(nodes[target], node)).collect();
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn shape(text: &str) -> Vec<(String, Vec<usize>, u32)> {
        Block::all_in(text)
            .into_iter()
            .map(|block| (block.label, block.successors, block.loop_depth))
            .collect()
    }

    #[test]
    fn old_numbered_blocks_have_the_graph_of_new_ones() {
        let new = "define void @f(i8 %x) {\n  br label %1\n\n1:\n  switch i8 %x, label %2 [\n    i8 0, label %1\n    i8 1, label %1\n  ]\n\n2:\n  ret void\n}\n";
        let old =
            new.replace("\n1:", "\n; <label>:1").replace("\n2:", "\n; <label>:2:  ; preds = %1");
        let expected =
            [("".into(), vec![1], 0), ("1".into(), vec![2, 1], 1), ("2".into(), vec![], 0)];
        assert_eq!(shape(new), expected);
        assert_eq!(shape(&old), expected);
    }

    #[test]
    fn quoted_labels_unwind_edges_and_missing_targets() {
        let text = "define void @f() {\n\"a b\":\n  invoke void @g()\n      to label %\"a b\" unwind label %pad\npad:\n  br label %nowhere\n}";
        assert_eq!(shape(text), [("a b".into(), vec![0, 1], 1), ("pad".into(), vec![], 0)]);
        assert_eq!(Block::all_in(text)[1].line, 5);
    }
}
