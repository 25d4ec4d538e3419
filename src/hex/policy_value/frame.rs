//! How a board lies in a *plane*, a slice with the channels of each cell.

use std::ops::Range;

use crate::game::{Seat, Size};
use crate::grid::Point;
use crate::hex::geometry::turned;

/// A cell's neighbours, and the cell itself.
pub(in crate::hex) const TAPS: usize = 7;

/// A board's one symmetry. The network is not quite alike under it, so its errors partly cancel.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::hex) enum Rotation {
    Upright,
    HalfTurn,
}

impl Rotation {
    pub fn random(random: &mut fastrand::Rng) -> Self {
        if random.bool() { Self::HalfTurn } else { Self::Upright }
    }
}

/// The board is transposed when White is to move, so that the mover always joins top and bottom. It
/// has a gap all round it, so that a neighbour is a fixed offset away.
#[derive(Clone, Copy)]
pub(in crate::hex) struct Frame {
    /// As the mover sees it.
    pub size: Size,
    mover: Seat,
    rotation: Rotation,
}

impl Frame {
    pub fn new(size: Size, mover: Seat, rotation: Rotation) -> Self {
        let transposed = Size { columns: size.rows, rows: size.columns };
        Self { size: if mover == Seat::Second { transposed } else { size }, mover, rotation }
    }

    /// Where a cell is in a plane.
    #[inline(always)]
    pub fn place(&self, point: Point) -> usize {
        let seen = if self.mover == Seat::Second { point.transposed() } else { point };
        let seen = if self.rotation == Rotation::HalfTurn { turned(seen, self.size) } else { seen };
        (usize::from(seen.row) + 1) * self.stride() + usize::from(seen.column)
    }

    /// The places of one row's cells.
    #[inline(always)]
    pub fn row(&self, row: u8) -> Range<usize> {
        let start = (usize::from(row) + 1) * self.stride();
        start..start + usize::from(self.size.columns)
    }

    /// It is even, since cells are scanned two at a time.
    pub fn plane_length(&self) -> usize {
        ((usize::from(self.size.rows) + 2) * self.stride()).next_multiple_of(2)
    }

    /// From a cell to each of its taps.
    #[inline(always)]
    pub fn offsets(&self) -> [isize; TAPS] {
        let stride = self.stride() as isize;
        [-stride, 1 - stride, -1, 0, 1, stride - 1, stride]
    }

    #[inline(always)]
    pub fn stride(&self) -> usize {
        usize::from(self.size.columns) + 1
    }
}
