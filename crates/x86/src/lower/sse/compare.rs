//! Comparisons of vectors, and what is done with their masks.

use irstat_ssa::{Instruction, Predicate, Relation, Type, Value};

use super::{Packing, Parts, whole};
use crate::lower::value::{Kind, Part, Scalar, Scalars};
use crate::lower::{Lowering, Result};
use crate::machine::{Role, Size};

const EQUAL: [&str; 4] = ["pcmpeqb", "pcmpeqw", "pcmpeqd", ""];
pub(super) const GREATER: [&str; 4] = ["pcmpgtb", "pcmpgtw", "pcmpgtd", ""];
/// The relations that each of the first four predicates of `cmpps` holds for. The rest are their opposites.
const FLOAT_TESTS: [Relation; 4] =
    [Relation::EQUAL, Relation::LESS, Relation::LESS.union(Relation::EQUAL), Relation::UNORDERED];

impl Lowering<'_> {
    pub(super) fn compare_registers(
        &mut self,
        instruction: &Instruction,
        packing: Packing,
        operands: &[Value],
    ) -> Result<Option<Parts>> {
        let (left, right) = (self.parts(operands[0])?[0], self.parts(operands[1])?[0]);
        let mask = instruction.predicate().and_then(|predicate| match packing.lane {
            Kind::Int(_) => self.compare_ints(predicate, packing, left, right),
            Kind::Float(_) => (self.compare_packed_floats(predicate, packing, left, right))
                .or_else(|| self.compare_packed_floats(predicate.swapped(), packing, right, left)),
            _ => None,
        });
        Ok(mask.map(|mask| Parts::from_elem(mask, 1)))
    }

    fn compare_packed_floats(
        &mut self,
        predicate: Predicate,
        packing: Packing,
        left: Part,
        right: Part,
    ) -> Option<Part> {
        let mut tests = FLOAT_TESTS.into_iter().chain(FLOAT_TESTS.map(|holds| !holds));
        let number = tests.position(|holds| holds == predicate.holds)?;
        let name = packing.pick(["", "", "cmpps", "cmppd"])?;
        Some(self.bare(name, Role::Pure).immediate(number as i64).register(right).updating(left))
    }

    pub(super) fn compare_ints(
        &mut self,
        predicate: Predicate,
        packing: Packing,
        left: Part,
        right: Part,
    ) -> Option<Part> {
        Some(match predicate.holds {
            Relation::EQUAL if packing.bits == 64 => {
                let halves = self.sse("pcmpeqd", left, right);
                let swapped = self.permute(halves, [1, 0, 3, 2]);
                self.sse("pand", halves, swapped)
            }
            Relation::EQUAL => self.sse(packing.pick(EQUAL)?, left, right),
            Relation::LESS => self.compare_ints(predicate.swapped(), packing, right, left)?,
            Relation::GREATER if predicate.is_signed => {
                self.sse(packing.pick(GREATER)?, left, right)
            }
            Relation::GREATER => {
                let (name, signs) =
                    (packing.pick(GREATER)?, self.splat(1 << (packing.bits - 1), packing.bits));
                let [left, right] = [left, right].map(|part| self.sse("pxor", part, signs));
                self.sse(name, left, right)
            }
            holds => {
                let opposite = Predicate { holds: !holds - Relation::UNORDERED, ..predicate };
                let (mask, ones) =
                    (self.compare_ints(opposite, packing, left, right)?, self.splat(u64::MAX, 64));
                self.sse("pxor", mask, ones)
            }
        })
    }

    /// `mask` is that of the condition, unless that is one `i1` for all the lanes.
    pub(super) fn select_registers(
        &mut self,
        mask: Option<Packing>,
        packing: Packing,
        operands: &[Value],
    ) -> Result<Option<Parts>> {
        let is_for_all = self.type_of(operands[0]) == Type::I1;
        if !is_for_all && mask.is_none_or(|mask| mask.bits != packing.bits) {
            return Ok(None);
        }
        let [condition, yes, no] =
            [self.parts(operands[0])?, self.parts(operands[1])?, self.parts(operands[2])?];
        let pairs = whole(yes).into_iter().zip(whole(no));
        let chosen = pairs.map(|(yes, no)| match is_for_all {
            true => self.select(condition[0], &yes, &no).low(),
            false => self.blend(condition[0], yes.low(), no.low()),
        });
        Ok(Some(chosen.collect()))
    }

    pub(super) fn blend(&mut self, mask: Part, yes: Part, no: Part) -> Part {
        let (yes, no) = (self.sse("pand", yes, mask), self.sse("pandn", mask, no));
        self.sse("por", yes, no)
    }

    /// A mask as an integer, with a bit for each lane.
    pub(super) fn mask_bits(
        &mut self,
        mask: Value,
        packing: Packing,
        ty: Type,
    ) -> Result<Option<Scalars>> {
        let (Some(name), true) = (
            packing.pick(["pmovmskb", "pmovmskb", "movmskps", "movmskpd"]),
            self.context.int_width(ty) == Some(packing.count),
        ) else {
            return Ok(None);
        };
        let mask = self.parts(mask)?[0];
        let mask = if packing.bits == 16 { self.sse("packsswb", mask, mask) } else { mask };
        Ok(Some(
            Scalar::int(packing.count, self.op_with(name, "", Size::Long).register(mask).int())
                .into(),
        ))
    }
}
