//! The part of the C library that a program has. Where C leaves a choice, it does as glibc does, so a
//! run prints and calls back what a native one would. `docs/running.md` lists the functions.

mod classes;
mod format;
mod heap;
mod math;
mod numbers;
mod process;
mod scan;
mod sort;
mod streams;
mod strings;

use std::collections::HashMap;

use crate::machine::{Machine, Result};
use crate::memory::{Memory, Owner};
use crate::variadic::Cursor;

/// It returns the word of its result, which the caller cuts to size.
pub(crate) type Builtin = fn(&mut Machine<'_>, Arguments) -> Result<u64>;

/// What C writes as -1.
const FAILURE: u64 = u64::MAX;

#[derive(Clone, Copy)]
pub(crate) struct Arguments {
    /// Those that a call lacks are zero.
    words: [u64; 6],
    extras: Cursor,
}

/// The library's own objects.
#[derive(Default)]
pub(crate) struct System {
    /// The `FILE`s of standard input, output and error.
    streams: [u64; 3],
    /// The variables `stdin`, `stdout` and `stderr`.
    stream_variables: [u64; 3],
    errno: u64,
    /// A variable that is only ever zero.
    zero: u64,
    /// The pointers to the tables of classes, of lower case and of upper case.
    tables: [u64; 3],
}

/// All that a program can change outside its memory.
pub(crate) struct World<'a> {
    input: Option<&'a [u8]>,
    /// What `ungetc` has put back.
    unread: Vec<u8>,
    has_met_end: bool,
    /// Standard output and standard error.
    pub written: [Vec<u8>; 2],
    /// Each with its argument.
    pub exit_handlers: Vec<(u64, u64)>,
    pub runs_exit_handlers: bool,
    random: numbers::Random,
    /// Where `strtok` goes on.
    token_rest: u64,
    /// The strings that the library has handed out.
    strings: HashMap<&'static str, u64>,
}

pub(crate) fn find(name: &str) -> Option<Builtin> {
    // These only choose a version of the same function.
    let name = name.trim_start_matches('\x01');
    let name = ["__isoc99_", "__isoc23_", "_IO_"]
        .iter()
        .fold(name, |name, prefix| name.strip_prefix(prefix).unwrap_or(name));
    let name = name.strip_suffix("_unlocked").unwrap_or(name);
    let parts = [
        classes::find,
        heap::find,
        math::find,
        numbers::find,
        process::find,
        sort::find,
        streams::find,
        strings::find,
    ];
    parts.into_iter().find_map(|find| find(name))
}

impl Arguments {
    pub(crate) fn of(mut words: impl Iterator<Item = u64>, extras: Cursor) -> Self {
        Self { words: std::array::from_fn(|_| words.next().unwrap_or(0)), extras }
    }

    fn int(self, index: usize) -> i32 {
        self.words[index] as i32
    }

    fn double(self, index: usize) -> f64 {
        f64::from_bits(self.words[index])
    }
}

impl std::ops::Index<usize> for Arguments {
    type Output = u64;

    fn index(&self, index: usize) -> &u64 {
        &self.words[index]
    }
}

impl System {
    pub(crate) fn new(memory: &mut Memory, pointer_bits: u32) -> Result<Self> {
        /// glibc's macros look into a `FILE`, and call the library when they find no buffer.
        const FILE_SIZE: u64 = 256;
        let word = pointer_bits / 8;
        let variable = |memory: &mut Memory, value: u64| {
            let address = memory.allocate(word.into(), 8, Owner::System)?;
            memory.write_word(address, word, value).map(|()| address)
        };
        let mut system =
            Self { errno: variable(memory, 0)?, zero: variable(memory, 0)?, ..Self::default() };
        for (index, table) in classes::tables().iter().enumerate() {
            system.streams[index] = memory.allocate(FILE_SIZE, 8, Owner::System)?;
            system.stream_variables[index] = variable(memory, system.streams[index])?;
            let address = memory.allocate(table.len() as u64, 8, Owner::System)?;
            memory.write(address, table)?;
            // A table starts at the character -128.
            system.tables[index] = variable(memory, address + table.len() as u64 / 3)?;
        }
        Ok(system)
    }

    /// The address of a variable that the library defines.
    pub(crate) fn variable(&self, name: &str) -> Option<u64> {
        match name {
            "stdin" | "__stdinp" => Some(self.stream_variables[0]),
            "stdout" | "__stdoutp" => Some(self.stream_variables[1]),
            "stderr" | "__stderrp" => Some(self.stream_variables[2]),
            "errno" => Some(self.errno),
            "__stack_chk_guard" | "__libc_single_threaded" => Some(self.zero),
            _ => None,
        }
    }
}

impl<'a> World<'a> {
    pub(crate) fn new(input: Option<&'a [u8]>) -> Self {
        Self {
            input,
            unread: Vec::new(),
            has_met_end: false,
            written: Default::default(),
            exit_handlers: Vec::new(),
            runs_exit_handlers: true,
            random: numbers::Random::new(1),
            token_rest: 0,
            strings: HashMap::new(),
        }
    }
}

impl Machine<'_> {
    pub(crate) fn new_string(&mut self, text: &[u8]) -> Result<u64> {
        let address = self.memory.allocate(text.len() as u64 + 1, 1, Owner::System)?;
        self.memory.write(address, text).map(|()| address)
    }

    /// The same address each time.
    fn fixed_string(&mut self, text: &'static str) -> Result<u64> {
        let known = self.world.strings.get(text).copied();
        let address = known.map_or_else(|| self.new_string(text.as_bytes()), Ok)?;
        self.world.strings.insert(text, address);
        Ok(address)
    }

    fn set_errno(&mut self, code: u64) -> Result<()> {
        self.memory.write_word(self.program.system.errno, 4, code)
    }

    fn write_pointer(&mut self, place: u64, pointer: u64) -> Result<()> {
        self.memory.write_word(place, self.program.pointer_bytes(), pointer)
    }

    /// Writes `text` and a zero.
    fn write_string(&mut self, address: u64, text: &[u8]) -> Result<()> {
        let place = self.memory.bytes_mut(address, text.len() as u64 + 1)?;
        place[..text.len()].copy_from_slice(text);
        place[text.len()] = 0;
        Ok(())
    }

    fn long_bytes(&self) -> u32 {
        if self.program.is_for_windows { 4 } else { self.program.pointer_bytes() }
    }
}
