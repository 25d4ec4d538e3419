//! What the general players need to know about Tic-Tac-Toe.

use std::cmp::Reverse;
use std::ops::RangeInclusive;

use super::rules::TicTacToe;
use crate::game::{BySeat, Searchable, Seat, Symmetric, Verdict};
use crate::grid::Point;
use crate::grid::small_board::{bit, flip, mirror, points, transpose};

impl TicTacToe {
    /// The empty cells of each line that `seat` can still finish.
    fn open_lines(&self, seat: Seat) -> impl Iterator<Item = u64> {
        let (own, enemy) = (self.marks[seat], self.marks[!seat]);
        self.lines.iter().filter(move |&line| line & enemy == 0).map(move |line| line & !own)
    }

    /// A cell where `seat` would finish a line.
    fn finishing_cell(&self, seat: Seat) -> Option<Point> {
        points(self.open_lines(seat).find(|missing| missing.is_power_of_two())?).next()
    }

    /// By a theorem of Erdős and Selfridge, a defender who is to move can block every line if
    /// their weights add up to less than that of a finished one. Moving first at most doubles them.
    fn may_still_win(&self, seat: Seat) -> bool {
        let total: u32 = self.open_lines(seat).map(weight).sum();
        total << u32::from(seat == self.to_move) >= weight(0)
    }

    /// Bit 0 of a symmetry mirrors, bit 1 flips and bit 2 transposes.
    fn set_image(&self, symmetry: u8, set: u64) -> u64 {
        let set = if symmetry & 1 == 0 { set } else { mirror(set, self.size) };
        let set = if symmetry & 2 == 0 { set } else { flip(set, self.size) };
        if symmetry & 4 == 0 { set } else { transpose(set) }
    }
}

/// A line's weight halves with each cell that it lacks.
fn weight(missing: u64) -> u32 {
    256 >> missing.count_ones()
}

impl Searchable for TicTacToe {
    fn key(&self) -> u128 {
        let key = |symmetry| {
            let BySeat { first, second } = self.image(symmetry).marks;
            u128::from(first) << 64 | u128::from(second)
        };
        (1..self.symmetries()).map(key).fold(key(0), u128::min)
    }

    /// A win, or else a forced block, or else the cells on open lines, the weightiest first.
    fn extend_with_best_tries(&self, moves: &mut Vec<Point>) {
        let seats = [self.to_move, !self.to_move];
        if let Some(urgent) = seats.into_iter().find_map(|seat| self.finishing_cell(seat)) {
            return moves.push(urgent);
        }
        let mut weights = [[0; 8]; 8];
        let mut useful = 0;
        for missing in seats.into_iter().flat_map(|seat| self.open_lines(seat)) {
            useful |= missing;
            for Point { column, row } in points(missing) {
                weights[usize::from(row)][usize::from(column)] += weight(missing);
            }
        }
        let first = moves.len();
        moves.extend(points(if useful == 0 { self.empty() } else { useful }));
        moves[first..]
            .sort_by_key(|cell| Reverse(weights[usize::from(cell.row)][usize::from(cell.column)]));
    }

    fn possible_verdicts(&self) -> RangeInclusive<Verdict> {
        let best_for = |seat| if self.may_still_win(seat) { Verdict::Win } else { Verdict::Draw };
        !best_for(!self.to_move)..=best_for(self.to_move)
    }

    /// Open lines, each worth three times as much for every mark in it.
    fn estimate(&self) -> i16 {
        let line_worth =
            |missing: u64| 3_i32.pow(u32::from(self.line_length) - missing.count_ones());
        let worth = |seat| self.open_lines(seat).map(line_worth).sum::<i32>();
        (worth(self.to_move) - worth(!self.to_move)).clamp(-9999, 9999) as i16
    }
}

impl Symmetric for TicTacToe {
    fn symmetries(&self) -> u8 {
        if self.size.columns == self.size.rows { 8 } else { 4 }
    }

    fn image(&self, symmetry: u8) -> Self {
        Self { marks: BySeat::from_fn(|seat| self.set_image(symmetry, self.marks[seat])), ..*self }
    }

    fn move_image(&self, symmetry: u8, cell: Point) -> Point {
        points(self.set_image(symmetry, bit(cell))).next().unwrap_or(cell)
    }
}
