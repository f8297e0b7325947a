//! The control-flow graph of the function at the cursor.

use std::collections::HashMap;

use irstat_core::{Block, Function, Report};

use crate::drawing::{Drawing, Edge, Graph, Node, around};
use crate::{Session, View, Window};

impl Session {
    /// The function of `report` that has the cursor, or else the chosen one, or else the largest.
    pub(crate) fn function_in_sight(
        &self,
        report: &Report,
        view: &View,
        window: Window,
    ) -> Option<usize> {
        let input = &self.document.report().functions;
        let before = input[..input.partition_point(|it| it.line <= window.cursor)].last();
        let at_cursor =
            before.filter(|it| window.cursor < it.line + self.document.text_of(it).lines().count());
        let shown = || report.functions.iter().enumerate().filter(|it| self.is_shown(it.1.file));
        let at_cursor = at_cursor
            .and_then(|own| shown().find(|it| it.1.name == own.name && it.1.line == own.line));
        let largest = || self.largest_shown(&report.functions);
        at_cursor.map(|it| it.0).or(view.function_in(report)).or_else(largest)
    }

    pub(crate) fn flow(&self, view: &View, window: Window) -> Drawing<'_> {
        // Assembly has no blocks of IR, and those before it are what it was made from.
        let stages =
            self.run().zip(self.ran.as_ref()).map(|(run, ran)| &run.stages()[..=ran.stage]);
        let stage = stages.and_then(|all| all.iter().rfind(|it| it.report().code().is_none()));
        let report = stage.map_or(self.report(), |it| it.report());
        let Some(index) = self.function_in_sight(report, view, window) else {
            return Drawing::nothing("There is no function to draw.");
        };
        let function = &report.functions[index];
        let text = stage.map_or_else(|| self.text_of(function), |it| it.text_of(function).into());
        let blocks = Block::all_in(&text);
        if blocks.is_empty() {
            return Drawing::nothing("The code of this function is not in the editor.");
        }
        let lines = match stage {
            Some(_) => self.lines_in_input(function, &blocks),
            None => blocks.iter().map(|block| function.line + block.line).collect(),
        };
        // The label is on the line before the first instruction.
        let reached = (0..blocks.len()).filter(|&it| (1..=window.cursor + 1).contains(&lines[it]));
        let current = reached.max_by_key(|&it| lines[it]);

        let edges = blocks.iter().enumerate().flat_map(|(from, block)| {
            block.successors.iter().map(move |&to| {
                let class = if block.back_edges.contains(&to) { "back" } else { "plain" };
                Edge { from, to, class, calls: None }
            })
        });
        let mut edges: Vec<_> = edges.collect();
        let is_shown = around(current.unwrap_or(0), blocks.len(), &edges);
        edges.retain(|edge| is_shown[edge.from] && is_shown[edge.to]);
        let size = blocks.len();
        let nodes =
            blocks.into_iter().enumerate().filter(|it| is_shown[it.0]).map(|(id, block)| Node {
                id,
                title: if block.label.is_empty() && id == 0 {
                    "(entry)".to_owned()
                } else {
                    block.label
                },
                instructions: block.instructions,
                memory: block.memory,
                loop_depth: block.loop_depth,
                line: lines[id],
                is_current: current == Some(id),
            });
        let title = function.demangled().to_owned();
        Drawing::Graph(Graph { subject: "flow", title, size, nodes: nodes.collect(), edges })
    }

    /// For each block that passes made of `function`, the line of the input's block with its label.
    fn lines_in_input(&self, function: &Function, blocks: &[Block]) -> Vec<usize> {
        let input = self.document.report();
        let own = input.find(&function.name).map(|index| &input.functions[index]);
        let originals = own.map(|it| Block::all_in(&self.document.text_of(it))).unwrap_or_default();
        let lines: HashMap<_, _> =
            originals.iter().map(|it| (&it.label, function.line + it.line)).collect();
        blocks.iter().map(|block| lines.get(&block.label).copied().unwrap_or(0)).collect()
    }
}
