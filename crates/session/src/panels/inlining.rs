//! The inliner's decisions: as a table, one at a time, as a graph, and against the threshold.

use std::collections::{BTreeMap, HashMap};

use irstat_core::{Call, Pass, PricedLine, Report};
use irstat_report::{columns, names};
use serde::{Deserialize, Serialize};

use super::Place;
use super::graph::{Edge, Graph, Meaning, Node, Subject};
use super::list::{Column, Look, Role, Row, Table, filter, shows};
use crate::Session;
use crate::session::run::Watch;
use crate::state::{Chosen, Detail, Setup, View};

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
    points: Vec<SizeAt>,
}

pub(super) fn table(session: &Session, view: &View) -> Table {
    calls(session, view, Session::all_calls, |session, index| {
        let line = session.all_calls()[index].line;
        let place = (line > 0).then(|| Place::of_line(line));
        Row { key: session.call_key(index), place, ..Row::default() }
    })
}

/// The table of `all` calls or, with a function chosen, of those from it and to it. `start` gives what
/// the row of a call has beside its words and numbers.
pub(super) fn calls(
    session: &Session,
    view: &View,
    all: fn(&Session) -> &[Call],
    start: fn(&Session, usize) -> Row,
) -> Table {
    let (filter, chosen) = (filter(view), view.function.as_ref().map(|function| &function.name));
    let shown = all(session).iter().enumerate().filter(|(_, call)| {
        let ends = [&call.caller, &call.callee];
        !(call.inlined && view.only_missed)
            && chosen.is_none_or(|name| ends.contains(&name))
            && ends.iter().any(|name| shows(filter.as_ref(), || names::demangle(name)))
    });
    let mut numbers = columns::calls();
    // The explanation beside the table has the others.
    numbers.retain(|column| ["Cost", "Threshold"].contains(&column.title));
    let mut columns = Column::all("Call", &numbers);
    columns[1].look = Look::Number;
    Table::of(columns, shown.map(|(index, _)| index).collect(), 0, move |session, &index| {
        let call = &all(session)[index];
        let [caller, callee] = call.demangled();
        let row = Row {
            role: if call.inlined { Role::Taken } else { Role::Refused },
            label: callee,
            remark: format!("in {caller}"),
            ..start(session, index)
        };
        row.with_cells(&numbers, call)
    })
}

impl Session {
    pub(crate) fn all_calls(&self) -> &[Call] {
        self.run().map_or(&[], |run| &run.report().calls)
    }

    /// A call's index changes with what else is inlined, and this name does not.
    pub(super) fn call_key(&self, index: usize) -> Chosen {
        let Call { caller, callee, through, line, .. } = &self.all_calls()[index];
        let through = through.as_deref().unwrap_or_default();
        Chosen { name: [caller, callee, through, &line.to_string()].join("\n"), index }
    }

    /// The index of the view's call. An edit moves its line, so one between the same functions will do.
    pub(crate) fn chosen_call(&self, view: &View) -> Option<usize> {
        let (calls, Chosen { name, index }) = (self.all_calls(), &view.call);
        let [caller, callee, through, line] = name.split('\n').collect::<Vec<_>>()[..] else {
            return (*index < calls.len()).then_some(*index);
        };
        let alike = calls.iter().enumerate().filter(|(_, call)| {
            call.caller == caller
                && call.callee == callee
                && call.through.as_deref().unwrap_or("") == through
        });
        let line = line.parse().unwrap_or(0);
        let nearest =
            alike.min_by_key(|(place, call)| (call.line.abs_diff(line), place.abs_diff(*index)));
        nearest.map(|(place, _)| place)
    }

    pub(super) fn inlining(&self, view: &View) -> Result<Drawing, &'static str> {
        let run = self.run().filter(|run| !run.report().calls.is_empty());
        let run =
            run.ok_or("the inliner met no call to a function whose code is in this module")?;
        let chosen = self.chosen_call(view);
        Ok(match (view.detail, &self.plot, chosen) {
            (Detail::Graph, ..) => {
                Drawing::Graph(self.call_graph(&self.all_calls()[chosen.unwrap_or(0)]))
            }
            (Detail::Sizes, Some(plot), _) => Drawing::Sizes(Sizes {
                points: plot.points.clone(),
                before: self.before_inlining().totals.instructions,
                threshold: view.setup.pipeline().inline_threshold(),
            }),
            (.., Some(index)) => {
                let (call, mut listing) = (self.all_calls()[index].clone(), run.listing_of(index));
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
        let first = self.passes().iter().position(|&pass| pass == Pass::Inline).unwrap_or(0);
        self.run().map_or(self.report(), |run| run.stages()[first].report())
    }

    fn call_graph(&self, chosen: &Call) -> Graph {
        let (mut indices, mut functions) = (HashMap::new(), Vec::new());
        let mut edges = BTreeMap::new();
        for (index, call) in self.all_calls().iter().enumerate() {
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
                line: function.map_or(0, |function| function.line),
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
            || self.plot.as_ref().is_some_and(|plot| plot.setup == setup)
        {
            return;
        }
        let mut pipeline = self.open.pipeline(&setup);
        pipeline.keep_stages = false;
        let points = PLOTTED_THRESHOLDS.into_iter().enumerate().map_while(|(done, threshold)| {
            watch(&format!("threshold {threshold}"), done as f64 / PLOTTED_THRESHOLDS.len() as f64);
            pipeline.set("inline-threshold", &threshold.to_string()).ok()?;
            let run = self.open.document().run(&pipeline).ok()?;
            Some(SizeAt { threshold, instructions: run.report().totals.instructions })
        });
        self.plot = Some(Plot { points: points.collect(), setup });
    }
}
