//! Boards of up to 8x8 as the bits of a `u64`: a1 is bit 0, and each row is a byte.

use super::{Point, Setup};
use crate::game::{BySeat, Seat, Size};

/// The set that holds only `point`.
pub(crate) fn bit(point: Point) -> u64 {
    1 << (point.row * 8 + point.column)
}

/// The cells of a set, from a1 along each row.
pub(crate) fn points(mut set: u64) -> impl Iterator<Item = Point> {
    std::iter::from_fn(move || {
        let index = (set != 0).then(|| set.trailing_zeros() as u8)?;
        set &= set - 1;
        Some(Point { column: index % 8, row: index / 8 })
    })
}

/// Every cell of one row.
pub(crate) fn whole_row(size: Size, row: u8) -> u64 {
    ((1 << size.columns) - 1) << (row * 8)
}

/// Every cell of the board.
pub(crate) fn whole_board(size: Size) -> u64 {
    (whole_row(size, 0) * 0x0101_0101_0101_0101) >> (8 * (8 - size.rows))
}

/// Exchanges top and bottom.
pub(crate) fn flip(set: u64, size: Size) -> u64 {
    set.swap_bytes() >> (8 * (8 - size.rows))
}

/// Exchanges left and right.
pub(crate) fn mirror(set: u64, size: Size) -> u64 {
    set.reverse_bits().swap_bytes() >> (8 - size.columns)
}

/// Exchanges columns and rows, by swapping ever larger blocks across the diagonal.
pub(crate) fn transpose(mut set: u64) -> u64 {
    for (distance, block) in
        [(7, 0x00aa_00aa_00aa_00aa), (14, 0x0000_cccc_0000_cccc), (28, 0x0000_0000_f0f0_f0f0)]
    {
        let differing = (set ^ (set >> distance)) & block;
        set ^= differing | (differing << distance);
    }
    set
}

/// Each side's cells in a setup.
pub(crate) fn sets_of(setup: &Setup) -> BySeat<u64> {
    let mut sets = BySeat::default();
    for &(point, seat) in &setup.pieces {
        sets[seat] |= bit(point);
    }
    sets
}

/// Whose set holds `point`.
pub(crate) fn owner(sets: BySeat<u64>, point: Point) -> Option<Seat> {
    Seat::ALL.into_iter().find(|&seat| sets[seat] & bit(point) != 0)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_cell_goes_to_its_image() {
        for size in [Size { columns: 8, rows: 8 }, Size { columns: 5, rows: 3 }] {
            assert_eq!(whole_board(size).count_ones(), u32::from(size.columns * size.rows));
            for point @ Point { column, row } in points(whole_board(size)) {
                let flipped = Point { column, row: size.rows - 1 - row };
                let mirrored = Point { column: size.columns - 1 - column, row };
                assert_eq!(flip(bit(point), size), bit(flipped));
                assert_eq!(mirror(bit(point), size), bit(mirrored));
                assert_eq!(transpose(bit(point)), bit(point.transposed()));
            }
        }
    }
}
