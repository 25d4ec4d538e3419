//! Bitboards for Hex: sets of cells, and which cells touch.

use std::ops::{BitAnd, BitOr, BitOrAssign, Index, IndexMut, Sub};

use crate::game::{Seat, Size};
use crate::grid::Point;

/// The longest side of a board.
pub(super) const LONGEST_SIDE: u8 = 19;
/// Bits from one row to the next. The spare bit keeps a row's end from touching the next row.
const STRIDE: usize = LONGEST_SIDE as usize + 1;
const WORDS: usize = (LONGEST_SIDE as usize * STRIDE).div_ceil(64);

/// A cell's place in a set, or in a table with an entry per cell.
#[inline]
fn index_of(point: Point) -> usize {
    usize::from(point.row) * STRIDE + usize::from(point.column)
}

/// A value for each cell.
pub(super) struct ByCell<T>([T; LONGEST_SIDE as usize * STRIDE]);

impl<T: Copy> ByCell<T> {
    pub fn filled(value: T) -> Self {
        Self([value; _])
    }
}

impl<T> Index<Point> for ByCell<T> {
    type Output = T;

    fn index(&self, point: Point) -> &T {
        &self.0[index_of(point)]
    }
}

impl<T> IndexMut<Point> for ByCell<T> {
    fn index_mut(&mut self, point: Point) -> &mut T {
        &mut self.0[index_of(point)]
    }
}

/// A set of cells.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(super) struct CellSet([u64; WORDS]);

impl CellSet {
    /// Every cell of a board.
    pub fn whole_board(size: Size) -> Self {
        let mut board = Self::default();
        for start in (0..size.rows).map(|row| usize::from(row) * STRIDE) {
            let row = ((1_u128 << size.columns) - 1) << (start % 64);
            board.0[start / 64] |= row as u64;
            board.0[(start / 64 + 1).min(WORDS - 1)] |= (row >> 64) as u64;
        }
        board
    }

    /// The two edges that `seat` has to join: top and bottom for Black, left and right for White.
    pub fn edges(size: Size, seat: Seat) -> [Self; 2] {
        match seat {
            Seat::First => [0, size.rows - 1]
                .map(|row| (0..size.columns).map(|column| Point { column, row }).collect()),
            Seat::Second => [0, size.columns - 1]
                .map(|column| (0..size.rows).map(|row| Point { column, row }).collect()),
        }
    }

    #[inline]
    pub fn insert(&mut self, point: Point) {
        self.0[index_of(point) / 64] |= 1 << (index_of(point) % 64);
    }

    #[inline]
    pub fn contains(&self, point: Point) -> bool {
        self.0[index_of(point) / 64] >> (index_of(point) % 64) & 1 != 0
    }

    pub fn is_empty(self) -> bool {
        self == Self::default()
    }

    pub fn len(self) -> u32 {
        self.0.iter().map(|word| word.count_ones()).sum()
    }

    /// The cells, row by row from a1.
    #[inline]
    pub fn points(mut self) -> impl Iterator<Item = Point> {
        let mut word = 0;
        std::iter::from_fn(move || {
            while *self.0.get(word)? == 0 {
                word += 1;
            }
            let index = word * 64 + self.0[word].trailing_zeros() as usize;
            self.0[word] &= self.0[word] - 1;
            Some(Point { column: (index % STRIDE) as u8, row: (index / STRIDE) as u8 })
        })
    }

    /// These cells and all that touch them. Some may be off the board, so intersect the result.
    #[inline(always)]
    pub fn with_neighbours(self) -> Self {
        let mut grown = self;
        for index in 0..WORDS {
            for word in self.steps(index) {
                grown.0[index] |= word;
            }
        }
        grown
    }

    /// One word of the set, after a step in each direction.
    #[inline(always)]
    fn steps(&self, index: usize) -> [u64; 6] {
        let word = self.0[index];
        let before = if index == 0 { 0 } else { self.0[index - 1] };
        let after = if index + 1 == WORDS { 0 } else { self.0[index + 1] };
        let up = |step: usize| word << step | before >> (64 - step);
        let down = |step: usize| word >> step | after << (64 - step);
        [up(1), down(1), up(STRIDE - 1), down(STRIDE - 1), up(STRIDE), down(STRIDE)]
    }

    /// Flood fill: the cells of this set that are joined, within it, to one of `seeds`.
    #[inline(always)]
    pub fn joined_to(self, seeds: Self) -> Self {
        let mut reached = seeds & self;
        loop {
            let grown = reached.with_neighbours() & self;
            if grown == reached {
                return reached;
            }
            reached = grown;
        }
    }

    #[inline(always)]
    /// Those of these cells that are joined to both edges of `seat`.
    pub fn spanning(self, size: Size, seat: Seat) -> Self {
        let [near, far] = Self::edges(size, seat);
        self.joined_to(near).joined_to(far)
    }

    fn combine(mut self, other: Self, operation: impl Fn(u64, u64) -> u64) -> Self {
        for index in 0..WORDS {
            self.0[index] = operation(self.0[index], other.0[index]);
        }
        self
    }
}

impl From<Point> for CellSet {
    fn from(point: Point) -> Self {
        Self::from_iter([point])
    }
}

impl FromIterator<Point> for CellSet {
    fn from_iter<I: IntoIterator<Item = Point>>(points: I) -> Self {
        let mut set = Self::default();
        for point in points {
            set.insert(point);
        }
        set
    }
}

impl BitAnd for CellSet {
    type Output = Self;

    #[inline]
    fn bitand(self, other: Self) -> Self {
        self.combine(other, |one, other| one & other)
    }
}

impl BitOr for CellSet {
    type Output = Self;

    #[inline]
    fn bitor(self, other: Self) -> Self {
        self.combine(other, |one, other| one | other)
    }
}

impl BitOrAssign for CellSet {
    fn bitor_assign(&mut self, other: Self) {
        *self = *self | other;
    }
}

impl Sub for CellSet {
    type Output = Self;

    #[inline]
    fn sub(self, other: Self) -> Self {
        self.combine(other, |one, other| one & !other)
    }
}
