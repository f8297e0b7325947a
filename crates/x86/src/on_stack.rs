//! The allocator of `m1`: each value has a stack slot of its own, and a register only while the machine
//! instructions of one IR instruction need it.

use regalloc2::{
    Allocation, Edit, Function, Inst, MachineEnv, Operand, OperandConstraint, OperandKind, Output,
    PReg, PRegSet, ProgPoint, RegClass, SpillSlot, VReg,
};
use smallvec::SmallVec;

use crate::machine::{Code, MachineBlock};

#[derive(Clone, Copy, Default)]
struct Value {
    slot: Option<SpillSlot>,
    /// The instructions that define it and that use it last.
    start: Option<usize>,
    end: usize,
    /// Whether an instruction of another group uses it, so that it is stored at once.
    is_lasting: bool,
    /// The register that one of its uses demands.
    hint: Option<PReg>,
}

struct Held {
    register: PReg,
    value: VReg,
    is_stored: bool,
}

struct Allocator<'a> {
    code: &'a Code,
    pools: [PRegSet; 3],
    values: Vec<Value>,
    held: Vec<Held>,
    /// The instruction that is being served.
    at: usize,
    output: Output,
}

pub(crate) fn allocate(code: &Code, environment: &MachineEnv) -> Output {
    let groups = groups(code);
    let (pools, values) = (environment.preferred_regs_by_class, values(code, &groups));
    let mut output = Output::default();
    let count = code.instructions.len();
    output.inst_alloc_offsets.reserve(count);
    output.allocs.reserve(2 * count);
    output.edits.reserve(2 * count);
    let mut allocator = Allocator { code, pools, values, held: Vec::new(), at: 0, output };
    for block in &code.blocks {
        for at in block.instructions.clone() {
            let is_new_group = at > 0 && groups[at] != groups[at - 1];
            allocator
                .held
                .retain(|held| !is_new_group && allocator.values[held.value.vreg()].end >= at);
            allocator.at = at;
            allocator.instruction();
        }
        allocator.pass_arguments(block);
    }
    allocator.output
}

/// For each instruction, a number that it shares with those beside it that have its origin.
fn groups(code: &Code) -> Vec<usize> {
    let mut groups = vec![0; code.instructions.len()];
    for range in code.blocks.iter().map(|block| block.instructions.clone()) {
        for at in range.clone() {
            let goes_on = at > range.start
                && code.instructions[at].origin == code.instructions[at - 1].origin;
            groups[at] = if goes_on { groups[at - 1] } else { at };
        }
    }
    groups
}

fn values(code: &Code, groups: &[usize]) -> Vec<Value> {
    let mut values = vec![Value::default(); code.register_count];
    let mut mention = |operand: Operand, at: usize| {
        let value = &mut values[operand.vreg().vreg()];
        value.end = at;
        match (operand.kind(), operand.constraint()) {
            (OperandKind::Def, _) => return value.start = Some(at),
            (_, OperandConstraint::FixedReg(register)) => value.hint = Some(register),
            _ => {}
        }
        value.is_lasting |= value.start.is_none_or(|start| groups[start] != groups[at]);
    };
    for block in &code.blocks {
        for at in block.instructions.clone() {
            code.instructions[at].operands.iter().for_each(|&operand| mention(operand, at));
        }
        block
            .arguments
            .iter()
            .for_each(|&argument| mention(Operand::any_use(argument), block.instructions.end - 1));
    }
    values
}

impl Allocator<'_> {
    fn instruction(&mut self) {
        use OperandConstraint::{Any, FixedReg, Reuse};
        let (operands, inst) = (&self.code.instructions[self.at].operands, Inst::new(self.at));
        let of_kind =
            |kind| operands.iter().enumerate().filter(move |(_, operand)| operand.kind() == kind);
        let mut places = SmallVec::<[_; 8]>::from_elem(Allocation::none(), operands.len());
        let mut locked = PRegSet::empty();
        // Those with the least choice go first.
        for rank in 0..3 {
            for (index, operand) in of_kind(OperandKind::Use) {
                let (value, held) = (operand.vreg(), self.register_of(operand.vreg()));
                places[index] = match (rank, operand.constraint()) {
                    (0, FixedReg(register)) => self.bring(value, register),
                    (0, _) | (_, FixedReg(_)) | (1, Any) => continue,
                    (1, _) => {
                        let register = held.filter(|&register| {
                            self.pools[register.class() as usize].contains(register)
                        });
                        let register =
                            register.unwrap_or_else(|| self.choose(value, locked, self.at));
                        self.bring(value, register)
                    }
                    (_, Any) => held.map_or_else(|| self.slot(value), Allocation::reg),
                    _ => continue,
                };
                places[index].as_reg().into_iter().for_each(|register| locked.add(register));
            }
        }
        let mut written = self.code.inst_clobbers(inst);
        for (index, operand) in of_kind(OperandKind::Def) {
            let register = match operand.constraint() {
                FixedReg(register) => register,
                Reuse(input) => {
                    places[input].as_reg().expect("an updated operand is in a register")
                }
                _ => self.choose(operand.vreg(), written, self.at + 1),
            };
            written.add(register);
            places[index] = Allocation::reg(register);
        }
        while let Some(register) =
            self.held.iter().map(|held| held.register).find(|&register| written.contains(register))
        {
            self.evict(register, self.at + 1);
        }
        for (index, operand) in of_kind(OperandKind::Def) {
            let (value, from) = (operand.vreg(), places[index]);
            let is_stored = self.values[value.vreg()].is_lasting;
            self.held.extend(from.as_reg().map(|register| Held { register, value, is_stored }));
            if is_stored {
                let to = self.slot(value);
                self.output.edits.push((ProgPoint::after(inst), Edit::Move { from, to }));
            }
        }
        self.output.inst_alloc_offsets.push(self.output.allocs.len() as u32);
        self.output.allocs.extend(places);
    }

    /// If an argument is itself one of the parameters, all are set aside before any of those is written.
    fn pass_arguments(&mut self, block: &MachineBlock) {
        let Some(next) = block.successors.first().filter(|_| !block.arguments.is_empty()) else {
            return;
        };
        let parameters = &self.code.blocks[next.index()].parameters;
        // A block's parameters were made one after another.
        let written = parameters[0].vreg()..=parameters[parameters.len() - 1].vreg();
        let is_swap = block
            .arguments
            .iter()
            .zip(parameters)
            .any(|(from, to)| from != to && written.contains(&from.vreg()));
        let mut moves = SmallVec::<[_; 4]>::new();
        for (&value, &parameter) in
            block.arguments.iter().zip(parameters).filter(|(value, parameter)| value != parameter)
        {
            let from = self.register_of(value).map_or_else(|| self.slot(value), Allocation::reg);
            moves.push((from, self.slot(parameter), value.class()));
        }
        // A move between slots needs a register, so what is in one cannot wait.
        moves.sort_by_key(|(from, ..)| from.is_stack());
        for (from, _, class) in moves.iter_mut().filter(|_| is_swap) {
            let aside = Allocation::stack(self.new_slot(*class));
            self.copy(std::mem::replace(from, aside), aside, *class);
        }
        moves.into_iter().for_each(|(from, to, class)| self.copy(from, to, class));
    }

    fn copy(&mut self, mut from: Allocation, to: Allocation, class: RegClass) {
        if from.is_stack() {
            let scratch = Allocation::reg(
                self.pools[class as usize].into_iter().next().expect("each class has registers"),
            );
            self.insert_move(std::mem::replace(&mut from, scratch), scratch);
        }
        self.insert_move(from, to);
    }

    fn register_of(&self, value: VReg) -> Option<PReg> {
        self.held.iter().find(|held| held.value == value).map(|held| held.register)
    }

    /// For choice, one that holds nothing which the instruction `from` or a later one needs.
    fn choose(&self, value: VReg, taken: PRegSet, from: usize) -> PReg {
        let pool = self.pools[value.class() as usize];
        let hint = self.values[value.vreg()].hint.filter(|&hint| pool.contains(hint));
        let mut choices =
            hint.into_iter().chain(pool).filter(|&register| !taken.contains(register)).peekable();
        let first =
            *choices.peek().expect("no instruction needs more registers than the least limit");
        let is_free = |&register: &PReg| {
            self.held
                .iter()
                .all(|held| held.register != register || self.values[held.value.vreg()].end < from)
        };
        choices.find(is_free).unwrap_or(first)
    }

    fn bring(&mut self, value: VReg, register: PReg) -> Allocation {
        if !self.held.iter().any(|held| (held.register, held.value) == (register, value)) {
            self.evict(register, self.at);
            let source = self
                .held
                .iter()
                .find(|held| held.value == value)
                .map(|held| (Allocation::reg(held.register), held.is_stored));
            let (from, is_stored) = source.unwrap_or_else(|| (self.slot(value), true));
            self.insert_move(from, Allocation::reg(register));
            self.held.push(Held { register, value, is_stored });
        }
        Allocation::reg(register)
    }

    /// Stores what `register` holds, if the instruction `from` or a later one needs it and has no other copy.
    fn evict(&mut self, register: PReg, from: usize) {
        let Some(index) = self.held.iter().position(|held| held.register == register) else {
            return;
        };
        let Held { value, is_stored, .. } = self.held.remove(index);
        if !is_stored && self.values[value.vreg()].end >= from && self.register_of(value).is_none()
        {
            let slot = self.slot(value);
            self.insert_move(Allocation::reg(register), slot);
        }
    }

    fn insert_move(&mut self, from: Allocation, to: Allocation) {
        self.output.edits.push((ProgPoint::before(Inst::new(self.at)), Edit::Move { from, to }));
    }

    fn slot(&mut self, value: VReg) -> Allocation {
        let slot = self.values[value.vreg()].slot.unwrap_or_else(|| self.new_slot(value.class()));
        self.values[value.vreg()].slot = Some(slot);
        Allocation::stack(slot)
    }

    fn new_slot(&mut self, class: RegClass) -> SpillSlot {
        let first = self.output.num_spillslots;
        self.output.num_spillslots += self.code.spillslot_size(class);
        SpillSlot::new(first)
    }
}
