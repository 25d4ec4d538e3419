//! The network's inputs: which piece stands on which square, as one side sees it.

use crate::chess::board::{Color, File, Placement, Position, Square};

/// Twelve pieces on 64 squares.
pub(crate) const FEATURES: usize = 768;

/// An input's number. From the top, its bits are the role, whether the piece is the opponent's,
/// the rank and the file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Feature(pub u16);

impl Feature {
    /// As White sees it, unmirrored.
    #[inline(always)]
    pub fn of(Placement { piece, square }: Placement) -> Self {
        Self::from_codes(piece as u8, square)
    }

    /// The same, for a piece that is known by its number.
    #[inline(always)]
    pub fn from_codes(piece: u8, square: Square) -> Self {
        Self(u16::from(piece) << 6 | square as u16)
    }
}

/// How a side turns the board, so that its pieces are White's and its king is on files a to d.
/// Each such turn flips some bits of a [`Feature`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[repr(transparent)]
pub(crate) struct View(u8);

impl View {
    const SWAP_SIDES: u8 = 0b1_111_000;
    const MIRROR_FILES: u8 = 0b0_000_111;

    #[inline(always)]
    pub fn new(side: Color, king: Square) -> Self {
        let is_mirrored = king.file() >= File::E;
        Self((side as u8 * Self::SWAP_SIDES) | (u8::from(is_mirrored) * Self::MIRROR_FILES))
    }

    #[inline(always)]
    pub fn of(position: &Position, side: Color) -> Self {
        Self::new(side, position.king(side))
    }

    #[inline(always)]
    pub fn is_mirrored(self) -> bool {
        self.0 & Self::MIRROR_FILES != 0
    }

    #[inline(always)]
    pub fn turn(self, feature: Feature) -> Feature {
        Feature(feature.0 ^ u16::from(self.0))
    }

    #[inline(always)]
    pub fn see(self, placement: Placement) -> Feature {
        self.turn(Feature::of(placement))
    }
}

/// Every piece on the board, from a1 to h8.
pub(super) fn placements(position: &Position) -> impl Iterator<Item = Placement> {
    let placement = |square| Some(Placement { piece: position.piece_on(square)?, square });
    position.occupied().into_iter().filter_map(placement)
}
