//! One side's latest relevance zones, with an inverted index to find those that a position leaves open.

use std::collections::VecDeque;

use super::zone::Zone;
use crate::hex::knowledge::{Bits, BoardLayout};

/// A page's index has a bit for each of its zones, in one cache line for each cell.
const PAGE_WORDS: usize = 8;
const PAGE_ZONES: usize = 64 * PAGE_WORDS;
/// Each lookup reads every page, and more would cost more time than they save.
const MOST_PAGES: usize = 128;

pub(super) struct ZoneTable<const W: usize> {
    /// The oldest first.
    pages: VecDeque<Page<W>>,
    most_pages: usize,
}

struct Page<const W: usize> {
    zones: Vec<Zone<W>>,
    /// For each cell, the zones that hold it.
    holders: Vec<[u64; PAGE_WORDS]>,
}

impl<const W: usize> ZoneTable<W> {
    const PAGE_BYTES: usize = PAGE_ZONES * size_of::<Zone<W>>() + 64 * W * PAGE_ZONES / 8;
    pub const MOST_BYTES: usize = MOST_PAGES * Self::PAGE_BYTES;

    /// It grows to at most `bytes`, or one page, and then forgets its oldest zones.
    pub fn new(bytes: usize) -> Self {
        Self { pages: VecDeque::new(), most_pages: (bytes / Self::PAGE_BYTES).clamp(1, MOST_PAGES) }
    }

    pub fn add(&mut self, layout: &BoardLayout<W>, zone: Zone<W>) {
        if self.pages.back().is_none_or(|page| page.zones.len() == PAGE_ZONES) {
            if self.pages.len() == self.most_pages {
                self.pages.pop_front();
            }
            let holders = vec![[0; _]; layout.cells];
            self.pages.push_back(Page { zones: Vec::with_capacity(PAGE_ZONES), holders });
        }
        let Page { zones, holders } = self.pages.back_mut().expect("a page has room");
        for cell in zone.cells.cells() {
            holders[cell][zones.len() / 64] |= 1 << (zones.len() % 64);
        }
        zones.push(zone);
    }

    /// Hands over each zone that holds none of the `taken` cells.
    #[inline]
    pub fn for_each_open(&self, taken: Bits<W>, mut on_zone: impl FnMut(Zone<W>)) {
        for page in &self.pages {
            let mut blocked = [0; PAGE_WORDS];
            for cell in taken.cells() {
                for (word, blocked) in blocked.iter_mut().enumerate() {
                    *blocked |= page.holders[cell][word];
                }
            }
            for (word, zones) in page.zones.chunks(64).enumerate() {
                let mut open = !blocked[word] & (u64::MAX >> (64 - zones.len()));
                while open != 0 {
                    on_zone(zones[open.trailing_zeros() as usize]);
                    open &= open - 1;
                }
            }
        }
    }
}
