//! What the functions of a module have in common: its types, its globals and its constants.

use std::borrow::Cow;
use std::ops::Range;

use crate::error::{Fault, Result};
use crate::stream::{Block, BlockInfo, Entry, Reader};
use crate::types::{Type, TypeId, Types};
use crate::values::{self, Value};

pub(crate) const CONSTANTS: u64 = 11;
const FUNCTION_BODY: u64 = 12;
const SYMBOL_TABLE: u64 = 14;
const TYPES: u64 = 17;

/// From this version of a module on, which came with LLVM 5, names are in the file's string table.
const WITH_STRING_TABLE: u64 = 2;

#[derive(Default)]
pub struct Module<'a> {
    /// The functions that have a body, in order.
    pub definitions: Vec<Definition<'a>>,
    pub declarations: u64,
    version: u64,
    pub(crate) info: BlockInfo,
    pub(crate) types: Types,
    pub(crate) symbols: Vec<Symbol<'a>>,
    /// The index of each alias among the symbols, and the value that it stands for.
    aliases: Vec<(usize, u64)>,
    /// Those that come before a function's own.
    pub(crate) values: Vec<Value>,
}

pub struct Definition<'a> {
    pub(crate) head: Head,
    pub(crate) body: Block<'a>,
}

/// What a module says of a function before its body.
#[derive(Clone, Copy)]
pub(crate) struct Head {
    /// An index into the module's symbols.
    pub symbol: usize,
    pub signature: TypeId,
    pub is_link_once: bool,
}

pub(crate) struct Symbol<'a> {
    /// Empty until the table that has it is read.
    pub name: Cow<'a, str>,
    kind: SymbolKind,
    in_string_table: Range<usize>,
}

/// In the order in which LLVM's text numbers those that have no name.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum SymbolKind {
    Variable,
    Alias,
    IndirectFunction,
    Function,
}

impl<'a> Module<'a> {
    /// After an error, the module has what came before it.
    pub(crate) fn read(&mut self, block: Block<'a>) -> Result<()> {
        let mut reader = block.read_alone();
        let mut heads = Vec::new();
        while let Some(entry) = reader.next()? {
            match entry {
                Entry::Record(code) => heads.extend(self.read_record(code, &reader)?),
                Entry::Block(body) if body.id == FUNCTION_BODY => {
                    let head = heads.get(self.definitions.len()).copied();
                    let head = head.ok_or_else(|| body.bits.damaged("a body has no function"))?;
                    body.bits.check_whole()?;
                    self.definitions.push(Definition { head, body });
                }
                Entry::Block(block) => self.read_block(block)?,
            }
        }
        if heads.len() > self.definitions.len() {
            return Err(reader.bits.damaged("a function lacks its body"));
        }
        if !self.needs_string_table() {
            self.number_unnamed();
        }
        Ok(())
    }

    /// Each alias's name, and that of the global that it stands for. Globals are the first values.
    pub fn aliases(&self) -> impl Iterator<Item = (String, String)> {
        let name = |index: usize| Some(self.symbols.get(index)?.name.to_string());
        self.aliases
            .iter()
            .filter_map(move |&(alias, target)| name(alias).zip(name(target as usize)))
    }

    pub(crate) fn needs_string_table(&self) -> bool {
        self.version >= WITH_STRING_TABLE && !self.symbols.is_empty()
    }

    /// Whether the string table has all the names.
    pub(crate) fn take_names(&mut self, table: &'a [u8]) -> bool {
        if self.needs_string_table() {
            // Names do not overlap, and those of a damaged file could add up to any size.
            let mut room = table.len();
            for symbol in &mut self.symbols {
                let name = table.get(symbol.in_string_table.clone());
                let Some(name) = name.filter(|name| name.len() <= room) else { return false };
                room -= name.len();
                symbol.name = String::from_utf8_lossy(name);
            }
            self.number_unnamed();
        }
        true
    }

    fn number_unnamed(&mut self) {
        let mut unnamed: Vec<_> =
            self.symbols.iter_mut().filter(|symbol| symbol.name.is_empty()).collect();
        unnamed.sort_by_key(|symbol| symbol.kind);
        for (number, symbol) in unnamed.into_iter().enumerate() {
            symbol.name = number.to_string().into();
        }
    }

    fn read_block(&mut self, block: Block<'a>) -> Result<()> {
        let reader = block.read(&self.info);
        match block.id {
            BlockInfo::ID => self.info = BlockInfo::of(block)?,
            TYPES => self.types = Types::read(reader)?,
            CONSTANTS => values::read_constants(reader, &self.types, &mut self.values)?,
            SYMBOL_TABLE if self.version < WITH_STRING_TABLE => {
                read_names(reader, &mut self.symbols)?;
            }
            _ => {}
        }
        Ok(())
    }

    /// Gives the head of a function that has a body.
    fn read_record(&mut self, code: u64, reader: &Reader<'_, '_>) -> Result<Option<Head>> {
        const VERSION: u64 = 1;
        const VARIABLE: u64 = 7;
        const FUNCTION: u64 = 8;
        const OLD_ALIAS: u64 = 9;
        const ALIAS: u64 = 14;
        const INDIRECT_FUNCTION: u64 = 18;

        match code {
            VERSION => self.version = reader.operand(0)?,
            VARIABLE => self.add_symbol(SymbolKind::Variable, reader)?,
            OLD_ALIAS | ALIAS => {
                let target = self.first_field() + if code == ALIAS { 2 } else { 1 };
                self.aliases.push((self.symbols.len(), reader.operand(target)?));
                self.add_symbol(SymbolKind::Alias, reader)?;
            }
            INDIRECT_FUNCTION => self.add_symbol(SymbolKind::IndirectFunction, reader)?,
            FUNCTION => return self.add_function(reader),
            _ => {}
        }
        Ok(None)
    }

    /// The record of a global may start with the place of its name.
    fn first_field(&self) -> usize {
        if self.version >= WITH_STRING_TABLE { 2 } else { 0 }
    }

    fn add_symbol(&mut self, kind: SymbolKind, reader: &Reader<'_, '_>) -> Result<()> {
        let mut in_string_table = 0..0;
        if self.version >= WITH_STRING_TABLE {
            let start = reader.operand(0)? as usize;
            in_string_table = start..start.saturating_add(reader.operand(1)? as usize);
        }
        self.values.push(Value::Global(self.symbols.len() as u32));
        self.symbols.push(Symbol { name: "".into(), kind, in_string_table });
        Ok(())
    }

    fn add_function(&mut self, reader: &Reader<'_, '_>) -> Result<Option<Head>> {
        /// `linkonce` and `linkonce_odr`, each by its old code and its new.
        const LINK_ONCE: [u64; 4] = [4, 11, 18, 19];

        let first = self.first_field();
        let signature = reader.operand(first)?;
        let is_declaration = reader.operand(first + 2)? != 0;
        let is_link_once = LINK_ONCE.contains(&reader.operand(first + 3)?);
        match self.types.get(signature) {
            Some(Type::Function { .. }) => {}
            // Before LLVM 3.7 this was a pointer's type, and loads and calls did not state theirs.
            _ if self.version < WITH_STRING_TABLE => return Err(reader.bits.error(Fault::TooOld)),
            _ => return Err(reader.bits.damaged("a function has no signature")),
        }
        let head = Head { symbol: self.symbols.len(), signature, is_link_once };
        self.add_symbol(SymbolKind::Function, reader)?;
        self.declarations += u64::from(is_declaration);
        Ok((!is_declaration).then_some(head))
    }
}

/// Reads the table in which modules had their names before LLVM 5.
fn read_names(mut reader: Reader<'_, '_>, symbols: &mut [Symbol<'_>]) -> Result<()> {
    const ENTRY: u64 = 1;
    const ENTRY_WITH_OFFSET: u64 = 3;
    while let Some(code) = reader.next_record()? {
        let name = match code {
            ENTRY => reader.operands_from(1),
            ENTRY_WITH_OFFSET => reader.operands_from(2),
            _ => continue,
        };
        let name: Vec<_> = name.iter().map(|&byte| byte as u8).collect();
        // Globals are a module's first values.
        let symbol = symbols.get_mut(reader.operand(0)? as usize);
        let symbol = symbol.ok_or_else(|| reader.bits.damaged("a name has no global"))?;
        symbol.name = String::from_utf8_lossy(&name).into_owned().into();
    }
    Ok(())
}
