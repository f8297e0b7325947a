//! How often each block runs for each run of its function, by LLVM's guesses. A rare call is cold.

use cranelift_entity::SecondaryMap;
use irstat_ssa::analysis::{Dominators, Loops};
use irstat_ssa::{Block, Body, Context, Key, Opcode, Relation, Value};

pub(super) type Frequencies = SecondaryMap<Block, f64>;

const ORDINARY: f64 = 1_048_575.0;
const COLD: f64 = 65_535.0;
/// How often a loop goes round before it is left.
const TRIPS: f64 = 31.0;
const ENDLESS: f64 = 4096.0;
/// Each level of a nest is a walk over its blocks, so a deeper one is taken to have the usual trips.
const MOST_DEPTH: u32 = 32;

pub(super) fn estimate(context: &Context, body: &Body) -> Frequencies {
    if body.next_block(body.entry()).is_none() {
        return SecondaryMap::with_default(1.0);
    }
    let dominators = Dominators::new(body);
    let (loops, order) = (Loops::new(body, &dominators), dominators.reverse_postorder());
    let mut guess = Guess { context, body, loops: &loops, weights: SecondaryMap::new() };
    let mut flow = Flow {
        body,
        chances: SecondaryMap::new(),
        trips: SecondaryMap::new(),
        ranks: SecondaryMap::new(),
    };
    for (rank, &block) in order.iter().enumerate().rev() {
        guess.weights[block] = guess.weight(block);
        flow.ranks[block] = rank;
    }
    order.iter().for_each(|&block| flow.chances[block] = guess.chances(block));

    let mut members = SecondaryMap::<_, Vec<_>>::new();
    for &block in order.iter().filter(|&&block| loops.depth(block) <= MOST_DEPTH) {
        loops.enclosing(block).for_each(|header| members[header].push(block));
    }
    let mut masses = Frequencies::new();
    for &header in order.iter().rev().filter(|&&block| loops.is_header(block)) {
        let trips = match members[header].as_slice() {
            [] => TRIPS + 1.0,
            blocks => 1.0 / (1.0 - flow.spread(blocks, &mut masses)).max(0.0),
        };
        flow.trips[header] = Some(if trips < 1e12 { trips } else { ENDLESS });
    }
    flow.spread(order, &mut masses);
    masses
}

struct Flow<'a> {
    body: &'a Body,
    /// Of each of a block's successors.
    chances: SecondaryMap<Block, Vec<f64>>,
    /// For the loops that are done, how often the header runs each time that the loop is entered.
    trips: SecondaryMap<Block, Option<f64>>,
    ranks: SecondaryMap<Block, usize>,
}

impl Flow<'_> {
    /// Lets one run flow from the first of `blocks`, and gives the share that comes back to it.
    fn spread(&self, blocks: &[Block], masses: &mut Frequencies) -> f64 {
        blocks.iter().for_each(|&block| masses[block] = 0.0);
        masses[blocks[0]] = 1.0;
        let mut returning = 0.0;
        for &block in blocks {
            masses[block] *= self.trips[block].unwrap_or(1.0);
            for (next, chance) in self.body.successors(block).zip(&self.chances[block]) {
                if next == blocks[0] {
                    returning += masses[block] * chance;
                } else if self.ranks[next] > self.ranks[block] {
                    masses[next] += masses[block] * chance;
                }
            }
        }
        returning
    }
}

struct Guess<'a> {
    context: &'a Context,
    body: &'a Body,
    loops: &'a Loops,
    /// Of the blocks that can only lead to something rare.
    weights: SecondaryMap<Block, Option<f64>>,
}

impl Guess<'_> {
    fn weight(&self, block: Block) -> Option<f64> {
        let body = self.body;
        let has_call_with = |key| {
            let mut calls =
                body.instructions(block).filter(|&inst| body[inst].opcode == Opcode::Call);
            calls.any(|call| self.context.call_traits(body, call).has(key))
        };
        if body[body.terminator(block)].opcode == Opcode::Unreachable {
            return Some(has_call_with(Key::NoReturn).into());
        }
        if body[body.first_past_phis(block)].is_pad() {
            return Some(1.0);
        }
        if has_call_with(Key::Cold) {
            return Some(COLD);
        }
        let mut weights = body.successors(block).map(|next| self.weights[next]);
        weights
            .next()?
            .and_then(|first| weights.try_fold(first, |most, next| Some(most.max(next?))))
    }

    fn chances(&self, block: Block) -> Vec<f64> {
        let count = self.body.successors(block).count();
        let guessed = || {
            self.profiled(block)
                .filter(|weights| weights.len() == count)
                .or_else(|| self.weighed(block))
                .or_else(|| self.compared(block))
        };
        let weights = if count > 1 { guessed() } else { None };
        let weights = weights.filter(|weights| weights.iter().sum::<f64>() > 0.0);
        let weights = weights.unwrap_or_else(|| vec![1.0; count]);
        let sum: f64 = weights.iter().sum();
        weights.into_iter().map(|weight| weight / sum).collect()
    }

    fn profiled(&self, block: Block) -> Option<Vec<f64>> {
        let weights = self.context.branch_weights(&self.body[self.body.terminator(block)])?;
        Some(weights.into_iter().map(f64::from).collect())
    }

    fn weighed(&self, block: Block) -> Option<Vec<f64>> {
        let weight = |next| match (self.loops.header_of(block), self.weights[next]) {
            (Some(header), weight) if !self.loops.contains(header, next) && weight != Some(0.0) => {
                Some((weight.unwrap_or(ORDINARY) / TRIPS).floor().max(1.0))
            }
            (_, weight) => weight,
        };
        let weights = || self.body.successors(block).map(weight);
        weights()
            .any(|weight| weight.is_some())
            .then(|| weights().map(|weight| weight.unwrap_or(ORDINARY)).collect())
    }

    /// Pointers are seldom equal, and numbers seldom 0, -1 or negative.
    fn compared(&self, block: Block) -> Option<Vec<f64>> {
        let (context, body) = (self.context, self.body);
        let branch = body.defined_by(body.terminator(block).into(), Opcode::Br)?;
        let test = body.operands(branch)[0].inst()?;
        let (predicate, &[left, right]) = (body[test].predicate()?, body.operands(test)) else {
            return None;
        };
        let is_unequal = !predicate.holds.contains(Relation::EQUAL);
        let is_bit_test = |value: Value| {
            let mask = body.defined_by(value, Opcode::And).map(|and| body.operands(and)[1]);
            mask.and_then(|mask| context.unsigned(mask)).is_some_and(u128::is_power_of_two)
        };
        let is_likely = match (context.signed(right), predicate.holds) {
            (_, Relation::UNORDERED) => return Some(vec![1.0, ORDINARY]),
            _ if body[test].opcode == Opcode::FCmp
                || context.is_pointer(context.type_of(body, left)) =>
            {
                predicate.is_equality().then_some(is_unequal)?
            }
            _ if is_bit_test(left) => return None,
            (Some(0 | -1), _) if predicate.is_equality() => is_unequal,
            (Some(0 | 1), Relation::LESS) if predicate.is_signed => false,
            (Some(0 | -1), Relation::GREATER) if predicate.is_signed => true,
            _ => return None,
        };
        Some(if is_likely { vec![20.0, 12.0] } else { vec![12.0, 20.0] })
    }
}
