//! Comparisons whose answer is known although an operand is not.

use std::cmp::Ordering;

use irstat_ssa::{Body, Context, Global, Inst, Opcode, Predicate, Relation, Type, Value};

use super::ranges::Range;

/// How many phis and `select`s, or `and`s and `or`s of a condition, are looked through.
const DEEPEST: u32 = 3;
/// A phi with more entries than this is not looked through, which keeps folding linear.
const WIDEST_PHI: usize = 16;

#[derive(Clone, Copy)]
pub(super) struct Comparison {
    pub predicate: Predicate,
    pub left: Value,
    pub right: Value,
}

#[derive(Clone, Copy)]
pub(super) struct Judge<'a> {
    pub context: &'a Context,
    pub function: Global,
    pub body: &'a Body,
}

impl Comparison {
    fn of(body: &Body, value: Value) -> Option<Self> {
        let inst =
            body.defined_by(value, Opcode::ICmp).filter(|&inst| body[inst].ty == Type::I1)?;
        let &[left, right] = body.operands(inst) else { return None };
        Some(Self { predicate: body[inst].predicate()?, left, right })
    }

    pub(super) fn both_ways(self) -> [Self; 2] {
        [self, Self { predicate: self.predicate.swapped(), left: self.right, right: self.left }]
    }
}

impl Judge<'_> {
    pub(super) fn verdict(self, comparison: Comparison) -> Option<bool> {
        comparison.both_ways().into_iter().find_map(|way| self.looking_through(way, DEEPEST))
    }

    /// The `i1` that it repeats, as `zext b != 0` does `b`.
    pub(super) fn repeated_truth(
        self,
        Comparison { predicate, left, right }: Comparison,
    ) -> Option<Value> {
        let Self { context, body, .. } = self;
        if let Some(&[condition, yes, no]) =
            body.defined_by(left, Opcode::Select).map(|select| body.operands(select))
        {
            let verdicts =
                [yes, no].map(|left| self.directly(Comparison { predicate, left, right }));
            return (verdicts == [Some(true), Some(false)]).then_some(condition);
        }
        let truth =
            body.defined_by(left, Opcode::ZExt).map_or(left, |widened| body.operands(widened)[0]);
        let (bound, is_ordered) = (context.unsigned(right)?, !predicate.is_signed || truth != left);
        let holds_of = |value: u128| predicate.holds_for(Some(value.cmp(&bound)));
        (context.type_of(body, truth) == Type::I1
            && is_ordered
            && bound <= 1
            && holds_of(1)
            && !holds_of(0))
        .then_some(truth)
    }

    fn looking_through(self, comparison: Comparison, depth: u32) -> Option<bool> {
        let (body, Comparison { left, right, .. }) = (self.body, comparison);
        self.directly(comparison).or_else(|| {
            // Another value could be one from a later round of a loop.
            if depth == 0 || right.inst().is_some() {
                return None;
            }
            let inst = left.inst()?;
            let (choices, step) = match (body[inst].opcode, body.operands(inst)) {
                (Opcode::PHI, entries) if entries.len() <= 2 * WIDEST_PHI => (entries, 2),
                (Opcode::Select, [_, arms @ ..]) => (arms, 1),
                _ => return None,
            };
            let choices = choices.iter().step_by(step).filter(|&&choice| choice != left);
            let mut verdicts = choices
                .map(|&left| self.looking_through(Comparison { left, ..comparison }, depth - 1));
            verdicts.next()?.filter(|&first| verdicts.all(|verdict| verdict == Some(first)))
        })
    }

    fn directly(self, comparison: Comparison) -> Option<bool> {
        let (Self { context, function, body }, Comparison { predicate, left, right }) =
            (self, comparison);
        if left == right {
            return Some(predicate.holds_for(Some(Ordering::Equal)));
        }
        if !context.is_pointer(context.type_of(body, left)) {
            return Range::of(context, function, body, left)?.lies_in(self.satisfying(comparison)?);
        }
        if let Some(cast) = body.defined_by(left, Opcode::IntToPtr)
            && context.is_zero(right)
        {
            let (number, width) = (body.operands(cast)[0], context.layout().pointer_bits(0));
            let range = Range::of(context, function, body, number).filter(|_| {
                context.int_width(context.type_of(body, number)) == Some(width)
                    && body[cast].ty == Type::PTR
            });
            return range?.lies_in(Range::satisfying(predicate, 0, width));
        }
        let [first, second] = [left, right].map(|pointer| context.address(body, pointer));
        let order = match first.base == second.base {
            _ if predicate.is_signed => return None,
            _ if context.is_zero(right) && context.is_never_null(function, body, left) => {
                Ordering::Greater
            }
            true => first.offset.cmp(&second.offset),
            false if predicate.is_equality() && context.are_apart(body, first, second) => {
                Ordering::Greater
            }
            false => return None,
        };
        Some(predicate.holds_for(Some(order)))
    }

    /// The values of its left side for which it holds, if the right is a constant.
    fn satisfying(self, Comparison { predicate, right, .. }: Comparison) -> Option<Range> {
        let width = self
            .context
            .int_width(self.context.type_of(self.body, right))
            .filter(|&width| width <= 64)?;
        Some(Range::satisfying(predicate, self.context.unsigned(right)?, width))
    }

    /// What an `icmp` must give, by the branch that is the only way into its block.
    pub(super) fn implied(self, inst: Inst) -> Option<bool> {
        let (body, block) = (self.body, self.body.block_of(inst));
        let asked = Comparison::of(body, inst.into())?;
        let branch = body.terminator(body.only_predecessor(block).filter(|&from| from != block)?);
        let (Opcode::Br, &[condition, yes, _]) = (body[branch].opcode, body.operands(branch))
        else {
            return None;
        };
        self.following_from(condition, yes == block.into(), asked, DEEPEST)
    }

    fn following_from(
        self,
        condition: Value,
        is_true: bool,
        asked: Comparison,
        depth: u32,
    ) -> Option<bool> {
        if let Some(mut known) = Comparison::of(self.body, condition) {
            known.predicate.holds ^= if is_true { Relation::empty() } else { !Relation::UNORDERED };
            let pairs = known
                .both_ways()
                .into_iter()
                .flat_map(|known| asked.both_ways().map(|asked| (known, asked)));
            return pairs
                .filter(|(known, asked)| known.left == asked.left)
                .find_map(|(known, asked)| self.given(known, asked));
        }
        if depth == 0 {
            return None;
        }
        let inst = condition.inst()?;
        let from = |part, is_true| self.following_from(part, is_true, asked, depth - 1);
        match (self.body[inst].opcode, self.body.operands(inst), is_true) {
            (Opcode::And, &[first, second], true) | (Opcode::Or, &[first, second], false) => {
                from(first, is_true).or_else(|| from(second, is_true))
            }
            (Opcode::Xor, &[inner, ones], _) if self.context.unsigned(ones) == Some(1) => {
                from(inner, !is_true)
            }
            _ => None,
        }
    }

    /// The two have the same left side.
    fn given(self, known: Comparison, asked: Comparison) -> Option<bool> {
        if let Some((known, asked)) = self.satisfying(known).zip(self.satisfying(asked)) {
            return known.lies_in(asked);
        }
        let [first, second] = [known.predicate, asked.predicate];
        let is_one_order =
            first.is_signed == second.is_signed || first.is_equality() || second.is_equality();
        let is_settled =
            second.holds.contains(first.holds) || !second.holds.intersects(first.holds);
        (known.right == asked.right && is_one_order && is_settled)
            .then(|| second.holds.contains(first.holds))
    }
}
