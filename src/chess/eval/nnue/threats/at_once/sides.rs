//! Lanes as two sides: the first four are White's, and the last four the same for Black.

use crate::chess::board::{Bitboard, File};
use crate::cpu::Lanes;

const BLACK_LANES: u8 = 0xf0;

/// The same four words for each side.
#[inline(always)]
pub(super) const fn both([a, b, c, d]: [u64; 4]) -> [u64; 8] {
    [a, b, c, d, a, b, c, d]
}

/// One word for White's lanes, and another for Black's.
#[inline(always)]
pub(super) const fn by_side(white: u64, black: u64) -> [u64; 8] {
    [white, white, white, white, black, black, black, black]
}

/// Each side's lanes, from these in turn: the first from the first, and so on.
#[inline(always)]
pub(super) fn join([a, b, c, d]: [Lanes; 4]) -> Lanes {
    a.blend(0x22, b).blend(0xcc, c.blend(0x88, d))
}

/// Unites White's and Black's lanes: those of `first` make the first four, and of `rest` the others.
#[inline(always)]
pub(super) fn merge(first: Lanes, rest: Lanes) -> Lanes {
    first.blend(BLACK_LANES, rest) | rest.blend(BLACK_LANES, first).theirs()
}

/// The squares that are in at least one of some sets, and in at least two.
#[derive(Clone, Copy)]
pub(super) struct Tally {
    pub once: Lanes,
    pub twice: Lanes,
}

impl Tally {
    #[inline(always)]
    pub fn of(sets: Lanes) -> Self {
        Self { once: sets, twice: sets.zero() }
    }

    #[inline(always)]
    pub fn and(self, sets: Lanes) -> Self {
        Self { once: self.once | sets, twice: self.twice | self.once & sets }
    }

    /// The tally of a side's four lanes, in each of them.
    #[inline(always)]
    pub fn total(self) -> Self {
        self.with_lanes([1, 0, 3, 2]).with_lanes([2, 3, 0, 1])
    }

    #[inline(always)]
    fn with_lanes(self, others: [u64; 4]) -> Self {
        Self { twice: self.twice | self.twice.pick(others), ..self }.and(self.once.pick(others))
    }

    #[inline(always)]
    pub fn theirs(self) -> Self {
        Self { once: self.once.theirs(), twice: self.twice.theirs() }
    }
}

pub(super) trait Sides: Copy {
    /// The lanes of each side that `sources` name.
    fn pick(self, sources: [u64; 4]) -> Self;

    /// Each side's lanes in its opponent's place.
    fn theirs(self) -> Self;

    /// One rank forward, as each side sees it.
    fn forward(self) -> Self;

    fn west(self) -> Self;

    fn east(self) -> Self;

    /// One of a side's lanes, in all four.
    #[inline(always)]
    fn lane(self, source: u64) -> Self {
        self.pick([source; 4])
    }
}

impl Sides for Lanes {
    #[inline(always)]
    fn pick(self, [a, b, c, d]: [u64; 4]) -> Self {
        self.shuffle([a, b, c, d, a + 4, b + 4, c + 4, d + 4])
    }

    #[inline(always)]
    fn theirs(self) -> Self {
        self.shuffle([4, 5, 6, 7, 0, 1, 2, 3])
    }

    #[inline(always)]
    fn forward(self) -> Self {
        (self << 8).blend(BLACK_LANES, self >> 8)
    }

    #[inline(always)]
    fn west(self) -> Self {
        (self & !Bitboard::file(File::A).0) >> 1
    }

    #[inline(always)]
    fn east(self) -> Self {
        (self & !Bitboard::file(File::H).0) << 1
    }
}
