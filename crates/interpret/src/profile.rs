//! How often each instruction ran, which follows from the edges that were taken.

use irstat_ssa::Global;

use crate::code::Code;
use crate::program::{Program, Target};

pub struct Profile {
    pub function: Global,
    pub calls: u64,
    /// How often each instruction started, in the order of the text.
    pub runs: Vec<u64>,
    /// Each edge that was taken, by the places of its blocks in the text, and how often.
    pub edges: Vec<([usize; 2], u64)>,
}

pub(crate) fn of_all(program: &Program<'_>) -> Vec<Profile> {
    let decoded = program.functions.iter().filter_map(|function| match &function.target {
        Target::Defined(_, code) => code.get(),
        _ => None,
    });
    decoded.map(|code| of(code)).collect()
}

fn of(code: &Code) -> Profile {
    let taken = code.edges.iter().filter(|edge| edge.count.get() > 0);
    let edges = Vec::from_iter(
        taken.map(|edge| (edge.blocks.map(|block| block as usize), edge.count.get())),
    );
    let mut entries = vec![0; code.blocks.len()];
    entries[0] = code.entries.get();
    edges.iter().for_each(|&([_, target], count)| entries[target] += count);

    let (detours, mut runs) = (code.detours.borrow(), Vec::with_capacity(code.instructions.len()));
    for (block, mut count) in code.blocks.iter().zip(entries) {
        for position in block.clone() {
            runs.push(count);
            count =
                count.saturating_add_signed(detours.get(position as usize).copied().unwrap_or(0));
        }
    }
    Profile { function: code.global, calls: code.entries.get(), runs, edges }
}
