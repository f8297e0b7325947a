//! The callee as it was priced, with what each instruction cost.
//!
//! A listing can be kept for every call, as the calls to one callee share its text, and those that
//! were priced alike share their notes.

use std::sync::Arc;

use irstat_ssa::{Block, Const, Global, Inst, Module, Numbering, Printer, Value};
use rustc_hash::{FxHashMap, FxHashSet};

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

#[derive(Clone)]
pub struct Listing {
    callee: Arc<Printed>,
    notes: Arc<Notes>,
    /// The text of each constant in the notes, in their order.
    constants: Arc<[String]>,
}

/// What one walk found.
#[derive(Default, PartialEq, Eq, Hash)]
pub(in crate::inline) struct Notes {
    instructions: Vec<Note>,
    pub(super) live: Vec<Block>,
}

#[derive(PartialEq, Eq, Hash)]
struct Note {
    inst: Inst,
    cost: i32,
    charge: Charge,
    constant: Option<Const>,
}

/// A callee's labels and instructions.
#[derive(Default)]
struct Printed {
    text: String,
    lines: Vec<PrintedLine>,
}

struct PrintedLine {
    /// A block for a label, and else an instruction.
    subject: Value,
    length: u32,
}

/// The listings that have been made of each function since it last changed.
#[derive(Default)]
pub(in crate::inline) struct Listings(FxHashMap<Global, Shared>);

struct Shared {
    printed: Arc<Printed>,
    by_notes: FxHashMap<Arc<Notes>, Listing>,
}

impl Notes {
    pub(super) fn add(&mut self, inst: Inst, cost: i64, charge: Charge, constant: Option<Value>) {
        let cost = cost.clamp(i32::MIN.into(), i32::MAX.into()) as i32;
        let constant = constant.and_then(Value::constant);
        self.instructions.push(Note { inst, cost, charge, constant });
    }
}

impl Listings {
    pub(in crate::inline) fn add(
        &mut self,
        module: &Module,
        callee: Global,
        mut notes: Notes,
    ) -> Listing {
        let shared = self.0.entry(callee).or_insert_with(|| Shared {
            printed: print(module, callee).into(),
            by_notes: FxHashMap::default(),
        });
        if let Some(twin) = shared.by_notes.get(&notes) {
            return twin.clone();
        }
        notes.instructions.shrink_to_fit();
        let mut printer = Printer::new(module, Numbering::Kept);
        let constants = notes.instructions.iter().filter_map(|note| note.constant);
        let constants = constants.map(|constant| printer.name(Value::Const(constant))).collect();
        let listing = Listing { callee: shared.printed.clone(), notes: notes.into(), constants };
        shared.by_notes.insert(listing.notes.clone(), listing.clone());
        listing
    }

    pub(in crate::inline) fn forget(&mut self, function: Global) {
        self.0.remove(&function);
    }
}

fn print(module: &Module, callee: Global) -> Printed {
    let mut printed = Printed::default();
    let Some(body) = module.body(callee) else { return printed };
    let mut add = |subject, text: String| {
        printed.lines.push(PrintedLine { subject, length: text.len() as u32 });
        printed.text += &text;
    };
    let mut printer = Printer::new(module, Numbering::Kept);
    printer.enter(body);
    for block in body.blocks() {
        add(block.into(), printer.label(block));
        body.instructions(block).for_each(|inst| add(inst.into(), printer.line(inst)));
    }
    printed.text.shrink_to_fit();
    printed.lines.shrink_to_fit();
    printed
}

impl Listing {
    pub fn lines(&self) -> Vec<Line> {
        let mut constants = self.constants.iter();
        let notes = self.notes.instructions.iter().map(|note| {
            let constant = note.constant.and_then(|_| constants.next());
            (Value::Inst(note.inst), (note.cost, why_free(note.charge, constant)))
        });
        let mut notes: FxHashMap<_, _> = notes.collect();
        let live: FxHashSet<_> = self.notes.live.iter().collect();
        let mut rest = self.callee.text.as_str();
        let mut is_dead = false;
        let lines = self.callee.lines.iter().map(|line| {
            let text;
            (text, rest) = rest.split_at(line.length as usize);
            if let Value::Block(block) = line.subject {
                is_dead = !live.contains(&block);
                return Line { text: text.to_owned(), is_dead, ..Line::default() };
            }
            let (cost, note) = notes.remove(&line.subject).unzip();
            let cost = cost.map(i64::from);
            Line { text: format!("  {text}"), cost, note: note.unwrap_or_default(), is_dead }
        });
        lines.collect()
    }
}

fn why_free(charge: Charge, constant: Option<&String>) -> String {
    match (charge, constant) {
        (_, Some(constant)) => return format!("is {constant}"),
        (Charge::Folds, _) => "folds",
        (Charge::Sroa, _) => "in the caller's alloca",
        (Charge::RepeatedLoad, _) => "loaded before",
        (Charge::Paid | Charge::Free, _) => "",
    }
    .to_owned()
}
