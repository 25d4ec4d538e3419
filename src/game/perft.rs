//! Perft: counts the leaves of the game tree at a depth, to check and time move generation.

use std::time::{Duration, Instant};

use rayon::prelude::*;

use super::{Game, GameEntry, after};

/// Deeper than any count that could finish, and shallow enough for any stack.
const DEEPEST: u32 = 128;

/// A perft run and its settings.
pub(crate) struct Perft<'a, G: Game> {
    /// Counts a tree in one go, which can be neither stopped nor shared.
    count_whole: fn(&G, u32) -> u64,
    /// The depth of the trees that are counted in one go: some milliseconds' worth.
    whole_depth: u32,
    is_parallel: bool,
    is_stopped: &'a (dyn Fn() -> bool + Sync),
}

/// The result of "divide": the leaves under each root move.
pub(crate) struct Count {
    by_move: Vec<(String, u64)>,
    total: u64,
    elapsed: Duration,
}

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum PerftError {
    #[error("perft counts to a depth of at most {DEEPEST}, not {0}")]
    TooDeep(u32),
    #[error("perft was stopped before it had a count")]
    Stopped,
}

impl<'a, G: Game> Perft<'a, G> {
    /// Counts on the calling thread, in the fastest way that the game has.
    pub fn new(entry: &GameEntry<G>) -> Self {
        let (count_whole, whole_depth) = entry.perft.map_or((walk as _, 2), |fast| (fast, 4));
        Self { count_whole, whole_depth, is_parallel: false, is_stopped: &|| false }
    }

    /// Shares the work among the threads of the current rayon pool.
    pub fn parallel(self) -> Self {
        Self { is_parallel: true, ..self }
    }

    /// Gives up once `is_stopped` says so.
    pub fn stopped_by(self, is_stopped: &'a (dyn Fn() -> bool + Sync)) -> Self {
        Self { is_stopped, ..self }
    }

    pub fn divide(&self, game: &G, depth: u32) -> Result<Count, PerftError> {
        let started = Instant::now();
        let (mut by_move, total) = match depth {
            0 => (Vec::new(), 1),
            1..=DEEPEST => {
                let moves = game.legal_moves();
                let leaves = self.under_each(game, &moves, depth).ok_or(PerftError::Stopped)?;
                let total = leaves.iter().sum();
                (moves.iter().map(|&first| game.move_text(first)).zip(leaves).collect(), total)
            }
            _ => return Err(PerftError::TooDeep(depth)),
        };
        by_move.sort();
        Ok(Count { by_move, total, elapsed: started.elapsed() })
    }

    fn under_each(&self, game: &G, moves: &[G::Move], depth: u32) -> Option<Vec<u64>> {
        let under = |&next: &G::Move| self.leaves(&after(game, next), depth - 1);
        if self.is_parallel {
            moves.par_iter().map(under).collect()
        } else {
            moves.iter().map(under).collect()
        }
    }

    fn leaves(&self, game: &G, depth: u32) -> Option<u64> {
        match depth {
            0 => Some(1),
            _ if depth >= self.whole_depth && (self.is_stopped)() => None,
            _ if depth <= self.whole_depth => Some((self.count_whole)(game, depth)),
            _ => Some(self.under_each(game, &game.legal_moves(), depth)?.iter().sum()),
        }
    }
}

impl Count {
    /// A line for each move, then one that starts with the total.
    pub fn lines(&self) -> Vec<String> {
        let speed = u128::from(self.total) * 1_000_000 / self.elapsed.as_micros().max(1);
        let last = format!("{} nodes {speed} nps", self.total);
        let moves = self.by_move.iter().map(|(text, leaves)| format!("{text}: {leaves}"));
        moves.chain([last]).collect()
    }
}

fn walk<G: Game>(game: &G, depth: u32) -> u64 {
    let moves = game.legal_moves();
    match depth {
        0 => 1,
        1 => moves.len() as u64,
        _ => moves.into_iter().map(|next| walk(&after(game, next), depth - 1)).sum(),
    }
}
