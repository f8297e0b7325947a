//! The checks of the fuzz targets. The everyday tests hold what fuzzing has found to the same ones.

#[path = "../../tests/fuzzed/checks.rs"]
mod checks;
#[path = "../../tests/support/registry.rs"]
mod registry;

mod mutation;

pub use checks::*;
pub use mutation::mutate_ir;
