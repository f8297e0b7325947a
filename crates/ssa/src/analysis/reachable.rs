//! What can be reached in any graph: of blocks, of instructions or of globals.

use std::hash::Hash;

use cranelift_entity::{EntityRef, EntitySet};
use rustc_hash::FxHashSet;

/// An [`EntitySet`] is the faster, but its size is that of the whole graph. A walk over a small part of a
/// large graph wants an [`FxHashSet`].
pub trait NodeSet<Node>: Default {
    /// Says whether the node is new.
    fn add(&mut self, node: Node) -> bool;
}

impl<Node: EntityRef> NodeSet<Node> for EntitySet<Node> {
    fn add(&mut self, node: Node) -> bool {
        self.insert(node)
    }
}

impl<Node: Eq + Hash> NodeSet<Node> for FxHashSet<Node> {
    fn add(&mut self, node: Node) -> bool {
        self.insert(node)
    }
}

/// The roots, and all that their edges lead to. `edges` is asked once for each of those.
pub fn reachable<Node: Copy, Set: NodeSet<Node>, Edges: IntoIterator<Item = Node>>(
    roots: impl IntoIterator<Item = Node>,
    mut edges: impl FnMut(Node) -> Edges,
) -> Set {
    let mut reached = Set::default();
    let mut pending = Vec::from_iter(roots);
    while let Some(node) = pending.pop() {
        if reached.add(node) {
            pending.extend(edges(node));
        }
    }
    reached
}
