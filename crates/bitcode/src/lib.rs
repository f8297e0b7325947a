//! Reads LLVM bitcode as far as counting needs: the same outline that `irstat-ir` makes of text.
//!
//! The work is layered. `bits` reads numbers, and `stream` makes blocks and records of them. `file`
//! finds the modules in a file, `module` reads what their functions have in common, and `body` counts
//! one function. Bodies are independent of each other, so they can be counted on several cores.
//!
//! The `llvm-bitcode` crate is not used for the first two layers. Its errors have no offset, it
//! allocates by the lengths that a file states, and it cannot come back to a block that it has passed.

mod bits;
mod body;
mod error;
mod file;
mod module;
mod stream;
mod types;
mod values;

pub use error::{Error, Fault};
pub use file::{File, is_bitcode};
pub use module::{Definition, Module};
