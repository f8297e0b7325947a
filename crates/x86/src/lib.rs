//! Compiles IR to GNU assembly for x86-32 and x86-64, and counts what it wrote.
//!
//! A function goes through `lower`, to machine instructions on virtual registers; `tidy`, which drops
//! the unused ones; `allocate`; and `emit`. The targets differ only in a `Target`.
//!
//! This crate is a part of `irstat-core` and makes no promise of stability on its own.

mod allocate;
mod data;
mod emit;
mod frame;
mod lower;
mod machine;
pub mod read;
mod registers;
mod symbols;
mod system;
mod target;
mod tidy;

pub use data::data;
pub use emit::{Line, Mark};
pub use frame::Region;
use irstat_ssa::{Global, Inst, Module, X86};
pub use system::foreign_need;
pub use target::LEAST_REGISTERS;

#[derive(Clone, Copy, Debug)]
pub struct Options {
    pub target: X86,
    /// Without it, every value lives on the stack.
    pub optimises: bool,
    /// The most registers of each kind that the allocator may choose from.
    pub registers: Option<usize>,
    /// Whether to give [`Compiled::lines`] and [`Compiled::frame`].
    pub explains: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Counts {
    pub instructions: u64,
    pub regs_saved: u64,
    pub frame_bytes: u64,
    pub spills: u64,
    pub fills: u64,
    /// Each counts ten times for each loop around it.
    pub weighted_spills: u64,
    pub weighted_fills: u64,
}

#[derive(Default)]
pub struct Compiled {
    pub text: String,
    pub counts: Counts,
    /// One for each line of the text.
    pub lines: Vec<Line>,
    /// From the highest address down.
    pub frame: Vec<Region>,
    /// How many integer registers the allocator had.
    pub registers: usize,
    pub splits_vectors: bool,
}

#[derive(Clone, Debug)]
pub struct Unsupported {
    pub construct: String,
    pub inst: Option<Inst>,
}

/// `number` makes its labels differ from those of other functions.
pub fn function(
    module: &Module,
    function: Global,
    number: usize,
    options: Options,
) -> Result<Compiled, Unsupported> {
    let mut code = lower::function(module, function, options)?;
    tidy::run(&mut code);
    let allocation = allocate::run(&code, options).ok_or_else(|| Unsupported {
        construct: "inline assembly that needs more registers than there are".to_owned(),
        inst: None,
    })?;
    Ok(emit::function(module, function, number, &code, &allocation, options))
}

impl Counts {
    fn add_access(&mut self, mark: Mark, loop_depth: u32) {
        let (count, weighted) = match mark {
            Mark::Spill => (&mut self.spills, &mut self.weighted_spills),
            Mark::Fill => (&mut self.fills, &mut self.weighted_fills),
            _ => return,
        };
        *count += 1;
        *weighted = weighted.saturating_add(10u64.pow(loop_depth.min(9)));
    }
}
