//! The stack frame. From the stack pointer up it has outgoing arguments, spill slots, locals and saved
//! registers. Only a function whose stack pointer moves has a frame pointer.

use irstat_ssa::Inst;
use regalloc2::{Edit, Output, PReg, SpillSlot};

use crate::machine::{Base, Code};
use crate::registers::{BP, Registers, SP, write_register};

pub(crate) const STACK_ALIGN: u32 = 16;

/// A part of a frame.
#[derive(Clone, Debug)]
pub struct Region {
    /// `arguments`, `return`, `saved`, `padding`, `local`, `spills` or `outgoing`.
    pub kind: &'static str,
    pub name: String,
    pub bytes: u32,
}

pub(crate) struct Frame {
    pub saved: Vec<PReg>,
    /// What the prologue subtracts from the stack pointer.
    pub bytes: u32,
    word: u32,
    has_pointer: bool,
    spills: u32,
    locals: u32,
}

impl Frame {
    pub(crate) fn new(code: &Code, output: &Output) -> Self {
        let moved = output.edits.iter().map(|(_, Edit::Move { to, .. })| to);
        let mut used: Registers =
            output.allocs.iter().chain(moved).filter_map(|place| place.as_reg()).collect();
        code.assemblies.iter().for_each(|assembly| used |= assembly.clobbers);
        let saved: Vec<_> = code
            .target
            .callee_saved
            .iter()
            .copied()
            .filter(|&register| used.contains(register))
            .collect();
        let (word, has_pointer) = (code.target.word.bytes(), code.has_frame_pointer);
        let spills =
            code.outgoing_bytes.next_multiple_of(if has_pointer { STACK_ALIGN } else { word });
        let locals =
            (spills + output.num_spillslots as u32 * word).next_multiple_of(code.locals_align);
        let mut frame = Self { saved, bytes: 0, word, has_pointer, spills, locals };
        let align = if code.has_calls || has_pointer || code.locals_align > word {
            STACK_ALIGN
        } else {
            word
        };
        frame.bytes =
            (locals + code.locals_bytes() + frame.above()).next_multiple_of(align) - frame.above();
        frame
    }

    /// The bytes of the return address and of the pushes.
    pub(crate) fn above(&self) -> u32 {
        self.word * (1 + self.saved.len() as u32 + u32::from(self.has_pointer))
    }

    /// The register and the offset at which one of the areas starts.
    pub(crate) fn start(&self, area: Base) -> (PReg, i64) {
        match area {
            Base::Locals => self.fixed(self.locals),
            Base::Incoming => self.fixed(self.bytes + self.above()),
            Base::Dynamic => (SP, self.spills.into()),
            _ => (SP, 0),
        }
    }

    pub(crate) fn slot(&self, slot: SpillSlot) -> (PReg, i64) {
        self.fixed(self.spills + slot.index() as u32 * self.word)
    }

    /// A place that is `offset` bytes above where the prologue leaves the stack pointer.
    fn fixed(&self, offset: u32) -> (PReg, i64) {
        let below_pointer = self.bytes + self.word * self.saved.len() as u32;
        if self.has_pointer {
            (BP, i64::from(offset) - i64::from(below_pointer))
        } else {
            (SP, offset.into())
        }
    }

    pub(crate) fn regions(
        &self,
        code: &Code,
        output: &Output,
        name_of: &mut dyn FnMut(Inst) -> String,
    ) -> Vec<Region> {
        let region = |kind, name: &str, bytes| Region { kind, name: name.to_owned(), bytes };
        let slots = output.num_spillslots as u32 * self.word;
        let mut placed = vec![
            (0, region("outgoing", "arguments for calls", code.outgoing_bytes)),
            (self.spills, region("spills", "spill slots", slots)),
        ];
        placed.extend(code.locals.iter().map(|local| {
            let name = local.alloca.map_or_else(|| "scratch".to_owned(), &mut *name_of);
            (self.locals + local.offset, region("local", &name, local.bytes))
        }));
        let mut regions = Vec::new();
        let mut end = 0;
        for (start, next) in placed.into_iter().chain([(self.bytes, region("", "", 0))]) {
            regions.push(region("padding", "padding", start - end));
            end = start + next.bytes;
            regions.push(next);
        }
        for &register in self.saved.iter().rev().chain(self.has_pointer.then_some(&BP)) {
            let mut name = "saved ".to_owned();
            write_register(&mut name, register, code.target.word);
            regions.push(region("saved", &name, self.word));
        }
        regions.extend([
            region("return", "return address", self.word),
            region("arguments", "arguments", code.incoming_bytes),
        ]);
        regions.into_iter().rev().filter(|region| region.bytes > 0).collect()
    }
}
