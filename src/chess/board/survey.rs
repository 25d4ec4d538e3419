//! The checks, pins and threats against the side to move, which every move works out afresh.

use super::{Bitboard, Color, Position, Role, attacks};
use crate::cpu::Cpu;

impl Position {
    #[inline(always)]
    pub(super) fn survey(&mut self, cpu: impl Cpu) {
        let us = self.side_to_move;
        let (king, theirs, occupied) = (self.king(us), self.color(!us), self.occupied());
        let attackers = Attackers {
            side: !us,
            pawns: self.role(Role::Pawn) & theirs,
            knights: self.role(Role::Knight) & theirs,
            diagonal: self.diagonal_sliders() & theirs,
            straight: self.straight_sliders() & theirs,
            king: self.role(Role::King) & theirs,
        };
        let Attackers { pawns, knights, diagonal, straight, .. } = attackers;

        let mut checkers = attacks::pawn(us, king) & pawns | attacks::knight(king) & knights;
        let mut pinned = Bitboard::EMPTY;
        for slider in attacks::bishop_rays(king) & diagonal | attacks::rook_rays(king) & straight {
            let blockers = attacks::between(king, slider) & occupied;
            if blockers.is_empty() {
                checkers |= slider;
            } else if !blockers.has_several() {
                pinned |= blockers & !theirs;
            }
        }
        (self.checkers, self.pinned) = (checkers, pinned);
        // A king does not escape a slider by stepping back along its line.
        self.threats = attackers.attacks(cpu, occupied ^ king);
    }
}

/// One side's pieces, by how they attack.
#[derive(Clone, Copy)]
struct Attackers {
    side: Color,
    pawns: Bitboard,
    knights: Bitboard,
    diagonal: Bitboard,
    straight: Bitboard,
    king: Bitboard,
}

impl Attackers {
    #[inline(always)]
    fn attacks(self, cpu: impl Cpu, occupied: Bitboard) -> Bitboard {
        #[cfg(target_arch = "x86_64")]
        if let Some(cpu) = cpu.avx512() {
            return by_direction::attacks(cpu, self, occupied);
        }
        let mut attacked = self.pawns.pawn_attacks(self.side) | attacks::king(self.king.lowest());
        for square in self.knights {
            attacked |= attacks::knight(square);
        }
        for square in self.diagonal {
            attacked |= attacks::bishop(cpu, square, occupied);
        }
        for square in self.straight {
            attacked |= attacks::rook(cpu, square, occupied);
        }
        attacked
    }
}

/// The same with AVX-512, for all pieces at once and with no branch. Each lane is a direction.
#[cfg(target_arch = "x86_64")]
mod by_direction {
    use super::{Attackers, Bitboard};
    use crate::cpu::{Avx512, Lanes};

    /// Eight steps: the rotation that takes each, and the squares that it reaches without wrapping.
    #[derive(Clone, Copy)]
    struct Steps {
        bits: [u64; 8],
        reached: [u64; 8],
    }

    const SLIDES: Steps =
        Steps::of([(-1, 1), (1, 1), (-1, -1), (1, -1), (0, 1), (1, 0), (0, -1), (-1, 0)]);
    /// Among those, the lanes of each colour's pawns, and of the rooks.
    const PAWN_LANES: [u8; 2] = [0b0011, 0b1100];
    const STRAIGHT_LANES: u8 = 0xf0;
    const JUMPS: Steps =
        Steps::of([(1, 2), (2, 1), (2, -1), (1, -2), (-1, -2), (-2, -1), (-2, 1), (-1, 2)]);

    impl Steps {
        /// Each is so many files and ranks.
        const fn of(steps: [(i8, i8); 8]) -> Self {
            let (mut bits, mut reached, mut entry) = ([0; _], [0; _], 0);
            while entry < 8 * 64 {
                let (square, lane) = ((entry / 8) as i8, entry % 8);
                let (files, ranks) = steps[lane];
                let is_reached = matches!((square % 8 - files, square / 8 - ranks), (0..8, 0..8));
                bits[lane] = (64 - 8 * ranks - files) as u64;
                reached[lane] |= (is_reached as u64) << square;
                entry += 1;
            }
            Self { bits, reached }
        }

        #[inline(always)]
        fn take(self, squares: Lanes) -> Lanes {
            squares.rotate_right(squares.another(self.bits)) & self.reached
        }
    }

    #[inline(always)]
    pub(super) fn attacks(cpu: Avx512, attackers: Attackers, occupied: Bitboard) -> Bitboard {
        let Attackers { side, pawns, knights, diagonal, straight, king } = attackers;
        let mut filled = cpu.splat(diagonal.0).blend(STRAIGHT_LANES, cpu.splat(straight.0));
        let (mut open, mut stride) =
            (!cpu.splat(occupied.0) & SLIDES.reached, cpu.lanes(SLIDES.bits));
        // A Kogge-Stone fill, which doubles its reach each time.
        for _ in 0..3 {
            filled = filled | open & filled.rotate_right(stride);
            (open, stride) = (open & open.rotate_right(stride), stride + stride);
        }
        let steppers = cpu.splat(king.0).blend(PAWN_LANES[side], cpu.splat((king | pawns).0));
        Bitboard((SLIDES.take(filled | steppers) | JUMPS.take(cpu.splat(knights.0))).union())
    }
}
