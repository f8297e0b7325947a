//! Reads numbers of any width from bytes, lowest bit first.

use crate::error::{Error, Fault, Result};

/// No number has wider pieces than this.
pub(crate) const WIDEST: u32 = 32;

#[derive(Clone, Copy)]
pub(crate) struct Bits<'a> {
    /// They start at a word of the stream.
    bytes: &'a [u8],
    /// Where `bytes` are in the file.
    origin: usize,
    /// Whether there should be more of them.
    is_cut: bool,
    /// In bits.
    position: u64,
}

impl<'a> Bits<'a> {
    /// From `start` to the end of the file.
    pub(crate) fn in_file(file: &'a [u8], start: usize) -> Self {
        Self { bytes: &file[start..], origin: start, is_cut: true, position: 0 }
    }

    /// The byte of the file that the next bit is in.
    pub(crate) fn offset(&self) -> usize {
        self.origin + (self.position / 8) as usize
    }

    pub(crate) fn error(&self, fault: Fault) -> Error {
        Error { offset: self.offset(), fault }
    }

    pub(crate) fn damaged(&self, sign: &'static str) -> Error {
        self.error(Fault::Damaged(sign))
    }

    /// The error of these bits, if the file ends before they do.
    pub(crate) fn check_whole(&self) -> Result<()> {
        if self.is_cut { Err(self.overrun()) } else { Ok(()) }
    }

    #[inline]
    pub(crate) fn fixed(&mut self, width: u32) -> Result<u64> {
        let (byte, shift) = ((self.position / 8) as usize, self.position % 8);
        let rest = &self.bytes[byte..];
        let word = match rest.first_chunk() {
            Some(&word) => u64::from_le_bytes(word),
            None if shift + u64::from(width) > 8 * rest.len() as u64 => return Err(self.overrun()),
            None => rest.iter().rev().fold(0, |word, &byte| word << 8 | u64::from(byte)),
        };
        self.position += u64::from(width);
        Ok(word >> shift & ((1 << width) - 1))
    }

    /// A number in pieces of `width` bits, of which the highest says whether another follows.
    #[inline]
    pub(crate) fn variable(&mut self, width: u32) -> Result<u64> {
        let more = 1 << (width - 1);
        let mut number = 0;
        let mut shift = 0;
        while shift < u64::BITS {
            let piece = self.fixed(width)?;
            number |= (piece & !more) << shift;
            if piece & more == 0 {
                return Ok(number);
            }
            shift += width - 1;
        }
        Err(self.damaged("a number has no end"))
    }

    pub(crate) fn skip(&mut self, bits: u64) -> Result<()> {
        let end = self.position.saturating_add(bits);
        if end > 8 * self.bytes.len() as u64 {
            return Err(self.overrun());
        }
        self.position = end;
        Ok(())
    }

    pub(crate) fn align_to_word(&mut self) -> Result<()> {
        self.skip(self.position.wrapping_neg() % 32)
    }

    /// Splits off the next `length` bytes, or as many as a file that is cut has left.
    pub(crate) fn take(&mut self, length: u64) -> Result<Self> {
        let rest = &self.bytes[(self.position / 8) as usize..];
        let whole = usize::try_from(length).ok().and_then(|length| rest.get(..length));
        let bytes = whole.or(self.is_cut.then_some(rest)).ok_or_else(|| self.overrun())?;
        let part = Self { bytes, origin: self.offset(), is_cut: whole.is_none(), position: 0 };
        self.position += 8 * bytes.len() as u64;
        Ok(part)
    }

    pub(crate) fn bytes(&self) -> &'a [u8] {
        self.bytes
    }

    #[cold]
    fn overrun(&self) -> Error {
        match self.is_cut {
            true => Error { offset: self.origin + self.bytes.len(), fault: Fault::Cut },
            false => self.damaged("a block ends before what it holds does"),
        }
    }
}
