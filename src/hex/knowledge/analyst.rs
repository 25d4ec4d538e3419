//! Puts fill-in, H-search and inferior cell analysis together, for one width of set.
//!
//! A *proof* is a set of empty cells in which the winner still wins when the loser is given all
//! the others.

use super::bits::{Bits, Cell};
use super::fill_in::fill_in;
use super::graph::Graph;
use super::h_search::{Goal, HSearch, Threat};
use super::inferior::{Pruned, prune};
use super::layout::{BoardLayout, Stones};
use crate::game::{BySeat, Seat, Size};

/// What a position is, as far as can be told without a search.
pub(in crate::hex) enum SizedAnalysis<const W: usize> {
    Proved(Proved<W>),
    Open(Unproved<W>),
}

/// A position whose winner is known.
#[derive(Clone, Copy)]
pub(in crate::hex) struct Proved<const W: usize> {
    /// The move that wins, or none if the mover loses.
    pub by: Option<Cell>,
    pub proof: Bits<W>,
}

/// A position that takes a search.
#[derive(Clone, Copy)]
pub(in crate::hex) struct Unproved<const W: usize> {
    /// The stones, with dead and captured cells filled in.
    pub stones: Stones<W>,
    pub candidates: Bits<W>,
    /// What a proof for each side needs besides the proofs of the candidates.
    pub grounds: BySeat<Bits<W>>,
    /// The empty cells that the opponent has connected to each of its edges.
    their_reach: [Bits<W>; 2],
}

/// What the steps of an analysis find, before a proof is shrunk.
enum Finding<const W: usize> {
    WinInOne(Cell),
    /// The side that wins even moving second, and the cells that it needs.
    Connection(Seat, Bits<W>),
    Open(Unproved<W>),
}

/// Analyses positions on one board. The graph and both sides' `reach` describe a position once
/// [`find_win`](Self::find_win) has found nothing in it.
pub(in crate::hex) struct SizedAnalyst<const W: usize> {
    pub layout: BoardLayout<W>,
    pub graph: Graph<W>,
    pub connections: BySeat<HSearch<W>>,
}

impl<const W: usize> SizedAnalyst<W> {
    /// `most_tries` bounds each search for connections.
    pub fn new(size: Size, most_tries: usize) -> Self {
        let connections = BySeat::from_fn(|_| HSearch::new(most_tries));
        Self { layout: BoardLayout::new(size), graph: Graph::default(), connections }
    }

    pub fn examine(&mut self, stones: Stones<W>, mover: Seat) -> SizedAnalysis<W> {
        match self.find_candidates(stones, mover) {
            SizedAnalysis::Open(unproved) => (self.find_win(stones, mover, &unproved))
                .map_or(SizedAnalysis::Open(unproved), SizedAnalysis::Proved),
            proved => proved,
        }
    }

    /// The first half of an analysis, which leaves out the mover's own connections.
    pub fn find_candidates(&mut self, stones: Stones<W>, mover: Seat) -> SizedAnalysis<W> {
        SizedAnalysis::Proved(match self.search(stones, mover) {
            Finding::WinInOne(by) => Proved { by: Some(by), proof: Bits::only(by) },
            Finding::Connection(winner, carrier) => self.connected(stones, mover, winner, carrier),
            Finding::Open(unproved) => return SizedAnalysis::Open(unproved),
        })
    }

    /// Takes the steps from the cheapest to the dearest, until one decides the position.
    fn search(&mut self, stones: Stones<W>, mover: Seat) -> Finding<W> {
        let Self { layout, graph, connections } = self;
        graph.set_up(layout, stones);
        let [near, far] = graph.sides[mover].shores;
        if let (Some(by), None) = ((near & far).first(), graph.winner) {
            return Finding::WinInOne(by);
        }
        let mut grounds = fill_in(layout, graph);
        if let Some(winner) = graph.winner {
            return Finding::Connection(winner, grounds[winner]);
        }

        let theirs = &mut connections[!mover];
        theirs.search(layout, graph.stones, !mover, Goal::Connection);
        if let Some(carrier) = theirs.across {
            return Finding::Connection(!mover, carrier | grounds[!mover]);
        }
        let Pruned { candidates, answers } = prune(layout, graph, mover, theirs.mustplay);
        grounds[!mover] |= theirs.behind_mustplay() | answers;
        if candidates.is_empty() {
            return Finding::Connection(!mover, grounds[!mover]);
        }
        Finding::Open(Unproved {
            stones: graph.stones,
            candidates,
            grounds,
            their_reach: theirs.reach,
        })
    }

    /// The second half: a connection or semi-connection between the mover's edges. If other
    /// positions have come since the first half, it needs [`resume`](Self::resume).
    pub fn find_win(
        &mut self,
        stones: Stones<W>,
        mover: Seat,
        unproved: &Unproved<W>,
    ) -> Option<Proved<W>> {
        let (own, grounds) = (&mut self.connections[mover], unproved.grounds[mover]);
        own.search(&self.layout, unproved.stones, mover, Goal::Threat);
        if let Some(carrier) = own.across {
            return Some(self.connected(stones, mover, mover, carrier | grounds));
        }
        let &Threat { key, carrier } = own.threats.iter().min_by_key(|it| it.carrier.len())?;
        Some(self.won(stones, mover, key, carrier | grounds))
    }

    /// Goes back to a position whose candidates were found earlier.
    pub fn resume(&mut self, unproved: &Unproved<W>, mover: Seat) {
        self.graph.set_up(&self.layout, unproved.stones);
        self.connections[!mover].reach = unproved.their_reach;
    }

    /// A win by playing `by`, with no more of `proof` than it needs.
    pub fn won(
        &mut self,
        mut stones: Stones<W>,
        mover: Seat,
        by: Cell,
        proof: Bits<W>,
    ) -> Proved<W> {
        stones[mover] = stones[mover].with(by);
        Proved { by: Some(by), proof: self.shrink(stones, mover, proof.without(by)).with(by) }
    }

    /// A loss, with no more of `proof` than the opponent needs.
    pub fn lost(&mut self, stones: Stones<W>, mover: Seat, proof: Bits<W>) -> Proved<W> {
        Proved { by: None, proof: self.shrink(stones, !mover, proof) }
    }

    /// `winner` wins even moving second. If it is to move, it takes the shortest way to the end.
    pub fn connected(
        &mut self,
        stones: Stones<W>,
        mover: Seat,
        winner: Seat,
        proof: Bits<W>,
    ) -> Proved<W> {
        let proof = self.shrink(stones, winner, proof);
        let by = (winner == mover).then(|| {
            let by = self.layout.on_shortest_chain(stones[mover], proof, mover);
            by.or(self.layout.empty(stones).first()).unwrap_or_default()
        });
        Proved { by, proof: by.map_or(proof, |by| proof.with(by)) }
    }

    /// Proof shrinking: once the loser has all the cells outside a proof, some within it are dead
    /// or the loser's.
    fn shrink(&mut self, mut stones: Stones<W>, winner: Seat, proof: Bits<W>) -> Bits<W> {
        stones[!winner] = self.layout.board - stones[winner] - proof;
        self.graph.set_up(&self.layout, stones);
        let captured = fill_in(&self.layout, &mut self.graph)[winner];
        if self.graph.winner.is_some() { captured } else { captured | self.graph.empty }
    }
}
