//! Makes lowered code fit for the allocator.
//!
//! Lowering folds a value into its user without knowing whether anything else needs it, so first the
//! instructions that nothing needs go. Then the blocks are put in order.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use regalloc2::{Block, OperandKind};

use crate::machine::{Code, Instruction, MachineBlock, Role};

pub(crate) fn run(code: &mut Code) {
    let is_live = live_instructions(code);
    let order = block_order(code);
    let mut numbers = vec![Block::invalid(); order.len()];
    order.iter().enumerate().for_each(|(number, &index)| numbers[index] = Block::new(number));

    let mut blocks = Vec::with_capacity(order.len());
    let mut instructions = Vec::with_capacity(code.instructions.len());
    for index in order {
        let husk = MachineBlock::new(code.blocks[index].source, 0, 0);
        let mut block = std::mem::replace(&mut code.blocks[index], husk);
        let start = instructions.len();
        instructions.extend(block.instructions.filter(|&at| is_live[at]).map(|at| {
            std::mem::replace(
                &mut code.instructions[at],
                Instruction::new("", "", Role::Jump, None),
            )
        }));
        block.instructions = start..instructions.len();
        block.successors.iter_mut().for_each(|to| *to = numbers[to.index()]);
        blocks.push(block);
    }
    for index in 0..blocks.len() {
        for position in 0..blocks[index].successors.len() {
            let successor = blocks[index].successors[position];
            blocks[successor.index()].predecessors.push(Block::new(index));
        }
    }
    code.tables.iter_mut().for_each(|table| table.0 = numbers[table.0.index()]);
    (code.blocks, code.instructions) = (blocks, instructions);
}

/// The order of the IR, as far as that lets only the edges of loops lead back.
fn block_order(code: &Code) -> Vec<usize> {
    // Lowering went in reverse postorder.
    let forward = |from: usize| {
        let start = |index: usize| code.blocks[index].instructions.start;
        code.blocks[from]
            .successors
            .iter()
            .map(|target| target.index())
            .filter(move |&to| start(to) > start(from))
    };
    let mut waiting = vec![0; code.blocks.len()];
    (0..code.blocks.len()).flat_map(forward).for_each(|to| waiting[to] += 1);
    let mut order = Vec::new();
    let mut ready = BinaryHeap::from([Reverse((0, 0, 0))]);
    while let Some(Reverse((_, _, index))) = ready.pop() {
        order.push(index);
        for to in forward(index) {
            waiting[to] -= 1;
            let block = &code.blocks[to];
            ready.extend((waiting[to] == 0).then_some(Reverse((
                block.rank,
                block.instructions.start,
                to,
            ))));
        }
    }
    order
}

/// A definition was lowered before its uses, so one walk back finds them all.
fn live_instructions(code: &Code) -> Vec<bool> {
    let (mut is_used, mut is_live) =
        (vec![false; code.register_count], vec![false; code.instructions.len()]);
    code.blocks
        .iter()
        .flat_map(|block| &block.arguments)
        .for_each(|argument| is_used[argument.vreg()] = true);
    let mut needs_flags = false;
    for (index, instruction) in code.instructions.iter().enumerate().rev() {
        let of_kind = |kind| {
            instruction
                .operands
                .iter()
                .filter(move |operand| operand.kind() == kind)
                .map(|operand| operand.vreg().vreg())
        };
        let has_use = of_kind(OperandKind::Def).any(|register| is_used[register]);
        is_live[index] = match instruction.role {
            Role::Pure | Role::ReadsArgument => has_use,
            Role::SetsFlags => std::mem::take(&mut needs_flags) || has_use,
            _ => true,
        };
        if is_live[index] {
            needs_flags |= instruction.reads_flags();
            of_kind(OperandKind::Use).for_each(|register| is_used[register] = true);
        }
    }
    is_live
}
