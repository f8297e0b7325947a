//! The order of a function's blocks, and of each block's statements.

use std::iter::successors;

use cranelift_entity::packed_option::{PackedOption, ReservedValue};
use cranelift_entity::{EntityRef, PrimaryMap};

use super::{Block, BlockEntry, Body, Inst, InstEntry, Name, Value};
use crate::Opcode;

/// An entry's neighbours.
#[derive(Clone, Copy)]
pub(super) struct Links<Id: ReservedValue> {
    previous: PackedOption<Id>,
    next: PackedOption<Id>,
}

/// A list is its own links: `next` is the first entry, and `previous` the last.
pub(super) type List<Id> = Links<Id>;

impl<Id: ReservedValue> Default for Links<Id> {
    fn default() -> Self {
        Self { previous: None.into(), next: None.into() }
    }
}

trait Linked<Id: ReservedValue> {
    fn links(&mut self) -> &mut Links<Id>;
}

impl Linked<Inst> for InstEntry {
    fn links(&mut self) -> &mut Links<Inst> {
        &mut self.links
    }
}

impl Linked<Block> for BlockEntry {
    fn links(&mut self) -> &mut Links<Block> {
        &mut self.links
    }
}

impl<Id: ReservedValue + EntityRef> List<Id> {
    fn insert(&mut self, entries: &mut PrimaryMap<Id, impl Linked<Id>>, id: Id, next: Option<Id>) {
        let previous = self.at(entries, next).previous.expand();
        *entries[id].links() = Links { previous: previous.into(), next: next.into() };
        self.at(entries, previous).next = id.into();
        self.at(entries, next).previous = id.into();
    }

    fn remove(&mut self, entries: &mut PrimaryMap<Id, impl Linked<Id>>, id: Id) {
        let Links { previous, next } = std::mem::take(entries[id].links());
        self.at(entries, previous.expand()).next = next;
        self.at(entries, next.expand()).previous = previous;
    }

    fn at<'a>(
        &'a mut self,
        entries: &'a mut PrimaryMap<Id, impl Linked<Id>>,
        id: Option<Id>,
    ) -> &'a mut Self {
        id.map_or(self, |id| entries[id].links())
    }
}

/// The two parts of a block that was cut.
#[derive(Clone, Copy, Debug)]
pub struct Halves {
    pub head: Block,
    pub tail: Block,
}

impl Body {
    pub fn entry(&self) -> Block {
        self.layout.next.expect("a body has a block")
    }

    pub fn blocks(&self) -> impl Iterator<Item = Block> + '_ {
        successors(self.layout.next.expand(), |&block| self.next_block(block))
    }

    pub fn next_block(&self, block: Block) -> Option<Block> {
        self.blocks[block].links.next.expand()
    }

    /// The instructions of a block and its debug records.
    pub fn statements(&self, block: Block) -> impl Iterator<Item = Inst> + '_ {
        successors(self.first_statement(block), |&inst| self.next_statement(inst))
    }

    pub fn instructions(&self, block: Block) -> impl Iterator<Item = Inst> + '_ {
        self.statements(block).filter(|&inst| !self[inst].is_debug())
    }

    pub fn all_statements(&self) -> impl Iterator<Item = Inst> + '_ {
        self.blocks().flat_map(|block| self.statements(block))
    }

    pub fn all_instructions(&self) -> impl Iterator<Item = Inst> + '_ {
        self.blocks().flat_map(|block| self.instructions(block))
    }

    pub fn first_statement(&self, block: Block) -> Option<Inst> {
        self.blocks[block].statements.next.expand()
    }

    pub fn next_statement(&self, inst: Inst) -> Option<Inst> {
        self.instructions[inst].links.next.expand()
    }

    pub fn previous_statement(&self, inst: Inst) -> Option<Inst> {
        self.instructions[inst].links.previous.expand()
    }

    pub fn first_past_phis(&self, block: Block) -> Inst {
        let first = self.instructions(block).find(|&inst| self[inst].opcode != Opcode::PHI);
        first.expect("a block has a terminator")
    }

    pub fn terminator(&self, block: Block) -> Inst {
        self.blocks[block].statements.previous.expect("a block has a terminator")
    }

    pub fn block_of(&self, inst: Inst) -> Block {
        self.instructions[inst].block.expect("the instruction is in a block")
    }

    pub fn is_placed(&self, inst: Inst) -> bool {
        self.instructions[inst].block.is_some()
    }

    /// Puts or moves `inst` before `next`, or at the end of `block`.
    pub fn place(&mut self, inst: Inst, block: Block, next: Option<Inst>) {
        self.unplace(inst);
        self.instructions[inst].block = block.into();
        self.blocks[block].statements.insert(&mut self.instructions, inst, next);
    }

    pub(super) fn unplace(&mut self, inst: Inst) {
        if let Some(block) = self.instructions[inst].block.take() {
            self.blocks[block].statements.remove(&mut self.instructions, inst);
        }
    }

    /// Puts a new block before `next`, or at the end.
    pub fn place_block(&mut self, block: Block, next: Option<Block>) {
        self.layout.insert(&mut self.blocks, block, next);
    }

    pub fn move_block(&mut self, block: Block, next: Option<Block>) {
        self.unplace_block(block);
        self.place_block(block, next);
    }

    pub(super) fn unplace_block(&mut self, block: Block) {
        self.layout.remove(&mut self.blocks, block);
    }

    /// Moves the statements of `tail`, which nothing jumps to, to the end of `head`.
    pub(super) fn merge(&mut self, head: Block, tail: Block) {
        while let Some(inst) = self.first_statement(tail) {
            self.place(inst, head, None);
        }
        self.replace_uses(tail, head.into());
        self.unplace_block(tail);
    }

    /// Moves the statements of `head`, whose jump is the only way into `tail`, to the start of that.
    pub fn merge_into_successor(&mut self, head: Block, tail: Block) {
        self.erase(self.terminator(head));
        let next = self.first_statement(tail);
        while let Some(inst) = self.first_statement(head) {
            self.place(inst, tail, next);
        }
        self.replace_uses(head, tail.into());
        self.unplace_block(head);
    }

    /// Moves `inst` and all that follows it to a new block. Unlike [`Self::split`], it takes no time for the
    /// ways into the block, of which a landing pad can have very many.
    pub fn cut_off(&mut self, inst: Inst, name: Name) -> Halves {
        let (head, tail) = (self.block_of(inst), self.create_block(name));
        self.place_block(tail, self.next_block(head));
        let moved: Vec<_> =
            successors(Some(inst), |&earlier| self.next_statement(earlier)).collect();
        for inst in moved {
            self.place(inst, tail, None);
        }
        for phi in self.successors(tail).flat_map(|next| self.phis(next)).collect::<Vec<_>>() {
            while let Some(index) = self.operands(phi).iter().position(|&from| from == head.into())
            {
                self.set_operand(phi, index, tail.into());
            }
        }
        Halves { head, tail }
    }

    /// Cuts a block in two before `inst`. The head has the old name and no terminator, and the tail
    /// is called `name`. Only the shorter part is moved, so either may be the new block.
    pub fn split(&mut self, inst: Inst, name: Name) -> Halves {
        let block = self.block_of(inst);
        let before = successors(Some(inst), |&later| self.previous_statement(later));
        let after = successors(Some(inst), |&earlier| self.next_statement(earlier));
        let ends = before.zip(after).last();
        let is_head_shorter = ends.is_some_and(|(_, last)| self.next_statement(last).is_some());
        let (users, new): (Vec<_>, _) = (self.uses(block).collect(), self.create_block(name));
        if is_head_shorter {
            self.place_block(new, Some(block));
            while let Some(first) = self.first_statement(block).filter(|&first| first != inst) {
                self.place(first, new, None);
            }
            let old = &mut self.blocks[block];
            let identity = (std::mem::replace(&mut old.name, name), old.is_address_taken);
            old.is_address_taken = false;
            (self.blocks[new].name, self.blocks[new].is_address_taken) = identity;
        } else {
            self.place_block(new, self.next_block(block));
            let mut next = Some(inst);
            while let Some(moved) = next {
                next = self.next_statement(moved);
                self.place(moved, new, None);
            }
        }
        // Jumps go to the head, and phis list the tail.
        for (user, index) in users {
            if (self[user].opcode == Opcode::PHI) != is_head_shorter {
                self.set_operand(user, index, Value::Block(new));
            }
        }
        if is_head_shorter {
            Halves { head: new, tail: block }
        } else {
            Halves { head: block, tail: new }
        }
    }
}
