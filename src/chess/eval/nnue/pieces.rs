//! What the threat inputs are worked out from: where the pieces stand.

use bytemuck::{Pod, Zeroable};

use crate::chess::board::{Bitboard, Color, Placement, Position, Role, RoleMap, Square};

/// The pieces alone. Unlike a [`Position`], they need not be legal, and are cheap to set up.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, align(64))]
pub(crate) struct Pieces {
    by_role: [Bitboard; 6],
    by_color: [Bitboard; 2],
}

impl Pieces {
    const NONE: Self = Self { by_role: [Bitboard::EMPTY; 6], by_color: [Bitboard::EMPTY; 2] };

    #[inline(always)]
    pub fn of(position: &Position) -> Self {
        let mut pieces = Self::NONE;
        for role in Role::ALL {
            pieces.by_role[role] = position.role(role);
        }
        pieces.by_color = [position.color(Color::White), position.color(Color::Black)];
        pieces
    }

    /// They must include both kings.
    #[inline(always)]
    pub fn new(placements: impl IntoIterator<Item = Placement>) -> Self {
        let mut pieces = Self::NONE;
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

    /// The bitboards of the six roles, and then of White and Black.
    #[cfg(target_arch = "x86_64")]
    #[inline(always)]
    pub(super) fn words(&self) -> [u64; 8] {
        bytemuck::cast(*self)
    }

    #[inline(always)]
    pub(super) fn roles(&self) -> RoleMap {
        RoleMap::of_disjoint(self.by_role)
    }
}
