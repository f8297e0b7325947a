//! Gives each value of a function a name that no other has.

use cranelift_entity::SecondaryMap;
use rustc_hash::{FxHashMap, FxHashSet};

use super::Printer;
use crate::{Block, Body, Context, Inst, Name, Symbol, Type, Value};

/// What becomes of names such as `%7`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Numbering {
    /// They count up with no gaps, as LLVM before 18 demands.
    #[default]
    Consecutive,
    /// They stay if they are still in order, so that a text diff shows only what a pass did.
    Kept,
}

/// The number of each value that is printed as one, or the suffix of one that a pass named.
#[derive(Default)]
pub(super) struct Names {
    parameters: Vec<u32>,
    pub blocks: SecondaryMap<Block, u32>,
    instructions: SecondaryMap<Inst, u32>,
}

impl Names {
    pub(super) fn new(context: &Context, body: &Body, numbering: Numbering) -> Self {
        let mut namer = Namer {
            context,
            body,
            numbering,
            next: 0,
            taken: None,
            suffixes: FxHashMap::default(),
        };
        let parameters =
            body.parameters.iter().map(|parameter| namer.number(parameter.name)).collect();
        let mut names = Self { parameters, ..Self::default() };
        for block in body.blocks() {
            names.blocks[block] = namer.number(body.name(block.into()));
            for inst in body.statements(block).filter(|&inst| body[inst].ty != Type::VOID) {
                names.instructions[inst] = namer.number(body[inst].name);
            }
        }
        names
    }

    /// Whether LLVM gives the entry block this name if it has no label.
    pub(super) fn is_implied(&self, body: &Body, entry: Block) -> bool {
        let is_numbered = |name| matches!(name, Name::None | Name::Number(_));
        let numbers = body.parameters.iter().zip(&self.parameters);
        let last = numbers
            .filter(|(parameter, _)| is_numbered(parameter.name))
            .map(|(_, &number)| number)
            .max();
        is_numbered(body.name(entry.into()))
            && self.blocks[entry] == last.map_or(0, |number| number + 1)
    }
}

struct Namer<'a> {
    context: &'a Context,
    body: &'a Body,
    numbering: Numbering,
    next: u32,
    /// The names that the user gave, once they are needed.
    taken: Option<FxHashSet<&'a str>>,
    suffixes: FxHashMap<Symbol, u32>,
}

impl Namer<'_> {
    fn number(&mut self, name: Name) -> u32 {
        match name {
            Name::Text(_) => return 0,
            Name::After(stem) => return self.suffix(stem),
            Name::Number(number @ ..0x8000_0000) if self.numbering == Numbering::Kept => {
                self.next = self.next.max(number);
            }
            Name::Number(_) | Name::None => {}
        }
        self.next += 1;
        self.next - 1
    }

    fn suffix(&mut self, stem: Symbol) -> u32 {
        let (context, body) = (self.context, self.body);
        let taken = self.taken.get_or_insert_with(|| {
            let blocks = body.blocks().map(|block| body.name(block.into()));
            let names = body.parameters.iter().map(|parameter| parameter.name).chain(blocks);
            let names = names.chain(body.all_instructions().map(|inst| body[inst].name));
            let texts = names.filter_map(|name| {
                if let Name::Text(text) = name { Some(&context[text]) } else { None }
            });
            texts.filter(|text| text.contains('.')).collect()
        });
        let next = self.suffixes.entry(stem).or_default();
        while !taken.is_empty() && taken.contains(&*suffixed(&context[stem], *next)) {
            *next += 1;
        }
        *next += 1;
        *next - 1
    }
}

fn suffixed(stem: &str, suffix: u32) -> String {
    let [open, close] = around_suffix(stem);
    format!("{open}.{suffix}{close}")
}

/// A suffix goes inside a name's quotes.
fn around_suffix(stem: &str) -> [&str; 2] {
    stem.strip_suffix('"').map_or([stem, ""], |open| [open, "\""])
}

impl Printer<'_> {
    /// The name of a value of the current function, without its `%`.
    pub(super) fn local(&mut self, value: Value) {
        let number = match value {
            Value::Inst(inst) => self.names.instructions[inst],
            Value::Block(block) => self.names.blocks[block],
            Value::Parameter(index) => self.names.parameters[index as usize],
            Value::Const(_) => 0,
        };
        match self.body.map_or(Name::None, |body| body.name(value)) {
            Name::Text(text) => self.put(&self.context[text]),
            Name::After(stem) => {
                let [open, close] = around_suffix(&self.context[stem]);
                self.put_all([open, "."]);
                self.number(number);
                self.put(close);
            }
            Name::None | Name::Number(_) => self.number(number),
        }
    }
}
