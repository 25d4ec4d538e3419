//! Scored moves, taken best first by selection. Most nodes want only a few, so they are never
//! sorted.

use std::mem::MaybeUninit;

use crate::chess::board::{Bitboard, MOST_MOVES, Move, Square};
use crate::chess::search::board_half::BoardHalf;
use crate::cpu::{Cpu, Shorts};

const LANES: usize = 16;
/// A power of two, so that an index is kept in range without a branch.
const CAPACITY: usize = (MOST_MOVES + Shorts::LANES).next_power_of_two();

/// Each key holds a score above a move, so that one vectorised maximum finds both.
pub(super) struct ScoredMoves {
    keys: [MaybeUninit<u32>; CAPACITY],
    length: usize,
    taken: usize,
    last_taken: u32,
    /// The next key, once [`Self::peek`] has found it; otherwise zero, which is no move's.
    peeked: u32,
}

impl ScoredMoves {
    #[inline(always)]
    pub const fn new() -> Self {
        let keys = [const { MaybeUninit::uninit() }; CAPACITY];
        Self { keys, length: 0, taken: 0, last_taken: 0, peeked: 0 }
    }

    /// Replaces the moves with those that `source` adds.
    #[inline(always)]
    pub fn refill(&mut self, source: impl MoveSource) {
        let mut writer = MoveWriter { keys: &mut self.keys, length: 0 };
        source.generate(&mut writer);
        (self.length, self.taken, self.last_taken, self.peeked) = (writer.length, 0, 0, 0);
        self.keys[self.length..][..LANES].copy_from_slice(&[MaybeUninit::new(0); LANES]);
    }

    /// The best move not yet taken, and its score.
    #[inline(always)]
    pub fn take_best(&mut self) -> Option<(Move, i32)> {
        self.last_taken = match std::mem::take(&mut self.peeked) {
            0 => self.best_key()?,
            peeked => peeked,
        };
        self.taken += 1;
        Some((Move::from_bits(self.last_taken as u16)?, self.last_score()))
    }

    #[inline(always)]
    pub fn last_score(&self) -> i32 {
        (self.last_taken >> 16) as i32 + i32::from(i16::MIN)
    }

    /// The move that [`Self::take_best`] would give.
    #[inline(always)]
    pub fn peek(&mut self) -> Option<Move> {
        self.peeked = self.best_key()?;
        Move::from_bits(self.peeked as u16)
    }

    #[inline(always)]
    fn best_key(&self) -> Option<u32> {
        if self.taken == self.length {
            return None;
        }
        // SAFETY: `refill` wrote a key for each move, and padding to the end of the last group.
        let groups: &[[u32; LANES]] = unsafe {
            std::slice::from_raw_parts(self.keys.as_ptr().cast(), self.length.div_ceil(LANES))
        };
        // Nothing is removed. Counted from the last key taken, the next smaller one wraps round to
        // become the largest.
        let mut largest = [0; LANES];
        for group in groups {
            for lane in 0..LANES {
                largest[lane] = group[lane].wrapping_sub(self.last_taken).max(largest[lane]);
            }
            // Keeps the compiler from vectorising across the few groups instead of within them.
            std::hint::black_box(());
        }
        let mut step = 0;
        for candidate in largest {
            step = step.max(candidate);
        }
        Some(self.last_taken.wrapping_add(step))
    }
}

/// Generates and scores moves. It is a trait, not a closure, so that it can be made to inline.
pub(super) trait MoveSource {
    fn generate(self, writer: &mut MoveWriter<'_>);
}

pub(super) struct MoveWriter<'a> {
    keys: &'a mut [MaybeUninit<u32>; CAPACITY],
    length: usize,
}

impl MoveWriter<'_> {
    /// Adds a move, whose score must fit in 16 bits.
    #[inline(always)]
    pub fn add(&mut self, legal_move: Move, score: i32) {
        debug_assert!(i16::try_from(score).is_ok(), "{score}");
        let key = ((score - i32::from(i16::MIN)) as u32) << 16 | u32::from(legal_move.bits());
        self.keys[self.length % CAPACITY].write(key);
        self.length += 1;
    }

    /// Adds a piece's moves to the `targets` in one half of the board, given a score for each square.
    #[inline(always)]
    pub fn add_half(
        &mut self,
        cpu: impl Cpu,
        half: BoardHalf,
        from: Square,
        targets: Bitboard,
        scores: Shorts,
    ) {
        const SQUARES: [i16; 64] = {
            let (mut numbers, mut square) = ([0; _], 0);
            while square < numbers.len() {
                numbers[square] = square as i16;
                square += 1;
            }
            numbers
        };
        // A move's lowest bits are its target.
        let to_a1 = Shorts::splat(Move::normal(from, Square::A1).bits() as i16);
        let moves = cpu.add_shorts(to_a1, half.of(&SQUARES));
        let scores = cpu.subtract_shorts(scores, Shorts::splat(i16::MIN));
        // The limit changes nothing, and spares a bounds check.
        let room = &mut self.keys[self.length.min(CAPACITY - Shorts::LANES)..];
        cpu.compress_pairs(half.mask(targets), scores, moves, &mut room.as_chunks_mut().0[0]);
        self.length += half.mask(targets).count_ones() as usize;
    }
}
