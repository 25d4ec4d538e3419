//! The quiet moves as sets of targets. Scoring them where they are generated would copy that code to
//! a dozen places, and crowd the instruction cache.

use crate::chess::board::{Bitboard, Move, MoveSink, Position, Selection, Square};
use crate::cpu::Cpu;

/// A queen has two sets and any other piece one, and a side has at most sixteen pieces.
const MOST_SETS: usize = 32;

pub(super) struct QuietSets {
    pieces: [(Square, Bitboard); MOST_SETS],
    count: usize,
    /// The targets of the pawns' single steps, and of their double ones.
    pub pushes: [Bitboard; 2],
    /// Those that there are come first.
    pub castlings: [Option<Move>; 2],
}

impl QuietSets {
    #[inline(always)]
    pub fn of(cpu: impl Cpu, position: &Position) -> Self {
        let pieces = [(Square::A1, Bitboard::EMPTY); _];
        let mut sets =
            Self { pieces, count: 0, pushes: [Bitboard::EMPTY; 2], castlings: [None; 2] };
        position.generate(cpu, Selection::Quiet, &mut sets);
        sets
    }

    /// The square of each piece that can move, and its targets.
    #[inline(always)]
    pub fn pieces(&self) -> &[(Square, Bitboard)] {
        &self.pieces[..self.count]
    }
}

impl MoveSink for QuietSets {
    /// The only quiet moves that come singly are castlings.
    #[inline(always)]
    fn single(&mut self, castling: Move) {
        self.castlings = [Some(castling), self.castlings[0]];
    }

    #[inline(always)]
    fn piece_moves(&mut self, from: Square, targets: Bitboard) {
        self.pieces[self.count % MOST_SETS] = (from, targets);
        self.count += usize::from(targets.any());
    }

    #[inline(always)]
    fn pawn_moves(&mut self, step: i8, targets: Bitboard) {
        self.pushes[usize::from(step.abs() == 16)] = targets;
    }
}
