//! What depends only on a board's size, worked out once.

use super::bits::{Bits, Cell};
use super::templates;
use crate::game::{BySeat, Seat, Size};
use crate::grid::Point;
use crate::hex::cells::CellSet;
use crate::hex::geometry::Edge;

/// Each side's stones.
pub(in crate::hex) type Stones<const W: usize> = BySeat<Bits<W>>;

/// A cell, and the cells that carry a connection to it.
pub(super) type Reach<const W: usize> = (Cell, Bits<W>);

/// A board's geometry. Wherever edges come in pairs, the top or left one is first.
pub(in crate::hex) struct BoardLayout<const W: usize> {
    pub size: Size,
    pub cells: usize,
    pub board: Bits<W>,
    /// The cells along each side's edges.
    pub edges: BySeat<[Bits<W>; 2]>,
    pub(super) neighbours: Vec<Bits<W>>,
    pub(super) bridges: Vec<Vec<Reach<W>>>,
    /// Every edge template wherever it fits.
    pub(super) templates: BySeat<[Vec<Reach<W>>; 2]>,
}

impl<const W: usize> BoardLayout<W> {
    pub fn new(size: Size) -> Self {
        let cells = usize::from(size.columns) * usize::from(size.rows);
        let mut layout = Self {
            size,
            cells,
            board: (0..cells).collect(),
            edges: BySeat::default(),
            neighbours: Vec::new(),
            bridges: Vec::new(),
            templates: BySeat::default(),
        };
        for seat in Seat::ALL {
            layout.edges[seat] = CellSet::edges(size, seat).map(|edge| layout.pack(edge));
            layout.templates[seat] =
                [Edge::Near, Edge::Far].map(|edge| templates::along(&layout, seat, edge));
        }
        layout.neighbours =
            (0..cells).map(|cell| layout.spread(Bits::only(cell)).without(cell)).collect();
        layout.bridges = (0..cells).map(|cell| layout.bridges_from(cell)).collect();
        layout
    }

    fn bridges_from(&self, cell: Cell) -> Vec<Reach<W>> {
        let around = self.neighbours[cell];
        let beyond = (self.spread(around) - around).without(cell);
        let shared = beyond.cells().map(|other| (other, around & self.neighbours[other]));
        shared.filter(|(_, carrier)| carrier.len() == 2).collect()
    }

    pub fn cell(&self, point: Point) -> Cell {
        usize::from(point.row) * usize::from(self.size.columns) + usize::from(point.column)
    }

    pub fn point(&self, cell: Cell) -> Point {
        let columns = u16::from(self.size.columns);
        Point { column: (cell as u16 % columns) as u8, row: (cell as u16 / columns) as u8 }
    }

    pub fn pack(&self, cells: CellSet) -> Bits<W> {
        cells.points().map(|point| self.cell(point)).collect()
    }

    pub fn pack_stones(&self, stones: BySeat<CellSet>) -> Stones<W> {
        BySeat { first: self.pack(stones.first), second: self.pack(stones.second) }
    }

    pub fn unpack(&self, cells: Bits<W>) -> CellSet {
        cells.cells().map(|cell| self.point(cell)).collect()
    }

    pub fn empty(&self, stones: Stones<W>) -> Bits<W> {
        self.board - stones.first - stones.second
    }

    /// These cells and all that touch them.
    #[inline]
    pub fn spread(&self, cells: Bits<W>) -> Bits<W> {
        let columns = usize::from(self.size.columns);
        let [left, right] = self.edges.second;
        let with_left = cells | (cells - left).back(1);
        let with_right = cells | (cells - right).forward(1);
        (with_left | with_right | with_left.forward(columns) | with_right.back(columns))
            & self.board
    }

    /// Those of `stones` that are joined to one of `seeds`.
    #[inline]
    pub fn group(&self, stones: Bits<W>, seeds: Bits<W>) -> Bits<W> {
        let mut group = stones & seeds;
        loop {
            let grown = self.spread(group) & stones;
            if grown == group {
                return group;
            }
            group = grown;
        }
    }

    /// The groups that `stones` form.
    pub fn groups(&self, mut stones: Bits<W>) -> impl Iterator<Item = Bits<W>> {
        std::iter::from_fn(move || {
            let group = self.group(stones, Bits::only(stones.first()?));
            stones -= group;
            Some(group)
        })
    }

    /// The last empty cell of a chain for `seat` that needs the fewest of the `usable` cells.
    pub fn on_shortest_chain(&self, own: Bits<W>, usable: Bits<W>, seat: Seat) -> Option<Cell> {
        let [mut reached, goal] =
            self.edges[seat].map(|edge| self.spread(self.group(own, edge)) | edge);
        loop {
            let steps = reached & usable;
            if steps.meets(goal) {
                return (steps & goal).first();
            }
            let further = reached | self.spread(self.group(own | steps, steps));
            if further == reached {
                return None;
            }
            reached = further;
        }
    }
}
