//! Debug information: where an instruction is in the source, and records of what variables hold.

mod inlined;
mod location;
mod record;

pub use inlined::InlinedAt;
pub use location::Location;
pub use record::{DebugKind, DebugRecord};
