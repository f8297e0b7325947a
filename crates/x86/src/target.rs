//! All that tells x86-32 from x86-64: their registers and calling conventions.

use irstat_ssa::X86;
use regalloc2::{MachineEnv, PReg, PRegSet, RegClass};

use crate::machine::Size;

/// One instruction can need a base, an index and a value.
pub const LEAST_REGISTERS: usize = 3;

pub(crate) const fn int(number: usize) -> PReg {
    PReg::new(number, RegClass::Int)
}

pub(crate) const fn xmm(number: usize) -> PReg {
    PReg::new(number, RegClass::Float)
}

pub(crate) const AX: PReg = int(0);
pub(crate) const CX: PReg = int(1);
pub(crate) const DX: PReg = int(2);
pub(crate) const BX: PReg = int(3);
pub(crate) const SP: PReg = int(4);
pub(crate) const BP: PReg = int(5);
pub(crate) const SI: PReg = int(6);
pub(crate) const DI: PReg = int(7);

pub(crate) struct Target {
    pub word: Size,
    /// Of each kind.
    register_count: usize,
    /// How many of the first registers have a name for their lowest byte, where not all do.
    pub byte_registers: Option<usize>,
    pub callee_saved: &'static [PReg],
    pub int_arguments: &'static [PReg],
    pub float_arguments: usize,
    /// Whether floats are returned on the x87 stack, and a callee pops its `sret` pointer.
    pub is_cdecl: bool,
    /// Holds the address in an indirect call.
    pub callee: PReg,
}

const I386: Target = Target {
    word: Size::Long,
    register_count: 8,
    byte_registers: Some(4),
    callee_saved: &[BX, BP, SI, DI],
    int_arguments: &[],
    float_arguments: 0,
    is_cdecl: true,
    callee: AX,
};

const AMD64: Target = Target {
    word: Size::Quad,
    register_count: 16,
    byte_registers: None,
    callee_saved: &[BX, BP, int(12), int(13), int(14), int(15)],
    int_arguments: &[DI, SI, DX, CX, int(8), int(9)],
    float_arguments: 8,
    is_cdecl: false,
    callee: int(11),
};

impl Target {
    pub(crate) const INT_RESULTS: [PReg; 3] = [AX, DX, CX];

    pub(crate) fn of(target: X86) -> &'static Self {
        if target == X86::Bits32 { &I386 } else { &AMD64 }
    }

    /// What a call may overwrite.
    pub(crate) fn caller_saved(&self) -> PRegSet {
        let ints = (0..self.register_count)
            .map(int)
            .filter(|register| *register != SP && !self.callee_saved.contains(register));
        ints.chain((0..self.register_count).map(xmm)).collect()
    }

    /// Registers that calls and some instructions demand are used even if they are past `limit`.
    pub(crate) fn environment(&self, limit: Option<usize>, has_frame_pointer: bool) -> MachineEnv {
        let limit = limit.unwrap_or(usize::MAX).max(LEAST_REGISTERS);
        let ints = (0..self.register_count)
            .map(int)
            .filter(|&register| register != SP && (register != BP || !has_frame_pointer));
        let (costly, free): (Vec<_>, Vec<_>) =
            ints.take(limit).partition(|register| self.callee_saved.contains(register));
        let (floats, none) =
            ((0..self.register_count).map(xmm).take(limit).collect(), PRegSet::empty());
        MachineEnv {
            preferred_regs_by_class: [free.into_iter().collect(), floats, none],
            non_preferred_regs_by_class: [costly.into_iter().collect(), none, none],
            scratch_by_class: [None; 3],
            fixed_stack_slots: Vec::new(),
        }
    }
}

pub(crate) fn write_register(text: &mut String, register: PReg, size: Size) {
    const INTS: [[&str; 4]; 16] = [
        ["%al", "%ax", "%eax", "%rax"],
        ["%cl", "%cx", "%ecx", "%rcx"],
        ["%dl", "%dx", "%edx", "%rdx"],
        ["%bl", "%bx", "%ebx", "%rbx"],
        ["%spl", "%sp", "%esp", "%rsp"],
        ["%bpl", "%bp", "%ebp", "%rbp"],
        ["%sil", "%si", "%esi", "%rsi"],
        ["%dil", "%di", "%edi", "%rdi"],
        ["%r8b", "%r8w", "%r8d", "%r8"],
        ["%r9b", "%r9w", "%r9d", "%r9"],
        ["%r10b", "%r10w", "%r10d", "%r10"],
        ["%r11b", "%r11w", "%r11d", "%r11"],
        ["%r12b", "%r12w", "%r12d", "%r12"],
        ["%r13b", "%r13w", "%r13d", "%r13"],
        ["%r14b", "%r14w", "%r14d", "%r14"],
        ["%r15b", "%r15w", "%r15d", "%r15"],
    ];
    match register.class() {
        RegClass::Int => text.push_str(INTS[register.hw_enc()][size as usize]),
        _ => text.extend(["%xmm", itoa::Buffer::new().format(register.hw_enc())]),
    }
}
