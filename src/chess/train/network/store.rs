//! A list of examples that may take most of the machine's memory.

use std::io;
use std::ops::Index;

use super::example::Example;
use crate::cpu::HugePages;

/// Examples to a block.
const BLOCK: usize = 1 << 20;

/// It grows by blocks, so it never needs room for a second copy of itself.
#[derive(Default)]
pub(super) struct Store {
    blocks: Vec<HugePages<Example>>,
    length: usize,
}

impl Store {
    pub fn len(&self) -> usize {
        self.length
    }

    pub fn push(&mut self, example: Example) -> io::Result<()> {
        if self.length == self.blocks.len() * BLOCK {
            self.blocks.push(HugePages::try_zeroed(BLOCK)?);
        }
        self.blocks[self.length / BLOCK][self.length % BLOCK] = example;
        self.length += 1;
        Ok(())
    }

    /// At most `count` examples, evenly spaced.
    pub fn spread(&self, count: usize) -> impl Iterator<Item = &Example> {
        (0..self.length).step_by(self.length.div_ceil(count).max(1)).map(|index| &self[index])
    }
}

impl Index<usize> for Store {
    type Output = Example;

    #[inline(always)]
    fn index(&self, index: usize) -> &Example {
        debug_assert!(index < self.length);
        &self.blocks[index / BLOCK][index % BLOCK]
    }
}

#[cfg(test)]
mod tests {
    use bytemuck::Zeroable;

    use super::*;

    #[test]
    fn examples_are_found_again_across_blocks() {
        let (mut store, mut example) = (Store::default(), Example::zeroed());
        for index in 0..BLOCK + 2 {
            example.target = index as f32;
            store.push(example).unwrap();
        }
        for index in [0, BLOCK - 1, BLOCK, BLOCK + 1] {
            assert_eq!(store[index].target, index as f32);
        }
        assert_eq!(store.spread(10).count(), 10);
    }
}
