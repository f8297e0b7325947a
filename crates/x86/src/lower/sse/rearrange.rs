//! Moves lanes: into registers, out of them, among them, and to other widths.

use irstat_ssa::{Opcode, Value};
use regalloc2::RegClass;

use super::{Packing, Parts, REGISTER_BITS};
use crate::lower::value::{Kind, Part, Scalar, Scalars};
use crate::lower::{Lowering, Result};
use crate::machine::{Role, Size};

const INTERLEAVE_LOW: [&str; 4] = ["punpcklbw", "punpcklwd", "punpckldq", "punpcklqdq"];
const INTERLEAVE_HIGH: [&str; 4] = ["punpckhbw", "punpckhwd", "punpckhdq", "punpckhqdq"];

impl Lowering<'_> {
    /// A register that the lanes do not fill has anything at its top.
    pub(in crate::lower) fn join(&mut self, lanes: &[Scalar], packing: Packing) -> Parts {
        self.code.has_vectors = true;
        let bits =
            if packing.is_float() { packing.bits } else { packing.bits.min(self.word.bits()) };
        let mut pieces = Vec::new();
        for lane in lanes {
            pieces.extend(
                if packing.is_mask() {
                    self.resize(lane, packing.bits, true)
                } else {
                    lane.clone()
                }
                .words,
            );
        }
        pieces
            .chunks((REGISTER_BITS / bits) as usize)
            .map(|pieces| self.interleave(pieces, bits))
            .collect()
    }

    fn interleave(&mut self, pieces: &[Part], bits: u32) -> Part {
        let constant = pieces.iter().rev().try_fold(0u128, |above, piece| match *piece {
            Part::Immediate(value) => {
                Some(above << bits | u128::from(value as u64 & u64::MAX >> (64 - bits)))
            }
            Part::Float(value) => Some(above << bits | u128::from(value)),
            _ => None,
        });
        if let Some(constant) = constant {
            return self.vector_constant(constant);
        }
        if let [only] = *pieces {
            return self.in_class(only, RegClass::Float, bits);
        }
        let (low, high) = pieces.split_at(pieces.len().next_power_of_two() / 2);
        let first = self.interleave(low, bits);
        let second = if low == high { first } else { self.interleave(high, bits) };
        self.sse(INTERLEAVE_LOW[(low.len() as u32 * bits).ilog2() as usize - 3], first, second)
    }

    /// The instructions for lanes that nothing uses are dropped later.
    pub(in crate::lower) fn split(&mut self, registers: &[Scalar], packing: Packing) -> Scalars {
        self.code.has_vectors = true;
        let lanes = (0..packing.count as usize).map(|index| {
            let register = registers[index / packing.per_register()].low();
            let start = (index % packing.per_register()) as u32 * packing.bits;
            let starts =
                (start..).step_by(self.word.bits() as usize).take(self.word_count(packing.lane));
            let words = starts.map(|start| self.word_at(register, start, packing)).collect();
            Scalar { kind: packing.lane, words }
        });
        lanes.collect()
    }

    /// What is in `register` from the bit `start` up.
    fn word_at(&mut self, register: Part, start: u32, packing: Packing) -> Part {
        if packing.bits < 32 {
            let pair = self
                .op_with("pextrw", "", Size::Long)
                .immediate((start / 16).into())
                .register(register)
                .int();
            return self
                .binary_with(Opcode::LShr, &Scalar::int(32, pair), (start % 16).into())
                .low();
        }
        let first = start / 32;
        let lowered = if first == 0 {
            register
        } else {
            self.permute(register, [first, (first + 1) % 4, 0, 0])
        };
        self.in_class(lowered, packing.lane.class(), packing.bits.min(self.word.bits()))
    }

    /// Each index is that of 32 bits.
    pub(super) fn permute(&mut self, register: Part, indices: [u32; 4]) -> Part {
        self.bare("pshufd", Role::Pure).immediate(selector(indices)).register(register).float()
    }

    /// The first two from `low`, and the others from `high`.
    fn mix(&mut self, low: Part, high: Part, indices: [u32; 4]) -> Part {
        self.bare("shufps", Role::Pure).immediate(selector(indices)).register(high).updating(low)
    }

    /// For lanes of 32 or 64 bits.
    pub(super) fn shuffle(&mut self, from: Packing, operands: &[Value]) -> Result<Parts> {
        let sources = [self.parts(operands[0])?, self.parts(operands[1])?].concat();
        let (mask, step) = (self.scalars(operands[2])?, from.bits / 32);
        let lanes = mask
            .iter()
            .map(|index| index.unsigned(self.word).unwrap_or(0) as u32 % (2 * from.count));
        let picks: Vec<_> = lanes.flat_map(|lane| lane * step..(lane + 1) * step).collect();
        let registers = picks.as_chunks::<4>().0.iter().map(|picks| {
            let indices @ [first, second, third, fourth] = picks.map(|pick| pick % 4);
            match picks.map(|pick| sources[pick as usize / 4]) {
                [only, rest @ ..] if rest == [only; 3] && indices == [0, 1, 2, 3] => only,
                [only, rest @ ..] if rest == [only; 3] => self.permute(only, indices),
                [low, next, high, last] if (low, high) == (next, last) => {
                    self.mix(low, high, indices)
                }
                [low, next, high, last] => {
                    let low = self.mix(low, next, [first, 0, second, 0]);
                    let high = self.mix(high, last, [third, 0, fourth, 0]);
                    self.mix(low, high, [0, 2, 0, 2])
                }
            }
        });
        Ok(registers.collect())
    }

    pub(super) fn cast_registers(
        &mut self,
        opcode: Opcode,
        value: Value,
        from: Packing,
        to: Packing,
    ) -> Result<Option<Parts>> {
        use Opcode::*;
        let name = match (opcode, from.lane, to.lane) {
            (SIToFP, Kind::Int(32), Kind::Float(Size::Long)) => "cvtdq2ps",
            (FPToSI, Kind::Float(Size::Long), Kind::Int(32)) => "cvttps2dq",
            (SExt | ZExt, ..) if from.bits <= to.bits => {
                return self.widen(value, from, to, opcode == SExt).map(Some);
            }
            (Trunc, ..) if !to.is_mask() => {
                return self.narrow(value, from.bits, to.bits).map(Some);
            }
            _ => return Ok(None),
        };
        Ok(Some(
            self.parts(value)?
                .into_iter()
                .map(|part| self.bare(name, Role::Pure).register(part).float())
                .collect(),
        ))
    }

    fn widen(
        &mut self,
        value: Value,
        from: Packing,
        to: Packing,
        is_signed: bool,
    ) -> Result<Parts> {
        let mut parts = self.parts(value)?;
        if from.is_mask() && !is_signed {
            let ones = self.splat(1, from.bits);
            parts[0] = self.sse("pand", parts[0], ones);
        }
        for size in from.bits.ilog2() as usize - 3..to.bits.ilog2() as usize - 3 {
            let halves = parts.into_iter().flat_map(|part| {
                let zero = Part::Float(0);
                let tops = if is_signed {
                    self.sse(super::compare::GREATER[size], zero, part)
                } else {
                    zero
                };
                [INTERLEAVE_LOW, INTERLEAVE_HIGH].map(|names| self.sse(names[size], part, tops))
            });
            parts = halves.collect();
        }
        Ok(parts)
    }

    fn narrow(&mut self, value: Value, mut bits: u32, wanted: u32) -> Result<Parts> {
        let mut parts = self.parts(value)?;
        while bits > wanted {
            let pairs = parts.as_chunks::<2>().0.iter().map(|&pair| {
                if bits == 64 {
                    return self.mix(pair[0], pair[1], [0, 2, 0, 2]);
                }
                // Packing saturates, so each lane is first made to fit.
                let [up, down, pack] = if bits == 32 {
                    ["pslld", "psrad", "packssdw"]
                } else {
                    ["psllw", "psraw", "packsswb"]
                };
                let [low, high] = pair.map(|part| {
                    let raised = self.sse_with(up, bits / 2, part);
                    self.sse_with(down, bits / 2, raised)
                });
                self.sse(pack, low, high)
            });
            (parts, bits) = (pairs.collect(), bits / 2);
        }
        Ok(parts)
    }
}

fn selector(indices: [u32; 4]) -> i64 {
    indices.into_iter().rev().fold(0, |above, index| above << 2 | i64::from(index))
}
