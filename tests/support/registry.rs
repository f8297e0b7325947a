//! Lists of passes. They come from the registry, so that a new pass is tested without being named.

use irstat_core::Pass;

/// The passes that turn IR into IR.
pub(crate) fn ir_passes() -> Vec<Pass> {
    Pass::ALL.iter().copied().filter(|pass| pass.target().is_none()).collect()
}

pub(crate) fn back_ends() -> Vec<Pass> {
    Pass::ALL.iter().copied().filter(|pass| pass.target().is_some()).collect()
}

/// Every pass on IR, twice over, so that each meets what each other one makes.
pub(crate) fn ir_passes_twice() -> Vec<Pass> {
    ir_passes().repeat(2)
}
