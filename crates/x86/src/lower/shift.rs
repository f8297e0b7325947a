//! Shifts and funnel shifts.

use irstat_ssa::Opcode;

use super::integer::mnemonic;
use super::value::{Part, Scalar, ZERO};
use super::{Lowering, Result};
use crate::machine::{Condition, Size};

impl Lowering<'_> {
    pub(super) fn shift(&mut self, opcode: Opcode, value: &Scalar, count: &Scalar) -> Scalar {
        let (is_left, size, bits) =
            (opcode == Opcode::Shl, self.size_for(value.width()), self.word.bits());
        let known = count.unsigned(self.word);
        if known == Some(0) {
            return value.clone();
        }
        let mut words = if is_left {
            value.words.clone()
        } else {
            self.filled(value, opcode == Opcode::AShr).words
        };
        let count = match known {
            Some(count) => Part::Immediate(count as i64),
            None if count.width() < 8 => self.filled(count, false).low(),
            None => Part::Register(self.in_register(count.low(), Size::Long)),
        };
        if let [word] = words[..] {
            let shifted = self.op(mnemonic(opcode), size).count(count).updating(word);
            let left =
                known.filter(|&amount| opcode == Opcode::LShr && amount < value.width().into());
            return value.with([left.map_or(shifted, |amount| {
                self.note_bits(shifted, value.width() - amount as u32)
            })]);
        }

        // In this order, each word takes bits from the next, and the last from `fill`.
        let fill = if opcode == Opcode::AShr { self.sign_of(words[words.len() - 1]) } else { ZERO };
        if is_left {
            words.reverse();
        }
        let length = words.len();
        if known.is_none_or(|count| count % u64::from(bits) != 0) {
            for index in 0..length {
                words[index] = match (words[index], words.get(index + 1)) {
                    (ZERO, None | Some(&ZERO)) => ZERO,
                    (word, None) => self.op(mnemonic(opcode), size).count(count).updating(word),
                    (word, Some(&next)) => self
                        .op(if is_left { "shld" } else { "shrd" }, size)
                        .count(count)
                        .register(next)
                        .updating(word),
                };
            }
        }
        let moved = |words: &[Part], index: usize, step: u64| {
            words.get(index.saturating_add(step as usize)).copied().unwrap_or(fill)
        };
        match known {
            Some(count) => {
                words = (0..length)
                    .map(|index| moved(&words, index, (count / u64::from(bits)).min(length as u64)))
                    .collect()
            }
            None => {
                for step in
                    (0..).map(|power| 1u64 << power).take_while(|&step| step < length as u64)
                {
                    self.op("test", Size::Long)
                        .sets_flags()
                        .immediate(step as i64 * i64::from(bits))
                        .register(count)
                        .finish();
                    words = (0..length)
                        .map(|index| {
                            self.pick(
                                !Condition::EQUAL,
                                size,
                                moved(&words, index, step),
                                words[index],
                            )
                        })
                        .collect();
                }
            }
        }
        if is_left {
            words.reverse();
        }
        value.with(words)
    }

    /// The high half of `high:low` shifted left, or its low half shifted right.
    pub(super) fn funnel(
        &mut self,
        is_left: bool,
        [high, low, count]: [&Scalar; 3],
    ) -> Result<Scalar> {
        let width = high.width();
        if let Some(size) = Size::of_bits(width).filter(|&size| size == self.size_for(width)) {
            let (kept, other) = if is_left { (high, low) } else { (low, high) };
            let names = if high == low { ["ror", "rol"] } else { ["shrd", "shld"] };
            let shift = self.op(names[usize::from(is_left)], size).count(count.low());
            let shift = if high == low { shift } else { shift.register(other.low()) };
            return Ok(high.with([shift.updating(kept.low())]));
        }
        let count = match count.unsigned(self.word) {
            Some(count) => self.number(width, (count % u64::from(width)).into()),
            None => self.divide(Opcode::URem, false, count, &self.number(width, width.into()))?,
        };
        // The other half moves by the width less the count, in two steps, as the count can be 0.
        let (kept, other, toward, away) = if is_left {
            (high, low, Opcode::Shl, Opcode::LShr)
        } else {
            (low, high, Opcode::LShr, Opcode::Shl)
        };
        let rest = match count.unsigned(self.word) {
            Some(count) => self.number(width, i128::from(width - 1) - i128::from(count)),
            None => self.binary(Opcode::Sub, &self.number(width, (width - 1).into()), &count),
        };
        let (kept, other) = (self.shift(toward, kept, &count), self.binary_with(away, other, 1));
        let other = self.shift(away, &other, &rest);
        Ok(self.binary(Opcode::Or, &kept, &other))
    }
}
