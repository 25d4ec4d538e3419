//! Neighbours, distances and bridges on a Hex board.

use super::cells::CellSet;
use super::rules::Hex;
use crate::game::{Seat, Size};
use crate::grid::Point;

/// The steps to a cell's six neighbours, as (column, row), clockwise.
pub(super) const AROUND: [(i8, i8); 6] = [(0, -1), (1, -1), (1, 0), (0, 1), (-1, 1), (-1, 0)];

/// One of a side's two edges.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Edge {
    /// The top for Black, and the left for White.
    Near,
    /// The bottom for Black, and the right for White.
    Far,
}

/// Where a bridge leads.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum End {
    Cell(Point),
    Edge(Edge),
}

/// Two ends with two neighbours in common. While both of those are empty, stones on the ends
/// cannot be parted: if the opponent takes one, their owner takes the other.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Bridge {
    pub from: Point,
    pub to: End,
    /// The common neighbours, in order, which are enough to tell one bridge from another.
    pub carrier: [Point; 2],
}

pub(super) fn step(point: Point, (across, down): (i8, i8), size: Size) -> Option<Point> {
    let (column, row) =
        (point.column.checked_add_signed(across)?, point.row.checked_add_signed(down)?);
    (column < size.columns && row < size.rows).then_some(Point { column, row })
}

/// Where a cell lies once the board is turned half round, which changes nothing in the game.
pub(super) fn turned(point: Point, size: Size) -> Point {
    Point { column: size.columns - 1 - point.column, row: size.rows - 1 - point.row }
}

/// The fewest steps from one cell to another.
pub(super) fn distance(one: Point, other: Point) -> u32 {
    let across = i32::from(one.column) - i32::from(other.column);
    let down = i32::from(one.row) - i32::from(other.row);
    across.abs().max(down.abs()).max((across + down).abs()).unsigned_abs()
}

impl Hex {
    pub(super) fn neighbours(&self, point: Point) -> impl Iterator<Item = Point> {
        AROUND.iter().filter_map(move |&offset| step(point, offset, self.size))
    }

    pub(super) fn edge(&self, seat: Seat, edge: Edge) -> CellSet {
        CellSet::edges(self.size, seat)[edge as usize]
    }

    /// An edge's cells that hold stones of `seat`, with all the stones that are joined to them.
    pub(super) fn edge_group(&self, seat: Seat, edge: Edge) -> CellSet {
        self.stones[seat].joined_to(self.edge(seat, edge))
    }

    /// The cells where `seat` would win at once.
    pub(super) fn winning_cells(&self, seat: Seat) -> CellSet {
        let touching = |edge| self.edge_group(seat, edge).with_neighbours() | self.edge(seat, edge);
        touching(Edge::Near) & touching(Edge::Far) & self.empty
    }

    /// Grows with the straight-line distance from the middle of the board.
    pub(super) fn remoteness(&self, point: Point) -> u32 {
        let across = 2 * i32::from(point.column) + 1 - i32::from(self.size.columns);
        let down = 2 * i32::from(point.row) + 1 - i32::from(self.size.rows);
        (across * across + across * down + down * down).unsigned_abs()
    }

    /// The bridges from a cell to other cells and to the edges of `seat`, whatever is on them.
    pub(super) fn bridge_shapes(&self, from: Point, seat: Seat) -> impl Iterator<Item = Bridge> {
        (0..AROUND.len()).filter_map(move |direction| {
            let (left, right) = (AROUND[direction], AROUND[(direction + 1) % AROUND.len()]);
            let (one, other) = (step(from, left, self.size)?, step(from, right, self.size)?);
            let (across, down) = (left.0 + right.0, left.1 + right.1);
            let to = match (step(from, (across, down), self.size), seat, across, down) {
                (Some(cell), ..) => End::Cell(cell),
                (_, Seat::First, _, -2) | (_, Seat::Second, -2, _) => End::Edge(Edge::Near),
                (_, Seat::First, _, 2) | (_, Seat::Second, 2, _) => End::Edge(Edge::Far),
                _ => return None,
            };
            Some(Bridge { from, to, carrier: [one.min(other), one.max(other)] })
        })
    }

    /// Those whose carrier is empty.
    pub(super) fn open_bridges(&self, from: Point, seat: Seat) -> impl Iterator<Item = Bridge> {
        let is_open =
            |bridge: &Bridge| bridge.carrier.iter().all(|&cell| self.empty.contains(cell));
        self.bridge_shapes(from, seat).filter(is_open)
    }

    /// Whether an end is an edge or a stone of `seat`.
    pub(super) fn holds(&self, end: End, seat: Seat) -> bool {
        match end {
            End::Cell(cell) => self.stones[seat].contains(cell),
            End::Edge(_) => true,
        }
    }

    /// Whether a bridge's ends are stones or edges of `seat` that are not yet solidly joined.
    pub(super) fn needs(&self, bridge: Bridge, seat: Seat) -> bool {
        let far_end = || match bridge.to {
            End::Cell(cell) => cell.into(),
            End::Edge(edge) => self.edge(seat, edge),
        };
        self.holds(bridge.to, seat)
            && (self.stones[seat].joined_to(bridge.from.into()) & far_end()).is_empty()
    }
}
