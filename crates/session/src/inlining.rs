//! The inliner's decisions, and the imports that it had to work with.

use std::collections::{BTreeMap, HashMap};

use irstat_core::{Call, Pass, Pipeline};
use serde::Serialize;

use crate::drawing::{Drawing, Edge, Graph, Node, around};
use crate::lists::{Entry, Listing, filter, heading};
use crate::run::Watch;
use crate::{Chosen, Role, Row, Session, Setup, View};

/// The values of [`View::detail`].
const GRAPH: &str = "graph";
pub(crate) const SIZES: &str = "sizes";

const PLOTTED_THRESHOLDS: [i32; 21] = [
    0, 15, 30, 45, 60, 80, 100, 125, 150, 175, 200, 225, 260, 300, 350, 400, 500, 600, 700, 850,
    1000,
];

/// What stands beside a call in the editor.
#[derive(Debug, PartialEq, Serialize)]
pub struct Verdict {
    pub line: usize,
    /// Its index among the calls.
    pub call: usize,
    pub inlined: bool,
    pub text: String,
    pub reason: String,
}

impl Session {
    fn all_calls(&self) -> &[Call] {
        self.run().map_or(&[], |run| &run.report().calls)
    }

    /// One for each line that has a call as the user wrote it, in the order of the lines.
    pub fn verdicts(&self) -> Vec<Verdict> {
        let written = self
            .all_calls()
            .iter()
            .enumerate()
            .filter(|(_, it)| it.line > 0 && it.through.is_none());
        let last_on_line: BTreeMap<_, _> = written.map(|it| (it.1.line, it)).collect();
        let verdicts = last_on_line.into_iter().map(|(line, (index, call))| {
            let word = if call.inlined { "inlined" } else { "not inlined" };
            let why = match call.cost.zip(call.threshold) {
                Some((cost, threshold)) => {
                    format!("{cost} {} {threshold}", if cost < threshold { "<" } else { "≥" })
                }
                None => summary(call).to_owned(),
            };
            let (text, reason) = (format!("{word}: {why}"), call.reason.clone());
            Verdict { line, call: index, inlined: call.inlined, text, reason }
        });
        verdicts.collect()
    }

    /// With a function chosen, the calls from it and to it.
    pub(crate) fn calls(&self, view: &View) -> Listing {
        let (filter, chosen) = (filter(view), view.function.as_ref().map(|it| &it.name));
        let shown = self.all_calls().iter().enumerate().filter(|(_, call)| {
            chosen.is_none_or(|name| [&call.caller, &call.callee].contains(&name))
                && filter.as_ref().is_none_or(|it| call.demangled().iter().any(|name| it(name)))
        });
        Listing { entries: shown.map(|it| Entry::Call(it.0)).collect(), scale: 0 }
    }

    pub(crate) fn call_row(&self, index: usize) -> Row {
        let call = &self.all_calls()[index];
        let [caller, callee] = call.demangled();
        Row {
            role: if call.inlined { Role::Taken } else { Role::Refused },
            label: callee,
            key: Chosen { name: String::new(), index },
            remark: format!("in {caller}"),
            texts: [call.cost, call.threshold]
                .map(|it| it.map(|it| it.to_string()).unwrap_or_default())
                .to_vec(),
            place: (call.line > 0).then(|| self.place(None, call.line, 1, 0)),
            ..Row::default()
        }
    }

    pub(crate) fn inlining(&self, view: &View) -> Drawing<'_> {
        let (calls, index) = (self.all_calls(), view.setup.call);
        let (Some(run), Some(call)) = (self.run(), calls.get(index)) else {
            let none = "The inliner met no call to a function whose code is in this module.";
            return Drawing::nothing(if calls.is_empty() { none } else { "Choose a call." });
        };
        match (view.detail.as_str(), &self.sizes) {
            (GRAPH, _) => Drawing::Graph(self.call_graph_around(call)),
            (SIZES, Some((_, points))) => {
                let first = view.setup.passes.iter().position(|&pass| pass == Pass::Inline);
                let before = run.stages()[first.unwrap_or(0)].report().totals.instructions;
                let threshold = view.setup.threshold.unwrap_or(Pipeline::DEFAULT_INLINE_THRESHOLD);
                Drawing::Sizes { points, before, threshold }
            }
            _ => {
                let [caller, callee] = call.demangled();
                Drawing::Call { call, caller, callee, listing: run.listing() }
            }
        }
    }

    fn call_graph_around(&self, chosen: &Call) -> Graph {
        let (mut ids, mut ends) = (HashMap::new(), Vec::new());
        let mut pairs = BTreeMap::<_, (usize, usize)>::new();
        for (index, call) in self.all_calls().iter().enumerate() {
            let [from, to] = [0, 1].map(|side| {
                *ids.entry([&call.caller, &call.callee][side]).or_insert_with(|| {
                    ends.push((call, side));
                    ends.len() - 1
                })
            });
            pairs.entry((from, to, call.inlined)).or_insert((0, index)).0 += 1;
        }
        let edges = pairs.into_iter().map(|((from, to, inlined), calls)| Edge {
            from,
            to,
            class: if inlined { "inlined" } else { "kept" },
            calls: Some(calls),
        });
        let mut edges: Vec<_> = edges.collect();
        let is_shown = around(ids[&chosen.caller], ends.len(), &edges);
        edges.retain(|edge| is_shown[edge.from] && is_shown[edge.to]);

        // Each function as the inliner found it.
        let first = self.passes().iter().position(|&pass| pass == Pass::Inline).unwrap_or(0);
        let found = self.run().into_iter().flat_map(|run| &run.stages()[first].report().functions);
        let found: HashMap<_, _> = found.map(|function| (&function.name, function)).collect();
        let nodes =
            ends.iter().enumerate().filter(|it| is_shown[it.0]).map(|(id, &(call, side))| {
                let name = [&call.caller, &call.callee][side];
                let function = found.get(name);
                Node {
                    id,
                    title: std::mem::take(&mut call.demangled()[side]),
                    instructions: function.map_or(0, |it| it.counts.instructions),
                    memory: function.map_or(0, |it| it.counts.memory),
                    loop_depth: 0,
                    line: function.map_or(0, |it| it.line),
                    is_current: *name == chosen.caller,
                }
            });
        Graph {
            subject: "calls",
            title: "Calls".to_owned(),
            size: ends.len(),
            nodes: nodes.collect(),
            edges,
        }
    }

    /// Runs the passes of IR again at each threshold of the plot.
    pub(crate) fn plot_sizes(&mut self, setup: &Setup, watch: Watch<'_>) {
        let mut setup = Setup { threshold: None, call: 0, ..setup.clone() };
        setup.passes.retain(|pass| pass.target().is_none());
        if self.sizes.as_ref().is_some_and(|(old, _)| *old == setup) {
            return;
        }
        let mut pipeline = self.pipeline(&setup);
        let points = PLOTTED_THRESHOLDS.into_iter().enumerate().map_while(|(done, threshold)| {
            watch(&format!("threshold {threshold}"), done as f64 / PLOTTED_THRESHOLDS.len() as f64);
            pipeline.inline_threshold = Some(threshold);
            Some((threshold, self.document.run(&pipeline).ok()?.report().totals.instructions))
        });
        self.sizes = Some((setup, points.collect()));
    }

    pub(crate) fn imports(&self, _: &View) -> Listing {
        let imports = self.run().map_or(&[][..], |run| &run.report().imports);
        let mut sections = BTreeMap::<_, Vec<_>>::new();
        for import in imports {
            let is_useful =
                import.refusal.is_none() && (import.inlines.is_none() || import.real_inlines > 0);
            let (rank, title) = match &import.refusal {
                Some(_) => (2, "not imported".to_owned()),
                None => (usize::from(!is_useful), import.fate()),
            };
            let inlines = import.inlines.into_iter().flat_map(|all| [all, import.real_inlines]);
            let reason = import.refusal.as_ref().map(|it| format!(": {it}")).unwrap_or_default();
            sections.entry((rank, title)).or_default().push(Entry::from(Row {
                role: if is_useful { Role::Taken } else { Role::Refused },
                label: import.demangled(),
                remark: format!("from {}{reason}", import.module),
                numbers: [import.instructions, import.limit].into_iter().chain(inlines).collect(),
                ..Row::default()
            }));
        }
        let entries = sections.into_iter().flat_map(|((_, mut title), rows)| {
            title[..1].make_ascii_uppercase();
            std::iter::once(heading(&title)).chain(rows)
        });
        let scale = imports.iter().map(|it| it.instructions).max().unwrap_or(0);
        Listing { entries: entries.collect(), scale }
    }
}

/// The few words before the colon.
fn summary(call: &Call) -> &str {
    call.reason.split(':').next().unwrap_or_default()
}
