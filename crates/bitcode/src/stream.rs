//! The bitstream: blocks that hold records and other blocks, and the abbreviations of records.

use std::collections::BTreeMap;

use crate::bits::{Bits, WIDEST};
use crate::error::Result;

/// A record's further operands are passed over, so that a huge array takes no memory.
const MOST_OPERANDS: usize = 1 << 16;
/// A literal takes no bits, so a long abbreviation would make a small file slow. LLVM's have up to 22.
const LONGEST_ABBREVIATION: u64 = 128;

const END_BLOCK: u64 = 0;
pub(crate) const ENTER_BLOCK: u64 = 1;
const DEFINE_ABBREVIATION: u64 = 2;
const UNABBREVIATED: u64 = 3;
const FIRST_ABBREVIATION: u64 = 4;

/// A block that has not been read. One that nobody reads costs nothing.
#[derive(Clone, Copy)]
pub(crate) struct Block<'a> {
    pub id: u64,
    pub bits: Bits<'a>,
    /// Of the number that each entry starts with.
    width: u32,
}

pub(crate) enum Entry<'a> {
    Block(Block<'a>),
    /// With its code. The reader has its operands.
    Record(u64),
}

/// The abbreviations that each kind of block starts with.
#[derive(Default)]
pub(crate) struct BlockInfo(BTreeMap<u64, Vec<Abbreviation>>);

pub(crate) struct Reader<'a, 'info> {
    pub bits: Bits<'a>,
    width: u32,
    inherited: &'info [Abbreviation],
    own: Vec<Abbreviation>,
    /// The code of the last record, and then its operands.
    record: Vec<u64>,
    pub blob: &'a [u8],
}

struct Abbreviation {
    scalars: Vec<Scalar>,
    tail: Option<Tail>,
}

#[derive(Clone, Copy)]
enum Scalar {
    Literal(u64),
    Fixed(u32),
    Variable(u32),
    Character,
}

#[derive(Clone, Copy)]
enum Tail {
    Array(Scalar),
    Blob,
}

impl<'a> Block<'a> {
    /// Reads the header that follows `ENTER_BLOCK`, and moves `bits` past the block.
    pub(crate) fn enter(bits: &mut Bits<'a>) -> Result<Self> {
        let id = bits.variable(8)?;
        let width = bits.variable(4)?;
        if !(2..=u64::from(WIDEST)).contains(&width) {
            return Err(bits.damaged("a block has an impossible header"));
        }
        bits.align_to_word()?;
        let words = bits.fixed(32)?;
        Ok(Self { id, bits: bits.take(4 * words)?, width: width as u32 })
    }

    /// For a kind of block that has no abbreviations but its own.
    pub(crate) fn read_alone(self) -> Reader<'a, 'static> {
        let Self { bits, width, .. } = self;
        Reader { bits, width, inherited: &[], own: Vec::new(), record: Vec::new(), blob: &[] }
    }

    pub(crate) fn read(self, info: &BlockInfo) -> Reader<'a, '_> {
        Reader { inherited: info.0.get(&self.id).map_or(&[], Vec::as_slice), ..self.read_alone() }
    }
}

impl BlockInfo {
    pub(crate) const ID: u64 = 0;

    pub(crate) fn of(block: Block<'_>) -> Result<Self> {
        const SET_BLOCK: u64 = 1;
        let mut info = Self::default();
        let mut reader = block.read_alone();
        let mut subject = None;
        loop {
            let code = reader.next_record()?;
            if let Some(subject) = subject {
                info.0.entry(subject).or_default().append(&mut reader.own);
            }
            match code {
                Some(SET_BLOCK) => subject = Some(reader.operand(0)?),
                Some(_) => {}
                None => return Ok(info),
            }
        }
    }
}

impl<'a> Reader<'a, '_> {
    /// `None` at the end of the block.
    #[inline]
    pub(crate) fn next(&mut self) -> Result<Option<Entry<'a>>> {
        loop {
            match self.bits.fixed(self.width)? {
                END_BLOCK => return self.check_end().map(|()| None),
                ENTER_BLOCK => return Ok(Some(Entry::Block(Block::enter(&mut self.bits)?))),
                DEFINE_ABBREVIATION => self.own.push(Abbreviation::read(&mut self.bits)?),
                number => {
                    self.read_record(number)?;
                    return Ok(Some(Entry::Record(self.record[0])));
                }
            }
        }
    }

    /// The code of the next record, past any blocks.
    pub(crate) fn next_record(&mut self) -> Result<Option<u64>> {
        loop {
            match self.next()? {
                Some(Entry::Record(code)) => return Ok(Some(code)),
                Some(Entry::Block(_)) => {}
                None => return Ok(None),
            }
        }
    }

    #[inline]
    pub(crate) fn operand(&self, index: usize) -> Result<u64> {
        let operand = self.record[1..].get(index).copied();
        operand.ok_or_else(|| self.bits.damaged("a record lacks an operand"))
    }

    pub(crate) fn operands_from(&self, index: usize) -> &[u64] {
        self.record[1..].get(index..).unwrap_or_default()
    }

    /// A block that ends early would pass for one with less in it.
    fn check_end(&mut self) -> Result<()> {
        self.bits.align_to_word()?;
        self.bits.check_whole()?;
        match self.bits.fixed(1) {
            Ok(_) => Err(self.bits.damaged("a block ends before its stated length")),
            Err(_) => Ok(()),
        }
    }

    #[inline]
    fn read_record(&mut self, number: u64) -> Result<()> {
        let Self { bits, record, .. } = self;
        record.clear();
        if number == UNABBREVIATED {
            record.push(bits.variable(6)?);
            return read_array(bits, Scalar::Variable(6), record);
        }
        let index = (number - FIRST_ABBREVIATION) as usize;
        let own = || self.own.get(index - self.inherited.len());
        let abbreviation = self.inherited.get(index).or_else(own);
        let abbreviation =
            abbreviation.ok_or_else(|| bits.damaged("a record has an unknown abbreviation"))?;
        for scalar in &abbreviation.scalars {
            record.push(scalar.read(bits)?);
        }
        match abbreviation.tail {
            Some(Tail::Array(element)) => read_array(bits, element, record),
            Some(Tail::Blob) => {
                let length = bits.variable(6)?;
                bits.align_to_word()?;
                self.blob = bits.take(length)?.bytes();
                bits.align_to_word()
            }
            None => Ok(()),
        }
    }
}

#[inline]
fn read_array(bits: &mut Bits<'_>, element: Scalar, record: &mut Vec<u64>) -> Result<()> {
    let length = bits.variable(6)?;
    let kept = length.min(MOST_OPERANDS as u64);
    for _ in 0..kept {
        record.push(element.read(bits)?);
    }
    match element {
        Scalar::Fixed(width) => bits.skip((length - kept).saturating_mul(width.into())),
        _ => (kept..length).try_for_each(|_| element.read(bits).map(drop)),
    }
}

impl Abbreviation {
    fn read(bits: &mut Bits<'_>) -> Result<Self> {
        let impossible = |bits: &Bits<'_>| bits.damaged("an abbreviation is impossible");
        let length = bits.variable(5)?;
        if length > LONGEST_ABBREVIATION {
            return Err(impossible(bits));
        }
        let mut scalars = Vec::new();
        let mut tail = None;
        while tail.is_none() && (scalars.len() as u64) < length {
            let left = length - scalars.len() as u64;
            match Encoding::read(bits)? {
                Some(Encoding::Scalar(scalar)) => scalars.push(scalar),
                Some(Encoding::Blob) if left == 1 => tail = Some(Tail::Blob),
                Some(Encoding::Array) if left == 2 => match Encoding::read(bits)? {
                    Some(Encoding::Scalar(element)) if !matches!(element, Scalar::Literal(_)) => {
                        tail = Some(Tail::Array(element));
                    }
                    _ => return Err(impossible(bits)),
                },
                _ => return Err(impossible(bits)),
            }
        }
        // The first is the record's code.
        if scalars.is_empty() { Err(impossible(bits)) } else { Ok(Self { scalars, tail }) }
    }
}

/// One part of the definition of an abbreviation.
enum Encoding {
    Scalar(Scalar),
    Array,
    Blob,
}

impl Encoding {
    fn read(bits: &mut Bits<'_>) -> Result<Option<Self>> {
        if bits.fixed(1)? == 1 {
            return Ok(Some(Self::Scalar(Scalar::Literal(bits.variable(8)?))));
        }
        Ok(match bits.fixed(3)? {
            kind @ (1 | 2) => match (kind, u32::try_from(bits.variable(5)?)) {
                (_, Ok(0)) => Some(Self::Scalar(Scalar::Literal(0))),
                (1, Ok(width @ ..=WIDEST)) => Some(Self::Scalar(Scalar::Fixed(width))),
                (2, Ok(width @ 2..=WIDEST)) => Some(Self::Scalar(Scalar::Variable(width))),
                _ => None,
            },
            3 => Some(Self::Array),
            4 => Some(Self::Scalar(Scalar::Character)),
            5 => Some(Self::Blob),
            _ => None,
        })
    }
}

impl Scalar {
    #[inline(always)]
    fn read(self, bits: &mut Bits<'_>) -> Result<u64> {
        const CHARACTERS: &[u8; 64] =
            b"abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789._";
        match self {
            Self::Literal(number) => Ok(number),
            Self::Fixed(width) => bits.fixed(width),
            Self::Variable(width) => bits.variable(width),
            Self::Character => Ok(CHARACTERS[bits.fixed(6)? as usize].into()),
        }
    }
}
