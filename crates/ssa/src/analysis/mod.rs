//! What passes need to know about a function or a module. Nothing here recurses, so no graph is too
//! deep, and nothing is kept up to date: after a change to the graph, ask again.

mod dominators;
mod frontiers;
mod loops;
mod reachable;

pub use dominators::{Dominators, reverse_postorder};
pub use frontiers::Frontiers;
pub use loops::Loops;
pub use reachable::{NodeSet, reachable};
