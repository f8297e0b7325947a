//! Passes that change a module. Each takes a module that verifies, and leaves one that does.
//!
//! This crate is a part of `irstat-core` and makes no promise of stability on its own.

mod fold;
pub mod import;
pub mod inline;
pub mod mem2reg;
pub mod simplify;
