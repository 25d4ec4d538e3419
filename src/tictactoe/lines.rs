//! The winning lines of each board.

use once_cell::sync::OnceCell;

use crate::game::Size;
use crate::grid::Point;
use crate::grid::small_board::{bit, points, whole_board};

/// Every line of `length` cells on a board of `size`, as sets of cells. Each of the three numbers
/// is from 1 to 8.
pub(super) fn winning_lines(size: Size, length: u8) -> &'static [u64] {
    static LINES: [OnceCell<Vec<u64>>; 8 * 8 * 8] = [const { OnceCell::new() }; _];
    let index = [size.columns, size.rows, length]
        .into_iter()
        .fold(0, |index, number| index * 8 + usize::from(number - 1));
    LINES[index].get_or_init(|| {
        let mut lines: Vec<u64> = points(whole_board(size))
            .flat_map(|first| [(1, 0), (0, 1), (1, 1), (-1, 1)].map(|step| (first, step)))
            .filter_map(|(first, step)| line_from(first, step, length, size))
            .collect();
        // A line of one cell is the same in all four directions.
        lines.dedup();
        lines
    })
}

fn line_from(first: Point, (across, up): (i8, i8), length: u8, size: Size) -> Option<u64> {
    (0..length.cast_signed()).try_fold(0, |line, steps| {
        let column = first.column.checked_add_signed(across * steps)?;
        let row = first.row.checked_add_signed(up * steps)?;
        (column < size.columns && row < size.rows).then(|| line | bit(Point { column, row }))
    })
}
