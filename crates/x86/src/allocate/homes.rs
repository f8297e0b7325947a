//! Gives bundles a register for life, the most used for their length first.
//!
//! A call or a division may overwrite a home. The value is then saved around it, which is a cost that is
//! weighed against living on the stack.

use std::cmp::Reverse;
use std::ops::Range;

use regalloc2::{OperandConstraint, PReg, RegClass, VReg};

use super::bundles::{Bundle, Bundles, Wish};
use super::lives::{Life, Lives, Point, after, before};
use super::occupancy::Occupancy;
use crate::machine::{Code, Role};
use crate::registers::{AX, REGISTER_COUNT, Registers, index_of};

/// The cost of a call with a landing pad, where nothing could be loaded again.
const FORBIDDEN: u64 = 1 << 40;

#[derive(Clone, Copy, Default)]
pub(super) struct Home {
    pub register: Option<PReg>,
    /// Where some instruction wants it.
    pub wish: Option<PReg>,
    /// Whether it goes to its slot as soon as it is made, and not only when it loses its register.
    pub is_stored_at_once: bool,
    /// Values with the same number have the same slot.
    pub bundle: u32,
}

pub(super) struct Homes {
    values: Vec<Home>,
    /// By bundle, from its first point to its last. Any other keeps its slot to itself.
    pub extents: Vec<Option<Range<Point>>>,
    pub occupancy: Occupancy,
    /// Whether a value stays in its register from one instruction of the IR to the next.
    pub keeps_registers: bool,
}

impl Homes {
    pub(super) fn on_stack(code: &Code, lives: &Lives) -> Self {
        let origin = |point: Point| code.instructions[point as usize / 2].origin;
        let is_brief = |life: &Life| matches!(&life.stretches[..], [only] if origin(only.start) == origin(only.end - 1));
        let home = |(bundle, life): (u32, &Life)| Home {
            is_stored_at_once: life.is_parameter || !is_brief(life),
            bundle,
            ..Home::default()
        };
        let mut values: Vec<_> = (0..).zip(lives.iter()).map(home).collect();
        for operand in code.instructions.iter().flat_map(|instruction| &instruction.operands) {
            if let OperandConstraint::FixedReg(register) = operand.constraint() {
                values[operand.vreg().vreg()].wish = Some(register);
            }
        }
        Self { values, extents: Vec::new(), occupancy: Occupancy::new(0), keeps_registers: false }
    }

    pub(super) fn choose(code: &Code, lives: &Lives, pool: Registers) -> Self {
        let bundles = Bundles::new(code, lives);
        let mut chooser = Chooser::new(code, &bundles, pool);
        let mut leaders: Vec<_> = code
            .values()
            .filter(|&value| !bundles.all()[value.vreg()].stretches.is_empty())
            .map(|value| (Reverse(urgency(&bundles.all()[value.vreg()])), value))
            .collect();
        leaders.sort_unstable();
        leaders.into_iter().for_each(|(_, leader)| chooser.settle(leader));

        let mut values = vec![Home::default(); code.register_count];
        for value in code.values() {
            let (bundle, life) = (bundles.number_of(value), &lives[value]);
            let register = chooser.chosen[bundle];
            let is_stored_at_once =
                register.map_or(life.leaves_block || life.is_parameter, |home| {
                    !code.target.callee_saved.contains(&home)
                        && chooser.calls_across(&life.stretches)
                            > code.blocks[life.block as usize].weight().into()
                });
            values[value.vreg()] =
                Home { register, wish: None, is_stored_at_once, bundle: bundle as u32 };
        }
        let extent =
            |bundle: &Bundle| Some(bundle.stretches.first()?.start..bundle.stretches.last()?.end);
        let extents = bundles.all().iter().map(extent).collect();
        Self { values, extents, occupancy: chooser.occupancy, keeps_registers: true }
    }

    pub(super) fn of(&self, value: VReg) -> Home {
        self.values[value.vreg()]
    }
}

/// Dividing by all of its length would put a much used argument behind every short value.
fn urgency(bundle: &Bundle) -> u64 {
    let length: u64 = bundle.stretches.iter().map(|stretch| stretch.len() as u64).sum();
    (f64::from(bundle.weight) * 1024.0 / (length as f64 + 16.0).sqrt()) as u64
}

/// An instruction other than a call that demands or overwrites registers.
struct Demand {
    at: usize,
    registers: Registers,
    weight: u32,
}

struct Chooser<'a> {
    bundles: &'a Bundles,
    pool: Registers,
    caller_saved: Registers,
    /// By instruction, the weight of all the calls before it.
    calls_before: Vec<u64>,
    demands: Vec<Demand>,
    occupancy: Occupancy,
    /// Where bundles would like to be. Others keep out of their way if that costs nothing.
    wished: Occupancy,
    /// Those that cost no further push.
    paid_for: Registers,
    chosen: Vec<Option<PReg>>,
}

impl<'a> Chooser<'a> {
    fn new(code: &Code, bundles: &'a Bundles, pool: Registers) -> Self {
        let points = before(code.instructions.len());
        let mut chooser = Self {
            bundles,
            pool,
            caller_saved: code.caller_saved,
            calls_before: Vec::with_capacity(code.instructions.len() + 1),
            demands: Vec::new(),
            occupancy: Occupancy::new(points),
            wished: Occupancy::new(points),
            paid_for: code.caller_saved,
            chosen: vec![None; code.register_count],
        };
        chooser.note_instructions(code);
        for bundle in bundles.all().iter().filter(|bundle| !bundle.wishes.is_empty()) {
            let wished = bundle.wishes.iter().filter_map(|(wish, _)| match wish {
                Wish::In(register) => Some(*register),
                _ => None,
            });
            if chooser.calls_across(&bundle.stretches) == 0 {
                chooser.wished.take_all(&bundle.stretches, wished.collect());
            }
        }
        chooser
    }

    fn note_instructions(&mut self, code: &Code) {
        let mut calls = 0;
        for block in &code.blocks {
            for at in block.instructions.clone() {
                let (instruction, weight) = (&code.instructions[at], block.weight());
                self.calls_before.push(calls);
                match instruction.role {
                    Role::Call { is_invoke: true, .. } => calls += FORBIDDEN,
                    Role::Call { .. } => calls += u64::from(weight),
                    // Nothing can be loaded again after it, so one register is kept for its address.
                    Role::IndirectJump => {
                        self.occupancy.take(&(after(at)..after(at) + 1), AX.into())
                    }
                    _ => {
                        let registers = instruction.fixed_registers() | code.clobbers(instruction);
                        self.demands.extend((!registers.is_empty()).then_some(Demand {
                            at,
                            registers,
                            weight,
                        }));
                    }
                }
            }
        }
        self.calls_before.push(calls);
    }

    fn calls_across(&self, stretches: &[Range<Point>]) -> u64 {
        let calls = |across: Range<usize>| {
            self.calls_before[across.end].saturating_sub(self.calls_before[across.start])
        };
        stretches.iter().map(outlasted).map(calls).sum()
    }

    fn settle(&mut self, leader: VReg) {
        let bundle = &self.bundles.all()[leader.vreg()];
        let free = self.of_class(leader.class()) - self.occupancy.taken_in_any(&bundle.stretches);
        if free.is_empty() {
            return;
        }
        let (costs, wished) =
            (self.costs(bundle, free), self.wished.taken_in_any(&bundle.stretches));
        let best = free.iter().min_by_key(|&register| {
            let cost = costs[index_of(register)];
            (cost, !self.paid_for.contains(register), wished.contains(register))
        });
        let is_worth = |register: &PReg| costs[index_of(*register)] < bundle.weight.into();
        if let Some(register) = best.filter(is_worth) {
            self.chosen[leader.vreg()] = Some(register);
            self.paid_for.add(register);
            self.occupancy.take_all(&bundle.stretches, register.into());
        }
    }

    fn of_class(&self, class: RegClass) -> Registers {
        self.pool & Registers::of_class(class)
    }

    /// By register, the moves that it would add less those that it would save.
    fn costs(&self, bundle: &Bundle, free: Registers) -> [i64; REGISTER_COUNT] {
        let mut costs = [0; REGISTER_COUNT];
        let mut charge = |registers: Registers, cost: i64| {
            (registers & free).iter().for_each(|register| costs[index_of(register)] += cost);
        };
        let calls = self.calls_across(&bundle.stretches);
        if calls > 0 {
            charge(self.caller_saved, 2 * calls.min(FORBIDDEN) as i64);
        }
        for across in bundle.stretches.iter().map(outlasted) {
            let first = self.demands.partition_point(|demand| demand.at < across.start);
            for demand in self.demands[first..].iter().take_while(|demand| demand.at < across.end) {
                charge(demand.registers, 2 * i64::from(demand.weight));
            }
        }
        for &(wish, weight) in &bundle.wishes {
            match wish {
                // After a call, the value would have to be loaded wherever its home is.
                Wish::In(_) if calls > 0 => {}
                Wish::In(register) => charge(register.into(), -i64::from(weight)),
                Wish::Beside(other) => {
                    let home = self.chosen[self.bundles.number_of(other)];
                    let is_kept = |home: &PReg| calls == 0 || !self.caller_saved.contains(*home);
                    charge(home.into_iter().filter(is_kept).collect(), -i64::from(weight));
                }
                Wish::Below(count) => charge(
                    free - Registers::first(count.into(), RegClass::Int),
                    i64::from(weight) / 2,
                ),
            }
        }
        costs
    }
}

/// The instructions that a value is live both before and after.
fn outlasted(stretch: &Range<Point>) -> Range<usize> {
    stretch.start.div_ceil(2) as usize..(stretch.end as usize - 1) / 2
}
