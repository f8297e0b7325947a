//! The control-flow graph of the function at the cursor.

use std::collections::HashMap;

use irstat_core::{Block, Function, Report, Stage};

use super::Window;
use super::graph::{Edge, Graph, Meaning, Node, Subject};
use crate::Session;
use crate::state::View;

impl Session {
    /// The function of `report` that has the cursor, or else the chosen one, or else the largest.
    pub(super) fn function_in_sight(
        &self,
        report: &Report,
        view: &View,
        window: Window,
    ) -> Option<usize> {
        let at_cursor = self.function_at(window.cursor).and_then(|own| {
            report.functions.iter().position(|function| {
                function.name == own.name
                    && function.line == own.line
                    && self.is_shown(function.file)
            })
        });
        at_cursor.or(view.function_in(report)).or_else(|| self.largest_shown(&report.functions))
    }

    /// The function of the editor's text that has `line`.
    fn function_at(&self, line: usize) -> Option<&Function> {
        let document = self.open.document();
        let functions = &document.report().functions;
        let before =
            functions[..functions.partition_point(|function| function.line <= line)].last();
        before.filter(|function| line < function.line + document.text_of(function).lines().count())
    }

    /// Assembly has no blocks of IR, so for that it is the stage that it was made from.
    fn stage_of_ir(&self) -> Option<&Stage> {
        let stages = &self.run()?.stages()[..=self.ran.as_ref()?.stage];
        stages.iter().rfind(|stage| stage.report().code().is_none())
    }

    pub(super) fn flow(&self, view: &View, window: Window) -> Result<Graph, &'static str> {
        let stage = self.stage_of_ir();
        let report = stage.map_or(self.report(), Stage::report);
        let index =
            self.function_in_sight(report, view, window).ok_or("there is no function to draw")?;
        let function = &report.functions[index];
        let text =
            stage.map_or_else(|| self.text_of(function), |stage| stage.text_of(function).into());
        let blocks = Block::all_in(&text);
        if blocks.is_empty() {
            return Err("only the counts of this function are open, and not its code");
        }
        let lines = match stage {
            Some(_) => self.lines_in_input(function, &blocks),
            None if !self.is_shown(function.file) => vec![0; blocks.len()],
            None => blocks.iter().map(|block| function.line + block.line).collect(),
        };
        // The label is on the line before the first instruction.
        let reached =
            (0..blocks.len()).filter(|&block| (1..=window.cursor + 1).contains(&lines[block]));
        let current = reached.max_by_key(|&block| lines[block]);

        let edges = blocks.iter().enumerate().flat_map(|(from, block)| {
            block.successors.iter().map(move |&to| {
                let is_back = block.back_edges.contains(&to);
                Edge {
                    from,
                    to,
                    meaning: if is_back { Meaning::BackEdge } else { Meaning::Branch },
                }
            })
        });
        let node = |index: usize| {
            let Block { ref label, instructions, memory, loop_depth, .. } = blocks[index];
            let title = if label.is_empty() && index == 0 { "(entry)" } else { label }.to_owned();
            Node { title, instructions, memory, loop_depth, line: lines[index] }
        };
        let subject = Subject::Flow(function.demangled().to_owned());
        Ok(Graph::around(subject, current, blocks.len(), edges.collect(), node))
    }

    /// For each block that passes made of `function`, the line of the input's block with its label.
    fn lines_in_input(&self, function: &Function, blocks: &[Block]) -> Vec<usize> {
        let document = self.open.document();
        let input = document.report();
        let text =
            input.find(&function.name).map(|index| document.text_of(&input.functions[index]));
        let originals = Block::all_in(&text.unwrap_or_default());
        let lines: HashMap<_, _> =
            originals.iter().map(|block| (&block.label, function.line + block.line)).collect();
        blocks.iter().map(|block| lines.get(&block.label).copied().unwrap_or(0)).collect()
    }
}
