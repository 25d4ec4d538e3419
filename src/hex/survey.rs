//! What is known of a position without a search, as plain data for a front end.

use super::geometry::{Edge, End};
use super::knowledge::{Analysis, Analyst};
use super::rules::Hex;
use crate::game::{BySeat, Seat};
use crate::grid::Point;

/// The state of a position for the side to move, leaving swapping aside.
pub(crate) enum Survey {
    /// The mover wins by playing `by`, and needs no empty cell outside `proof`.
    Won { by: Point, proof: Vec<Point> },
    /// The opponent wins, and needs no empty cell outside `proof`.
    Lost { proof: Vec<Point> },
    Open {
        /// If the mover can win, one of these wins.
        candidates: Vec<Point>,
        /// Empty cells that can be given to each side without changing who wins.
        filled: BySeat<Vec<Point>>,
    },
}

/// Two ends that a side can join within `carrier`, even moving second.
pub(crate) struct VirtualConnection {
    /// Each a stone's cell, or an edge by its point of the compass.
    pub ends: [String; 2],
    pub carrier: Vec<Point>,
}

impl Hex {
    pub(crate) fn survey(&self) -> Survey {
        match Analyst::new(self.size).analyse(self.stones, self.to_move) {
            Analysis::Won { by, proof } => Survey::Won { by, proof: proof.points().collect() },
            Analysis::Lost { proof } => Survey::Lost { proof: proof.points().collect() },
            Analysis::Open { candidates, filled } => {
                let candidates = candidates.points().collect();
                Survey::Open {
                    candidates,
                    filled: BySeat::from_fn(|seat| filled[seat].points().collect()),
                }
            }
        }
    }

    /// The virtual connections between the groups and edges of `seat`, smallest first.
    pub(crate) fn virtual_connections(&self, seat: Seat) -> Vec<VirtualConnection> {
        let name = |end| match (end, seat) {
            (End::Cell(stone), _) => stone.to_string(),
            (End::Edge(Edge::Near), Seat::First) => "north".to_owned(),
            (End::Edge(Edge::Far), Seat::First) => "south".to_owned(),
            (End::Edge(Edge::Near), Seat::Second) => "west".to_owned(),
            (End::Edge(Edge::Far), Seat::Second) => "east".to_owned(),
        };
        let connections = Analyst::new(self.size).connections(self.stones, seat).into_iter();
        connections
            .map(|found| VirtualConnection {
                ends: found.ends.map(name),
                carrier: found.carrier.points().collect(),
            })
            .collect()
    }
}
