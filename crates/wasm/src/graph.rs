//! The call graph: what keeps each function in its module, and what each alone keeps there.
//!
//! Any entry of a table may be called from anywhere, the host included, so each is a root. That errs
//! on one side only: what is called unreachable is, and a function keeps at least what it is said to.

use std::collections::VecDeque;

use petgraph::algo::dominators;
use petgraph::graph::{DiGraph, NodeIndex};
use petgraph::visit::DfsPostOrder;
use walrus::ir::{Visitor, dfs_in_order};
use walrus::{
    ConstExpr, ConstOp, ElementItems, ElementKind, ExportItem, FunctionId, GlobalKind, ModuleConfig,
};

use crate::Binary;
use crate::binary::CoreModule;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Retention {
    /// The last link of a shortest chain to it. `None` if nothing can reach it.
    pub keeper: Option<Keeper>,
    /// The sum of the weights of all that would go with it, itself included.
    pub kept: [u64; 2],
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Keeper {
    Export,
    Start,
    /// A table, an element segment or a global refers to it.
    Table,
    /// An index into [`Binary::functions`].
    Caller(usize),
}

impl Binary<'_> {
    /// One for each function, or why walrus cannot read the binary.
    pub fn retention(&self, weight: impl Fn(usize) -> [u64; 2]) -> Result<Vec<Retention>, String> {
        let mut all = Vec::new();
        for module in &self.modules {
            let mut config = ModuleConfig::new();
            let parsed = config.generate_dwarf(false).parse(&self.bytes[module.range.clone()]);
            let parsed = parsed.map_err(|error| error.root_cause().to_string())?;
            all.extend(retention(module, &parsed, &weight));
        }
        Ok(all)
    }
}

fn retention(
    module: &CoreModule<'_>,
    parsed: &walrus::Module,
    weight: impl Fn(usize) -> [u64; 2],
) -> Vec<Retention> {
    // walrus numbers functions as the module does. Imports call nothing, and have no node.
    let node = |index: usize| {
        index
            .checked_sub(module.imported as usize)
            .filter(|&index| index < module.functions.len())
            .map(NodeIndex::new)
    };
    let mut graph = DiGraph::<(), ()>::new();
    let mut found = vec![Retention::default(); module.functions.len()];
    found.iter().for_each(|_| _ = graph.add_node(()));
    for (id, function) in parsed.funcs.iter_local() {
        let mut references = References::default();
        dfs_in_order(&mut references, function, function.entry_block());
        // The graph lists a node's edges last first.
        let callees = references.0.into_iter().rev().filter_map(node);
        graph.extend_with_edges(callees.filter_map(|callee| Some((node(id.index())?, callee))));
    }

    let world = graph.add_node(());
    for roots in roots(module, parsed) {
        let mut queue = VecDeque::new();
        for (root, keeper) in
            roots.into_iter().filter_map(|(index, keeper)| Some((node(index)?, keeper)))
        {
            graph.add_edge(world, root, ());
            queue.push_back((root, keeper));
        }
        while let Some((function, keeper)) = queue.pop_front() {
            if found[function.index()].keeper.is_none() {
                found[function.index()].keeper = Some(keeper);
                let keeper = Keeper::Caller(module.functions.start + function.index());
                queue.extend(graph.neighbors(function).map(|callee| (callee, keeper)));
            }
        }
    }

    for (retention, index) in found.iter_mut().zip(module.functions.clone()) {
        retention.kept = weight(index);
    }
    let (dominators, mut order) =
        (dominators::simple_fast(&graph, world), DfsPostOrder::new(&graph, world));
    while let Some(function) = order.next(&graph) {
        if let Some(owner) =
            dominators.immediate_dominator(function).filter(|&owner| owner != world)
        {
            let (kept, total) = (found[function.index()].kept, &mut found[owner.index()].kept);
            *total = [0, 1].map(|part| total[part] + kept[part]);
        }
    }
    found
}

/// The certain roots and then the possible ones, as a chain from the former tells more.
fn roots(module: &CoreModule<'_>, parsed: &walrus::Module) -> [Vec<(usize, Keeper)>; 2] {
    let exports = parsed.exports.iter().filter_map(|export| match export.item {
        ExportItem::Function(id) => Some(id.index()),
        _ => None,
    });
    let exports = exports.chain(module.names.linkable.iter().map(|&index| index as usize));
    let entries = exports
        .map(|index| (index, Keeper::Export))
        .chain(parsed.start.map(|id| (id.index(), Keeper::Start)));

    let mut references = References::default();
    for element in
        parsed.elements.iter().filter(|element| !matches!(element.kind, ElementKind::Declared))
    {
        match &element.items {
            ElementItems::Functions(ids) => {
                ids.iter().for_each(|id| references.visit_function_id(id))
            }
            ElementItems::Expressions(_, items) => {
                items.iter().for_each(|item| references.add_constant(item))
            }
        }
    }
    for global in parsed.globals.iter() {
        if let GlobalKind::Local(value) = &global.kind {
            references.add_constant(value);
        }
    }
    parsed
        .tables
        .iter()
        .flat_map(|table| &table.init)
        .for_each(|value| references.add_constant(value));
    [entries.collect(), references.0.into_iter().map(|index| (index, Keeper::Table)).collect()]
}

/// The functions that something calls or takes a reference to.
#[derive(Default)]
struct References(Vec<usize>);

impl References {
    fn add_constant(&mut self, constant: &ConstExpr) {
        match constant {
            ConstExpr::RefFunc(id) => self.visit_function_id(id),
            ConstExpr::Extended(operations) => {
                for operation in operations {
                    if let ConstOp::RefFunc(id) = operation {
                        self.visit_function_id(id);
                    }
                }
            }
            _ => {}
        }
    }
}

impl Visitor<'_> for References {
    fn visit_function_id(&mut self, function: &FunctionId) {
        self.0.push(function.index());
    }
}
