//! Orders functions by what they keep in a module, and follows what keeps them.

use std::cmp::Reverse;

use crate::{Function, Keeper, Report};

pub(crate) fn order(report: &Report) -> Vec<usize> {
    let keys = report.functions.iter().enumerate().filter_map(|(index, function)| {
        Some((!function.is_unreachable(), Reverse(function.retention?.instructions), index))
    });
    let mut keys: Vec<_> = keys.collect();
    keys.sort_unstable();
    keys.into_iter().map(|(.., index)| index).collect()
}

pub(crate) fn chain(report: &Report, index: usize) -> Vec<usize> {
    let caller = |&index: &usize| match report.functions.get(index)?.retention?.kept_by {
        Keeper::Caller(caller) if caller < report.functions.len() => Some(caller),
        _ => None,
    };
    // A saved report may have been given a cycle.
    std::iter::successors(Some(index), caller).take(report.functions.len()).collect()
}

pub(crate) fn keeper_of(report: &Report, function: &Function) -> String {
    match function.retention.map(|retention| retention.kept_by) {
        None => String::new(),
        Some(Keeper::Nothing) => "unreachable".to_owned(),
        Some(Keeper::Export) => "exported".to_owned(),
        Some(Keeper::Start) => "the start function".to_owned(),
        Some(Keeper::Table) => "in a table".to_owned(),
        Some(Keeper::Caller(index)) => {
            format!("called by {}", report.functions.get(index).map_or("?", Function::demangled))
        }
    }
}
