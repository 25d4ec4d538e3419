//! The exact solver for Hex: depth-first proof-number search (DFPN), pruned by H-search,
//! inferior cell analysis and the relevance zones of earlier proofs.

mod dfpn;
mod recall;
mod resistance;
mod root;
#[cfg(test)]
mod tests;
mod tt;
mod zone;
mod zone_table;

pub(super) use root::solve;

use super::cells::CellSet;
use super::knowledge::{Proved, for_width};
use crate::game::{BySeat, Seat, Size};
use crate::grid::Point;
use dfpn::DfpnSearcher;
use tt::SolverTt;

/// Who wins. A `proof` holds the empty cells that the win relies on: the winner still wins if the
/// loser is given all the others.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Verdict {
    /// The mover wins by playing `by`, which is in the proof.
    Won {
        by: Point,
        proof: CellSet,
    },
    Lost {
        proof: CellSet,
    },
}

/// Solves positions on one board for a player, and remembers its work from one to the next. It
/// knows nothing of the swap.
pub(super) struct Prover {
    board: CellSet,
    inner: Box<dyn AnyProver + Send>,
}

impl Prover {
    /// Its table starts small, and grows to at most `memory` bytes.
    pub fn new(size: Size, memory: usize) -> Self {
        let inner: Box<dyn AnyProver + Send> = for_width!(size, WORDS => {
            Box::new((DfpnSearcher::<WORDS>::new(size), SolverTt::<WORDS>::new(memory)))
        });
        Self { board: CellSet::whole_board(size), inner }
    }

    /// Searches until the position is solved or `keep_going` says no. That is asked before each
    /// position but the first, so what needs no search is always answered.
    pub fn prove(
        &mut self,
        stones: BySeat<CellSet>,
        to_move: Seat,
        keep_going: &mut dyn FnMut() -> bool,
    ) -> Option<Verdict> {
        self.inner.prove(stones, to_move, keep_going)
    }

    /// The next move of a proved win, and the proof to bring back with the reply to it.
    ///
    /// `proof` is the one that came with the last move of `to_move`. The opponent is given every
    /// cell outside it, which leaves a small position that is known to be won. Each new proof lies
    /// within the last, so the game ends in no more moves than the first had cells. There is no
    /// answer if `keep_going` says no, or if the proof does not belong to this game.
    pub fn follow_up(
        &mut self,
        mut stones: BySeat<CellSet>,
        to_move: Seat,
        proof: CellSet,
        keep_going: &mut dyn FnMut() -> bool,
    ) -> Option<(Point, CellSet)> {
        stones[!to_move] = stones[!to_move] | (self.board - stones[to_move] - proof);
        match self.prove(stones, to_move, keep_going)? {
            Verdict::Won { by, proof } => Some((by, proof)),
            Verdict::Lost { .. } => None,
        }
    }
}

/// A searcher and its table, of any width.
trait AnyProver {
    fn prove(
        &mut self,
        stones: BySeat<CellSet>,
        to_move: Seat,
        keep_going: &mut dyn FnMut() -> bool,
    ) -> Option<Verdict>;
}

impl<const W: usize> AnyProver for (DfpnSearcher<W>, SolverTt<W>) {
    fn prove(
        &mut self,
        stones: BySeat<CellSet>,
        to_move: Seat,
        keep_going: &mut dyn FnMut() -> bool,
    ) -> Option<Verdict> {
        let (searcher, tt) = self;
        let stones = searcher.analyst.layout.pack_stones(stones);
        let Proved { by, proof } = searcher.prove(tt, stones, to_move, &mut |_| keep_going())?;
        let layout = &searcher.analyst.layout;
        let proof = layout.unpack(proof);
        Some(by.map_or(Verdict::Lost { proof }, |by| Verdict::Won { by: layout.point(by), proof }))
    }
}
