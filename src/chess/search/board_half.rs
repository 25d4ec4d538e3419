//! Half of the board as the lanes of one vector, so that all its squares are scored at once.

use bytemuck::Pod;

use crate::chess::board::Bitboard;
use crate::cpu::{Cpu, Shorts};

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

    /// Adds `bonus` to the lanes whose squares are among `squares`.
    #[inline(always)]
    pub fn add_on(self, cpu: impl Cpu, scores: Shorts, squares: Bitboard, bonus: i32) -> Shorts {
        let raised = cpu.add_shorts(scores, Shorts::splat(bonus as i16));
        cpu.select_shorts(self.mask(squares), raised, scores)
    }

    /// This half of a table with 16 bits for each square.
    #[inline(always)]
    pub fn of<T: Pod>(self, by_square: &[T; 64]) -> Shorts {
        bytemuck::cast(by_square.as_chunks::<{ Shorts::LANES }>().0[self as usize])
    }
}
