//! The callee as it was priced, with what each instruction cost.

use cranelift_entity::EntitySet;
use irstat_ssa::{Block, Global, Inst, Module, Numbering, Printer, Value};
use rustc_hash::FxHashMap;

use super::instruction::Charge;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Line {
    pub text: String,
    /// With any savings that it ends. `None` for a label, and where the walk did not get to.
    pub cost: Option<i64>,
    /// Why it is free.
    pub note: String,
    pub is_dead: bool,
}

/// What the walk made of one instruction.
pub(super) struct Note {
    pub cost: i64,
    pub charge: Charge,
    pub constant: Option<Value>,
}

#[derive(Default)]
pub(super) struct Notes(FxHashMap<Inst, Note>);

impl Notes {
    pub(super) fn add(&mut self, inst: Inst, note: Note) {
        self.0.insert(inst, note);
    }

    pub(super) fn listing(
        &self,
        module: &Module,
        callee: Global,
        live: &EntitySet<Block>,
    ) -> Vec<Line> {
        let Some(body) = module.body(callee) else { return Vec::new() };
        let (mut printer, mut lines) = (Printer::new(module, Numbering::Kept), Vec::new());
        printer.enter(body);
        for block in body.blocks() {
            let is_dead = !live.contains(block);
            lines.push(Line { text: printer.label(block), is_dead, ..Line::default() });
            for inst in body.instructions(block) {
                let entry = self.0.get(&inst);
                let note = match entry {
                    Some(&Note { constant: Some(constant), .. }) => {
                        format!("is {}", printer.name(constant))
                    }
                    Some(Note { charge: Charge::Folds, .. }) => "folds".to_owned(),
                    Some(Note { charge: Charge::Sroa, .. }) => "in the caller's alloca".to_owned(),
                    Some(Note { charge: Charge::RepeatedLoad, .. }) => "loaded before".to_owned(),
                    _ => String::new(),
                };
                let text = format!("  {}", printer.line(inst));
                lines.push(Line { text, cost: entry.map(|entry| entry.cost), note, is_dead });
            }
        }
        lines
    }
}
