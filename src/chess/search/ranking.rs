//! Moves to be taken best first. Most nodes want only a few, so they are never sorted.

use std::mem::MaybeUninit;

use crate::chess::board::{MOST_MOVES, Move};

const LANES: usize = 8;
const INDEX_BITS: u32 = 9;
const INDEX_MASK: i32 = (1 << INDEX_BITS) - 1;
const TAKEN: i32 = i32::MIN;

const _: () = assert!(MOST_MOVES <= 1 << INDEX_BITS);

/// The merits of a list's moves. Each key holds a merit above an index, so that one vectorised
/// maximum finds both.
pub(super) struct Ranking {
    keys: [MaybeUninit<i32>; MOST_MOVES + LANES],
    groups: usize,
}

/// Judges moves. It is a trait, not a closure, so that it can be made to inline.
pub(super) trait Judge {
    fn merit(&self, legal_move: Move) -> i32;
}

impl Ranking {
    #[inline(always)]
    pub const fn new() -> Self {
        Self { keys: [const { MaybeUninit::uninit() }; MOST_MOVES + LANES], groups: 0 }
    }

    /// Replaces the ranking with one of `moves`.
    #[inline(always)]
    pub fn rank(&mut self, moves: &[Move], judge: &impl Judge) {
        self.keys[moves.len()..][..LANES].fill(MaybeUninit::new(TAKEN));
        for (index, &legal_move) in moves.iter().enumerate() {
            // The index is inverted so that, of equal moves, the first generated comes first.
            self.keys[index]
                .write(judge.merit(legal_move) << INDEX_BITS | !(index as i32) & INDEX_MASK);
        }
        self.groups = moves.len().div_ceil(LANES);
    }

    /// The index and merit of the best move not yet taken.
    #[inline(always)]
    pub fn take_best(&mut self) -> Option<(usize, i32)> {
        // SAFETY: `rank` wrote a key for each move, and padding to the end of the last group.
        let groups: &[[i32; LANES]] =
            unsafe { std::slice::from_raw_parts(self.keys.as_ptr().cast(), self.groups) };
        let mut best = TAKEN;
        for group in groups {
            for &key in group {
                best = best.max(key);
            }
        }
        if best == TAKEN {
            return None;
        }
        let index = (!best & INDEX_MASK) as usize;
        self.keys[index].write(TAKEN);
        Some((index, best >> INDEX_BITS))
    }
}
