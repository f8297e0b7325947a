//! The values that an integer of up to 64 bits can have.

use irstat_ssa::{Body, Context, Global, Opcode, Predicate, Relation, Value};

/// So many values from `start` up, which go on from 0 after the greatest.
#[derive(Clone, Copy)]
pub(super) struct Range {
    start: u128,
    length: u128,
    /// How many values the type has.
    all: u128,
}

impl Range {
    fn between(start: u128, end: u128, width: u32) -> Self {
        let all = 1 << width;
        Self { start: start % all, length: end.wrapping_sub(start).wrapping_sub(1) % all + 1, all }
    }

    /// Those for which `value predicate bound` holds.
    pub(super) fn satisfying(predicate: Predicate, bound: u128, width: u32) -> Self {
        let all = 1 << width;
        let least = if predicate.is_signed { all / 2 } else { 0 };
        match predicate.holds {
            Relation::EQUAL => Self { start: bound, length: 1, all },
            Relation::LESS => Self { start: least, length: (bound + all - least) % all, all },
            Relation::GREATER => {
                Self { start: (bound + 1) % all, length: (least + all - bound - 1) % all, all }
            }
            holds => {
                let opposite = Predicate { holds: !holds - Relation::UNORDERED, ..predicate };
                Self::satisfying(opposite, bound, width).rest()
            }
        }
    }

    pub(super) fn rest(self) -> Self {
        Self {
            start: (self.start + self.length) % self.all,
            length: self.all - self.length,
            ..self
        }
    }

    fn includes(self, other: Self) -> bool {
        let lead = (other.start + self.all - self.start) % self.all;
        other.length == 0 || self.length == self.all || lead + other.length <= self.length
    }

    /// Whether all of its values are in `other`, or none. `None` if only some are.
    pub(super) fn lies_in(self, other: Self) -> Option<bool> {
        if other.includes(self) { Some(true) } else { other.rest().includes(self).then_some(false) }
    }

    /// By how `value` is made, or by what is promised of it.
    pub(super) fn of(
        context: &Context,
        function: Global,
        body: &Body,
        value: Value,
    ) -> Option<Self> {
        let width_of =
            |value| context.int_width(context.type_of(body, value)).filter(|&width| width <= 64);
        let width = width_of(value)?;
        let (all, below) = (1u128 << width, |end| Self::between(0, end, width));
        let around_zero = |half: u128| Self::between(all - half, half, width);
        let made = value.inst().and_then(|inst| {
            let operands = body.operands(inst);
            let right = operands.get(1).and_then(|&right| context.unsigned(right));
            let either = right.or_else(|| context.unsigned(*operands.first()?));
            let count = right.filter(|&count| count < width.into());
            Some(match body[inst].opcode {
                Opcode::ZExt => {
                    let inner = Self::promised(
                        context,
                        function,
                        body,
                        operands[0],
                        width_of(operands[0])?,
                    );
                    let is_whole = inner.start + inner.length > inner.all;
                    if is_whole { below(inner.all) } else { Self { all, ..inner } }
                }
                Opcode::SExt => around_zero(1 << (width_of(operands[0])? - 1)),
                Opcode::And => below(either? + 1),
                Opcode::Or => Self::between(either?, 0, width),
                Opcode::URem => below(right?),
                Opcode::UDiv => below((all - 1).checked_div(right?)? + 1),
                Opcode::LShr => below(all >> count?),
                Opcode::AShr => around_zero(all >> (count? + 1)),
                _ => return None,
            })
        });
        Some(made.unwrap_or_else(|| Self::promised(context, function, body, value, width)))
    }

    fn promised(
        context: &Context,
        function: Global,
        body: &Body,
        value: Value,
        width: u32,
    ) -> Self {
        let exact = context.unsigned(value).map(|value| [value, value + 1]);
        let [start, end] =
            exact.or_else(|| context.promised_range(function, body, value)).unwrap_or([0, 0]);
        Self::between(start, end, width)
    }
}
