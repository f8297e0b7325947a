//! The inliner's decisions: as a table, one at a time, as a graph, and against the threshold.

use std::collections::{BTreeMap, HashMap};

use irstat_core::{
    By, Call, Detail, Layout, Measure, Pass, PricedLine, Refusal, Report, Request, Setup, Sides,
    Sort, Table, View, analyse,
};
use irstat_report::names;
use serde::{Deserialize, Serialize};

use super::graph::{Edge, Graph, Meaning, Node, Subject};
use super::list::{Look, Role, Row, Sheet, in_any_order};
use crate::Session;
use crate::session::run::Watch;

/// The option that the plot varies, and that an explanation offers to change.
pub const THRESHOLD: &str = "inline-threshold";

const MOST_LINES: usize = 2000;
const PLOTTED_THRESHOLDS: [i32; 21] = [
    0, 15, 30, 45, 60, 80, 100, 125, 150, 175, 200, 225, 260, 300, 350, 400, 500, 600, 700, 850,
    1000,
];

/// What stands beside the table of calls.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Drawing {
    Explanation(Box<Explanation>),
    Graph(Graph),
    Sizes(Sizes),
    /// Why there is none.
    Nothing(String),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Explanation {
    pub call: Call,
    pub caller: String,
    pub callee: String,
    pub listing: Vec<PricedLine>,
    /// How many more lines the callee has.
    pub hidden_lines: usize,
}

/// The module's instructions against the threshold.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Sizes {
    pub points: Vec<SizeAt>,
    /// The instructions before inlining.
    pub before: u64,
    /// The threshold that is in use.
    pub threshold: i32,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct SizeAt {
    pub threshold: i32,
    pub instructions: u64,
}

/// The points of [`Sizes`], which hold for any threshold, and the rest of the setup that they are for.
pub(crate) struct Plot {
    setup: Setup,
    is_unique: bool,
    points: Vec<SizeAt>,
}

pub(super) fn sheet(session: &Session, view: &View) -> Result<Sheet, Refusal> {
    calls(session, view, Session::last_report, |session, index, row| {
        let calls = &session.last_report().calls;
        let Call { file, line, .. } = calls[index];
        let place = if line > 0 { session.place(file, line) } else { None };
        Row { key: View::key_of_call(calls, index), place, ..row }
    })
}

/// The calls of a `report` or, with a function chosen, those from it and to it. `finish` gives what
/// the row of a call has beside its words and numbers.
pub(super) fn calls(
    session: &Session,
    view: &View,
    report: fn(&Session) -> &Report,
    finish: fn(&Session, usize, Row) -> Row,
) -> Result<Sheet, Refusal> {
    let (layout, all) = (view.layout([By::Call]), &report(session).calls);
    let unfiltered = Layout { filter: None, ..layout.clone() };
    let mut table =
        in_any_order(unfiltered, |layout| Table::of(&Sides::of(report(session)), layout))?;
    table.rows.retain(|row| {
        let call = &all[row.indices[0].unwrap_or_default()];
        let ends = [&call.caller, &call.callee];
        !(call.inlined && view.only_missed)
            && view.function.as_ref().is_none_or(|chosen| ends.contains(&&chosen.name))
            && (layout.filter.is_none()
                || ends.iter().any(|name| layout.shows(&names::demangle(name))))
    });
    // The explanation beside the table has the others.
    table
        .columns
        .retain(|column| matches!(column.sort, Some(Sort::By(Measure::Cost | Measure::Threshold))));
    let mut sheet = Sheet::of(table, move |session, own, row| {
        let index = own.indices[0].unwrap_or_default();
        let call = &report(session).calls[index];
        let [caller, callee] = call.demangled();
        let role = if call.inlined { Role::Taken } else { Role::Refused };
        finish(session, index, Row { role, label: callee, remark: format!("in {caller}"), ..row })
    });
    sheet.columns[1].look = Look::Number;
    Ok(sheet)
}

impl Session {
    pub(super) fn inlining(&self, view: &View) -> Result<Drawing, &'static str> {
        let calls = &self.last_report().calls;
        if calls.is_empty() {
            return Err("the inliner met no call to a function whose code is in the same module");
        }
        let chosen = view.call_among(calls);
        Ok(match (view.detail, &self.plot, chosen) {
            (Detail::Graph, ..) => Drawing::Graph(self.call_graph(&calls[chosen.unwrap_or(0)])),
            (Detail::Sizes, Some(plot), _) => Drawing::Sizes(Sizes {
                points: plot.points.clone(),
                before: self.before_inlining().totals.instructions,
                threshold: view.setup.pipeline().inline_threshold(),
            }),
            (.., Some(index)) => {
                let (call, mut listing) = (calls[index].clone(), self.program().listing_of(index));
                let hidden_lines = listing.len().saturating_sub(MOST_LINES);
                listing.truncate(MOST_LINES);
                let [caller, callee] = call.demangled();
                Drawing::Explanation(
                    Explanation { call, caller, callee, listing, hidden_lines }.into(),
                )
            }
            (.., None) => Drawing::Nothing(
                "the inliner no longer meets the call that was chosen. Choose another".to_owned(),
            ),
        })
    }

    fn before_inlining(&self) -> &Report {
        let first =
            self.program().passes().iter().position(|&pass| pass == Pass::Inline).unwrap_or(0);
        self.program().report_at(first)
    }

    fn call_graph(&self, chosen: &Call) -> Graph {
        let (mut indices, mut functions) = (HashMap::new(), Vec::new());
        let mut edges = BTreeMap::new();
        for (index, call) in self.last_report().calls.iter().enumerate() {
            let [from, to] = [&call.caller, &call.callee].map(|name| {
                *indices.entry(name).or_insert_with(|| {
                    functions.push(name);
                    functions.len() - 1
                })
            });
            let (_, count) = edges.entry((from, to, call.inlined)).or_insert((index, 0));
            *count += 1;
        }
        let edges = edges.into_iter().map(|((from, to, inlined), (first, count))| Edge {
            from,
            to,
            meaning: Meaning::Calls { inlined, count, first },
            runs: None,
        });
        let found = self.before_inlining().functions.iter();
        let found: HashMap<_, _> = found.map(|function| (&function.name, function)).collect();
        let node = |index: usize| {
            let function = found.get(functions[index]);
            Node {
                title: names::demangle(functions[index]),
                instructions: function.map_or(0, |function| function.counts.instructions),
                memory: function.map_or(0, |function| function.counts.memory),
                line: function
                    .filter(|function| self.is_shown(function.file))
                    .map_or(0, |function| function.line),
                ..Node::default()
            }
        };
        Graph::around(
            Subject::Calls,
            Some(indices[&chosen.caller]),
            functions.len(),
            edges.collect(),
            node,
        )
    }

    /// Runs the passes of IR again at each threshold of the plot.
    pub(super) fn plot_if_shown(&mut self, view: &View, watch: Watch<'_>) {
        let mut setup = view.setup.clone();
        setup.passes.retain(|pass| pass.target().is_none());
        setup.set(THRESHOLD, "").expect("the inliner has a threshold");
        if view.detail != Detail::Sizes
            || self
                .plot
                .as_ref()
                .is_some_and(|plot| plot.setup == setup && plot.is_unique == view.is_unique)
        {
            return;
        }
        let mut request = Request {
            pipeline: setup.pipeline(),
            stage: None,
            keeps_code: false,
            ..self.analysed().request.clone()
        };
        request.pipeline.invocation = None;
        let points = PLOTTED_THRESHOLDS.into_iter().enumerate().map_while(|(done, threshold)| {
            watch(&format!("threshold {threshold}"), done as f64 / PLOTTED_THRESHOLDS.len() as f64);
            request.pipeline.set(THRESHOLD, &threshold.to_string()).ok()?;
            Some(SizeAt {
                threshold,
                instructions: analyse(&request, &()).ok()?.report().totals.instructions,
            })
        });
        self.plot = Some(Plot { points: points.collect(), setup, is_unique: view.is_unique });
    }
}
