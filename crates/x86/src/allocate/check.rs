//! Has regalloc2's checker judge an allocation.

use regalloc2::checker::Checker;
use regalloc2::{
    Block, Function, Inst, InstRange, MachineEnv, Operand, Output, PRegSet, RegClass, VReg,
};

use crate::machine::{Code, Role};

/// The checker's time grows with the square of a function's size.
const MOST_INSTRUCTIONS: usize = 3000;

pub(super) fn run(code: &Code, output: &Output) {
    if code.instructions.len() < MOST_INSTRUCTIONS {
        let environment = MachineEnv {
            preferred_regs_by_class: [PRegSet::empty(); 3],
            non_preferred_regs_by_class: [PRegSet::empty(); 3],
            scratch_by_class: [None; 3],
            fixed_stack_slots: Vec::new(),
        };
        let mut checker = Checker::new(code, &environment);
        checker.prepare(output);
        checker.run().expect("each value is where its users look for it");
    }
}

impl Function for Code {
    fn num_insts(&self) -> usize {
        self.instructions.len()
    }

    fn num_blocks(&self) -> usize {
        self.blocks.len()
    }

    fn entry_block(&self) -> Block {
        Block::new(0)
    }

    fn block_insns(&self, block: Block) -> InstRange {
        let range = &self.blocks[block.index()].instructions;
        InstRange::new(Inst::new(range.start), Inst::new(range.end))
    }

    fn block_succs(&self, block: Block) -> &[Block] {
        &self.blocks[block.index()].successors
    }

    fn block_preds(&self, block: Block) -> &[Block] {
        &self.blocks[block.index()].predecessors
    }

    fn block_params(&self, block: Block) -> &[VReg] {
        &self.blocks[block.index()].parameters
    }

    fn is_ret(&self, inst: Inst) -> bool {
        matches!(self.instructions[inst.index()].role, Role::Return(_) | Role::Unreachable)
    }

    fn is_branch(&self, inst: Inst) -> bool {
        matches!(
            self.instructions[inst.index()].role,
            Role::Jump | Role::Branch(_) | Role::IndirectJump
        )
    }

    fn branch_blockparams(&self, block: Block, _: Inst, _: usize) -> &[VReg] {
        &self.blocks[block.index()].arguments
    }

    fn inst_operands(&self, inst: Inst) -> &[Operand] {
        &self.instructions[inst.index()].operands
    }

    fn inst_clobbers(&self, inst: Inst) -> PRegSet {
        self.clobbers(&self.instructions[inst.index()]).iter().collect()
    }

    fn num_vregs(&self) -> usize {
        self.register_count
    }

    /// In words.
    fn spillslot_size(&self, class: RegClass) -> usize {
        (self.slot_bytes(class) / self.target.word.bytes()) as usize
    }
}
