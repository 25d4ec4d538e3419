//! The format's numbers for the placements of a few pieces, with mirror images left out.
//!
//! Squares here are plain numbers, from a1 = 0 and b1 = 1 to h8 = 63.

use once_cell::sync::Lazy;

/// The placements of three different pieces.
pub(super) const TRIPLES: u64 = 31_332;
/// The legal placements of two kings.
pub(super) const KING_PAIRS: u64 = 462;

/// Where the first piece of a pawnless ending stands: the triangle a1-d1-d4, its diagonal last.
const TRIANGLE: [u8; 10] = [1, 2, 3, 10, 11, 19, 0, 9, 18, 27];

fn file(square: u8) -> u8 {
    square % 8
}

fn rank(square: u8) -> u8 {
    square / 8
}

fn is_on_diagonal(square: u8) -> bool {
    file(square) == rank(square)
}

fn is_above_diagonal(square: u8) -> bool {
    rank(square) > file(square)
}

/// The ways to choose `chosen` things out of `all`.
pub(super) fn combinations(all: u64, chosen: usize) -> u64 {
    (0..chosen as u64).fold(1, |ways, taken| ways * all.saturating_sub(taken) / (taken + 1))
}

/// The number of a set of different numbers, given in rising order, among all sets of its size.
pub(super) fn set_number(members: impl Iterator<Item = u64>) -> u64 {
    members.zip(1..).map(|(member, count)| combinations(member, count)).sum()
}

/// Mirrors all squares so that the first is on the queen's side.
pub(super) fn mirror_to_queenside(squares: &mut [u8]) {
    if file(squares[0]) > 3 {
        squares.iter_mut().for_each(|square| *square ^= 7);
    }
}

/// Mirrors all squares so that the first is in the triangle, and the first of the `leading` ones
/// that is off the long diagonal is below it.
pub(super) fn mirror_to_triangle(squares: &mut [u8], leading: usize) {
    mirror_to_queenside(squares);
    if rank(squares[0]) > 3 {
        squares.iter_mut().for_each(|square| *square ^= 56);
    }
    let decisive = squares[..leading].iter().find(|&&square| !is_on_diagonal(square));
    if decisive.is_some_and(|&square| is_above_diagonal(square)) {
        squares.iter_mut().for_each(|square| *square = 8 * file(*square) + rank(*square));
    }
}

fn triangle_number(square: u8) -> usize {
    TRIANGLE.iter().take_while(|&&other| other != square).count()
}

/// Counts the 28 squares below the long diagonal, rank by rank.
fn below_diagonal_number(square: u8) -> u64 {
    u64::from(square - (rank(square) + 1) * (rank(square) + 2) / 2)
}

/// Three pieces are ordered by how many of them, from the first, stand on the long diagonal.
pub(super) fn triple_number([first, second, third]: [u8; 3]) -> u64 {
    const ONE_ON_DIAGONAL: u64 = 6 * 63 * 62;
    const TWO_ON_DIAGONAL: u64 = ONE_ON_DIAGONAL + 4 * 28 * 62;
    const ALL_ON_DIAGONAL: u64 = TWO_ON_DIAGONAL + 4 * 7 * 28;
    const _: () = assert!(ALL_ON_DIAGONAL + 4 * 7 * 6 == TRIPLES);

    // A piece's count leaves out the squares that earlier ones stand on.
    let taken = [0, u8::from(first < second), u8::from(first < third) + u8::from(second < third)];
    let squares = [first, second, third];
    let on_board = |piece: usize| u64::from(squares[piece] - taken[piece]);
    let on_diagonal = |piece: usize| u64::from(rank(squares[piece]) - taken[piece]);
    match squares.map(is_on_diagonal) {
        [false, ..] => (triangle_number(first) as u64 * 63 + on_board(1)) * 62 + on_board(2),
        [true, false, _] => {
            ONE_ON_DIAGONAL
                + (on_diagonal(0) * 28 + below_diagonal_number(second)) * 62
                + on_board(2)
        }
        [true, true, false] => {
            TWO_ON_DIAGONAL
                + (on_diagonal(0) * 7 + on_diagonal(1)) * 28
                + below_diagonal_number(third)
        }
        [true, true, true] => {
            ALL_ON_DIAGONAL + (on_diagonal(0) * 7 + on_diagonal(1)) * 6 + on_diagonal(2)
        }
    }
}

/// Two kings are counted square by square, and those that are both on the long diagonal last.
pub(super) fn king_pair_number(first: u8, second: u8) -> u64 {
    static NUMBERS: Lazy<[[u16; 64]; 10]> = Lazy::new(|| {
        let all = TRIANGLE.into_iter().flat_map(|one| (0..64).map(move |other| (one, other)));
        let mut pairs: Vec<_> = all
            .filter(|&(one, other)| {
                file(one).abs_diff(file(other)).max(rank(one).abs_diff(rank(other))) > 1
            })
            .filter(|&(one, other)| !(is_on_diagonal(one) && is_above_diagonal(other)))
            .collect();
        pairs.sort_by_key(|&(one, other)| is_on_diagonal(one) && is_on_diagonal(other));
        debug_assert_eq!(pairs.len() as u64, KING_PAIRS);
        let mut numbers = [[0; 64]; 10];
        for ((one, other), number) in pairs.into_iter().zip(0..) {
            numbers[triangle_number(one)][usize::from(other)] = number;
        }
        numbers
    });
    NUMBERS[triangle_number(first)][usize::from(second)].into()
}

/// How many files a square is from the nearer edge.
pub(super) fn edge_distance(square: u8) -> u8 {
    file(square).min(7 - file(square))
}

/// A pawn's square, counted down from 47 for a2, h2, a3, h3 and so on. The highest pawn leads.
pub(super) fn pawn_number(square: u8) -> u64 {
    u64::from(47 - 12 * edge_distance(square) - 2 * (rank(square) - 1) - file(square) / 4)
}

/// The placements of `count` pawns whose leader is further down the file than `square`.
pub(super) fn pawn_placements_below(square: u8, count: usize) -> u64 {
    let leaders = (8 + file(square)..square).step_by(8);
    leaders.map(|leader| combinations(pawn_number(leader), count - 1)).sum()
}
