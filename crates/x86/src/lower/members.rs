//! Fields of aggregates and lanes of vectors. Each is a scalar already, so most of this makes no code.

use irstat_ssa::{Opcode, Value};

use super::compare::EQUAL;
use super::value::{Kind, Scalar, Scalars};
use super::{Lowering, Result};

impl Lowering<'_> {
    pub(super) fn field(&mut self, opcode: Opcode, operands: &[Value]) -> Result<Scalars> {
        let (context, is_insert) = (self.context, opcode == Opcode::InsertValue);
        let (mut whole, mut ty, mut start) =
            (self.scalars(operands[0])?, self.type_of(operands[0]), 0);
        for index in operands[1 + usize::from(is_insert)..]
            .iter()
            .filter_map(|&index| context.unsigned(index))
        {
            for earlier in (0..index as u64).filter_map(|field| context.member(ty, field)) {
                start += self.kinds(earlier)?.len();
            }
            ty = context.member(ty, index as u64).ok_or("a field that is not there")?;
        }
        let range = start..start + self.kinds(ty)?.len();
        let part = whole.get_mut(range).ok_or("a field that is not there")?;
        if !is_insert {
            return Ok(Scalars::from(&*part));
        }
        part.clone_from_slice(&self.scalars(operands[1])?);
        Ok(whole)
    }

    pub(super) fn lanes(&mut self, opcode: Opcode, operands: &[Value]) -> Result<Scalars> {
        let (mut lanes, second) = (self.scalars(operands[0])?, self.scalars(operands[1])?);
        let indices = if opcode == Opcode::ExtractElement {
            second.clone()
        } else {
            self.scalars(operands[2])?
        };
        if opcode == Opcode::InsertElement {
            let known = indices[0].unsigned(self.word);
            for (number, lane) in (0..)
                .zip(&mut lanes)
                .filter(|&(number, _)| known.is_none_or(|known| known == number))
            {
                *lane = if known.is_some() {
                    second[0].clone()
                } else {
                    self.if_index_is(&indices[0], number, &second[0], lane)
                };
            }
            return Ok(lanes);
        }
        if opcode == Opcode::ShuffleVector {
            lanes.extend(second);
        }
        let picked = indices.iter().map(|index| match index.unsigned(self.word) {
            Some(known) => lanes.get(known as usize).unwrap_or(&lanes[0]).clone(),
            None => (1..).zip(&lanes[1..]).fold(lanes[0].clone(), |rest, (number, lane)| {
                self.if_index_is(index, number, lane, &rest)
            }),
        });
        Ok(picked.collect())
    }

    fn if_index_is(&mut self, index: &Scalar, number: u64, yes: &Scalar, no: &Scalar) -> Scalar {
        let index = self.filled(index, false);
        let is_it = self.compare_with(EQUAL, &index, number.into());
        self.select(is_it, yes, no)
    }

    /// The lanes side by side in one integer, the first lowest.
    pub(super) fn pack(&mut self, lanes: &[Scalar]) -> Result<Scalar> {
        let width = lanes.iter().map(Scalar::width).sum();
        let (mut whole, mut start) = (self.number(width, 0), 0);
        for lane in lanes {
            let bits = self.retype(lane, Kind::Int(lane.width()))?;
            let bits = self.resize(&bits, width, false);
            let bits = self.binary_with(Opcode::Shl, &bits, start);
            (whole, start) =
                (self.binary(Opcode::Or, &whole, &bits), start + i128::from(lane.width()));
        }
        Ok(whole)
    }

    pub(super) fn unpack(&mut self, whole: &Scalar, kinds: &[Kind]) -> Result<Scalars> {
        let lanes = (0..).zip(kinds).map(|(number, &kind)| {
            let bits = self.binary_with(Opcode::LShr, whole, number * i128::from(kind.bits()));
            let bits = self.resize(&bits, kind.bits(), false);
            self.retype(&bits, kind)
        });
        lanes.collect()
    }
}
