//! Zobrist hashing.

use std::ops::{BitXor, BitXorAssign};

use super::tables::{PIECE_KEYS, SQUARE_KEYS};
use super::{Piece, Square};

/// A Zobrist key: a random word for each fact about a position, all joined by exclusive or.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Key(pub u64);

impl Key {
    #[inline(always)]
    pub(super) fn piece(piece: Piece, square: Square) -> Self {
        Self(PIECE_KEYS[piece][square])
    }

    /// A rook that may castle, or the target of an en passant capture. The two never share a rank.
    #[inline(always)]
    pub(super) fn right(square: Square) -> Self {
        Self(SQUARE_KEYS[square])
    }

    /// Black is to move. No right can belong to this square, so its word is free.
    #[inline(always)]
    pub(super) fn turn() -> Self {
        Self(SQUARE_KEYS[Square::E4])
    }
}

impl BitXor for Key {
    type Output = Self;

    #[inline(always)]
    fn bitxor(self, other: Self) -> Self {
        Self(self.0 ^ other.0)
    }
}

impl BitXorAssign for Key {
    #[inline(always)]
    fn bitxor_assign(&mut self, other: Self) {
        self.0 ^= other.0;
    }
}
