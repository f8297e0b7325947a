//! Natural loops. A loop goes by its header, and a cycle with two ways in is no loop.

use cranelift_entity::SecondaryMap;
use cranelift_entity::packed_option::PackedOption;

use super::Dominators;
use crate::{Block, Body};

#[derive(Default)]
pub struct Loops {
    innermost: SecondaryMap<Block, PackedOption<Block>>,
    /// Of each header, the header of the loop around its own.
    outer: SecondaryMap<Block, PackedOption<Block>>,
    depths: SecondaryMap<Block, u32>,
}

impl Loops {
    pub fn new(body: &Body, dominators: &Dominators) -> Self {
        let mut loops = Self::default();
        // Leads from a header toward the outermost loop around it that is known so far.
        let mut shortcuts = SecondaryMap::<Block, PackedOption<Block>>::new();
        let sources =
            |block| body.predecessors(block).filter(|&from| dominators.is_reachable(from));
        let mut pending = Vec::new();
        for &header in dominators.preorder().iter().rev() {
            pending.extend(sources(header).filter(|&latch| dominators.dominates(header, latch)));
            loops.innermost[header] = (!pending.is_empty()).then_some(header).into();
            while let Some(block) = pending.pop() {
                let Some(mut inner) = loops.header_of(block) else {
                    loops.innermost[block] = header.into();
                    pending.extend(sources(block));
                    continue;
                };
                while let Some(next) = shortcuts[inner].expand() {
                    shortcuts[inner] = header.into();
                    inner = next;
                }
                if inner != header {
                    (loops.outer[inner], shortcuts[inner]) = (header.into(), header.into());
                    pending.extend(sources(inner));
                }
            }
        }
        for &block in dominators.preorder() {
            loops.depths[block] = match loops.header_of(block) {
                Some(header) if header != block => loops.depths[header],
                Some(header) => loops.outer(header).map_or(0, |outer| loops.depths[outer]) + 1,
                None => 0,
            };
        }
        loops
    }

    /// Of the innermost loop that has `block`.
    pub fn header_of(&self, block: Block) -> Option<Block> {
        self.innermost[block].expand()
    }

    pub fn is_header(&self, block: Block) -> bool {
        self.header_of(block) == Some(block)
    }

    pub fn outer(&self, header: Block) -> Option<Block> {
        self.outer[header].expand()
    }

    /// How many loops have `block`.
    pub fn depth(&self, block: Block) -> u32 {
        self.depths[block]
    }

    /// The headers of the loops that have `block`, the innermost first.
    pub fn enclosing(&self, block: Block) -> impl Iterator<Item = Block> + '_ {
        std::iter::successors(self.header_of(block), |&inner| self.outer(inner))
    }

    pub fn contains(&self, header: Block, block: Block) -> bool {
        let is_deep_enough = |&around: &Block| self.depth(around) >= self.depth(header);
        self.enclosing(block).take_while(is_deep_enough).any(|around| around == header)
    }
}
