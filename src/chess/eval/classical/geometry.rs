//! Regions and distances that the terms speak of.

use crate::chess::board::{Bitboard, Color, Square};

pub(super) const CENTRE: Bitboard = Bitboard(0x0000_0018_1800_0000);
pub(super) const QUEENSIDE: Bitboard = Bitboard(0x0f0f_0f0f_0f0f_0f0f);
pub(super) const CENTRE_FILES: Bitboard = Bitboard(0x3c3c_3c3c_3c3c_3c3c);

/// Ranks `first` to `last` as `side` counts them, from one.
#[inline(always)]
pub(super) const fn ranks(side: Color, first: u32, last: u32) -> Bitboard {
    Bitboard(u64::MAX << (8 * (first - 1)) & u64::MAX >> (8 * (8 - last))).relative_to(side)
}

/// The rank as `side` counts it, from one.
#[inline(always)]
pub(super) const fn rank_number(side: Color, square: Square) -> usize {
    square.relative_to(side).rank() as usize + 1
}

/// The whole files of the squares.
#[inline(always)]
pub(super) fn files(squares: Bitboard) -> Bitboard {
    squares | squares.front_span(Color::White) | squares.front_span(Color::Black)
}

/// The squares to the left and right.
#[inline(always)]
pub(super) fn beside(squares: Bitboard) -> Bitboard {
    squares.west() | squares.east()
}

/// The squares of the same shade.
#[inline(always)]
pub(super) fn shade(square: Square) -> Bitboard {
    let dark = Bitboard::DARK_SQUARES;
    if dark.contains(square) { dark } else { !dark }
}

/// How far a file or a rank is from the nearer edge: zero to three.
#[inline(always)]
pub(super) fn from_edge(line: usize) -> usize {
    line.min(7 - line)
}

/// The cell in a grid of ranks apart by files apart.
#[inline(always)]
pub(super) fn offset(from: Square, to: Square) -> usize {
    let ranks = (from.rank() as usize).abs_diff(to.rank() as usize);
    8 * ranks + (from.file() as usize).abs_diff(to.file() as usize)
}

/// The index in a piece-square table (PSQT), which is printed from `side`'s view and mirrored to
/// put its `king` on the right, since the king's wing changes what the other squares are worth.
#[inline(always)]
pub(super) fn board_cell(side: Color, king: Square, square: Square) -> usize {
    let mirror = if QUEENSIDE.contains(king) { 7 } else { 0 };
    square.relative_to(!side) as usize ^ mirror
}
