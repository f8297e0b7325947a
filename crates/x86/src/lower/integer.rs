//! Arithmetic on integers of any width.

use irstat_ssa::Opcode;

use super::Lowering;
use super::value::{Kind, Origin, Part, Scalar, ZERO};
use crate::machine::{Address, Argument, Base, Size};
use crate::registers::{AX, DX};

pub(super) fn mnemonic(opcode: Opcode) -> &'static str {
    match opcode {
        Opcode::Mul => "imul",
        Opcode::LShr => "shr",
        Opcode::AShr => "sar",
        _ => opcode.keyword(),
    }
}

impl Lowering<'_> {
    /// Of the instructions that work on each word of such an integer.
    pub(super) fn size_for(&self, width: u32) -> Size {
        if width <= 32 { Size::Long } else { self.word }
    }

    /// Extends the low `from` bits of a word to `to`.
    pub(super) fn extend_word(&mut self, part: Part, from: u32, is_signed: bool, to: Size) -> Part {
        let bits = self.known(part).and_then(|known| known.bits);
        if from >= to.bits() || bits.is_some_and(|bits| bits + u32::from(is_signed) <= from) {
            return part;
        }
        let spare = i64::from(to.bits() - from);
        let extended = match (part, Size::of_bits(from), is_signed) {
            (Part::Immediate(value), _, true) => {
                Part::Immediate(value << (64 - from) >> (64 - from))
            }
            (Part::Immediate(value), _, false) => Part::Immediate(value & !(-1 << from)),
            (_, Some(size), true) => self
                .op(["movsb", "movsw", "movsl"][size as usize], to)
                .sized(size)
                .readable(part)
                .sized(to)
                .int(),
            (_, Some(size), false) => self
                .op(["movzb", "movzw", "mov"][size as usize], Size::Long)
                .sized(size)
                .readable(part)
                .sized(Size::Long)
                .int(),
            (_, None, false) if from < 32 => {
                self.op("and", Size::Long).immediate((1 << from) - 1).updating(part)
            }
            _ => {
                let raised = self.op("shl", to).immediate(spare).updating(part);
                self.op(if is_signed { "sar" } else { "shr" }, to).immediate(spare).updating(raised)
            }
        };
        if is_signed { extended } else { self.note_bits(extended, from) }
    }

    pub(super) fn resize(&mut self, value: &Scalar, width: u32, is_signed: bool) -> Scalar {
        let (kind, mut words) = (Kind::Int(width), value.words.clone());
        let (count, last) = (self.word_count(kind), words.len() - 1);
        if width > value.width() {
            let top = value.width() - last as u32 * self.word.bits();
            words[last] = self.extend_word(words[last], top, is_signed, self.size_for(width));
        }
        let fill = if is_signed && count > words.len() { self.sign_of(words[last]) } else { ZERO };
        words.resize(count, fill);
        Scalar { kind, words }
    }

    /// Extended to fill its registers.
    pub(super) fn filled(&mut self, value: &Scalar, is_signed: bool) -> Scalar {
        self.resize(
            value,
            value.width().next_multiple_of(self.size_for(value.width()).bits()),
            is_signed,
        )
    }

    /// A word of copies of the top bit.
    pub(super) fn sign_of(&mut self, part: Part) -> Part {
        let bits = self.word.bits();
        match part {
            Part::Immediate(value) => Part::Immediate(value << (64 - bits) >> 63),
            _ => self.op("sar", self.word).immediate((bits - 1).into()).updating(part),
        }
    }

    pub(super) fn binary_with(&mut self, opcode: Opcode, left: &Scalar, right: i128) -> Scalar {
        self.binary(opcode, left, &self.number(left.width(), right))
    }

    /// Any but a division.
    pub(super) fn binary(&mut self, opcode: Opcode, left: &Scalar, right: &Scalar) -> Scalar {
        use Opcode::{AShr, Add, LShr, Mul, Shl, Sub};
        let size = self.size_for(left.width());
        match (opcode, left.words.len(), right.unsigned(self.word)) {
            (Shl | LShr | AShr, ..) => self.shift(opcode, left, right),
            (Mul, _, Some(factor)) if factor.is_power_of_two() => {
                self.binary_with(Shl, left, factor.ilog2().into())
            }
            (Mul, 2.., _) => left.with(self.multiply(&left.words, &right.words)),
            (Add | Sub, 2.., _) => left.with(self.carry_chain(opcode, &left.words, &right.words)),
            _ => left.with(
                left.words
                    .iter()
                    .zip(&right.words)
                    .map(|(&left, &right)| self.on_word(opcode, size, left, right)),
            ),
        }
    }

    pub(super) fn on_word(
        &mut self,
        opcode: Opcode,
        size: Size,
        mut left: Part,
        mut right: Part,
    ) -> Part {
        use Opcode::{Add, And, Mul, Or, Sub, Xor};
        // The right one can be a constant or be in memory, and the left one is overwritten.
        let mut fitness = |part| match self.as_immediate(part, size) {
            Some(_) => 3,
            None if self.in_memory(part, size).is_some() => 2,
            None => u8::from(!self.has_one_use(part)),
        };
        let fitness = [fitness(left), fitness(right)];
        if opcode != Sub && fitness[0] > fitness[1] {
            (left, right) = (right, left);
        }
        let constant = if let Some(Argument::Immediate(value)) = self.as_immediate(right, size) {
            Some(value)
        } else {
            None
        };
        let is_left_needed = self.optimises && !self.has_one_use(left);
        let result = match (opcode, constant) {
            (Add | Sub | Or | Xor, Some(0)) | (And, Some(-1)) => return left,
            (And | Mul, Some(0)) | (Or, Some(-1)) => return right,
            (Sub, _) if left == ZERO => self.op("neg", size).updating(right),
            (Xor, Some(-1)) => self.op("not", size).updating(left),
            (Mul, Some(factor @ (3 | 5 | 9))) => {
                let left = self.in_register(left, size);
                let sum = Address {
                    index: Some((left, factor as u8 - 1)),
                    ..Address::new(Base::Register(left), 0)
                };
                self.op("lea", size).memory(sum).int()
            }
            (Mul, Some(factor)) => self.op("imul", size).immediate(factor).readable(left).int(),
            (And, Some(0xFF)) if size == Size::Long => self.extend_word(left, 8, false, Size::Long),
            (Add, _) if is_left_needed && (constant.is_some() || fitness == [1, 1]) => {
                let index = constant.is_none().then(|| (self.in_register(right, size), 1));
                let sum = Address::new(
                    Base::Register(self.in_register(left, size)),
                    constant.unwrap_or(0) as i32,
                );
                self.op("lea", size).memory(Address { index, ..sum }).int()
            }
            _ => self.op(mnemonic(opcode), size).anything(right).updating(left),
        };
        if let (And, Some(mask @ 1..)) = (opcode, constant) {
            self.note_bits(result, mask.ilog2() + 1);
        }
        if result == left {
            result
        } else {
            self.note_origin(result, Origin::Operation(opcode, [left, right], size))
        }
    }

    /// The flags are then those of the whole sum or difference.
    pub(super) fn carry_chain(
        &mut self,
        opcode: Opcode,
        left: &[Part],
        right: &[Part],
    ) -> Vec<Part> {
        let names = if opcode == Opcode::Add { ["add", "adc"] } else { ["sub", "sbb"] };
        let words = left.iter().zip(right).enumerate();
        words
            .map(|(index, (&left, &right))| {
                self.op(names[index.min(1)], self.word).sets_flags().anything(right).updating(left)
            })
            .collect()
    }

    /// As on paper, keeping as many words as each has.
    fn multiply(&mut self, left: &[Part], right: &[Part]) -> Vec<Part> {
        let (word, count) = (self.word, left.len());
        let mut sum = vec![ZERO; count];
        let pairs =
            (0..count).flat_map(|first| (0..count - first).map(move |second| (first, second)));
        for (first, second) in
            pairs.filter(|&(first, second)| left[first] != ZERO && right[second] != ZERO)
        {
            let (place, left, right) = (first + second, left[first], right[second]);
            if place == count - 1 {
                let product = self.on_word(Opcode::Mul, word, left, right);
                sum[place] = self.on_word(Opcode::Add, word, sum[place], product);
                continue;
            }
            let factor = Part::Register(self.in_register(right, word));
            let mut product =
                self.op("mul", word).register(factor).implied(left, AX).yielding([AX, DX]).to_vec();
            product.resize(count - place, ZERO);
            if sum[place..].iter().any(|&word| word != ZERO) {
                product = self.carry_chain(Opcode::Add, &sum[place..], &product);
            }
            sum[place..].copy_from_slice(&product);
        }
        sum
    }
}
