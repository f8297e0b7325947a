//! Makes one report from others: a part of one, or the sum of several.

mod merge;
mod only;

pub(crate) use merge::merge;
pub(crate) use only::only;

use crate::{Function, Report, names};

pub(crate) fn find(report: &Report, name: &str) -> Option<usize> {
    let position = |matches: &dyn Fn(&Function) -> bool| report.functions.iter().position(matches);
    position(&|function| function.name == name)
        .or_else(|| position(&|function| Some(&*function.name) == name.strip_prefix('@')))
        .or_else(|| position(&|function| function.demangled() == name))
}

pub(crate) fn keep_calls(report: &mut Report, caller: Option<&str>, callee: Option<&str>) {
    let is_called = |name: &str, wanted: Option<&str>| {
        wanted.is_none_or(|wanted| {
            name == wanted.trim_start_matches('@') || names::demangle(name) == wanted
        })
    };
    report.calls.retain(|call| is_called(&call.caller, caller) && is_called(&call.callee, callee));
}
