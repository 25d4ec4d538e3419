//! Exact counts of the stones that a side still lacks, by 0-1 breadth-first search.

use std::collections::VecDeque;

use super::cells::{ByCell, CellSet};
use super::geometry::{Edge, End};
use super::rules::Hex;
use crate::game::Seat;
use crate::grid::Point;

/// What counts as joined.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Joins {
    /// Only neighbours: the count is of the stones missing for a win.
    Solid,
    /// Bridges too: the count is of the stones missing for a chain of them.
    Bridged,
}

/// One side's ways across the board. An own stone costs 0, an empty cell 1, and an enemy blocks.
#[derive(Clone, Copy)]
pub(super) struct Crossing<'a> {
    pub position: &'a Hex,
    pub seat: Seat,
    pub joins: Joins,
}

/// The cheapest way from an edge to a cell, that cell included.
#[derive(Clone, Copy)]
struct Way {
    stones: u16,
    previous: Option<Point>,
}

impl Crossing<'_> {
    /// The fewest stones that would join the edges, or `None` if the opponent has won.
    pub fn missing(self) -> Option<u16> {
        self.arrival(&self.ways_from(Edge::Near)).map(|(stones, _)| stones)
    }

    /// The empty cells of one cheapest way, from the near edge.
    pub fn missing_cells(self) -> Vec<Point> {
        let ways = self.ways_from(Edge::Near);
        let last = self.arrival(&ways).map(|(_, cell)| cell);
        let way = std::iter::successors(last, |&cell| ways[cell]?.previous);
        let mut cells: Vec<Point> =
            way.filter(|&cell| self.position.empty.contains(cell)).collect();
        cells.reverse();
        cells
    }

    /// The empty cells of every cheapest way: a stone on any of them leaves one fewer missing.
    pub fn useful_cells(self) -> CellSet {
        let (near, far) = (self.ways_from(Edge::Near), self.ways_from(Edge::Far));
        let Some((fewest, _)) = self.arrival(&near) else { return CellSet::default() };
        let through = |cell: Point| Some(near[cell]?.stones + far[cell]?.stones - 1);
        self.position.empty.points().filter(|&cell| through(cell) == Some(fewest)).collect()
    }

    fn arrival(self, ways: &ByCell<Option<Way>>) -> Option<(u16, Point)> {
        let arrivals =
            self.joined_to(Edge::Far).filter_map(|cell| Some((ways[cell]?.stones, cell)));
        arrivals.min_by_key(|&(stones, cell)| (stones, self.position.remoteness(cell)))
    }

    /// The cells where a stone would be joined to an edge.
    fn joined_to(self, edge: Edge) -> impl Iterator<Item = Point> {
        let Self { position, seat, joins } = self;
        let on_edge = position.edge(seat, edge);
        let is_bridged = move |cell| {
            joins == Joins::Bridged
                && position.open_bridges(cell, seat).any(|bridge| bridge.to == End::Edge(edge))
        };
        let nearby = on_edge.with_neighbours() & (position.empty | position.stones[seat]);
        nearby.points().filter(move |&cell| on_edge.contains(cell) || is_bridged(cell))
    }

    /// Free steps go to the front of the queue, so the first way found to a cell is the cheapest.
    fn ways_from(self, edge: Edge) -> ByCell<Option<Way>> {
        let Self { position, seat, joins } = self;
        let mut ways = ByCell::filled(None);
        let mut queue = VecDeque::new();
        let mut reach = |queue: &mut VecDeque<_>, cell: Point, stones: u16, previous| {
            if ways[cell].is_some() {
                return;
            }
            if position.stones[seat].contains(cell) {
                ways[cell] = Some(Way { stones, previous });
                queue.push_front((cell, stones));
            } else if position.empty.contains(cell) {
                ways[cell] = Some(Way { stones: stones + 1, previous });
                queue.push_back((cell, stones + 1));
            }
        };
        self.joined_to(edge).for_each(|cell| reach(&mut queue, cell, 0, None));
        while let Some((cell, stones)) = queue.pop_front() {
            position.neighbours(cell).for_each(|next| reach(&mut queue, next, stones, Some(cell)));
            if joins == Joins::Bridged {
                for bridge in position.open_bridges(cell, seat) {
                    if let End::Cell(next) = bridge.to {
                        reach(&mut queue, next, stones, Some(cell));
                    }
                }
            }
        }
        ways
    }
}
