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

#[derive(Default)]
pub(super) struct Notes(FxHashMap<Inst, (i64, Charge, Option<Value>)>);

impl Notes {
    pub(super) fn add(&mut self, inst: Inst, cost: i64, charge: Charge, constant: Option<Value>) {
        self.0.insert(inst, (cost, charge, constant));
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
                    Some(&(_, _, Some(constant))) => format!("is {}", printer.name(constant)),
                    Some((_, Charge::Folds, _)) => "folds".to_owned(),
                    Some((_, Charge::Sroa, _)) => "in the caller's alloca".to_owned(),
                    Some((_, Charge::RepeatedLoad, _)) => "loaded before".to_owned(),
                    _ => String::new(),
                };
                let text = format!("  {}", printer.line(inst));
                lines.push(Line { text, cost: entry.map(|it| it.0), note, is_dead });
            }
        }
        lines
    }
}
