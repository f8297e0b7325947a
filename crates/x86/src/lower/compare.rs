//! Comparisons, and the choices that they make.

use irstat_ssa::{Opcode, Predicate, Relation};
use regalloc2::RegClass;

use super::Lowering;
use super::value::{Kind, Origin, Part, Scalar, ZERO};
use crate::machine::{Condition, Size};

pub(super) const EQUAL: Predicate = Predicate { holds: Relation::EQUAL, is_signed: false };
pub(super) const UNEQUAL: Predicate =
    Predicate { holds: Relation::LESS.union(Relation::GREATER), is_signed: false };

pub(super) const fn less(is_signed: bool) -> Predicate {
    Predicate { holds: Relation::LESS, is_signed }
}

impl Lowering<'_> {
    /// Gives an `i1`. A branch or a `select` in the same block compares again, and does without it.
    pub(super) fn compare(&mut self, predicate: Predicate, left: &Scalar, right: &Scalar) -> Part {
        let with = |holds| Predicate { holds, ..predicate };
        if left.kind.is_float() {
            // The flags for *unordered* are also those for *equal*, so these two need a second look.
            let (opcode, first, second) = match predicate.holds {
                holds if holds.is_empty() || holds.is_all() => {
                    return Part::Immediate(holds.is_all().into());
                }
                Relation::EQUAL => {
                    (Opcode::And, Relation::EQUAL | Relation::UNORDERED, !Relation::UNORDERED)
                }
                holds if holds == !Relation::EQUAL => {
                    (Opcode::Or, UNEQUAL.holds, Relation::UNORDERED)
                }
                _ => return self.truth_of(predicate, left, right),
            };
            let [first, second] =
                [first, second].map(|holds| self.truth_of(with(holds), left, right));
            return self.on_word(opcode, Size::Long, first, second);
        }
        self.truth_of(predicate, left, right)
    }

    pub(super) fn compare_with(
        &mut self,
        predicate: Predicate,
        left: &Scalar,
        right: i128,
    ) -> Part {
        self.compare(predicate, left, &self.number(left.width(), right))
    }

    fn truth_of(&mut self, predicate: Predicate, left: &Scalar, right: &Scalar) -> Part {
        let condition = self.set_flags(predicate, left, right);
        let truth = self.truth(condition);
        let origin = (self.optimises && left.kind != Kind::Extended)
            .then(|| Origin::Comparison((predicate, left.clone(), right.clone()).into()));
        self.note_origin(truth, origin.unwrap_or_default())
    }

    pub(super) fn truth(&mut self, condition: Condition) -> Part {
        self.op_if("set", condition, Size::Byte).int()
    }

    /// Sets the flags so that the condition holds if an `i1` is true.
    pub(super) fn test(&mut self, truth: Part) -> Condition {
        if let Origin::Comparison(comparison) = self.origin(truth) {
            let (predicate, left, right) = *comparison.clone();
            return self.set_flags(predicate, &left, &right);
        }
        self.op("test", Size::Long).sets_flags().immediate(1).readable(truth).finish();
        !Condition::EQUAL
    }

    pub(super) fn set_flags(
        &mut self,
        predicate: Predicate,
        left: &Scalar,
        right: &Scalar,
    ) -> Condition {
        let Kind::Int(width) = left.kind else {
            return self.compare_floats(predicate.holds, left, right);
        };
        let Some(size) = Size::of_bits(width).filter(|&size| size <= self.word) else {
            let [left, right] =
                [left, right].map(|operand| self.filled(operand, predicate.is_signed));
            return match left.words.len() {
                1 => self.set_flags(predicate, &left, &right),
                _ => self.compare_wide(predicate, &left, &right),
            };
        };
        let (mut predicate, mut left, mut right) = (predicate, left.low(), right.low());
        if self.as_immediate(left, size).is_some() {
            (predicate, left, right) = (predicate.swapped(), right, left);
        }
        let (is_constant, is_in_memory) =
            (self.as_immediate(right, size).is_some(), self.in_memory(left, size).is_some());
        let (name, first, second) = match *self.origin(left) {
            Origin::Operation(Opcode::And, [value, mask], made)
                if right == ZERO && size <= made && self.has_one_use(left) =>
            {
                ("test", mask, value)
            }
            _ if right == ZERO && !is_in_memory => {
                self.op("test", size).sets_flags().register(left).register(left).finish();
                return condition(predicate);
            }
            _ => ("cmp", right, left),
        };
        let is_second_free = name == "test" || is_constant || is_in_memory;
        match self.op(name, size).sets_flags() {
            comparison if is_second_free => {
                comparison.register_or_immediate(first).readable(second).finish()
            }
            comparison => comparison.readable(first).register(second).finish(),
        }
        condition(predicate)
    }

    fn compare_wide(&mut self, predicate: Predicate, left: &Scalar, right: &Scalar) -> Condition {
        if predicate.is_equality() {
            let differences = self.binary(Opcode::Xor, left, right).words.into_iter();
            let any = differences
                .reduce(|any, word| self.on_word(Opcode::Or, self.word, any, word))
                .unwrap_or(ZERO);
            return self.set_flags(predicate, &self.pointer(any), &self.pointer(ZERO));
        }
        // A subtraction of several words tells *less* from the rest, and nothing more.
        if predicate.holds.contains(Relation::GREATER) != predicate.holds.contains(Relation::EQUAL)
        {
            return self.compare_wide(predicate.swapped(), right, left);
        }
        self.op("cmp", self.word).sets_flags().anything(right.low()).register(left.low()).finish();
        for (&left, &right) in left.words.iter().zip(&right.words).skip(1) {
            self.op("sbb", self.word).sets_flags().anything(right).updating(left);
        }
        condition(predicate)
    }

    fn compare_floats(&mut self, holds: Relation, left: &Scalar, right: &Scalar) -> Condition {
        let (is_unordered, predicate) =
            (holds.contains(Relation::UNORDERED), Predicate { holds, is_signed: false });
        // The flags for *unordered* are also those for *below*.
        if !predicate.is_equality() && holds.contains(Relation::LESS) != is_unordered {
            return self.compare_floats(predicate.swapped().holds, right, left);
        }
        match left.kind {
            Kind::Float(size) => self
                .float_op("ucomi", size)
                .sets_flags()
                .readable(right.low())
                .register(left.low())
                .finish(),
            _ => self.compare_extended(left, right),
        }
        match holds {
            Relation::UNORDERED => Condition::PARITY,
            _ if holds == !Relation::UNORDERED => !Condition::PARITY,
            _ => condition(Predicate { holds: holds - Relation::UNORDERED, is_signed: false }),
        }
    }

    pub(super) fn select(&mut self, truth: Part, yes: &Scalar, no: &Scalar) -> Scalar {
        match (yes.kind, yes.unsigned(self.word), no.unsigned(self.word)) {
            (Kind::Int(1), _, Some(0)) => {
                yes.with([self.on_word(Opcode::And, Size::Long, truth, yes.low())])
            }
            (Kind::Int(1), Some(1), _) => {
                yes.with([self.on_word(Opcode::Or, Size::Long, truth, no.low())])
            }
            (kind, ..) if kind.class() == RegClass::Int => {
                let (condition, size) = (self.test(truth), self.size_for(kind.bits()));
                yes.with(
                    yes.words
                        .iter()
                        .zip(&no.words)
                        .map(|(&yes, &no)| self.pick(condition, size, yes, no)),
                )
            }
            // SSE has no conditional move.
            (kind, ..) => {
                let (arms, join) = ([self.new_block(), self.new_block()], self.new_block());
                let (result, condition) = (self.parameter(join, kind), self.test(truth));
                self.branch_if(condition, arms[0], arms[1]);
                for (arm, value) in arms.into_iter().zip([yes, no]) {
                    self.open(arm);
                    self.jump(join, std::slice::from_ref(value));
                }
                self.open(join);
                result
            }
        }
    }

    pub(super) fn pick(&mut self, condition: Condition, size: Size, yes: Part, no: Part) -> Part {
        match (yes, no) {
            _ if yes == no => yes,
            // A constant needs a register anyway, which may as well be the result's.
            (Part::Immediate(_), Part::Register(_)) => self.pick(!condition, size, no, yes),
            _ => self.op_if("cmov", condition, size).readable(yes).updating(no),
        }
    }
}

fn condition(Predicate { holds, is_signed }: Predicate) -> Condition {
    let single = |relation| match (relation, is_signed) {
        (Relation::LESS, true) => Condition::LESS,
        (Relation::LESS, false) => Condition::BELOW,
        (Relation::GREATER, true) => Condition::GREATER,
        (Relation::GREATER, false) => Condition::ABOVE,
        _ => Condition::EQUAL,
    };
    if holds.bits().is_power_of_two() {
        single(holds)
    } else {
        !single(!holds - Relation::UNORDERED)
    }
}
