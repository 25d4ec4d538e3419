//! Finds forced wins with the solver, and holds on to one until it has been played out.

use std::time::Duration;

use super::timeman::TimeManager;
use crate::game::{BySeat, Size};
use crate::grid::Point;
use crate::hex::cells::CellSet;
use crate::hex::policy_value::Situation;
use crate::hex::solver::{Prover, Verdict};

/// The most positions that the solver gets for a win that is known to be there. Only the clock
/// cuts that short, so that a small limit on nodes cannot lose a won game.
const POSITIONS_FOR_A_KNOWN_WIN: u64 = 20_000;
/// More than one side's moves in the longest game.
const MOST_HELD: usize = 400;

pub(super) struct Proofs {
    prover: Prover,
    /// For each side, since one player may be asked to move for both. Earlier ones are kept, since
    /// the latest may be from a move that was only pondered, or has been taken back.
    held: BySeat<Vec<Win>>,
}

/// A win that was proved at an earlier turn.
#[derive(Clone, Copy)]
struct Win {
    /// The position after the winning move.
    situation: Situation,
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
        situation: &Situation,
        positions: u64,
        time_manager: &TimeManager,
    ) -> Option<Verdict> {
        self.prover.prove(situation.stones, situation.to_move, &mut within(positions, time_manager))
    }

    /// Remembers that a move wins, and returns the cells that the win relies on if it can.
    pub fn hold(
        &mut self,
        mut situation: Situation,
        by: Point,
        cells: Option<CellSet>,
        time_manager: &TimeManager,
    ) -> Option<CellSet> {
        let winner = situation.to_move;
        situation.play(by);
        let cells = cells.or_else(|| {
            match self.seek(&situation, POSITIONS_FOR_A_KNOWN_WIN, time_manager)? {
                Verdict::Lost { proof } => Some(proof | by.into()),
                Verdict::Won { .. } => None,
            }
        });
        let held = &mut self.held[winner];
        held.retain(|win| win.situation != situation);
        held.drain(..held.len().saturating_sub(MOST_HELD));
        held.push(Win { situation, cells });
        cells
    }

    /// The next move of the latest win in hand that the opponent has answered. Without its cells
    /// that takes a whole new proof, which is not worth making beside another.
    pub fn follow_up(
        &mut self,
        situation: &Situation,
        has_other_proof: bool,
        time_manager: &TimeManager,
    ) -> Option<(Point, CellSet)> {
        let mover = situation.to_move;
        let win = self.held[mover].iter().rfind(|win| win.survives_in(situation))?;
        let cells = win.cells.or((!has_other_proof).then(|| situation.empty()))?;
        // The first positions are small, and worth a late move since they nearly always suffice.
        let (mut rest, mut free) = (within(POSITIONS_FOR_A_KNOWN_WIN, time_manager), 0..64);
        self.prover
            .follow_up(situation.stones, mover, cells, &mut || free.next().is_some() || rest())
    }
}

impl Win {
    /// Whether the winner, now to move, has all its stones and has lost at most one of the cells.
    fn survives_in(&self, now: &Situation) -> bool {
        let (then, winner) = (self.situation.stones, now.to_move);
        let taken = now.stones[!winner] & self.cells.unwrap_or(self.situation.empty());
        (then[winner] - now.stones[winner]).is_empty() && taken.len() <= 1
    }
}

fn within(positions: u64, time_manager: &TimeManager) -> impl FnMut() -> bool {
    let mut left = 0..positions;
    move || {
        left.next().is_some()
            && time_manager.has_time(Duration::from_millis(2))
            && !time_manager.is_past_soft_limit(|| 2.0)
    }
}
