//! Stored games for tests.

use super::{GameResult, Origin, ScoredMove, StoredGame};
use crate::chess::board::samples::random_games;

/// Seeded games of random moves, each from its own start, with random scores and results.
pub(crate) fn stored_games(seed: u64, count: usize) -> Vec<StoredGame> {
    let store = |(game, number): (Vec<_>, u64)| {
        let origin = Origin { seed, number };
        let mut rng = origin.rng();
        let game = &game[rng.usize(..game.len().min(12))..];
        let scored = |&(_, played)| ScoredMove { played, score: rng.i16(-900..900) };
        let moves = game.iter().map(scored).collect();
        let results = [GameResult::BlackWins, GameResult::Draw, GameResult::WhiteWins];
        StoredGame { origin, start: game[0].0, moves, result: results[rng.usize(..3)] }
    };
    random_games(seed, count).into_iter().zip(0..).map(store).collect()
}
