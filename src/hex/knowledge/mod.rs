//! What can be proved about a Hex position without a tree search: virtual connections (H-search),
//! the mustplay, and inferior cells (dead, captured, dominated, vulnerable and reversible).

mod analyst;
mod bits;
mod fill_in;
mod graph;
mod h_search;
mod inferior;
mod layout;
mod link;
mod templates;
#[cfg(test)]
pub(super) mod tests;

pub(super) use analyst::{Proved, SizedAnalysis, SizedAnalyst, Unproved};
pub(super) use bits::{Bits, Cell, for_width};
pub(super) use layout::{BoardLayout, Stones};

use super::cells::CellSet;
use super::geometry::{Edge, End};
use crate::game::{BySeat, Seat, Size};
use crate::grid::Point;
use h_search::Goal;

/// Bounds the search for one side's connections, so that a crowded 19x19 board takes milliseconds.
const MOST_TRIES: usize = 20_000;

/// What is known of a position. A `proof` holds the empty cells that a win relies on: the winner
/// still wins if the loser is given all the others.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Analysis {
    /// The mover wins by playing `by`, which is in the proof, and is empty unless no cell is.
    Won { by: Point, proof: CellSet },
    /// The opponent wins whatever the mover does.
    Lost { proof: CellSet },
    Open {
        /// If the mover can win, one of these wins. There is at least one.
        candidates: CellSet,
        /// Empty cells that can be given to each side without changing who wins.
        filled: BySeat<CellSet>,
    },
}

/// A virtual connection (VC): two ends that a side can join within the empty cells of `carrier`,
/// even moving second.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Connection {
    /// An edge, or a stone that stands for its group.
    pub ends: [End; 2],
    pub carrier: CellSet,
}

/// Analyses positions on one board, and reuses its memory. It knows nothing of the swap.
pub(super) struct Analyst(Box<dyn AnyAnalyst + Send>);

impl Analyst {
    pub fn new(size: Size) -> Self {
        Self(for_width!(size, WORDS => Box::new(SizedAnalyst::<WORDS>::new(size, MOST_TRIES))))
    }

    /// Takes any number of stones of each side, and games that are over.
    pub fn analyse(&mut self, stones: BySeat<CellSet>, to_move: Seat) -> Analysis {
        self.0.analyse(stones, to_move)
    }

    /// The smallest connection found between each two of the edges and groups of `seat`, smallest
    /// first. There are none once its edges are joined.
    pub fn connections(&mut self, stones: BySeat<CellSet>, seat: Seat) -> Vec<Connection> {
        self.0.connections(stones, seat)
    }
}

/// A [`SizedAnalyst`] of any width.
trait AnyAnalyst {
    fn analyse(&mut self, stones: BySeat<CellSet>, to_move: Seat) -> Analysis;
    fn connections(&mut self, stones: BySeat<CellSet>, seat: Seat) -> Vec<Connection>;
}

impl<const W: usize> AnyAnalyst for SizedAnalyst<W> {
    fn analyse(&mut self, stones: BySeat<CellSet>, to_move: Seat) -> Analysis {
        let stones = self.layout.pack_stones(stones);
        let analysis = self.examine(stones, to_move);
        let layout = &self.layout;
        match analysis {
            SizedAnalysis::Proved(Proved { by: Some(by), proof }) => {
                Analysis::Won { by: layout.point(by), proof: layout.unpack(proof) }
            }
            SizedAnalysis::Proved(Proved { by: None, proof }) => {
                Analysis::Lost { proof: layout.unpack(proof) }
            }
            SizedAnalysis::Open(unproved) => {
                let candidates = layout.unpack(unproved.candidates);
                Analysis::Open {
                    candidates,
                    filled: BySeat::from_fn(|seat| {
                        layout.unpack(unproved.stones[seat] - stones[seat])
                    }),
                }
            }
        }
    }

    fn connections(&mut self, stones: BySeat<CellSet>, seat: Seat) -> Vec<Connection> {
        let Self { layout, graph, connections } = self;
        let (stones, search) = (layout.pack_stones(stones), &mut connections[seat]);
        graph.set_up(layout, stones);
        if graph.winner == Some(seat) {
            return Vec::new();
        }
        search.search(layout, stones, seat, Goal::Everything);
        let mut found: Vec<_> = (search.between_anchors())
            .map(|(anchors, carrier)| {
                let end = |(anchor, group): (usize, Bits<W>)| match anchor {
                    0 => End::Edge(Edge::Near),
                    1 => End::Edge(Edge::Far),
                    _ => {
                        let stone = (group & layout.spread(carrier)).first().or(group.first());
                        End::Cell(layout.point(stone.expect("a group has a stone")))
                    }
                };
                Connection { ends: anchors.map(end), carrier: layout.unpack(carrier) }
            })
            .collect();
        found.sort_by_key(|connection| connection.carrier.len());
        found
    }
}
