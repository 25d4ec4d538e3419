//! What an exact solver is asked, and what it answers.

use std::time::Duration;

use super::{Control, Game, Outcome};

/// Solves a position that has a legal move. It gives `None` if it is stopped or reaches a limit.
pub(crate) type Solver<G> = fn(&G, &SolveRequest<'_>) -> Option<Solution<<G as Game>::Move>>;

/// How to solve a position.
pub(crate) struct SolveRequest<'a> {
    /// Asks for the value of every move, not only for a best one.
    pub all_moves: bool,
    /// The most memory to use, in bytes.
    pub memory: usize,
    pub threads: usize,
    /// Gives up after about this many positions.
    pub nodes: Option<u64>,
    /// Gives up after this long.
    pub time: Option<Duration>,
    pub control: Control,
    /// Called often, from any thread.
    pub progress: &'a (dyn Fn(SolveProgress) + Sync),
}

impl SolveRequest<'_> {
    /// Asks for one best move, in one thread, with no limit on the work.
    pub fn new() -> Self {
        Self {
            all_moves: false,
            memory: usize::from(crate::host::default_megabytes(256)) << 20,
            threads: 1,
            nodes: None,
            time: None,
            control: Control::new(),
            progress: &|_| (),
        }
    }

    /// Passes on a solver's progress, and says whether it may go on.
    pub fn report(&self, progress: SolveProgress) -> bool {
        (self.progress)(progress);
        !self.control.is_stopped()
            && self.nodes.is_none_or(|most| progress.nodes < most)
            && self.time.is_none_or(|time| self.control.elapsed() < time)
    }
}

/// How far a solver has come.
#[derive(Clone, Copy, Debug)]
pub(crate) struct SolveProgress {
    /// Positions visited.
    pub nodes: u64,
    /// Root moves that have been solved.
    pub moves_done: usize,
    /// Root moves that may need solving.
    pub moves: usize,
}

/// A position's game-theoretic value.
#[derive(Clone, Debug)]
pub(crate) struct Solution<M> {
    /// The result with best play.
    pub outcome: Outcome,
    /// Moves and where each leads with best play: all of them if asked, or else a best one.
    pub moves: Vec<(M, Outcome)>,
    /// Positions visited.
    pub nodes: u64,
}
