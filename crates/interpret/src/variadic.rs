//! Variadic arguments. They all lie in one object, as they would on the stack once the registers have run
//! out, so the code that clang writes for `va_arg` finds them there.

use std::ops::Range;

use irstat_ssa::Context;

use crate::machine::Result;
use crate::memory::Memory;

#[derive(Clone, Copy)]
pub(crate) struct Convention {
    list: List,
    pointer_bytes: u32,
    /// The most that an argument is aligned to.
    most_align: u64,
}

/// What a `va_list` is.
#[derive(Clone, Copy, PartialEq, Eq)]
enum List {
    Pointer,
    /// Two offsets into the saved registers, and then the pointer.
    SystemV,
    /// The pointer, two more to the saved registers, and two offsets that are 0 once those are used up.
    Arm64,
}

impl Convention {
    pub(crate) fn of(context: &Context) -> Self {
        let triple = context.triple().unwrap_or_default();
        let has = |parts: &[&str]| parts.iter().any(|part| triple.contains(part));
        let pointer_bytes = context.layout().pointer_bits(0) / 8;
        let list = match context.x86() {
            _ if pointer_bytes == 4 || has(&["windows", "mingw"]) => List::Pointer,
            Some(_) => List::SystemV,
            None if has(&["aarch64", "arm64"]) && !has(&["apple"]) => List::Arm64,
            None => List::Pointer,
        };
        let is_i386 = pointer_bytes == 4 && context.x86().is_some();
        Self { list, pointer_bytes, most_align: if is_i386 { 4 } else { 16 } }
    }

    /// Where an argument lies that comes after the byte `end`.
    pub(crate) fn place(self, end: u64, size: u64, align: u64) -> Range<u64> {
        let word = u64::from(self.pointer_bytes);
        let align = align.clamp(word, self.most_align);
        let start = end.wrapping_add(align - 1) & !(align - 1);
        start..start.wrapping_add(size.next_multiple_of(word))
    }

    pub(crate) fn list_size(self) -> u64 {
        match self.list {
            List::Pointer => self.pointer_bytes.into(),
            List::SystemV => 24,
            List::Arm64 => 32,
        }
    }

    fn cursor_in(self, list: u64) -> u64 {
        list.wrapping_add(if self.list == List::SystemV { 8 } else { 0 })
    }

    /// `va_start`
    pub(crate) fn start(self, memory: &mut Memory, list: u64, arguments: u64) -> Result<()> {
        /// The offsets past all the saved integer registers, and past all those for floats.
        const EXHAUSTED: u64 = 48 | 176 << 32;
        memory.bytes_mut(list, self.list_size())?.fill(0);
        if self.list == List::SystemV {
            memory.write_word(list, 8, EXHAUSTED)?;
        }
        memory.write_word(self.cursor_in(list), self.pointer_bytes, arguments)
    }

    /// `va_arg`, which gives the argument's address.
    pub(crate) fn next(self, memory: &mut Memory, list: u64, size: u64, align: u64) -> Result<u64> {
        let place = self.place(memory.read_word(self.cursor_in(list), self.pointer_bytes)?, size, align);
        memory.write_word(self.cursor_in(list), self.pointer_bytes, place.end).map(|()| place.start)
    }

    /// The address of the next argument of a `va_list` that was passed to a function.
    pub(crate) fn passed(self, memory: &Memory, list: u64) -> Result<u64> {
        match self.list {
            List::Pointer => Ok(list),
            _ => memory.read_word(self.cursor_in(list), self.pointer_bytes),
        }
    }
}
