//! Finds the strongly connected components of a graph of globals, and lists them as LLVM does.

use irstat_ssa::Global;
use rustc_hash::FxHashMap;

const CLOSED: usize = usize::MAX;
const WITH_HUB: usize = usize::MAX - 1;

/// A node on the path of the search.
struct Step<Edges> {
    node: Global,
    number: usize,
    /// The least number that it is known to reach.
    least: usize,
    /// Those that are yet to be followed.
    edges: Edges,
}

/// The components that `roots` reach, each after all that it leads to. A component's members are in
/// the reverse of the order in which the search finished them.
///
/// A `hub` is known to lead to every node. Its component comes last, and has its members in the order
/// in which they were found to lead back to it.
pub(super) fn components<Edges: Iterator<Item = Global>>(
    roots: impl IntoIterator<Item = Global>,
    edges: impl Fn(Global) -> Edges,
    hub: Option<Global>,
) -> Vec<Vec<Global>> {
    let mut components = Vec::new();
    let mut finished = Vec::new();
    let mut with_hub = Vec::from_iter(hub);
    let mut numbers = FxHashMap::from_iter(hub.map(|hub| (hub, WITH_HUB)));
    let mut path: Vec<Step<Edges>> = Vec::new();
    let mut roots = roots.into_iter();
    loop {
        let next = path.last_mut().map_or_else(|| roots.next(), |step| step.edges.next());
        let reached = match next {
            Some(node) if numbers.get(&node) == Some(&WITH_HUB) => {
                let mut way = path.drain(..).rev().map(|step| step.node);
                for member in way.next().into_iter().chain(finished.drain(..)).chain(way) {
                    numbers.insert(member, WITH_HUB);
                    with_hub.push(member);
                }
                continue;
            }
            Some(node) if numbers.contains_key(&node) => numbers[&node],
            Some(node) => {
                let number = numbers.len();
                numbers.insert(node, number);
                path.push(Step { node, number, least: number, edges: edges(node) });
                continue;
            }
            None => {
                let Some(Step { node, number, least, .. }) = path.pop() else {
                    components.extend(hub.map(|_| with_hub));
                    return components;
                };
                finished.push(node);
                if least == number {
                    let size = finished
                        .iter()
                        .rev()
                        .take_while(|member| numbers[member] >= number)
                        .count();
                    let members: Vec<_> = finished.drain(finished.len() - size..).rev().collect();
                    numbers.extend(members.iter().map(|&member| (member, CLOSED)));
                    components.push(members);
                }
                least
            }
        };
        if let Some(step) = path.last_mut() {
            step.least = step.least.min(reached);
        }
    }
}
