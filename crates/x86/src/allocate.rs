//! Chooses registers, through regalloc2 or `on_stack`. A debug build has regalloc2's checker judge both.

use regalloc2::checker::Checker;
use regalloc2::{
    Block, Function, Inst, InstRange, Operand, OperandConstraint, OperandKind, Output, PRegSet,
    RegAllocError, RegClass, RegallocOptions, VReg,
};

use crate::machine::{Code, Role};
use crate::{Options, on_stack};

pub(crate) fn run(code: &Code, options: Options) -> Result<Output, RegAllocError> {
    let environment = code.target.environment(options.registers, code.has_frame_pointer);
    let output = if options.optimises && !code.returns_twice {
        let options =
            RegallocOptions { validate_ssa: cfg!(debug_assertions), ..Default::default() };
        regalloc2::run(code, &environment, &options)?
    } else {
        on_stack::allocate(code, &environment)
    };
    // Its time grows with the square of a function's size.
    if cfg!(debug_assertions) && code.instructions.len() < 3000 {
        let mut checker = Checker::new(code, &environment);
        checker.prepare(&output);
        checker.run().expect("each value is where its users look for it");
    }
    Ok(output)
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
        let instruction = &self.instructions[inst.index()];
        let Role::Call(_) = instruction.role else { return PRegSet::empty() };
        let mut clobbers = self.caller_saved;
        for operand in
            instruction.operands.iter().filter(|operand| operand.kind() == OperandKind::Def)
        {
            if let OperandConstraint::FixedReg(register) = operand.constraint() {
                clobbers.remove(register);
            }
        }
        clobbers
    }

    fn num_vregs(&self) -> usize {
        self.register_count
    }

    /// In words.
    fn spillslot_size(&self, class: RegClass) -> usize {
        if class == RegClass::Int { 1 } else { 8 / self.target.word.bytes() as usize }
    }
}
