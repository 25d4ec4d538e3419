//! The squares that one side attacks.

use super::{Bitboard, Color, Piece, Position, Role, Square, attacks};
use crate::cpu::Cpu;

/// The squares that one side attacks.
#[derive(Clone, Copy)]
pub(crate) struct AttackMap {
    pub by_role: [Bitboard; 6],
    pub once: Bitboard,
    pub twice: Bitboard,
}

impl AttackMap {
    pub const EMPTY: Self =
        Self { by_role: [Bitboard::EMPTY; 6], once: Bitboard::EMPTY, twice: Bitboard::EMPTY };

    #[inline(always)]
    pub fn of(cpu: impl Cpu, position: &Position, side: Color) -> Self {
        let (mut map, pawns) = (Self::EMPTY, position.pieces(side, Role::Pawn).forward(side));
        map.add(Role::Pawn, pawns.west());
        map.add(Role::Pawn, pawns.east());
        map.add_pieces(cpu, position, Piece::new(side, Role::Knight));
        map.add_pieces(cpu, position, Piece::new(side, Role::Bishop));
        map.add_pieces(cpu, position, Piece::new(side, Role::Rook));
        map.add_pieces(cpu, position, Piece::new(side, Role::Queen));
        map.add(Role::King, attacks::king(position.king(side)));
        map
    }

    #[inline(always)]
    fn add_pieces(&mut self, cpu: impl Cpu, position: &Position, piece: Piece) {
        for square in position.pieces(piece.color(), piece.role()) {
            self.add(piece.role(), attacks::of(cpu, piece, square, position.occupied()));
        }
    }

    #[inline(always)]
    pub fn add(&mut self, role: Role, attacked: Bitboard) {
        self.by_role[role] |= attacked;
        self.twice |= self.once & attacked;
        self.once |= attacked;
    }

    /// How many pieces attack a square, counted up to two.
    #[inline(always)]
    pub fn count_at(&self, square: Square) -> usize {
        usize::from(self.once.contains(square)) + usize::from(self.twice.contains(square))
    }

    /// What is attacked by any piece but the king.
    #[inline(always)]
    pub fn without_king(&self) -> Bitboard {
        self.twice | self.once & !self.by_role[Role::King]
    }

    /// The least valuable attacker of each square that has one.
    #[inline(always)]
    pub fn cheapest(&self) -> RoleMap {
        let (mut disjoint, mut cheaper) = (self.by_role, Bitboard::EMPTY);
        for role in Role::ALL {
            disjoint[role] &= !cheaper;
            cheaper |= self.by_role[role];
        }
        RoleMap::of_disjoint(disjoint)
    }
}

/// A role's number for each square, as three bit planes, so that reading it takes no branch.
#[derive(Clone, Copy)]
pub(crate) struct RoleMap([Bitboard; 3]);

impl RoleMap {
    #[inline(always)]
    pub fn of_disjoint([_pawn, knight, bishop, rook, queen, king]: [Bitboard; 6]) -> Self {
        Self([knight | rook | king, bishop | rook, queen | king])
    }

    #[inline(always)]
    pub fn at(self, square: Square) -> usize {
        let Self([ones, twos, fours]) = self;
        usize::from(ones.contains(square))
            + 2 * usize::from(twos.contains(square))
            + 4 * usize::from(fours.contains(square))
    }
}
