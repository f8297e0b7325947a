//! The functions that call one another, kept up to date as calls come and go.

use std::ops::Range;

use cranelift_entity::{PrimaryMap, SecondaryMap, entity_impl};
use irstat_ssa::{Global, Module};
use rustc_hash::{FxHashMap, FxHashSet};

use super::search;

/// Passing over an entry of a list is far less work than searching a function's calls.
const POSITIONS_IN_A_STEP: usize = 32;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(in crate::inline) struct Component(u32);
entity_impl!(Component);

/// One that is no longer a call keeps its place, in case it becomes one again.
#[derive(Clone, Copy)]
struct Edge {
    callee: Global,
    is_call: bool,
}

/// Only those of one group can change, and only the calls inside that group are known.
#[derive(Default)]
pub(super) struct Components {
    members: PrimaryMap<Component, Vec<Global>>,
    homes: SecondaryMap<Global, Option<Component>>,
    group: FxHashSet<Global>,
    edges: SecondaryMap<Global, Vec<Edge>>,
    /// Those of the group, callees first, and the index of each in that.
    sequence: Vec<Component>,
    positions: SecondaryMap<Component, usize>,
    /// How many functions and components all changes together have looked at.
    pub steps: usize,
}

impl Components {
    /// Gives the components of the new group, callees first.
    pub(super) fn enter(&mut self, module: &Module, group: &[Global]) -> Vec<Component> {
        self.group = group.iter().copied().collect();
        for &function in group {
            let callees = self.callees_now(module, function).into_iter();
            self.edges[function] = callees.map(|callee| Edge { callee, is_call: true }).collect();
        }
        let found = search::components(group.iter().copied(), |caller| self.callees(caller), None);
        let sequence: Vec<_> = found.into_iter().map(|members| self.add(members)).collect();
        self.replace(0..self.sequence.len(), sequence.iter().copied());
        sequence
    }

    pub(super) fn of(&self, function: Global) -> Option<Component> {
        self.homes[function]
    }

    /// Empty once it has been merged into another.
    pub(super) fn members(&self, component: Component) -> &[Global] {
        &self.members[component]
    }

    /// The functions that `caller` has ceased to call, and those that it has begun to.
    pub(super) fn changes(&self, module: &Module, caller: Global) -> [Vec<Global>; 2] {
        let now = self.callees_now(module, caller);
        let (kept, known) = (FxHashSet::from_iter(&now), self.edges[caller].iter());
        let was_call = &FxHashMap::from_iter(known.map(|edge| (edge.callee, edge.is_call)));
        let begun = |before| now.iter().filter(move |callee| was_call.get(callee) == before);
        let ceased = self.callees(caller).filter(|callee| !kept.contains(callee));
        [ceased.collect(), begun(Some(&false)).chain(begun(None)).copied().collect()]
    }

    /// Gives the pieces that the component loses with this call, callees first. The rest has `callee`.
    pub(super) fn remove_call(&mut self, caller: Global, callee: Global) -> Vec<Component> {
        self.set_edge(caller, Edge { callee, is_call: false });
        let Some(old) = self.of(caller).filter(|&own| Some(own) == self.of(callee)) else {
            return Vec::new();
        };
        let members = std::mem::take(&mut self.members[old]);
        self.steps += members.len();
        let inside = |caller| self.callees(caller).filter(|&callee| self.of(callee) == Some(old));
        let mut found = search::components(members, inside, Some(callee));
        self.members[old] = found.pop().unwrap_or_default();
        let pieces: Vec<_> = found.into_iter().map(|members| self.add(members)).collect();
        if !pieces.is_empty() {
            self.replace(self.positions[old]..self.positions[old], pieces.iter().copied());
        }
        pieces
    }

    /// Merges the cycle that this call closes into the callee's component. Gives the components that
    /// have had to move before the caller's.
    pub(super) fn add_call(&mut self, caller: Global, callee: Global) -> Vec<Component> {
        let ends = self.of(caller).zip(self.of(callee));
        let moved = match ends.map(|(from, to)| [self.positions[from], self.positions[to]]) {
            Some([start, end]) if start < end => self.reorder(start..end + 1),
            _ => Vec::new(),
        };
        self.set_edge(caller, Edge { callee, is_call: true });
        moved
    }

    pub(super) fn remove_function(&mut self, function: Global) {
        self.edges[function].clear();
    }

    /// Makes way for a call from the first of `range` to the last.
    fn reorder(&mut self, range: Range<usize>) -> Vec<Component> {
        let stretch = &self.sequence[range.clone()];
        let (from, to) = (stretch[0], stretch[stretch.len() - 1]);
        self.steps += stretch.iter().map(|&component| self.members[component].len()).sum::<usize>();
        let mut leads_back = FxHashSet::from_iter([from]);
        for &component in stretch {
            if self.called_by(component).any(|called| leads_back.contains(&called)) {
                leads_back.insert(component);
            }
        }
        let (callers, moved): (Vec<_>, Vec<_>) =
            stretch.iter().partition(|component| leads_back.contains(component));
        let mut reached = FxHashSet::from_iter([to]);
        for &component in callers.iter().rev() {
            if reached.contains(&component) {
                reached.extend(self.called_by(component));
            }
        }
        let (mut cycle, rest): (Vec<_>, Vec<_>) =
            callers.into_iter().partition(|component| reached.contains(component));
        let merged = cycle.pop();
        for component in cycle {
            let members = std::mem::take(&mut self.members[component]);
            members.iter().for_each(|&member| self.homes[member] = merged);
            self.members[to].extend(members);
        }
        self.replace(range, moved.iter().copied().chain(merged).chain(rest));
        moved
    }

    fn add(&mut self, members: Vec<Global>) -> Component {
        members.iter().for_each(|&member| self.homes[member] = Some(self.members.next_key()));
        self.members.push(members)
    }

    fn replace(&mut self, range: Range<usize>, components: impl Iterator<Item = Component>) {
        let start = range.start;
        self.sequence.splice(range, components);
        self.steps += (self.sequence.len() - start) / POSITIONS_IN_A_STEP;
        for (position, &component) in self.sequence.iter().enumerate().skip(start) {
            self.positions[component] = position;
        }
    }

    fn set_edge(&mut self, caller: Global, edge: Edge) {
        let edges = &mut self.edges[caller];
        self.steps += edges.len() / POSITIONS_IN_A_STEP;
        match edges.iter_mut().find(|known| known.callee == edge.callee) {
            Some(known) => *known = edge,
            None => edges.push(edge),
        }
    }

    fn callees(&self, caller: Global) -> impl Iterator<Item = Global> {
        self.edges[caller].iter().filter(|edge| edge.is_call).map(|edge| edge.callee)
    }

    fn called_by(&self, component: Component) -> impl Iterator<Item = Component> {
        let callees = self.members[component].iter().flat_map(|&member| self.callees(member));
        callees.filter_map(|callee| self.of(callee))
    }

    /// Those of the group, each once, in the order of their first calls.
    fn callees_now(&self, module: &Module, caller: Global) -> Vec<Global> {
        let mut seen = FxHashSet::default();
        let is_new = |callee: &Global| self.group.contains(callee) && seen.insert(*callee);
        super::callees(module, caller).filter(is_new).collect()
    }
}
