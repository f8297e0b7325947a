//! The intrinsics on integers. Each is made of the operations that work at any width.

use irstat_ssa::Extreme;
use irstat_ssa::Opcode::{self, Add, And, LShr, Mul, Or, Shl, Sub};

use super::Lowering;
use super::compare::{EQUAL, UNEQUAL, less};
use super::value::{Part, Scalar, ZERO};
use crate::machine::{Condition, Size};

impl Lowering<'_> {
    /// The least and the greatest integer.
    pub(super) fn bounds(&mut self, width: u32, is_signed: bool) -> [Scalar; 2] {
        let (mut least, mut most) = (self.number(width, 0), self.number(width, -1));
        if is_signed {
            let (top, bit) = (least.words.len() - 1, (width - 1) % self.word.bits());
            (least.words[top], most.words[top]) =
                (Part::Immediate(-1 << bit), Part::Immediate(!(-1 << bit)));
        }
        [least, most]
    }

    /// A sum, a difference, a product or a shift, and whether it overflows.
    pub(super) fn checked(
        &mut self,
        opcode: Opcode,
        is_signed: bool,
        left: &Scalar,
        right: &Scalar,
    ) -> (Scalar, Part) {
        if opcode == Shl {
            let result = self.binary(Shl, left, right);
            let back = self.binary(if is_signed { Opcode::AShr } else { LShr }, &result, right);
            return (result, self.compare(UNEQUAL, &back, left));
        }
        let (width, size) = (left.width(), self.size_for(left.width()));
        let condition = if is_signed { Condition::OVERFLOW } else { Condition::BELOW };
        if width == size.bits() && (opcode != Mul || is_signed) {
            let result = self
                .op(super::integer::mnemonic(opcode), size)
                .sets_flags()
                .readable(right.low())
                .updating(left.low());
            return (left.with([result]), self.truth(condition));
        }
        if width % size.bits() == 0 && opcode != Mul {
            let words = self.carry_chain(opcode, &left.words, &right.words);
            return (left.with(words), self.truth(condition));
        }
        let room = if opcode == Mul { 2 * width } else { width + 1 };
        let [left, right] = [left, right].map(|operand| self.resize(operand, room, is_signed));
        let exact = self.binary(opcode, &left, &right);
        let result = self.resize(&exact, width, is_signed);
        let kept = self.resize(&result, room, is_signed);
        (result, self.compare(UNEQUAL, &exact, &kept))
    }

    pub(super) fn saturating(
        &mut self,
        opcode: Opcode,
        is_signed: bool,
        left: &Scalar,
        right: &Scalar,
    ) -> Scalar {
        let ((result, overflows), [least, most]) =
            (self.checked(opcode, is_signed, left, right), self.bounds(left.width(), is_signed));
        let bound = match (is_signed, opcode) {
            (true, _) => {
                let is_negative = self.compare_with(less(true), left, 0);
                self.select(is_negative, &least, &most)
            }
            (false, Sub) => least,
            (false, _) => most,
        };
        self.select(overflows, &bound, &result)
    }

    pub(super) fn extreme(&mut self, extreme: Extreme, left: &Scalar, right: &Scalar) -> Scalar {
        let is_less = self.compare(less(extreme.is_signed), left, right);
        if extreme.is_maximum {
            self.select(is_less, right, left)
        } else {
            self.select(is_less, left, right)
        }
    }

    pub(super) fn absolute(&mut self, value: &Scalar) -> Scalar {
        let negated = self.binary(Sub, &self.zero(value.kind), value);
        self.extreme(Extreme::SIGNED_MAXIMUM, value, &negated)
    }

    /// -1, 0 or 1.
    pub(super) fn order(
        &mut self,
        is_signed: bool,
        left: &Scalar,
        right: &Scalar,
        width: u32,
    ) -> Scalar {
        let [above, below] = [(right, left), (left, right)].map(|(low, high)| {
            let truth = Scalar::int(1, self.compare(less(is_signed), low, high));
            self.resize(&truth, width, false)
        });
        self.binary(Sub, &above, &below)
    }

    /// SSE2 has no instruction for it, so neighbouring fields are added until they are bytes.
    pub(super) fn count_ones(&mut self, value: &Scalar) -> Scalar {
        let bits = self.size_for(value.width()).bits();
        let mut sum = self.number(bits, 0);
        for word in self.filled(value, false).words {
            let mut word = Scalar::int(bits, word);
            for (step, mask) in [(1, 0x55), (2, 0x33), (4, 0x0F)] {
                let (mask, high) =
                    (mask * 0x0101_0101_0101_0101, self.binary_with(LShr, &word, step));
                let [high, low] = [&high, &word].map(|half| self.binary_with(And, half, mask));
                word = self.binary(Add, &high, &low);
            }
            let in_top_byte = self.binary_with(Mul, &word, 0x0101_0101_0101_0101);
            let count = self.binary_with(LShr, &in_top_byte, (bits - 8).into());
            sum = self.binary(Add, &sum, &count);
        }
        self.resize(&sum, value.width(), false)
    }

    pub(super) fn count_zeros(&mut self, value: &Scalar, is_leading: bool) -> Scalar {
        let (width, size) = (value.width(), self.size_for(value.width()));
        let mut words: Vec<_> =
            (0..).step_by(size.bits() as usize).zip(self.filled(value, false).words).collect();
        if !is_leading {
            words.reverse();
        }
        // The last word that is not zero decides.
        let mut place = self.number(32, if is_leading { -1 } else { width.into() });
        for (start, word) in words {
            let found = Scalar::int(
                32,
                self.op(if is_leading { "bsr" } else { "bsf" }, size).register(word).int(),
            );
            let found = self.binary_with(Add, &found, start);
            let is_zero = self.compare_with(EQUAL, &Scalar::int(size.bits(), word), 0);
            place = self.select(is_zero, &place, &found);
        }
        let count = if is_leading {
            self.binary(Sub, &self.number(32, (width - 1).into()), &place)
        } else {
            place
        };
        self.resize(&count, width, false)
    }

    /// Reverses its bytes, or its bits.
    pub(super) fn reverse(&mut self, value: &Scalar, to_the_bit: bool) -> Scalar {
        let size = self.size_for(value.width());
        let words = value.words.iter().rev().map(|&word| {
            let mut word = Scalar::int(size.bits(), self.op("bswap", size).updating(word));
            for (step, mask) in [(4, 0x0F), (2, 0x33), (1, 0x55)].into_iter().filter(|_| to_the_bit)
            {
                let (mask, high) =
                    (mask * 0x0101_0101_0101_0101, self.binary_with(LShr, &word, step));
                let [high, low] = [&high, &word].map(|half| self.binary_with(And, half, mask));
                let low = self.binary_with(Shl, &low, step);
                word = self.binary(Or, &high, &low);
            }
            word.low()
        });
        let filled = value.words.len() as u32 * size.bits();
        let whole = Scalar { kind: super::value::Kind::Int(filled), words: words.collect() };
        let lowered = self.binary_with(LShr, &whole, (filled - value.width()).into());
        self.resize(&lowered, value.width(), false)
    }

    /// A word with the low byte of `value` in each of its own.
    pub(super) fn spread_byte(&mut self, value: &Scalar) -> Part {
        const ONES: u64 = 0x0101_0101_0101_0101;
        match value.unsigned(Size::Byte) {
            Some(0) => ZERO,
            Some(byte) => Part::Immediate((byte * ONES) as i64),
            None => {
                let wide = self.resize(value, self.word.bits(), false);
                self.binary_with(Mul, &wide, ONES.into()).low()
            }
        }
    }
}
