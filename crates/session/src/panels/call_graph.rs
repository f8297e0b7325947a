//! What each function keeps alive. The chosen one has its callers under it.

use irstat_core::{By, Kind, Report, Severity};
use irstat_report::columns;

use super::list::{Column, Role, Row, Table, filter, shows};
use crate::Session;
use crate::state::View;

enum Entry {
    Heading(String),
    /// The index of a function, in its own right or in the chain of another.
    Function(usize, Role),
}

pub(super) fn table(session: &Session, view: &View) -> Table {
    let (report, filter) = (with_call_graph(session), filter(view));
    let known = &session.report().diagnostics;
    let warnings = report
        .diagnostics
        .iter()
        .filter(|found| found.severity == Severity::Warning && !known.contains(found));
    let mut entries: Vec<_> =
        warnings.map(|warning| Entry::Heading(warning.message.clone())).collect();

    let mut order = report.by_retention();
    order.retain(|&index| shows(filter.as_ref(), || report.functions[index].demangled()));
    let (dead, live) =
        order.split_at(order.partition_point(|&index| report.functions[index].is_unreachable()));
    let chosen = view.function_in(report);
    for (title, functions) in [
        ("Nothing that is exported can reach these", dead),
        ("By what each alone keeps alive", live),
    ] {
        entries.extend((!functions.is_empty()).then(|| Entry::Heading(title.to_owned())));
        for &index in functions {
            entries.push(Entry::Function(index, Role::Function));
            if chosen == Some(index) {
                let callers = report.chain(index).into_iter().skip(1);
                entries.extend(callers.map(|caller| Entry::Function(caller, Role::Member)));
            }
        }
    }
    let kept = order.iter().filter_map(|&index| report.functions[index].retention);
    let scale = kept.map(|retention| retention.instructions).max().unwrap_or(0);
    let numbers = columns::retained(report);
    Table::of(Column::all("Function", &numbers), entries, scale, move |session, entry| match *entry
    {
        Entry::Heading(ref title) => Row::heading(title),
        Entry::Function(index, role) => {
            let report = with_call_graph(session);
            let function = &report.functions[index];
            Row { role, remark: report.keeper_of(function), ..session.function_row(index) }
                .with_cells(&numbers, function)
        }
    })
}

impl Session {
    pub(super) fn check_call_graph(&self) -> Result<(), String> {
        let report = with_call_graph(self);
        // WebAssembly that has none says why in a warning.
        if report.kind == Kind::Wasm || !report.by_retention().is_empty() {
            return Ok(());
        }
        Err("a call graph takes functions as the text of IR, which `llvm-dis` makes of bitcode"
            .to_owned())
    }
}

fn with_call_graph(session: &Session) -> &Report {
    session.derived.with_call_graph.get_or_init(|| session.report_for(By::Retained))
}
