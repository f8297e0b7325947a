//! Atomic operations. On x86 a plain load acquires and a plain store releases.

use irstat_ssa::{Detail, Instruction, Opcode, Ordering, Value};

use super::compare::less;
use super::value::{Kind, Part, Scalar, Scalars};
use super::{Lowering, Result};
use crate::machine::{Address, Condition, Role, Size};
use crate::target::{AX, BX, CX, DX, SI};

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
        let operation = atomic.operation.map_or("", |it| &self.context[it]);
        Ok(match (instruction.opcode, operation) {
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
            (_, "xchg" | "add" | "sub") if is_word && matches!(kind, Kind::Int(_)) => {
                let value = if operation == "sub" {
                    self.binary(Opcode::Sub, &self.zero(kind), &value)
                } else {
                    value
                };
                let exchange = self
                    .op(if operation == "xchg" { "xchg" } else { "lock xadd" }, size)
                    .role(Role::Effect);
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
            _ => self.retry(operation, pointer, address, size, &value)?.into(),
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
        operation: &str,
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
        let new = match (operation, operand.kind, Opcode::from_keyword(operation.as_bytes())) {
            ("xchg", ..) => operand.clone(),
            ("fadd" | "fsub", Kind::Float(size), Some(opcode)) => {
                self.float_binary(opcode, size, &old, operand)?
            }
            ("fmin" | "fmax", Kind::Float(_), _) => {
                self.math(operation, &[old.clone(), operand.clone()], operand.kind)?
            }
            ("add" | "sub" | "and" | "or" | "xor", Kind::Int(_), Some(opcode)) => {
                self.binary(opcode, &old, operand)
            }
            ("nand", Kind::Int(_), _) => {
                let both = self.binary(Opcode::And, &old, operand);
                self.binary_with(Opcode::Xor, &both, -1)
            }
            ("min" | "max" | "umin" | "umax", Kind::Int(_), _) => {
                let is_less = self.compare(less(!operation.starts_with('u')), &old, operand);
                if operation.ends_with("min") {
                    self.select(is_less, &old, operand)
                } else {
                    self.select(is_less, operand, &old)
                }
            }
            _ => return Err(format!("`atomicrmw {operation}`")),
        };
        let new = self.retype(&new, bits)?;
        let found = self.exchange_if(pointer, size, &expected, &new)?;
        self.branch_if(Condition::EQUAL, done, again);
        self.open(again);
        self.jump(attempt, &[found]);
        self.open(done);
        Ok(old)
    }
}
