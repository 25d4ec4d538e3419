//! Half of the board as the lanes of one vector, so that all its squares are scored at once.

use bytemuck::Pod;

use crate::chess::board::Bitboard;
use crate::cpu::Shorts;

#[derive(Clone, Copy)]
pub(super) enum BoardHalf {
    White,
    Black,
}

impl BoardHalf {
    pub const BOTH: [Self; 2] = [Self::White, Self::Black];

    /// A bit for each lane whose square is among `squares`.
    #[inline(always)]
    pub fn mask(self, squares: Bitboard) -> u32 {
        (squares.0 >> (Shorts::LANES * self as usize)) as u32
    }

    /// This half of a table with 16 bits for each square.
    #[inline(always)]
    pub fn of<T: Pod>(self, by_square: &[T; 64]) -> Shorts {
        bytemuck::cast(by_square.as_chunks::<{ Shorts::LANES }>().0[self as usize])
    }
}
