//! Varied and roughly level openings, for games that another program runs.

use std::path::Path;

use fastrand::Rng;

use super::selfplay::SelfPlayError;
use super::selfplay::opening::{ATTEMPTS, wander};
use super::starts::{BookError, Starts};
use crate::chess::Chess;
use crate::chess::board::Position;
use crate::chess::eval::Evaluator;
use crate::chess::eval::nnue::Network;
use crate::chess::search::Searcher;

/// How many of a book's openings one run starts from.
const SAMPLE_SIZE: usize = 20_000;
/// The soft node limit of the search that judges an opening.
const JUDGING_NODES: u64 = 1000;

/// Makes openings by playing random moves. They depend only on the seed, the book and the build.
pub(crate) struct OpeningMaker {
    starts: Starts,
    rng: Rng,
    searcher: Searcher,
}

impl OpeningMaker {
    /// Starts from the usual position, or from the openings of a book in any format of a match's.
    pub fn new(seed: u64, book: Option<&Path>) -> Result<Self, BookError> {
        let mut rng = Rng::with_seed(seed);
        let starts = match book {
            Some(path) => Starts::sample(path, SAMPLE_SIZE, &mut rng)?,
            None => Starts::usual(),
        };
        let searcher = Searcher::new(Evaluator::network(Network::built_in()));
        Ok(Self { starts, rng, searcher })
    }

    /// A position after `plies` random moves or one more, within `limit` centipawns of level.
    pub fn make(&mut self, plies: u8, limit: u16) -> Result<Position, SelfPlayError> {
        for _ in 0..ATTEMPTS {
            let start = self.starts.draw(&mut self.rng);
            let Some(position) = wander(start, plies, &mut self.rng) else { continue };
            let score = self.searcher.think(&Chess::new(position, false), JUDGING_NODES).score;
            if score.centipawns().abs() <= limit.into() {
                return Ok(position);
            }
        }
        Err(SelfPlayError::NoLevelOpening(limit))
    }
}
