//! What the threat inputs are worked out from: the pieces, and the squares that each side attacks.

use crate::chess::board::{Bitboard, Color, Placement, Position, Role, Square};

/// The pieces alone. Unlike a [`Position`], they need not be legal, and are cheap to set up.
#[derive(Clone, Copy, Default)]
pub(crate) struct Pieces {
    by_role: [Bitboard; 6],
    by_color: [Bitboard; 2],
}

impl Pieces {
    #[inline(always)]
    pub fn of(position: &Position) -> Self {
        let mut pieces = Self::default();
        for role in Role::ALL {
            pieces.by_role[role] = position.role(role);
        }
        pieces.by_color = [position.color(Color::White), position.color(Color::Black)];
        pieces
    }

    /// They must include both kings.
    #[inline(always)]
    pub fn new(placements: impl IntoIterator<Item = Placement>) -> Self {
        let mut pieces = Self::default();
        for Placement { piece, square } in placements {
            pieces.by_role[piece.role()] |= square;
            pieces.by_color[piece.color()] |= square;
        }
        pieces
    }

    #[inline(always)]
    pub(super) fn occupied(&self) -> Bitboard {
        self.by_color[Color::White] | self.by_color[Color::Black]
    }

    #[inline(always)]
    pub(super) fn color(&self, side: Color) -> Bitboard {
        self.by_color[side]
    }

    #[inline(always)]
    pub(super) fn with(&self, side: Color, role: Role) -> Bitboard {
        self.by_color[side] & self.by_role[role]
    }

    #[inline(always)]
    pub(super) fn king(&self, side: Color) -> Square {
        self.with(side, Role::King).lowest()
    }

    #[inline(always)]
    pub(super) fn roles(&self) -> RoleMap {
        RoleMap::of_disjoint(self.by_role)
    }
}

/// The squares that one side attacks.
#[derive(Clone, Copy, Default)]
pub(super) struct AttackMap {
    pub by_role: [Bitboard; 6],
    pub once: Bitboard,
    pub twice: Bitboard,
}

impl AttackMap {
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
pub(super) struct RoleMap([Bitboard; 3]);

impl RoleMap {
    #[inline(always)]
    fn of_disjoint([_pawn, knight, bishop, rook, queen, king]: [Bitboard; 6]) -> Self {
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
