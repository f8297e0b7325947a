//! Keeps count of the module's size, and stops inlining at the limit.

use irstat_ssa::{Body, Inst, Module};

const MOST_GROWTH: usize = 20;

/// Instructions, and the operands of those and of debug records, which can grow without them.
const MEASURES: [(&str, usize, &str); 2] =
    [("instructions", 1_000_000, "a million"), ("operands", 8_000_000, "eight million")];

#[derive(Default)]
pub(super) struct Growth {
    sizes: [usize; 2],
    limits: [usize; 2],
}

impl Growth {
    pub(super) fn new(module: &Module) -> Self {
        let mut growth = Self::default();
        for (_, body) in module.functions() {
            statements(body).for_each(|inst| growth.add(body, inst));
        }
        growth.limits = [0, 1].map(|it| MEASURES[it].1.max(MOST_GROWTH * growth.sizes[it]));
        growth
    }

    pub(super) fn instructions(&self) -> usize {
        self.sizes[0]
    }

    pub(super) fn add(&mut self, body: &Body, inst: Inst) {
        self.sizes[0] += usize::from(!body[inst].is_debug());
        self.sizes[1] += body.operands(inst).len();
    }

    /// A landing pad's phis gain operands that are never added here.
    pub(super) fn remove(&mut self, body: &Body, inst: Inst) {
        self.sizes[0] -= usize::from(!body[inst].is_debug());
        self.sizes[1] = self.sizes[1].saturating_sub(body.operands(inst).len());
    }

    pub(super) fn remove_function(&mut self, body: &Body) {
        statements(body).for_each(|inst| self.remove(body, inst));
    }

    pub(super) fn check(&self) -> Result<(), String> {
        let Some(index) = (0..2).find(|&it| self.sizes[it] > self.limits[it]) else {
            return Ok(());
        };
        let (limit, (what, _, least)) = (self.limits[index], MEASURES[index]);
        Err(format!(
            "inlining stopped at the limit of {limit} {what}, which is {MOST_GROWTH} times the input \
             and at least {least}: lower the threshold"
        ))
    }
}

fn statements(body: &Body) -> impl Iterator<Item = Inst> {
    body.blocks().flat_map(|block| body.statements(block))
}
