//! Machine code before its registers are chosen. It is in SSA form: an instruction that changes a
//! register defines a new one, which the allocator puts in the place of the old.

use irstat_ssa::{Global, Inst};
use regalloc2::{Block, Operand, OperandConstraint, OperandKind, PReg, RegClass, VReg};
use smallvec::SmallVec;

use crate::registers::Registers;
use crate::target::Target;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Size {
    Byte,
    Short,
    Long,
    Quad,
}

impl Size {
    pub(crate) fn of_bits(bits: u32) -> Option<Self> {
        [Self::Byte, Self::Short, Self::Long, Self::Quad]
            .into_iter()
            .find(|size| size.bits() == bits)
    }

    pub(crate) fn bytes(self) -> u32 {
        1 << self as u32
    }

    pub(crate) fn bits(self) -> u32 {
        8 << self as u32
    }

    pub(crate) fn suffix(self) -> &'static str {
        ["b", "w", "l", "q"][self as usize]
    }

    /// For a `float` or a `double`.
    pub(crate) fn float_suffix(self) -> &'static str {
        if self == Self::Long { "ss" } else { "sd" }
    }
}

/// A condition on the flags, in the processor's numbering.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Condition(u8);

impl Condition {
    pub(crate) const OVERFLOW: Self = Self(0);
    pub(crate) const BELOW: Self = Self(2);
    pub(crate) const EQUAL: Self = Self(4);
    pub(crate) const ABOVE: Self = Self(7);
    pub(crate) const PARITY: Self = Self(10);
    pub(crate) const LESS: Self = Self(12);
    pub(crate) const GREATER: Self = Self(15);

    const SUFFIXES: [&str; 16] =
        ["o", "no", "b", "ae", "e", "ne", "be", "a", "s", "ns", "p", "np", "l", "ge", "le", "g"];

    pub(crate) fn named(suffix: &str) -> Option<Self> {
        match (suffix, Self::SUFFIXES.iter().position(|&own| own == suffix)) {
            (_, Some(number)) => Some(Self(number as u8)),
            ("z", _) => Some(Self::EQUAL),
            ("c", _) => Some(Self::BELOW),
            _ => Self::named(suffix.strip_prefix('n').filter(|rest| rest.len() < 3)?)
                .map(|opposite| !opposite),
        }
    }

    pub(crate) fn suffix(self) -> &'static str {
        Self::SUFFIXES[usize::from(self.0)]
    }
}

impl std::ops::Not for Condition {
    type Output = Self;

    fn not(self) -> Self {
        Self(self.0 ^ 1)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Symbol {
    Global(Global),
    /// Where the linker puts a thread-local variable's offset.
    ThreadOffset(Global),
    /// Where the linker puts the address of a global that may be in another library.
    Entry(Global),
    /// These are indices into the lists of the [`Code`].
    Named(u32),
    Constant(u32),
    Vector(u32),
    Table(u32),
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Base {
    #[default]
    None,
    Register(VReg),
    /// The frame's areas, which get their places once its size is known.
    Locals,
    Incoming,
    Outgoing,
    /// The end of the outgoing arguments, where the latest dynamic `alloca` is.
    Dynamic,
    ThreadPointer,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Address {
    pub base: Base,
    /// With its scale.
    pub index: Option<(VReg, u8)>,
    pub symbol: Option<Symbol>,
    pub offset: i32,
}

impl Address {
    pub(crate) fn new(base: Base, offset: i32) -> Self {
        Self { base, offset, ..Self::default() }
    }

    pub(crate) fn of(symbol: Symbol) -> Self {
        Self { symbol: Some(symbol), ..Self::default() }
    }

    pub(crate) fn plus(self, bytes: u32) -> Self {
        Self { offset: self.offset.wrapping_add_unsigned(bytes), ..self }
    }
}

/// An operand as it is printed.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Argument {
    /// Wherever the allocator puts the operand with this index.
    Operand(u8, Size),
    Register(PReg, Size),
    Immediate(i64),
    AddressOf(Symbol, i32),
    Memory(Address),
    Callee(Symbol),
    Indirect(u8),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Role {
    /// It goes if nothing uses its results.
    Pure,
    /// The same, with the flags among its results.
    SetsFlags,
    /// Pure, and counted as a fill.
    ReadsArgument,
    Effect,
    Call {
        /// The bytes that the callee takes off the stack.
        popped: u8,
        /// Whether an exception leads to the block's landing pad.
        is_invoke: bool,
    },
    /// With its index in the [`Code`]'s list.
    Assembly(u32),
    /// Says where values are, and is no instruction.
    Marker,
    /// To the first successor. A second is the landing pad of a call before it.
    Jump,
    Branch(Condition),
    IndirectJump,
    Return(u8),
    /// Ends a block that control does not leave, and is no instruction.
    Unreachable,
}

#[derive(Clone, Debug)]
pub(crate) struct Instruction {
    pub name: &'static str,
    pub suffix: &'static str,
    pub arguments: SmallVec<[Argument; 2]>,
    pub operands: SmallVec<[Operand; 3]>,
    pub role: Role,
    pub origin: Option<Inst>,
}

impl Instruction {
    pub(crate) fn new(
        name: &'static str,
        suffix: &'static str,
        role: Role,
        origin: Option<Inst>,
    ) -> Self {
        Self { name, suffix, arguments: SmallVec::new(), operands: SmallVec::new(), role, origin }
    }

    pub(crate) fn reads_flags(&self) -> bool {
        matches!(self.name, "set" | "cmov" | "adc" | "sbb") || matches!(self.role, Role::Branch(_))
    }

    pub(crate) fn results(&self) -> impl Iterator<Item = VReg> {
        let results = self.operands.iter().filter(|operand| operand.kind() == OperandKind::Def);
        results.map(|operand| operand.vreg())
    }

    pub(crate) fn fixed_registers(&self) -> Registers {
        self.operands.iter().filter_map(fixed_register).collect()
    }
}

fn fixed_register(operand: &Operand) -> Option<PReg> {
    if let OperandConstraint::FixedReg(register) = operand.constraint() {
        Some(register)
    } else {
        None
    }
}

/// The text of inline assembly, and the registers that it says it overwrites.
pub(crate) struct InlineAssembly {
    pub pieces: Vec<Piece>,
    pub clobbers: Registers,
    pub is_intel: bool,
}

pub(crate) enum Piece {
    Text(String),
    /// With the letter that says how it is to be written.
    Argument(Argument, Option<char>),
    /// A number that no other copy of the text has.
    Unique,
}

/// What the personality function is told of a function's landing pads.
#[derive(Default)]
pub(crate) struct Exceptions {
    pub personality: Option<Global>,
    /// What can be caught. They are numbered from 1, and `None` catches all.
    pub types: Vec<Option<Global>>,
    /// Lists of the numbers of types, each of which ends in 0.
    pub filters: Vec<u32>,
    /// The clauses of each kind of pad.
    pub actions: Vec<Vec<Clause>>,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Clause {
    Catch(u32),
    /// With its start among the filters.
    Filter(u32),
    Cleanup,
}

pub(crate) struct MachineBlock {
    /// Indices into the [`Code`]'s instructions.
    pub instructions: std::ops::Range<usize>,
    pub parameters: SmallVec<[VReg; 4]>,
    /// For the parameters of its only successor.
    pub arguments: SmallVec<[VReg; 4]>,
    pub successors: SmallVec<[Block; 4]>,
    pub predecessors: SmallVec<[Block; 4]>,
    /// The block of the IR that it is a part of, or an edge from.
    pub source: irstat_ssa::Block,
    pub is_start_of_source: bool,
    /// The block of the IR whose `blockaddress` leads here.
    pub address_of: Option<irstat_ssa::Block>,
    pub loop_depth: u32,
    /// The place of its source among the blocks of the IR.
    pub rank: usize,
    /// If it ends in an `invoke`, the index of its landing pad's actions.
    pub landing: Option<u32>,
}

impl MachineBlock {
    pub(crate) fn new(source: irstat_ssa::Block, rank: usize, loop_depth: u32) -> Self {
        Self {
            instructions: 0..0,
            parameters: SmallVec::new(),
            arguments: SmallVec::new(),
            successors: SmallVec::new(),
            predecessors: SmallVec::new(),
            source,
            is_start_of_source: false,
            address_of: None,
            loop_depth,
            rank,
            landing: None,
        }
    }

    /// A guess at how often it runs.
    pub(crate) fn weight(&self) -> u32 {
        2 << (2 * self.loop_depth.min(6))
    }
}

/// A stack slot that the program itself has, or that an instruction goes through.
pub(crate) struct Local {
    pub alloca: Option<Inst>,
    pub offset: u32,
    pub bytes: u32,
}

/// One function. Its first block is the entry.
pub(crate) struct Code {
    pub target: &'static Target,
    pub instructions: Vec<Instruction>,
    pub blocks: Vec<MachineBlock>,
    pub register_count: usize,
    pub caller_saved: Registers,
    /// Of library functions, and of blocks whose address is taken.
    pub names: Vec<String>,
    pub constants: Vec<u64>,
    pub vectors: Vec<u128>,
    pub assemblies: Vec<InlineAssembly>,
    pub exceptions: Exceptions,
    /// Each jump table's block, and its entries as indices into that block's successors.
    pub tables: Vec<(Block, Vec<usize>)>,
    pub locals: Vec<Local>,
    pub locals_align: u32,
    pub incoming_bytes: u32,
    pub outgoing_bytes: u32,
    pub has_calls: bool,
    pub has_frame_pointer: bool,
    /// Whether it calls `setjmp` or the like, after which a stack slot must still hold what it did.
    pub returns_twice: bool,
    /// Whether a value fills an SSE register.
    pub has_vectors: bool,
    pub splits_vectors: bool,
}

impl Code {
    pub(crate) fn new(target: &'static Target) -> Self {
        Self {
            target,
            instructions: Vec::new(),
            blocks: Vec::new(),
            register_count: 0,
            caller_saved: target.caller_saved(),
            names: Vec::new(),
            constants: Vec::new(),
            vectors: Vec::new(),
            assemblies: Vec::new(),
            exceptions: Exceptions::default(),
            tables: Vec::new(),
            locals: Vec::new(),
            locals_align: 1,
            incoming_bytes: 0,
            outgoing_bytes: 0,
            has_calls: false,
            has_frame_pointer: false,
            returns_twice: false,
            has_vectors: false,
            splits_vectors: false,
        }
    }

    pub(crate) fn values(&self) -> impl Iterator<Item = VReg> {
        let parameters = self.blocks.iter().flat_map(|block| block.parameters.iter().copied());
        parameters.chain(self.instructions.iter().flat_map(Instruction::results))
    }

    /// What an instruction overwrites, besides its results.
    pub(crate) fn clobbers(&self, instruction: &Instruction) -> Registers {
        let all = match instruction.role {
            Role::Call { .. } => self.caller_saved,
            Role::Assembly(index) => self.assemblies[index as usize].clobbers,
            _ => return Registers::NONE,
        };
        let results =
            instruction.operands.iter().filter(|operand| operand.kind() == OperandKind::Def);
        all - results.filter_map(fixed_register).collect()
    }

    pub(crate) fn slot_bytes(&self, class: RegClass) -> u32 {
        match class {
            RegClass::Int => self.target.word.bytes(),
            _ if self.has_vectors => 16,
            _ => 8,
        }
    }

    pub(crate) fn locals_bytes(&self) -> u32 {
        self.locals.last().map_or(0, |local| local.offset + local.bytes)
    }
}
