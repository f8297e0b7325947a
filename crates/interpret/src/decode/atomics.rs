//! `atomicrmw` and `cmpxchg`, which on one thread are a load and a store.

use irstat_ssa::{AtomicOperation, Detail, Extreme, Inst, Intrinsic, Opcode, Predicate, Relation};

use super::members::EQUAL;
use super::{Decoder, Result, Words};
use crate::code::Slot;
use crate::compute::Operation;
use crate::scalar::Scalar;

impl Decoder<'_> {
    pub(super) fn atomic(&mut self, inst: Inst) -> Result<Words> {
        let operands = self.body.operands(inst);
        let (address, ty) = ((self.word(operands[0])?, 0), self.type_of(operands[1]));
        let (scalar, given) = (self.scalar(ty)?, self.words(operands[1])?);
        let mut old = self.load(address, ty)?;
        let both = [&old[..], &given].concat();
        let combined = |decoder: &mut Self, intrinsic| {
            decoder.compute(Operation::Intrinsic(intrinsic), &[scalar; 2], &both, scalar)
        };
        let operation = if let Detail::Atomic(atomic) = self.body[inst].detail {
            atomic.operation
        } else {
            None
        };
        let new = match operation {
            Some(AtomicOperation::Exchange) => given,
            _ if self.context.is_vector(ty) => return Err(self.unsupported(ty)),
            Some(AtomicOperation::Extreme(extreme)) => combined(self, Intrinsic::Extreme(extreme)),
            Some(AtomicOperation::FloatExtreme(extreme)) => combined(self, extreme.intrinsic()),
            Some(AtomicOperation::Binary(opcode)) => {
                self.binary(opcode, self.computable(ty)?, &old, &given)
            }
            Some(AtomicOperation::Nand) => {
                let (common, ones) =
                    (self.binary(Opcode::And, scalar, &old, &given), self.number(u64::MAX));
                // Storing drops the bits above the width.
                self.binary(Opcode::Xor, scalar, &common, &vec![ones; common.len()])
            }
            Some(other @ AtomicOperation::Other(_)) => {
                return Err(format!(
                    "`atomicrmw {}` is not supported",
                    other.keyword(self.context)
                ));
            }
            Some(counting) => self.count_within(counting, scalar, &old, &given),
            None => {
                let is_expected =
                    self.compute(Operation::Compare(EQUAL), &[scalar; 2], &both, Scalar::BOOLEAN);
                let wanted = self.words(operands[2])?;
                let new = self.choose(&is_expected, &wanted, &old);
                old.extend(is_expected);
                new
            }
        };
        self.store(address, ty, &new).map(|()| old)
    }

    /// The operations that have `given` as a bound.
    fn count_within(
        &mut self,
        operation: AtomicOperation,
        scalar: Scalar,
        old: &[Slot],
        given: &[Slot],
    ) -> Words {
        let zero = vec![self.number(0); old.len()];
        let one = [&[self.number(1)], &zero[1..]].concat();
        let at_least = Predicate { holds: Relation::GREATER | Relation::EQUAL, is_signed: false };
        let (test, both) = (Operation::Compare(at_least), [old, given].concat());
        let is_reached = self.compute(test, &[scalar; 2], &both, Scalar::BOOLEAN);
        match operation {
            AtomicOperation::WrappingIncrement => {
                let next = self.binary(Opcode::Add, scalar, old, &one);
                self.choose(&is_reached, &zero, &next)
            }
            AtomicOperation::WrappingDecrement => {
                // Below 0 comes the greatest number, which no bound exceeds.
                let next = self.binary(Opcode::Sub, scalar, old, &one);
                let least = Operation::Intrinsic(Intrinsic::Extreme(Extreme::UNSIGNED_MINIMUM));
                self.compute(least, &[scalar; 2], &[&next[..], given].concat(), scalar)
            }
            _ => {
                let difference = self.binary(Opcode::Sub, scalar, old, given);
                let saturates = operation == AtomicOperation::SaturatingSubtraction;
                self.choose(&is_reached, &difference, if saturates { &zero } else { old })
            }
        }
    }
}
