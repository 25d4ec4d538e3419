//! The network's inputs: which piece stands on which square, from one side's perspective.

use super::Shape;
use crate::chess::board::{Color, File, Placement, Position, Square};

/// Twelve pieces on 64 squares.
pub(crate) const FEATURES: usize = 768;

/// An input's number. Each king bucket has [`FEATURES`] of them, whose bits from the top are the
/// role, whether the piece is the opponent's, the rank and the file.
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

/// The king bucket of each square of files a to d, from the first rank up, in a network with the
/// most buckets. With half as many, neighbouring numbers share one.
#[rustfmt::skip]
const KING_BUCKETS: [[u8; 4]; 8] = [
    [0, 1, 2, 3],
    [4, 4, 5, 5],
    [6, 6, 6, 6],
    [6, 6, 6, 6],
    [7, 7, 7, 7],
    [7, 7, 7, 7],
    [7, 7, 7, 7],
    [7, 7, 7, 7],
];

/// How one side sees the board: with its own pieces as White's, mirrored so that its king is on
/// files a to d, and through the weights of that king's bucket.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Perspective {
    /// The bits of a [`Feature`] that it flips.
    flips: u8,
    king_bucket: u8,
}

impl Perspective {
    const SWAP_SIDES: u8 = 0b1_111_000;
    const MIRROR_FILES: u8 = 0b0_000_111;

    #[inline(always)]
    pub fn new(shape: Shape, side: Color, king: Square) -> Self {
        let is_mirrored = king.file() >= File::E;
        let flips = (side as u8 * Self::SWAP_SIDES) | (u8::from(is_mirrored) * Self::MIRROR_FILES);
        let seen = usize::from(king as u8 ^ flips);
        let finest = usize::from(KING_BUCKETS[seen / 8 % 8][seen % 4]);
        let king_bucket = finest * shape.king_buckets() / Shape::LARGEST.king_buckets();
        Self { flips, king_bucket: king_bucket as u8 }
    }

    #[inline(always)]
    pub fn of(shape: Shape, position: &Position, side: Color) -> Self {
        Self::new(shape, side, position.king(side))
    }

    #[inline(always)]
    pub fn king_bucket(self) -> usize {
        self.king_bucket.into()
    }

    /// Its place among one side's perspectives, of which each king bucket has two.
    #[inline(always)]
    pub(super) fn index(self) -> usize {
        2 * self.king_bucket() + usize::from(self.flips & Self::MIRROR_FILES != 0)
    }

    #[inline(always)]
    pub fn turn(self, feature: Feature) -> Feature {
        Feature((feature.0 ^ u16::from(self.flips)) + u16::from(self.king_bucket) * FEATURES as u16)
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
