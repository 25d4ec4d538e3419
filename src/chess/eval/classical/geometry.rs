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

/// Front span: everything in front of the squares on their files, as `side` sees it.
#[inline(always)]
pub(super) const fn ahead(side: Color, squares: Bitboard) -> Bitboard {
    let mut span = squares.forward(side).relative_to(side).0;
    span |= span << 8;
    span |= span << 16;
    span |= span << 32;
    Bitboard(span).relative_to(side)
}

/// The whole files of the squares.
#[inline(always)]
pub(super) fn files(squares: Bitboard) -> Bitboard {
    squares | ahead(Color::White, squares) | ahead(Color::Black, squares)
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

/// Chebyshev distance: the steps that a king needs.
#[inline(always)]
pub(super) fn distance(from: Square, to: Square) -> usize {
    GAPS[from][to].steps.into()
}

/// The cell in a grid of ranks apart by files apart.
#[inline(always)]
pub(super) fn offset(from: Square, to: Square) -> usize {
    GAPS[from][to].cell.into()
}

/// The index in a piece-square table (PSQT), which is printed from `side`'s view and mirrored to
/// put its `king` on the right, since the king's wing changes what the other squares are worth.
#[inline(always)]
pub(super) fn board_cell(side: Color, king: Square, square: Square) -> usize {
    let mirror = if QUEENSIDE.contains(king) { 7 } else { 0 };
    square.relative_to(!side) as usize ^ mirror
}

#[derive(Clone, Copy)]
struct Gap {
    steps: u8,
    cell: u8,
}

static GAPS: [[Gap; 64]; 64] = {
    let mut gaps = [[Gap { steps: 0, cell: 0 }; 64]; 64];
    let mut pair = 0_usize;
    while pair < 64 * 64 {
        let (from, to) = (pair / 64, pair % 64);
        let (ranks, files) = ((from / 8).abs_diff(to / 8) as u8, (from % 8).abs_diff(to % 8) as u8);
        let steps = if ranks > files { ranks } else { files };
        gaps[from][to] = Gap { steps, cell: ranks * 8 + files };
        pair += 1;
    }
    gaps
};
