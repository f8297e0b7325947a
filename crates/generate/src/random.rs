//! SplitMix64. It is written out here because no library promises the same numbers for ever.

pub(crate) struct Random(u64);

impl Random {
    pub(crate) fn new(seed: u64, stream: u32) -> Self {
        Self(Self(seed).next() ^ Self(stream.into()).next().rotate_left(17))
    }

    fn next(&mut self) -> u64 {
        self.0 = self.0.wrapping_add(0x9E37_79B9_7F4A_7C15);
        let mixed = (self.0 ^ self.0 >> 30).wrapping_mul(0xBF58_476D_1CE4_E5B9);
        let mixed = (mixed ^ mixed >> 27).wrapping_mul(0x94D0_49BB_1331_11EB);
        mixed ^ mixed >> 31
    }

    pub(crate) fn below(&mut self, end: u32) -> u32 {
        (((self.next() >> 32) * u64::from(end)) >> 32) as u32
    }

    pub(crate) fn between(&mut self, least: u32, most: u32) -> u32 {
        least + self.below(most - least + 1)
    }

    pub(crate) fn chance(&mut self, percent: u32) -> bool {
        self.below(100) < percent
    }

    pub(crate) fn pick<Item: Clone>(&mut self, items: &[Item]) -> Item {
        items[self.below(items.len() as u32) as usize].clone()
    }
}
