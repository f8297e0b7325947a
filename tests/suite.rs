//! The tests that are written in Rust.

mod command;
#[path = "files/main.rs"]
mod files;
mod fuzzed;
mod library;
mod llvm;
mod support;
