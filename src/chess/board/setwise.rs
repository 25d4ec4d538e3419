//! Set-wise attacks: all that a set of pieces attacks, by shifts alone. With no table and no
//! branch, a loop over several sets compiles to vector code.

use super::{Bitboard, File};

impl Bitboard {
    /// What knights on these squares attack.
    #[inline(always)]
    pub(crate) fn knight_attacks(self) -> Self {
        let (Self(one), Self(two)) =
            (self.west() | self.east(), self.west().west() | self.east().east());
        Self(one << 16 | one >> 16 | two << 8 | two >> 8)
    }

    /// These squares, and what kings on them attack.
    #[inline(always)]
    pub(crate) fn with_neighbours(self) -> Self {
        let Self(row) = self | self.west() | self.east();
        Self(row | row << 8 | row >> 8)
    }

    /// What bishops on these squares attack.
    #[inline(always)]
    pub(crate) fn bishop_attacks(self, occupied: Self) -> Self {
        self.slide(-1, -1, occupied)
            | self.slide(-1, 1, occupied)
            | self.slide(1, -1, occupied)
            | self.slide(1, 1, occupied)
    }

    /// What rooks on these squares attack.
    #[inline(always)]
    pub(crate) fn rook_attacks(self, occupied: Self) -> Self {
        self.slide(-1, 0, occupied)
            | self.slide(1, 0, occupied)
            | self.slide(0, -1, occupied)
            | self.slide(0, 1, occupied)
    }

    /// A Kogge-Stone fill in one direction, which doubles its reach each time.
    #[inline(always)]
    fn slide(self, files: i32, ranks: i32, occupied: Self) -> Self {
        let step = 8 * ranks + files;
        let wrapped = match files {
            0 => Self::EMPTY,
            1 => Self::file(File::A),
            _ => Self::file(File::H),
        };
        let (mut filled, mut open) = (self, !(occupied | wrapped));
        for stride in [step, 2 * step, 4 * step] {
            filled |= open & filled.shifted(stride);
            open &= open.shifted(stride);
        }
        filled.shifted(step) & !wrapped
    }

    #[inline(always)]
    fn shifted(self, squares: i32) -> Self {
        Self(if squares > 0 { self.0 << squares } else { self.0 >> -squares })
    }
}

#[cfg(test)]
mod tests {
    use super::super::{Square, attacks};
    use super::*;
    use crate::cpu::Baseline;

    #[test]
    fn a_set_attacks_what_its_squares_attack_one_by_one() {
        let mut random = fastrand::Rng::with_seed(1);
        for _ in 0..1000 {
            let mut sparse = || Bitboard(random.u64(..) & random.u64(..));
            let (set, occupied) = (sparse() & sparse(), sparse());
            let each = |attacks: &dyn Fn(Square) -> Bitboard| {
                set.into_iter().fold(Bitboard::EMPTY, |all, square| all | attacks(square))
            };
            assert_eq!(set.knight_attacks(), each(&attacks::knight));
            assert_eq!(set.with_neighbours(), set | each(&attacks::king));
            let bishop = |square| attacks::bishop(Baseline, square, occupied);
            assert_eq!(set.bishop_attacks(occupied), each(&bishop));
            let rook = |square| attacks::rook(Baseline, square, occupied);
            assert_eq!(set.rook_attacks(occupied), each(&rook));
        }
    }
}
