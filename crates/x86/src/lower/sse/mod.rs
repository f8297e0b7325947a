//! Vectors in SSE2's registers.
//!
//! A vector is held either as whole registers or as lanes, and is changed from one to the other where a
//! user needs that. So an operation that SSE2 lacks is done on lanes, by the code for scalars.

mod arithmetic;
mod compare;
mod rearrange;

use irstat_ssa::{Class, Flags, Inst, Opcode, Type, TypeKind, Value};
use smallvec::SmallVec;

use super::value::{Kind, Part, Scalar, Scalars};
use super::{Lowering, Result};
use crate::machine::{Address, Role, Symbol};

pub(super) const REGISTER_BITS: u32 = 128;
const MOST_REGISTERS: u32 = 8;

/// The registers of one vector, the lowest lanes first.
type Parts = SmallVec<[Part; 2]>;

/// How a vector fills registers.
#[derive(Clone, Copy)]
pub(super) struct Packing {
    pub lane: Kind,
    /// Of a lane in a register. An `i1` has all of them set, or none.
    pub bits: u32,
    pub count: u32,
}

impl Packing {
    pub(super) fn registers(self) -> usize {
        (self.bits * self.count).div_ceil(REGISTER_BITS) as usize
    }

    fn per_register(self) -> usize {
        (REGISTER_BITS / self.bits) as usize
    }

    pub(super) fn is_mask(self) -> bool {
        self.lane == Kind::Int(1)
    }

    fn is_float(self) -> bool {
        matches!(self.lane, Kind::Float(_))
    }

    /// Of `names` for lanes of 8, 16, 32 and 64 bits, its own. An empty one is one that SSE2 lacks.
    fn pick(self, names: [&'static str; 4]) -> Option<&'static str> {
        Some(names[self.bits.ilog2() as usize - 3]).filter(|name| !name.is_empty())
    }
}

pub(super) fn whole(parts: impl IntoIterator<Item = Part>) -> Scalars {
    parts.into_iter().map(|part| Scalar::of(Kind::Vector, part)).collect()
}

impl Lowering<'_> {
    /// Also for a vector that leaves the top of its register empty.
    pub(super) fn loose_packing(&self, ty: Type) -> Option<Packing> {
        let TypeKind::Vector { length: count, element, is_scalable: false } = self.context[ty]
        else {
            return None;
        };
        let lane = self.kind(element).ok()?;
        let bits = match lane.bits() {
            1 if matches!(count, 2 | 4 | 8 | 16) => REGISTER_BITS / count,
            bits @ (8 | 16 | 32 | 64) => bits,
            _ => return None,
        };
        (count <= MOST_REGISTERS * REGISTER_BITS / bits).then_some(Packing { lane, bits, count })
    }

    pub(super) fn packing(&self, ty: Type) -> Option<Packing> {
        self.loose_packing(ty).filter(|packing| packing.bits * packing.count % REGISTER_BITS == 0)
    }

    /// The kinds of [`Self::held_form`].
    pub(super) fn held_kinds(&mut self, ty: Type) -> Result<SmallVec<[Kind; 2]>> {
        let Some(packing) = self.packing(ty) else { return self.kinds(ty) };
        self.code.has_vectors = true;
        Ok(std::iter::repeat_n(Kind::Vector, packing.registers()).collect())
    }

    /// In whole registers, if its type fills them.
    pub(super) fn held_form(&mut self, value: Value) -> Result<Scalars> {
        match self.packing(self.type_of(value)) {
            Some(_) => self.parts(value).map(whole),
            None => self.scalars(value),
        }
    }

    /// Only for a value that has a packing.
    fn parts(&mut self, value: Value) -> Result<Parts> {
        let (held, packing) = (self.as_held(value)?, self.packing(self.type_of(value)));
        Ok(match packing.filter(|_| !is_whole(&held)) {
            Some(packing) => self.join(&held, packing),
            None => held.iter().map(Scalar::low).collect(),
        })
    }

    fn is_in_registers(&self, value: Value) -> bool {
        match value {
            Value::Inst(inst) => is_whole(&self.values[inst]),
            Value::Parameter(index) => is_whole(&self.parameters[index as usize]),
            _ => false,
        }
    }

    /// `None` if it is no operation on vectors, or has to be done lane by lane.
    pub(super) fn on_registers(&mut self, inst: Inst) -> Result<Option<Scalars>> {
        use Opcode::*;
        let (instruction, operands) = (&self.body[inst], self.body.operands(inst));
        let Some(&first) = operands.first() else { return Ok(None) };
        let (from, to) = (self.packing(self.type_of(first)), self.packing(instruction.ty));
        let is_plain = !instruction.flags.contains(Flags::ATOMIC);
        let parts = match (instruction.opcode, from, to) {
            (_, None, None) => None,
            (Load, _, Some(to)) if is_plain && !to.is_mask() => {
                let role = if instruction.is_simple() { Role::Pure } else { Role::Effect };
                let pointer = self.scalar(first)?.low();
                let address = self.address(pointer);
                let offsets = (0..).step_by(16).take(to.registers());
                Some(
                    offsets
                        .map(|offset| self.load(Kind::Vector, address.plus(offset), role).low())
                        .collect(),
                )
            }
            (Store, Some(from), _)
                if is_plain && !from.is_mask() && !self.is_built_of_lanes(first) =>
            {
                let (value, pointer) = (self.held_form(first)?, self.scalar(operands[1])?.low());
                let address = self.address(pointer);
                (0..)
                    .step_by(16)
                    .zip(&value)
                    .for_each(|(offset, part)| self.store(part, address.plus(offset)));
                Some(Parts::new())
            }
            (BitCast, Some(from), None) if from.is_mask() && self.is_in_registers(first) => {
                return self.mask_bits(first, from, instruction.ty);
            }
            (BitCast | PtrToInt | IntToPtr | Freeze, Some(from), Some(to))
                if from.lane.bits() * from.count == to.lane.bits() * to.count =>
            {
                Some(self.parts(first)?)
            }
            (ICmp | FCmp, Some(from), Some(to)) if from.bits == to.bits && !from.is_mask() => {
                self.compare_registers(instruction, from, operands)?
            }
            (Select, _, Some(to)) => self.select_registers(from, to, operands)?,
            (ShuffleVector, Some(from), Some(_))
                if from.bits >= 32 && !from.is_mask() && self.is_in_registers(first) =>
            {
                Some(self.shuffle(from, operands)?)
            }
            (Call, _, Some(to))
                if let Some(intrinsic) = self.context.intrinsic(self.body, inst) =>
            {
                let is_alike =
                    operands[1..].iter().all(|&operand| self.type_of(operand) == instruction.ty);
                if is_alike && !to.is_mask() {
                    self.intrinsic_on_registers(intrinsic, to, &operands[1..])?
                } else {
                    None
                }
            }
            (opcode, Some(from), Some(to)) => match opcode.class() {
                Class::Cast if opcode != BitCast => self.cast_registers(opcode, first, from, to)?,
                Class::Unary | Class::Binary => self.arithmetic(opcode, to, operands)?,
                _ => None,
            },
            _ => None,
        };
        Ok(parts.map(whole))
    }

    fn is_built_of_lanes(&self, value: Value) -> bool {
        value.constant().is_none() && !self.is_in_registers(value)
    }

    /// Puts lanes into registers where they are made, and not at each use, which may be in a loop.
    pub(super) fn joined_early(&mut self, inst: Inst, result: Scalars) -> Scalars {
        let leaves_block =
            || self.body.users(inst).any(|user| self.body.block_of(user) != self.source);
        match self.packing(self.body[inst].ty) {
            Some(packing)
                if !is_whole(&result)
                    && (self.body[inst].opcode == Opcode::ShuffleVector || leaves_block()) =>
            {
                whole(self.join(&result, packing))
            }
            _ => result,
        }
    }

    /// An instruction that updates `left` with `right`.
    fn sse(&mut self, name: &'static str, left: Part, right: Part) -> Part {
        self.bare(name, Role::Pure).register(right).updating(left)
    }

    fn sse_with(&mut self, name: &'static str, immediate: u32, value: Part) -> Part {
        self.bare(name, Role::Pure).immediate(immediate.into()).updating(value)
    }

    /// A register with `lane` in each of its lanes of so many bits.
    fn splat(&mut self, lane: u64, bits: u32) -> Part {
        let lane = u128::from(lane & u64::MAX >> (64 - bits));
        self.vector_constant(lane * (u128::MAX / ((1 << bits) - 1)))
    }

    fn vector_constant(&mut self, bits: u128) -> Part {
        if bits == 0 {
            return Part::Float(0);
        }
        let index = *self.vectors.entry(bits).or_insert_with(|| {
            self.code.vectors.push(bits);
            self.code.vectors.len() as u32 - 1
        });
        self.load(Kind::Vector, Address::of(Symbol::Vector(index)), Role::Pure).low()
    }
}

pub(super) fn is_whole(held: &[Scalar]) -> bool {
    held.first().is_some_and(|first| first.kind == Kind::Vector)
}
