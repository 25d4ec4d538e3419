//! A list of moves that lives on the stack.

use std::mem::MaybeUninit;
use std::ops::Deref;

use super::Move;
use super::generate::MoveSink;
use super::setup::MOST_PIECES_PER_SIDE;

/// The most moves that an accepted position can have: a queen has at most 27, a king 8.
pub(crate) const MOST_MOVES: usize = (MOST_PIECES_PER_SIDE as usize - 1) * 27 + 8;

/// Moves of one position.
pub(crate) struct MoveList {
    moves: [MaybeUninit<Move>; MOST_MOVES],
    length: usize,
}

impl MoveList {
    #[inline(always)]
    pub const fn new() -> Self {
        Self { moves: [const { MaybeUninit::uninit() }; MOST_MOVES], length: 0 }
    }

    #[inline(always)]
    pub fn push(&mut self, chess_move: Move) {
        self.moves[self.length].write(chess_move);
        self.length += 1;
    }
}

impl Deref for MoveList {
    type Target = [Move];

    #[inline(always)]
    fn deref(&self) -> &[Move] {
        // SAFETY: `push` has written the first `length` moves.
        unsafe { std::slice::from_raw_parts(self.moves.as_ptr().cast(), self.length) }
    }
}

impl MoveSink for MoveList {
    #[inline(always)]
    fn single(&mut self, chess_move: Move) {
        self.push(chess_move);
    }
}
