//! Where in the code each value is waiting to be used.

use std::ops::{Index, Range};

use regalloc2::{OperandConstraint, OperandKind, OperandPos, RegClass, VReg};
use smallvec::{SmallVec, smallvec};

use crate::machine::{Code, Instruction};

/// An instruction reads its inputs at one point, and writes its results at the next.
pub(super) type Point = u32;
/// In order, and apart from one another.
pub(super) type Stretches = SmallVec<[Range<Point>; 2]>;

/// Following each value through each block can take quadratic time. After this many visits for each
/// instruction, only those that stay within a few blocks are followed. The others could not all have
/// registers anyway.
const VISITS_FOR_EACH: usize = 200;
const FEW_BLOCKS: usize = 32;

pub(super) fn before(at: usize) -> Point {
    2 * at as Point
}

pub(super) fn after(at: usize) -> Point {
    before(at) + 1
}

#[derive(Clone, Default)]
pub(super) struct Life {
    /// Empty if it was not followed.
    pub stretches: Stretches,
    /// The block that defines it.
    pub block: u32,
    pub is_parameter: bool,
    pub is_used: bool,
    pub leaves_block: bool,
}

pub(super) struct Lives(Vec<Life>);

/// A use in another block than that of the definition.
struct DistantUse {
    value: u32,
    block: u32,
    end: Point,
}

impl Life {
    /// Whether an instruction after `at` may need it.
    pub(super) fn outlasts(&self, at: usize) -> bool {
        let next = before(at + 1);
        let index = self.stretches.partition_point(|stretch| stretch.end <= next);
        self.stretches.get(index).map_or(self.stretches.is_empty(), |stretch| stretch.start < next)
    }
}

impl Lives {
    pub(super) fn within_reason(code: &Code) -> Self {
        Self::new(code, VISITS_FOR_EACH * code.instructions.len(), FEW_BLOCKS)
    }

    pub(super) fn within_blocks(code: &Code) -> Self {
        Self::new(code, 0, 0)
    }

    pub(super) fn iter(&self) -> impl Iterator<Item = &Life> {
        self.0.iter()
    }

    fn new(code: &Code, mut visits_left: usize, least_visits: usize) -> Self {
        let mut lives = Self(vec![Life::default(); code.register_count]);
        let mut distant = lives.scan(code);
        distant.sort_unstable_by_key(|distant| distant.value);
        let mut walk = Walk { code, ends: vec![0; code.blocks.len()], visited: Vec::new() };
        for uses in distant.chunk_by(|left, right| left.value == right.value) {
            let life = &mut lives.0[uses[0].value as usize];
            life.leaves_block = true;
            life.stretches = walk.stretches(life, uses, visits_left.max(least_visits));
            visits_left = visits_left.saturating_sub(walk.visited.len());
        }
        lives
    }

    /// Notes what each block does with its own values. A definition comes before its uses.
    fn scan(&mut self, code: &Code) -> Vec<DistantUse> {
        let mut distant = Vec::new();
        for (number, block) in (0..).zip(&code.blocks) {
            let born = |start: Point, end: Point| Life {
                stretches: smallvec![start..end],
                block: number,
                ..Life::default()
            };
            let mut note_use = |lives: &mut Self, value: VReg, end: Point| {
                let life = &mut lives.0[value.vreg()];
                life.is_used = true;
                if life.block == number {
                    life.stretches[0].end = end.max(life.stretches[0].end);
                } else {
                    distant.push(DistantUse { value: value.vreg() as u32, block: number, end });
                }
            };
            let start = before(block.instructions.start);
            for parameter in &block.parameters {
                self.0[parameter.vreg()] = Life { is_parameter: true, ..born(start, start + 1) };
            }
            for at in block.instructions.clone() {
                let instruction = &code.instructions[at];
                for (index, operand) in instruction.operands.iter().enumerate() {
                    let value = operand.vreg();
                    match (operand.kind(), operand.pos()) {
                        (OperandKind::Use, _) => {
                            let is_late = is_read_late(instruction, index);
                            note_use(self, value, after(at) + Point::from(is_late));
                        }
                        (_, OperandPos::Early) => {
                            self.0[value.vreg()] = born(before(at), after(at) + 1)
                        }
                        _ => self.0[value.vreg()] = born(after(at), after(at) + 1),
                    }
                }
            }
            for &argument in &block.arguments {
                note_use(self, argument, after(block.instructions.end - 1));
            }
        }
        distant
    }
}

/// A result that updates one input starts as a copy of it, so it cannot share with the others.
fn is_read_late(instruction: &Instruction, input: usize) -> bool {
    let last = instruction.operands.last().map(|operand| operand.constraint());
    matches!(last, Some(OperandConstraint::Reuse(updated)) if updated != input)
}

impl Index<VReg> for Lives {
    type Output = Life;

    fn index(&self, value: VReg) -> &Life {
        &self.0[value.vreg()]
    }
}

/// Goes back from the uses of one value to its definition.
struct Walk<'a> {
    code: &'a Code,
    /// By block, up to where the value is needed. 0 for a block that was not visited.
    ends: Vec<Point>,
    visited: Vec<u32>,
}

impl Walk<'_> {
    /// None, if that takes more than `most_visits`.
    fn stretches(&mut self, life: &Life, uses: &[DistantUse], most_visits: usize) -> Stretches {
        let blocks = &self.code.blocks;
        self.visited.drain(..).for_each(|block| self.ends[block as usize] = 0);
        uses.iter().for_each(|distant| self.reach(distant.block, distant.end));
        let mut done = 0;
        while let Some(&block) = self.visited.get(done) {
            done += 1;
            if self.visited.len() > most_visits {
                return Stretches::new();
            }
            for from in blocks[block as usize].predecessors.iter().filter(|_| block != life.block) {
                self.reach(from.raw_u32(), before(blocks[from.index()].instructions.end));
            }
        }
        self.visited.sort_unstable();
        let mut stretches = Stretches::new();
        for &block in &self.visited {
            let end = self.ends[block as usize];
            let start = match block == life.block {
                true => life.stretches[0].start,
                false => before(blocks[block as usize].instructions.start),
            };
            match stretches.last_mut() {
                Some(last) if last.end == start => last.end = end,
                _ => stretches.push(start..end),
            }
        }
        stretches
    }

    fn reach(&mut self, block: u32, end: Point) {
        let known = &mut self.ends[block as usize];
        if *known == 0 {
            self.visited.push(block);
        }
        *known = end.max(*known);
    }
}

/// For each instruction, the integers and the floats that are live as it starts.
pub(crate) fn pressure(code: &Code) -> Vec<[u32; 2]> {
    let lives = Lives::new(code, usize::MAX, 0);
    // Where a value starts to be live the count goes up, and where it stops, down.
    let mut steps = vec![[0i32; 2]; code.instructions.len() + 1];
    for value in code.values().filter(|&value| lives[value].is_used) {
        let class = usize::from(value.class() != RegClass::Int);
        for stretch in &lives[value].stretches {
            steps[stretch.start.div_ceil(2) as usize][class] += 1;
            steps[stretch.end.div_ceil(2) as usize][class] -= 1;
        }
    }
    let sums = steps.into_iter().scan([0; 2], |sum, step| {
        *sum = [sum[0] + step[0], sum[1] + step[1]];
        Some(sum.map(|count| count as u32))
    });
    sums.collect()
}
