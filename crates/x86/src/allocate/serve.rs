//! Walks the code, and gives each operand a place.
//!
//! A live value is always in some register or in its slot, and between blocks it is at home. Copies in
//! other registers are used for as long as they last, which saves most loads and moves.

use std::ops::Range;

use regalloc2::{
    Allocation, Edit, Inst, Operand, OperandConstraint, OperandKind, OperandPos, Output, PReg,
    ProgPoint, RegClass, VReg,
};

use super::homes::Homes;
use super::lives::{Lives, Point, after, before};
use super::moves::{Move, Mover, are_in_order};
use super::slots::Slots;
use crate::machine::{Code, Instruction, MachineBlock, Role};
use crate::registers::{REGISTER_COUNT, Registers, index_of};

/// The longer a scratch register stays free of homes, the more often its copy is used again.
const HORIZONS: [Point; 4] = [4, 12, 32, 96];

/// What registers hold, or are to hold.
#[derive(Clone, Copy)]
struct Contents {
    values: [VReg; REGISTER_COUNT],
    filled: Registers,
}

impl Contents {
    const EMPTY: Self = Self { values: [VReg::invalid(); REGISTER_COUNT], filled: Registers::NONE };

    fn get(&self, register: PReg) -> Option<VReg> {
        self.filled.contains(register).then(|| self.values[index_of(register)])
    }

    fn set(&mut self, register: PReg, value: VReg) {
        self.values[index_of(register)] = value;
        self.filled.add(register);
    }

    fn holding(&self, value: VReg) -> Registers {
        self.such_that(|_, own| own == value)
    }

    fn such_that(&self, test: impl Fn(PReg, VReg) -> bool) -> Registers {
        self.filled
            .iter()
            .filter(|&register| test(register, self.values[index_of(register)]))
            .collect()
    }
}

struct Server<'a> {
    code: &'a Code,
    lives: &'a Lives,
    homes: &'a Homes,
    pool: Registers,
    /// For each register, the values that have it as their home between blocks, the last first.
    tenants: [Vec<(Range<Point>, VReg)>; REGISTER_COUNT],
    slots: Slots<'a>,
    /// By value, the block in which it was last saved.
    saved_in: Vec<u32>,
    /// Those that cost no further push.
    paid_for: Registers,
    block: u32,
    at: usize,
    held: Contents,
    /// What the instruction wants before it runs, and what it overwrites.
    claims: Contents,
    written: Registers,
    moves: Vec<Move>,
    output: Output,
}

pub(super) fn run(code: &Code, lives: &Lives, homes: &Homes, pool: Registers) -> Option<Output> {
    let mut server = Server {
        code,
        lives,
        homes,
        pool,
        tenants: tenants(code, lives, homes),
        slots: Slots::new(code, homes),
        saved_in: vec![u32::MAX; code.register_count],
        paid_for: code.caller_saved | homes.occupancy.taken(&(0..Point::MAX / 2)),
        block: 0,
        at: 0,
        held: Contents::EMPTY,
        claims: Contents::EMPTY,
        written: Registers::NONE,
        moves: Vec::new(),
        output: Output::default(),
    };
    server.output.inst_alloc_offsets.reserve(code.instructions.len());
    server.output.allocs.reserve(2 * code.instructions.len());
    let mut exits = Vec::with_capacity(code.blocks.len());
    for (number, block) in (0..).zip(&code.blocks) {
        server.block = number;
        server.enter(block, &exits);
        for at in block.instructions.clone() {
            server.at = at;
            server.instruction(block)?;
        }
        // A landing pad is entered from the middle of the block.
        exits.push(if block.landing.is_some() { Contents::EMPTY } else { server.held });
    }
    Some(Output { num_spillslots: server.slots.words, ..server.output })
}

fn tenants(
    code: &Code,
    lives: &Lives,
    homes: &Homes,
) -> [Vec<(Range<Point>, VReg)>; REGISTER_COUNT] {
    let mut tenants: [Vec<_>; REGISTER_COUNT] = Default::default();
    for value in
        code.values().filter(|&value| lives[value].leaves_block || lives[value].is_parameter)
    {
        if let Some(register) = homes.of(value).register {
            let stretches = lives[value].stretches.iter().cloned();
            tenants[index_of(register)].extend(stretches.map(|stretch| (stretch, value)));
        }
    }
    for list in &mut tenants {
        list.sort_unstable_by_key(|(stretch, _)| std::cmp::Reverse(stretch.start));
    }
    tenants
}

impl Server<'_> {
    /// The copies that every way in has are kept.
    fn enter(&mut self, block: &MachineBlock, exits: &[Contents]) {
        let mut ways = block.predecessors.iter().map(|from| exits.get(from.index()));
        self.held = ways.next().flatten().copied().unwrap_or(Contents::EMPTY);
        for exit in ways {
            self.held.filled = self.held.such_that(|register, value| {
                exit.is_some_and(|exit| exit.get(register) == Some(value))
            });
        }
        self.at = block.instructions.start;
        let start = before(self.at);
        for register in self.homes.occupancy.at(start).iter() {
            if let Some((_, value)) = self.tenant(register, start) {
                self.held.set(register, value);
            }
        }
        for &parameter in &block.parameters {
            let home = self.homes.of(parameter);
            if let Some(register) = home.register.filter(|_| home.is_stored_at_once) {
                self.store(register, parameter);
            }
        }
        self.make_moves(ProgPoint::before(Inst::new(self.at)));
    }

    /// With the start of its stretch. Points are asked for in order.
    fn tenant(&mut self, register: PReg, point: Point) -> Option<(Point, VReg)> {
        let tenants = &mut self.tenants[index_of(register)];
        while tenants.pop_if(|(stretch, _)| stretch.end <= point).is_some() {}
        let (stretch, value) = tenants.last()?;
        (stretch.start <= point).then_some((stretch.start, *value))
    }

    fn instruction(&mut self, block: &MachineBlock) -> Option<()> {
        let instruction = &self.code.instructions[self.at];
        let is_last = self.at + 1 == block.instructions.end;
        let is_new = self.at == block.instructions.start
            || self.code.instructions[self.at - 1].origin != instruction.origin;
        if is_new && !self.homes.keeps_registers {
            self.held.filled = self.held.such_that(|_, value| !self.is_stored(value));
        }
        self.claims.filled = Registers::NONE;
        self.written = self.code.clobbers(instruction);
        if is_last || matches!(instruction.role, Role::Call { is_invoke: true, .. }) {
            self.send_home();
        }
        if is_last {
            self.pass_arguments(block);
        }

        let first = self.output.allocs.len();
        self.output.inst_alloc_offsets.push(first as u32);
        let mut places = std::mem::take(&mut self.output.allocs);
        places.resize(first + instruction.operands.len(), Allocation::none());
        self.place_inputs(instruction, &mut places[first..])?;
        self.place_results(instruction, &mut places[first..])?;
        self.prepare();
        self.take_results(instruction, &places[first..]);
        self.output.allocs = places;
        Some(())
    }

    /// For an instruction that can leave the block.
    fn send_home(&mut self) {
        let point = after(self.at);
        for register in self.homes.occupancy.at(point).iter() {
            if let Some((_, value)) =
                self.tenant(register, point).filter(|&(start, _)| start < point)
            {
                self.claims.set(register, value);
            }
        }
    }

    fn pass_arguments(&mut self, block: &MachineBlock) {
        let next = block.successors.iter().flat_map(|to| &self.code.blocks[to.index()].parameters);
        for (&value, &parameter) in block.arguments.iter().zip(next) {
            let (own, home) = (self.homes.of(value), self.homes.of(parameter));
            match home.register {
                _ if !self.lives[parameter].is_used => {}
                Some(register) => self.claims.set(register, value),
                None if own.bundle == home.bundle && self.is_stored(value) => {}
                None => {
                    let (from, to) = (self.place_of(value), self.slots.of(parameter));
                    self.moves.extend((from != to).then_some(Move {
                        from,
                        to,
                        class: value.class(),
                    }));
                }
            }
        }
    }

    /// Those with the least choice go first.
    fn place_inputs(&mut self, instruction: &Instruction, places: &mut [Allocation]) -> Option<()> {
        let operands = &instruction.operands;
        // The registers that are overwritten while inputs are still being read.
        let mut unsafe_to_read = self.written;
        for (operand, place) in operands.iter().zip(&mut *places) {
            let OperandConstraint::FixedReg(register) = operand.constraint() else { continue };
            *place = Allocation::reg(register);
            match (operand.kind(), operand.pos()) {
                (OperandKind::Use, _) => self.claims.set(register, operand.vreg()),
                (_, OperandPos::Early) => unsafe_to_read.add(register),
                _ => self.written.add(register),
            }
        }
        self.written |= unsafe_to_read;

        for (index, result) in operands.iter().enumerate() {
            let OperandConstraint::Reuse(input) = result.constraint() else { continue };
            let (value, allowed) = (operands[input].vreg(), self.allowed(operands[input]));
            let allowed = allowed - self.claims.filled - self.written;
            let home = self.home_among(result.vreg(), allowed);
            let register = home
                .or_else(|| {
                    (self.held.holding(value) & allowed).iter().find(|_| !self.lives_on(value))
                })
                .or_else(|| self.scratch(result.vreg(), allowed))?;
            self.claims.set(register, value);
            self.written.add(register);
            if result.pos() == OperandPos::Early {
                unsafe_to_read.add(register);
            }
            (places[input], places[index]) = (Allocation::reg(register), Allocation::reg(register));
        }

        // Copies that are in place are claimed before any register is loaded.
        for may_load in [false, true] {
            for (&operand, place) in operands.iter().zip(&mut *places) {
                if place.is_none() && operand.kind() == OperandKind::Use {
                    let allowed = self.allowed(operand) - unsafe_to_read;
                    *place = match self.copy_among(operand.vreg(), allowed) {
                        Some(register) => self.claim(register, operand.vreg()),
                        None if may_load => self.load(operand, allowed - self.claims.filled)?,
                        None => continue,
                    };
                }
            }
        }
        Some(())
    }

    fn copy_among(&self, value: VReg, allowed: Registers) -> Option<PReg> {
        let has_it =
            |register| self.claims.get(register).or(self.held.get(register)) == Some(value);
        let home = self.home_among(value, allowed).filter(|&home| has_it(home));
        home.or_else(|| {
            (allowed & (self.held.filled | self.claims.filled)).iter().find(|&other| has_it(other))
        })
    }

    fn load(&mut self, operand: Operand, allowed: Registers) -> Option<Allocation> {
        let value = operand.vreg();
        let home = self.home_among(value, allowed);
        let is_coming_back = home.is_some() && self.lives_on(value);
        if operand.constraint() == OperandConstraint::Any
            && self.is_stored(value)
            && !is_coming_back
        {
            return Some(self.slots.of(value));
        }
        let register = home.or_else(|| self.scratch(value, allowed))?;
        Some(self.claim(register, value))
    }

    fn claim(&mut self, register: PReg, value: VReg) -> Allocation {
        self.claims.set(register, value);
        Allocation::reg(register)
    }

    fn place_results(
        &mut self,
        instruction: &Instruction,
        places: &mut [Allocation],
    ) -> Option<()> {
        for (&operand, place) in instruction.operands.iter().zip(places) {
            if place.is_none() {
                let is_early = operand.pos() == OperandPos::Early;
                let inputs = if is_early { self.claims.filled } else { Registers::NONE };
                let (value, allowed) =
                    (operand.vreg(), self.allowed(operand) - self.written - inputs);
                let register =
                    self.home_among(value, allowed).or_else(|| self.scratch(value, allowed))?;
                self.written.add(register);
                *place = Allocation::reg(register);
            }
        }
        // Each goes home at once, wherever the instruction leaves it.
        for result in instruction.results() {
            self.written |= self.homes.of(result).register.into_iter().collect();
        }
        Some(())
    }

    /// Fills the claims, and saves what would be lost.
    fn prepare(&mut self) {
        let missing =
            self.claims.such_that(|register, value| self.held.get(register) != Some(value));
        for register in missing.iter() {
            let value = self.claims.values[index_of(register)];
            let from = self.place_of(value);
            self.moves.push(Move { from, to: Allocation::reg(register), class: value.class() });
        }
        for register in ((missing | self.written) & self.held.filled).iter() {
            let value = self.held.values[index_of(register)];
            if !self.is_stored(value) && self.lives_on(value) {
                let copies = (self.held.holding(value) - missing) | self.claims.holding(value);
                if (copies - self.written).is_empty() {
                    self.store(register, value);
                    self.saved_in[value.vreg()] = self.block;
                }
            }
        }
        self.make_moves(ProgPoint::before(Inst::new(self.at)));
        for register in missing.iter() {
            self.held.set(register, self.claims.values[index_of(register)]);
        }
        self.held.filled = self.held.filled - self.written;
    }

    fn take_results(&mut self, instruction: &Instruction, places: &[Allocation]) {
        self.claims.filled = Registers::NONE;
        let homes: Registers =
            instruction.results().filter_map(|result| self.homes.of(result).register).collect();
        for (operand, &from) in instruction.operands.iter().zip(places) {
            let (value, home) = (operand.vreg(), self.homes.of(operand.vreg()));
            let is_needed = operand.kind() == OperandKind::Def && self.lives[value].is_used;
            let Some(register) = from.as_reg().filter(|_| is_needed) else { continue };
            self.held.set(register, value);
            if home.is_stored_at_once || home.register.is_none() && homes.contains(register) {
                self.store(register, value);
                self.saved_in[value.vreg()] = self.block;
            }
            if let Some(home) = home.register.filter(|&home| home != register) {
                let to = self.claim(home, value);
                self.moves.push(Move { from, to, class: value.class() });
            }
        }
        self.make_moves(ProgPoint::after(Inst::new(self.at)));
        for register in self.claims.filled.iter() {
            self.held.set(register, self.claims.values[index_of(register)]);
        }
    }

    fn store(&mut self, register: PReg, value: VReg) {
        let (from, to) = (Allocation::reg(register), self.slots.of(value));
        self.moves.push(Move { from, to, class: value.class() });
    }

    fn make_moves(&mut self, point: ProgPoint) {
        if self.moves.is_empty() {
            return;
        }
        if are_in_order(&self.moves) {
            let edits =
                self.moves.drain(..).map(|Move { from, to, .. }| (point, Edit::Move { from, to }));
            return self.output.edits.extend(edits);
        }
        let sources: Registers = self.moves.iter().filter_map(|own| own.from.as_reg()).collect();
        let needed = self.held.such_that(|_, value| !self.is_stored(value) && self.lives_on(value));
        let spare = (self.pool & self.paid_for) - self.claims.filled - sources - needed;
        let (edits, slots) = (&mut self.output.edits, &mut self.slots);
        let mut mover = Mover { edits, point, slots, spare, spent: Registers::NONE };
        mover.run(&self.moves);
        self.held.filled = self.held.filled - mover.spent;
        self.moves.clear();
    }

    /// The register whose loss costs the least.
    fn scratch(&mut self, value: VReg, allowed: Registers) -> Option<PReg> {
        let (occupancy, now) = (&self.homes.occupancy, after(self.at));
        let homes = occupancy.at(now);
        let later = HORIZONS.map(|horizon| occupancy.taken(&(now..now + horizon)));
        let cost = |register: PReg| {
            let loss = match self.claims.get(register).or(self.held.get(register)) {
                Some(other) if !self.lives_on(other) => 0,
                Some(other) if self.is_stored(other) => 5,
                Some(other) if (self.held.holding(other) - register.into()).is_empty() => 20,
                Some(_) => 3,
                None => 0,
            };
            loss + 8 * usize::from(homes.contains(register))
                + 12 * usize::from(!self.paid_for.contains(register))
                + later.iter().filter(|taken| taken.contains(register)).count()
                + usize::from(self.homes.of(value).wish != Some(register))
        };
        let register = allowed.iter().min_by_key(|&register| cost(register))?;
        self.paid_for.add(register);
        Some(register)
    }

    fn allowed(&self, operand: Operand) -> Registers {
        self.pool
            & match operand.constraint() {
                OperandConstraint::Limit(count) => Registers::first(count, RegClass::Int),
                _ => Registers::of_class(operand.class()),
            }
    }

    fn home_among(&self, value: VReg, allowed: Registers) -> Option<PReg> {
        self.homes.of(value).register.filter(|&home| allowed.contains(home))
    }

    fn place_of(&mut self, value: VReg) -> Allocation {
        let copies = self.held.holding(value);
        let register = self.home_among(value, copies).or(copies.iter().next());
        register.map_or_else(|| self.slots.of(value), Allocation::reg)
    }

    fn is_stored(&self, value: VReg) -> bool {
        self.homes.of(value).is_stored_at_once || self.saved_in[value.vreg()] == self.block
    }

    fn lives_on(&self, value: VReg) -> bool {
        self.lives[value].outlasts(self.at)
    }
}
