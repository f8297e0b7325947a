//! The call graph, and the strongly connected components of any graph of globals.

use cranelift_entity::SecondaryMap;
use rustc_hash::{FxHashMap, FxHashSet};

use crate::{Global, Module};

/// For each function with a body, the functions with a body that it calls directly.
pub struct CallGraph(SecondaryMap<Global, Vec<Global>>);

impl CallGraph {
    pub fn new(module: &Module) -> Self {
        let mut graph = Self(SecondaryMap::new());
        module.functions().for_each(|(function, _)| graph.update(module, function));
        graph
    }

    /// Each once, in the order of their first calls.
    pub fn callees(&self, function: Global) -> &[Global] {
        &self.0[function]
    }

    /// Reads the calls of `function` again.
    pub fn update(&mut self, module: &Module, function: Global) {
        let mut seen = FxHashSet::default();
        let callees = module.body(function).into_iter().flat_map(|body| {
            body.all_instructions().filter_map(|inst| module.context.direct_callee(body, inst))
        });
        self.0[function] = callees
            .filter(|&callee| module.body(callee).is_some() && seen.insert(callee))
            .collect();
    }
}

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
/// the reverse of the order in which the search finished them, which is how LLVM lists them.
pub fn components<Edges: Iterator<Item = Global>>(
    roots: impl IntoIterator<Item = Global>,
    edges: impl Fn(Global) -> Edges,
) -> Vec<Vec<Global>> {
    const CLOSED: usize = usize::MAX;
    let mut components = Vec::new();
    let mut finished = Vec::new();
    let mut numbers = FxHashMap::default();
    let mut path: Vec<Step<Edges>> = Vec::new();
    let mut roots = roots.into_iter();
    loop {
        let next = path.last_mut().map_or_else(|| roots.next(), |step| step.edges.next());
        let reached = match next {
            Some(node) if numbers.contains_key(&node) => numbers[&node],
            Some(node) => {
                let number = numbers.len();
                numbers.insert(node, number);
                path.push(Step { node, number, least: number, edges: edges(node) });
                continue;
            }
            None => {
                let Some(Step { node, number, least, .. }) = path.pop() else { return components };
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
