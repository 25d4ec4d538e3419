//! Finds forced wins with the solver, and holds on to one until it has been played out.

use std::time::Duration;

use super::allowance::Allowance;
use crate::game::{BySeat, Point, Size};
use crate::hex::cells::CellSet;
use crate::hex::judgement::Stones;
use crate::hex::solver::{Prover, Verdict};

/// The most positions that the solver gets for a win that is known to be there. Only the clock
/// cuts that short, so that a small limit on nodes cannot lose a won game.
const POSITIONS_FOR_A_KNOWN_WIN: u64 = 20_000;

pub(super) struct Proofs {
    prover: Prover,
    /// For each side, since one player may be asked to move for both.
    held: BySeat<Option<Win>>,
}

/// A win that was proved at an earlier turn.
#[derive(Clone, Copy)]
struct Win {
    /// The position after the winning move.
    stones: Stones,
    /// The cells that it relies on, if they are known.
    cells: Option<CellSet>,
}

impl Proofs {
    pub fn new(size: Size, bytes: usize) -> Self {
        Self { prover: Prover::new(size, bytes), held: BySeat::default() }
    }

    /// Looks for a proof in a limited number of positions.
    pub fn seek(
        &mut self,
        stones: &Stones,
        positions: u64,
        allowance: &Allowance,
    ) -> Option<Verdict> {
        self.prover.prove(stones.by_seat, stones.to_move, &mut within(positions, allowance))
    }

    /// Remembers that a move wins, and returns the cells that the win relies on if it can.
    pub fn hold(
        &mut self,
        mut stones: Stones,
        by: Point,
        cells: Option<CellSet>,
        allowance: &Allowance,
    ) -> Option<CellSet> {
        let winner = stones.to_move;
        stones.play(by.into());
        let cells =
            cells.or_else(|| match self.seek(&stones, POSITIONS_FOR_A_KNOWN_WIN, allowance)? {
                Verdict::Lost { proof } => Some(proof | by.into()),
                Verdict::Won { .. } => None,
            });
        self.held[winner] = Some(Win { stones, cells });
        cells
    }

    /// The next move of the win in hand, if the opponent has just answered its last one.
    pub fn follow_up(
        &mut self,
        stones: &Stones,
        allowance: &Allowance,
    ) -> Option<(Point, CellSet)> {
        let (mover, win) = (stones.to_move, self.held[stones.to_move]?);
        let (own, others) = (win.stones.by_seat[mover], win.stones.by_seat[!mover]);
        let replies = stones.by_seat[!mover] - others;
        if stones.by_seat[mover] != own
            || replies.len() != 1
            || stones.by_seat[!mover] - replies != others
        {
            return None;
        }
        let cells = win.cells.unwrap_or(stones.empty());
        // The first few positions are worth a late move, since they nearly always suffice.
        let (mut rest, mut free) = (within(POSITIONS_FOR_A_KNOWN_WIN, allowance), 0..8);
        self.prover.follow_up(stones.by_seat, mover, cells, &mut || free.next().is_some() || rest())
    }
}

fn within(positions: u64, allowance: &Allowance) -> impl FnMut() -> bool {
    let mut left = 0..positions;
    move || left.next().is_some() && allowance.has_time(Duration::from_millis(2))
}
