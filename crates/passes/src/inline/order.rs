//! The order in which LLVM visits the call graph. It decides which call is the last to its callee.

use cranelift_entity::{EntitySet, SecondaryMap};
use irstat_ssa::analysis::{CallGraph, components};
use irstat_ssa::{Global, Module};
use rustc_hash::{FxHashMap, FxHashSet};

/// The components of the call graph that something visible reaches, callees first.
///
/// Functions that mention one another in any way are grouped first, and each group is then cut into
/// those that call one another.
pub(super) fn bottom_up(module: &Module, graph: &CallGraph) -> Vec<Vec<Global>> {
    let context = &module.context;
    let is_visible =
        |&global: &Global| !context[global].linkage.is_local() || context[global].is_pinned;
    let functions = module.functions().map(|(function, _)| function).filter(is_visible);
    let variables =
        context.order.iter().copied().filter(|&global| context.header(global).is_none());
    let mentions = |global| {
        graph.callees(global).iter().copied().chain(module.mentions(global).into_iter().rev())
    };
    let groups = components(functions.chain(variables.rev()), mentions);

    let mut numbers = SecondaryMap::<_, usize>::new();
    let mut order = Vec::new();
    for (number, members) in (1..).zip(groups) {
        members.iter().for_each(|&member| numbers[member] = number);
        let calls = |caller| {
            graph.callees(caller).iter().copied().filter(|&callee| numbers[callee] == number)
        };
        let functions = members.into_iter().filter(|&member| module.body(member).is_some());
        order.extend(components(functions, calls));
    }
    order
}

/// The pieces of a component, callees first, now that a member no longer calls `target`.
pub(super) fn split(graph: &CallGraph, members: &[Global], target: Global) -> Vec<Vec<Global>> {
    let inside: FxHashSet<_> = members.iter().copied().collect();
    let calls =
        |caller| graph.callees(caller).iter().copied().filter(|callee| inside.contains(callee));
    let mut pieces = components(members.iter().copied(), calls);
    if let Some(piece) = pieces.iter_mut().find(|piece| piece.contains(&target)) {
        let ranks = ranks_toward(target, members, calls);
        piece.sort_by_key(|member| ranks.get(member).copied());
    }
    pieces
}

/// LLVM keeps the piece that has `target` by searching from each member for a way to it, and lists the
/// members in the order in which they are found to have one.
fn ranks_toward<Calls: Iterator<Item = Global>>(
    target: Global,
    members: &[Global],
    calls: impl Fn(Global) -> Calls,
) -> FxHashMap<Global, usize> {
    let mut ranks = FxHashMap::from_iter([(target, 0)]);
    let mut seen = EntitySet::new();
    seen.insert(target);
    for &root in members {
        let mut path = Vec::from_iter(seen.insert(root).then(|| (root, calls(root))));
        let mut finished = Vec::new();
        while let Some((last, callees)) = path.last_mut() {
            match callees.next() {
                Some(callee) if ranks.contains_key(&callee) => {
                    let mut way = path.drain(..).rev().map(|(member, _)| member);
                    for found in way.next().into_iter().chain(finished.drain(..)).chain(way) {
                        ranks.insert(found, ranks.len());
                    }
                }
                Some(callee) => path.extend(seen.insert(callee).then(|| (callee, calls(callee)))),
                None => {
                    finished.push(*last);
                    path.pop();
                }
            }
        }
    }
    ranks
}
