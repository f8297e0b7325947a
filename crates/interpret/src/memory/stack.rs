//! The memory of `alloca`s. It comes in chunks, so a program that calls little pays for little.

use std::ops::Range;

use super::{Memory, Owner};
use crate::machine::Result;

const CHUNK: u64 = 256 << 10;

#[derive(Default)]
pub(super) struct Stack {
    chunks: Vec<Range<u32>>,
    /// The first `height` are there. The others keep their entries for those to come.
    objects: Vec<Object>,
    height: usize,
}

#[derive(Clone, Copy)]
struct Object {
    address: u64,
    chunk: usize,
    /// The first byte after it that is free.
    top: u32,
}

impl Memory {
    #[inline]
    pub(crate) fn stack_height(&self) -> usize {
        self.stack.height
    }

    #[inline(always)]
    pub(crate) fn push(&mut self, size: u64, align: u64) -> Result<u64> {
        let (room, align) = self.footprint(size, align);
        let height = self.stack.height;
        let below = height.checked_sub(1).map(|below| self.stack.objects[below]);
        let bottom = || self.stack.chunks.first().map(|chunk| (0, chunk.start));
        let free = below.map(|below| (below.chunk, below.top)).or_else(bottom);
        let beside = free.and_then(|(chunk, top)| {
            let start = (u64::from(top) + align - 1) & !(align - 1);
            (start.saturating_add(room) <= self.stack.chunks[chunk].end.into())
                .then_some((chunk, start as u32))
        });
        let (chunk, start) = match beside {
            Some(place) => place,
            None => self.start_chunk(below.map_or(0, |below| below.chunk + 1), room, align)?,
        };
        let address = match self.stack.objects.get(height) {
            Some(earlier) => earlier.address >> 32 << 32 | u64::from(start),
            None => {
                self.check_room(size_of_val(&self.stack.objects[..]) as u64)?;
                let address = self.new_address(start);
                self.stack.objects.push(Object { address, chunk, top: 0 });
                address
            }
        };
        self.stack.objects[height] = Object { address, chunk, top: start + room as u32 };
        self.stack.height += 1;
        self.mark(address, size as u32, Owner::Stack);
        Ok(address)
    }

    /// Ends the objects above `height`.
    #[inline]
    pub(crate) fn pop_to(&mut self, height: usize) {
        while self.stack.height > height {
            self.stack.height -= 1;
            self.unmark(self.stack.objects[self.stack.height].address);
        }
    }

    /// Makes sure that the chunk at `index` has the room, and returns it with the place of that.
    #[cold]
    fn start_chunk(&mut self, index: usize, room: u64, align: u64) -> Result<(usize, u32)> {
        let needed = room.saturating_add(align);
        if self.stack.chunks.get(index).is_none_or(|chunk| (chunk.len() as u64) < needed) {
            let start = self.reserve(needed.max(CHUNK), 1)?;
            self.stack.chunks.insert(index, start..start + needed.max(CHUNK) as u32);
        }
        Ok((index, self.stack.chunks[index].start.next_multiple_of(align as u32)))
    }
}
