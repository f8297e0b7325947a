//! Atomic operations. On x86 a plain load acquires and a plain store releases.

use irstat_ssa::{AtomicOperation, Detail, Instruction, Opcode, Ordering, Value};

use super::compare::less;
use super::value::{Kind, Part, Scalar, Scalars};
use super::{Lowering, Result};
use crate::machine::{Address, Condition, Role, Size};
use crate::registers::{AX, BX, CX, DX, SI};

impl Lowering<'_> {
    pub(super) fn atomic(
        &mut self,
        instruction: &Instruction,
        operands: &[Value],
    ) -> Result<Scalars> {
        let Detail::Atomic(atomic) = instruction.detail else {
            return Err("an atomic with no ordering".to_owned());
        };
        let is_strongest = atomic.ordering == Ordering::SequentiallyConsistent;
        let (pointer, value) = match (instruction.opcode, operands) {
            (Opcode::Fence, _) => {
                self.bare("mfence", if is_strongest { Role::Effect } else { Role::Marker })
                    .finish();
                self.epoch += 1;
                return Ok(Scalars::new());
            }
            (Opcode::Store, &[value, pointer]) => (pointer, self.scalar(value)?),
            (Opcode::Load, _) => (operands[0], self.zero(self.kind(instruction.ty)?)),
            _ => (operands[0], self.scalar(operands[1])?),
        };
        let (kind, pointer) = (value.kind, self.scalar(pointer)?.low());
        let size = Size::of_bits(kind.bits())
            .ok_or_else(|| format!("an atomic of {} bits", kind.bits()))?;
        let (address, is_word) = (self.plain_address(pointer), size <= self.word);

        Ok(match (instruction.opcode, atomic.operation) {
            (Opcode::Load, _) => {
                let loaded = self.load(self.carrier(size), address, Role::Effect);
                self.retype(&loaded, kind)?.into()
            }
            (Opcode::Store, _) => {
                let value = self.retype(&value, self.carrier(size))?;
                let value = value.with([Part::Register(self.in_register(value.low(), size))]);
                self.store(&value, address);
                if is_strongest {
                    self.bare("mfence", Role::Effect).finish();
                }
                Scalars::new()
            }
            (Opcode::AtomicCmpXchg, _) => {
                let new = self.scalar(operands[2])?;
                let old = self.exchange_if(pointer, size, &value, &new)?;
                [old, Scalar::int(1, self.truth(Condition::EQUAL))].into_iter().collect()
            }
            (
                _,
                Some(
                    operation @ (AtomicOperation::Exchange
                    | AtomicOperation::Binary(Opcode::Add | Opcode::Sub)),
                ),
            ) if is_word && matches!(kind, Kind::Int(_)) => {
                let value = if operation == AtomicOperation::Binary(Opcode::Sub) {
                    self.binary(Opcode::Sub, &self.zero(kind), &value)
                } else {
                    value
                };
                let name =
                    if operation == AtomicOperation::Exchange { "xchg" } else { "lock xadd" };
                let exchange = self.op(name, size).role(Role::Effect);
                value
                    .with(
                        exchange
                            .implied(value.low(), AX)
                            .physical(AX)
                            .memory(address)
                            .yielding([AX]),
                    )
                    .into()
            }
            (_, Some(operation)) => self.retry(operation, pointer, address, size, &value)?.into(),
            (_, None) => return Err("an `atomicrmw` with no operation".to_owned()),
        })
    }

    /// Gives what was there, with the flags set to *equal* if that was `expected`.
    fn exchange_if(
        &mut self,
        pointer: Part,
        size: Size,
        expected: &Scalar,
        new: &Scalar,
    ) -> Result<Scalar> {
        match (&expected.words[..], &new.words[..], expected.kind) {
            (&[old], &[new], Kind::Int(_)) => {
                let address = self.plain_address(pointer);
                let exchange = self
                    .op("lock cmpxchg", size)
                    .role(Role::Effect)
                    .implied(old, AX)
                    .implied(new, DX);
                Ok(expected.with(exchange.physical(DX).memory(address).yielding([AX])))
            }
            (&[low, high], &[new_low, new_high], _) => {
                let exchange =
                    self.bare("lock cmpxchg8b\t(%esi)", Role::Effect).implied(pointer, SI);
                let exchange = exchange
                    .implied(low, AX)
                    .implied(high, DX)
                    .implied(new_low, BX)
                    .implied(new_high, CX);
                Ok(expected.with(exchange.yielding([AX, DX])))
            }
            _ => Err("a `cmpxchg` of this type".to_owned()),
        }
    }

    /// Works out the new value from the old, until no other thread has come between.
    fn retry(
        &mut self,
        operation: AtomicOperation,
        pointer: Part,
        address: Address,
        size: Size,
        operand: &Scalar,
    ) -> Result<Scalar> {
        let bits = Kind::Int(size.bits());
        let (first, [attempt, again, done]) =
            (self.load(bits, address, Role::Effect), [(); 3].map(|()| self.new_block()));
        let expected = self.parameter(attempt, bits);
        self.jump(attempt, &[first]);
        self.open(attempt);
        let old = self.retype(&expected, operand.kind)?;
        let new = self.updated(operation, &old, operand)?;
        let new = self.retype(&new, bits)?;
        let found = self.exchange_if(pointer, size, &expected, &new)?;
        self.branch_if(Condition::EQUAL, done, again);
        self.open(again);
        self.jump(attempt, &[found]);
        self.open(done);
        Ok(old)
    }

    fn updated(
        &mut self,
        operation: AtomicOperation,
        old: &Scalar,
        operand: &Scalar,
    ) -> Result<Scalar> {
        use AtomicOperation::*;
        use Opcode::{Add, And, FAdd, FSub, Or, Sub, Xor};
        Ok(match (operation, operand.kind) {
            (Exchange, _) => operand.clone(),
            (Binary(opcode @ (FAdd | FSub)), kind) if kind.is_float() => {
                self.float_binary(opcode, old, operand)?
            }
            (FloatExtreme(extreme), kind) if kind.is_float() => {
                self.extreme_of_two(extreme, old.clone(), operand.clone())?
            }
            (WrappingIncrement, Kind::Int(_)) => {
                let next = self.binary_with(Add, old, 1);
                let is_below = self.compare(less(false), old, operand);
                self.select(is_below, &next, &self.zero(old.kind))
            }
            (WrappingDecrement, Kind::Int(_)) => {
                let next = self.binary_with(Sub, old, 1);
                self.extreme(irstat_ssa::Extreme::UNSIGNED_MINIMUM, &next, operand)
            }
            (ConditionalSubtraction, Kind::Int(_)) => {
                let (difference, borrows) = self.checked(Sub, false, old, operand);
                self.select(borrows, old, &difference)
            }
            (SaturatingSubtraction, Kind::Int(_)) => self.saturating(Sub, false, old, operand),
            (Binary(opcode @ (Add | Sub | And | Or | Xor)), Kind::Int(_)) => {
                self.binary(opcode, old, operand)
            }
            (Nand, Kind::Int(_)) => {
                let both = self.binary(And, old, operand);
                self.binary_with(Xor, &both, -1)
            }
            (Extreme(extreme), Kind::Int(_)) => self.extreme(extreme, old, operand),
            _ => return Err(format!("`atomicrmw {}`", operation.keyword(self.context))),
        })
    }
}
