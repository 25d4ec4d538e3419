//! Finds a chain of bridges from edge to edge, which wins whoever is to move.

use std::collections::VecDeque;

use super::cells::CellSet;
use super::geometry::{Bridge, Edge, End};
use super::rules::Hex;
use crate::game::Seat;

/// How many chains are tried while untangling bridges that overlap.
const MOST_TRIES: u32 = 512;

/// The fewest bridges, no two with a cell in common, that join the edges of `seat` through its
/// stones, from the near edge to the far one.
pub(super) fn held_chain(position: &Hex, seat: Seat) -> Option<Vec<Bridge>> {
    let mut search = ChainSearch { position, seat, banned: Vec::new(), tries: 0, best: None };
    search.untangle();
    search.best
}

struct ChainSearch<'a> {
    position: &'a Hex,
    seat: Seat,
    banned: Vec<Bridge>,
    tries: u32,
    best: Option<Vec<Bridge>>,
}

/// A group of stones, and how the search came to it.
struct Visit {
    group: CellSet,
    /// The earlier visit and the bridge from it. The near edge has none.
    by: Option<(usize, Bridge)>,
}

impl ChainSearch<'_> {
    /// One enemy stone would enter two bridges that overlap, so a sound chain does without one
    /// of them. Both ways are tried.
    fn untangle(&mut self) {
        self.tries += 1;
        let Some(chain) = self.shortest_chain() else { return };
        if self.best.as_ref().is_some_and(|best| best.len() <= chain.len()) {
            return;
        }
        let Some(overlapping) = first_overlap(&chain) else {
            self.best = Some(chain);
            return;
        };
        for bridge in overlapping {
            if self.tries < MOST_TRIES {
                self.banned.push(bridge);
                self.untangle();
                self.banned.pop();
            }
        }
    }

    /// Breadth-first from group to group, without regard to overlaps.
    fn shortest_chain(&self) -> Option<Vec<Bridge>> {
        let Self { position, seat, .. } = *self;
        let stones = position.stones[seat];
        let far_edge = position.edge(seat, Edge::Far);
        let mut seen = position.edge_group(seat, Edge::Near);
        let mut visits = vec![Visit { group: seen, by: None }];
        let mut pending = VecDeque::from([0]);
        let mut to_far_edge = None;
        while let Some(index) = pending.pop_front() {
            let group = visits[index].group;
            if !(group & far_edge).is_empty() {
                let chain = trace(&visits, index);
                return [to_far_edge, Some(chain)].into_iter().flatten().min_by_key(Vec::len);
            }
            let mut crossings: Vec<(Bridge, End)> =
                self.bridges_from(group).map(|bridge| (bridge, bridge.to)).collect();
            if index == 0 {
                let near_stones = stones & position.edge(seat, Edge::Near).with_neighbours();
                let moorings = self.bridges_from(near_stones);
                let moorings = moorings.filter(|bridge| bridge.to == End::Edge(Edge::Near));
                crossings.extend(moorings.map(|bridge| (bridge, End::Cell(bridge.from))));
            }
            for (bridge, end) in crossings {
                match end {
                    End::Cell(stone) if (stones - seen).contains(stone) => {
                        let group = stones.joined_to(stone.into());
                        seen |= group;
                        pending.push_back(visits.len());
                        visits.push(Visit { group, by: Some((index, bridge)) });
                    }
                    End::Edge(Edge::Far) if to_far_edge.is_none() => {
                        to_far_edge = Some([trace(&visits, index), vec![bridge]].concat());
                    }
                    _ => {}
                }
            }
        }
        to_far_edge
    }

    fn bridges_from(&self, stones: CellSet) -> impl Iterator<Item = Bridge> {
        (stones.points().flat_map(|stone| self.position.open_bridges(stone, self.seat)))
            .filter(|bridge| self.banned.iter().all(|banned| banned.carrier != bridge.carrier))
    }
}

/// The bridges from the near edge to a visit.
fn trace(visits: &[Visit], last: usize) -> Vec<Bridge> {
    let steps = std::iter::successors(visits[last].by, |&(earlier, _)| visits[earlier].by);
    let mut chain: Vec<Bridge> = steps.map(|(_, bridge)| bridge).collect();
    chain.reverse();
    chain
}

fn first_overlap(chain: &[Bridge]) -> Option<[Bridge; 2]> {
    chain.iter().enumerate().find_map(|(index, &one)| {
        let overlaps =
            |other: &&Bridge| other.carrier.iter().any(|cell| one.carrier.contains(cell));
        Some([one, *chain[..index].iter().find(overlaps)?])
    })
}
