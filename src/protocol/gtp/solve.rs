//! The commands that find the exact result, without swap.

use std::time::Duration;

use super::arguments::colour_name;
use super::{Arguments, Engine, Reply, spaced};
use crate::game::{Game, Outcome, PlayerError, Seat, Solution, SolveRequest};
use crate::hex::Move;

pub(super) struct SolverLimits {
    /// Zero for no limit.
    pub time: Duration,
    pub mebibytes: u16,
    pub threads: u8,
}

impl Default for SolverLimits {
    /// A large board would take for ever, so a stray click must end by itself.
    fn default() -> Self {
        Self { time: Duration::from_secs(60), mebibytes: 256, threads: 1 }
    }
}

impl Engine {
    pub(super) fn winner(&mut self, arguments: Arguments<'_>) -> Reply {
        let seat = self.side(arguments)?;
        let outcome = match self.board.position().outcome() {
            Some(outcome) => outcome,
            None => {
                let solution = self.solve(seat, false);
                let cause = solution.as_ref().err().map(ToString::to_string);
                self.unsolved = cause.map(|cause| (*self.board.position(), cause));
                solution?.outcome
            }
        };
        Ok(colour_name(if outcome == Outcome::Win(seat) { seat } else { !seat }).to_owned())
    }

    pub(super) fn winning_moves(&mut self, arguments: Arguments<'_>) -> Reply {
        let seat = self.side(arguments)?;
        self.board.check_unfinished()?;
        let moves = self.solve(seat, true)?.moves.into_iter();
        let winning = moves.filter(|&(_, outcome)| outcome == Outcome::Win(seat));
        Ok(spaced(winning.filter_map(|(winning, _)| winning.cell())))
    }

    fn solve(&self, seat: Seat, all_moves: bool) -> Result<Solution<Move>, PlayerError> {
        let solver = self.options.entry.solver.ok_or("there is no solver")?;
        let SolverLimits { time, mebibytes, threads } = self.solver;
        let request = SolveRequest {
            all_moves,
            memory: usize::from(mebibytes).saturating_mul(1 << 20),
            threads: threads.into(),
            time: (!time.is_zero()).then_some(time),
            control: self.control.clone(),
            ..SolveRequest::new()
        };
        solver(self.board.record_for(seat, false).current(), &request).ok_or_else(|| {
            if self.control.is_stopped() {
                return "interrupted, with no result".into();
            }
            let seconds = time.as_secs_f64();
            format!("no result within {seconds} s; 'param_dfpn timelimit' allows more").into()
        })
    }
}
