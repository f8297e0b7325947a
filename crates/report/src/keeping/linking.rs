//! Makes one call graph of modules of IR, by resolving their names as a linker does.

use std::collections::HashMap;

use super::{CallGraph, set_call_graph};
use crate::words::plural;
use crate::{Diagnostic, Keeper, Report};

/// A function or a global variable that a module defines.
#[derive(Clone, Debug, PartialEq)]
pub struct Symbol {
    pub name: String,
    pub linkage: Linkage,
    /// An index into the report's functions.
    pub function: Option<usize>,
    /// The names of the symbols that it mentions.
    pub references: Vec<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Linkage {
    /// Only its own module can refer to it.
    Local,
    /// It is kept only if something refers to it, and then only once.
    OnDemand,
    /// Code that is not counted may use it, so it is a root.
    Exported,
}

/// Gives a report the symbols of each of its modules, and its functions what follows from them.
pub(crate) fn set_symbols(report: &mut Report, modules: Vec<Vec<Symbol>>) {
    report.symbols = modules;
    link(report);
}

/// Follows a change to the indices of functions. A symbol whose function has gone stays as data.
pub(crate) fn renumber(modules: &mut [Vec<Symbol>], new_index: impl Fn(usize) -> Option<usize>) {
    for symbol in modules.iter_mut().flatten() {
        symbol.function = symbol.function.and_then(&new_index);
    }
}

pub(crate) fn link(report: &mut Report) {
    if report.symbols.is_empty() {
        return;
    }
    let mut graph =
        CallGraph { references: vec![Vec::new(); report.functions.len()], roots: Vec::new() };
    let mut node_of = |symbol: &Symbol| {
        symbol.function.unwrap_or_else(|| {
            graph.references.push(Vec::new());
            graph.references.len() - 1
        })
    };
    let modules: Vec<Vec<_>> = (report.symbols.iter())
        .map(|module| module.iter().map(|symbol| (symbol, node_of(symbol))).collect())
        .collect();

    let mut shared = HashMap::new();
    let mut repeats = Vec::new();
    for &(symbol, node) in
        modules.iter().flatten().filter(|(symbol, _)| symbol.linkage != Linkage::Local)
    {
        let first = *shared.entry(&symbol.name).or_insert(node);
        if symbol.linkage == Linkage::Exported {
            graph.roots.push((
                node,
                if symbol.function.is_some() { Keeper::Export } else { Keeper::Table },
            ));
        } else if first != node {
            // The first copy stands for all, and so keeps the others.
            graph.references[first].push(node);
            repeats.extend(symbol.function);
        }
    }
    for module in &modules {
        // Two programs may each have their own function of one name.
        let own = module.iter().filter(|(symbol, _)| symbol.linkage != Linkage::OnDemand);
        let own: HashMap<_, _> = own.map(|&(symbol, node)| (&symbol.name, node)).collect();
        for &(symbol, node) in module {
            let targets =
                symbol.references.iter().filter_map(|name| own.get(name).or(shared.get(name)));
            graph.references[node].extend(targets);
        }
    }
    let mut is_in_graph = vec![false; report.functions.len()];
    for function in report.symbols.iter().flatten().filter_map(|symbol| symbol.function) {
        is_in_graph[function] = true;
    }
    // Nothing is known of what the others call, as with bitcode that has no text.
    let unread = is_in_graph.iter().filter(|&&is_in| !is_in).count() as u64;
    repeats.into_iter().for_each(|repeat| is_in_graph[repeat] = false);
    set_call_graph(report, &graph);
    for (function, _) in report.functions.iter_mut().zip(is_in_graph).filter(|(_, is_in)| !is_in) {
        function.retention = None;
    }
    let warning = Diagnostic::gap(format!(
        "the call graph lacks {} whose text is not here, so what only those call seems unreachable",
        plural(unread, "function")
    ));
    if unread > 0 && !report.diagnostics.contains(&warning) {
        report.diagnostics.push(warning);
    }
}
