//! Self-play: the data generation for both evaluations.

mod adjudication;
mod duel;
pub(super) mod opening;
#[cfg(test)]
mod tests;

use std::ops::Range;
use std::sync::{Arc, Mutex};

use rayon::{ThreadPoolBuildError, ThreadPoolBuilder};

use super::data::{DataError, GameResult, MATE_SCORE, Origin, ScoredMove, StoredGame};
use super::starts::Starts;
use crate::chess::Chess;
use crate::chess::board::Color;
use crate::chess::eval::Evaluator;
use crate::chess::eval::classical::Classical;
use crate::chess::eval::nnue::Network;
use crate::chess::game::Ending;
use crate::chess::search::{Purpose, Searcher};
use crate::game::{Control, Game, PLAYER_STACK_BYTES};
use adjudication::Adjudicator;
pub(crate) use adjudication::WINNING_SCORE;
pub(crate) use duel::play_pair;
use opening::ATTEMPTS;

/// One game in this many is not adjudicated, so that the data also shows how games end.
const PLAYED_OUT_ONE_IN: u32 = 12;

/// How games are played. With an evaluator, a book and an [`Origin`], it decides every move of a game.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Recipe {
    /// Soft node limit: a search starts no further iteration after this many.
    pub soft_nodes: u64,
    /// A random opening has this many moves, or one more. A natural one has half as many again.
    pub opening_plies: u8,
    /// An opening that leaves either side more centipawns ahead than this is dropped.
    pub opening_limit: u16,
    pub chess960_percent: u8,
    /// The share of the openings that are [natural](opening::natural).
    pub natural_percent: u8,
    /// Whether most games are [adjudicated early](Adjudicator::hasty), which makes their results guesses.
    pub is_short: bool,
}

impl Recipe {
    /// The best recipe known for a trained network. Smaller searches would teach it what
    /// positions are worth to a weak player.
    pub const DEFAULT: Self = Self {
        soft_nodes: 2000,
        opening_plies: 8,
        opening_limit: 250,
        chess960_percent: 10,
        natural_percent: 75,
        is_short: false,
    };
}

/// A run of self-play.
pub(crate) struct SelfPlay {
    pub recipe: Recipe,
    /// Without one, the classical evaluation plays.
    pub network: Option<Arc<Network>>,
    /// Where the natural openings begin, in place of the first position.
    pub book: Option<Arc<Starts>>,
    pub seed: u64,
    /// Which games of the seed to play.
    pub numbers: Range<u64>,
    pub threads: usize,
}

#[derive(Debug, thiserror::Error)]
pub(crate) enum SelfPlayError {
    #[error("cannot start the threads: {0}")]
    Threads(ThreadPoolBuildError),
    #[error("none of the {ATTEMPTS} openings that were tried was within {0} centipawns of level")]
    NoLevelOpening(u16),
    #[error("none of the {ATTEMPTS} openings that were tried gave a side a small lead")]
    NoUnbalancedOpening,
    #[error(transparent)]
    Data(#[from] DataError),
}

impl SelfPlay {
    /// Hands over each game as it ends, until all are played or `control` is stopped. The first
    /// error stops every thread, and `store` is not called after it.
    pub fn run(
        &self,
        control: &Control,
        store: impl FnMut(&StoredGame) -> Result<(), DataError> + Send,
    ) -> Result<(), SelfPlayError> {
        let pool =
            ThreadPoolBuilder::new().num_threads(self.threads).stack_size(PLAYER_STACK_BYTES);
        let (numbers, store) = (Mutex::new(self.numbers.clone()), Mutex::new(store));
        let next_number = || numbers.lock().expect("no thread has panicked").next();
        let work = || {
            let mut player = SelfPlayer::new(self.recipe, self.evaluator());
            player.searcher.purpose = Purpose::Label;
            while let Some(number) = next_number() {
                let origin = Origin { seed: self.seed, number };
                let game = player.play(origin, self.book.as_deref(), control)?;
                let mut store = store.lock().expect("no thread has panicked");
                match game {
                    Some(game) if !control.is_stopped() => {
                        store(&game).inspect_err(|_| control.stop())?;
                    }
                    _ => break,
                }
            }
            Ok(())
        };
        let pool = pool.build().map_err(SelfPlayError::Threads)?;
        pool.broadcast(|_| work().inspect_err(|_| control.stop())).into_iter().collect()
    }

    fn evaluator(&self) -> Evaluator {
        match &self.network {
            Some(network) => Evaluator::network(Arc::clone(network)),
            None => Evaluator::Classical(Classical::default()),
        }
    }
}

/// One thread's player of both sides.
struct SelfPlayer {
    recipe: Recipe,
    searcher: Searcher,
}

impl SelfPlayer {
    fn new(recipe: Recipe, evaluator: Evaluator) -> Self {
        // Room for the last few dozen searches. More would only take longer to clear.
        let megabytes = (recipe.soft_nodes / 2_000).clamp(1, 64);
        Self { recipe, searcher: Searcher::with_tt(evaluator, megabytes as u32) }
    }

    /// The game of this origin, unless `control` stops it.
    fn play(
        &mut self,
        origin: Origin,
        book: Option<&Starts>,
        control: &Control,
    ) -> Result<Option<StoredGame>, SelfPlayError> {
        let mut rng = origin.rng();
        self.searcher.new_game();
        let adjudicator = match (rng.u32(..PLAYED_OUT_ONE_IN), self.recipe.is_short) {
            (0, _) => None,
            (_, false) => Some(Adjudicator::PATIENT),
            (_, true) => Some(Adjudicator::hasty(&mut rng)),
        };
        let is_natural = rng.u8(..100) < self.recipe.natural_percent;
        for _ in 0..ATTEMPTS {
            if control.is_stopped() {
                return Ok(None);
            }
            let start =
                opening::choose(&self.recipe, is_natural, book, &mut self.searcher, &mut rng);
            let Some(start) = start else { continue };
            let game = Chess::new(start, false);
            let first = self.choose(&game);
            if first.score.unsigned_abs() <= self.recipe.opening_limit {
                let choose = |game: &Chess| self.choose(game);
                let played = play_out(game, first, choose, adjudicator, control);
                return Ok(played.map(|(moves, result)| StoredGame {
                    origin,
                    start,
                    moves,
                    result,
                }));
            }
        }
        Err(SelfPlayError::NoLevelOpening(self.recipe.opening_limit))
    }

    fn choose(&mut self, game: &Chess) -> ScoredMove {
        let verdict = self.searcher.think(game, self.recipe.soft_nodes);
        let (centipawns, mate) = (verdict.score.centipawns(), i32::from(MATE_SCORE));
        let for_mover = if verdict.score.is_mate() {
            mate * centipawns.signum()
        } else {
            centipawns.clamp(1 - mate, mate - 1)
        };
        let is_white = game.position().side_to_move() == Color::White;
        let score = if is_white { for_mover } else { -for_mover };
        ScoredMove { played: verdict.best, score: score as i16 }
    }
}

/// Plays `first`, and then what `choose` says, until the game is over or `control` stops it.
fn play_out(
    mut game: Chess,
    first: ScoredMove,
    mut choose: impl FnMut(&Chess) -> ScoredMove,
    mut adjudicator: Option<Adjudicator>,
    control: &Control,
) -> Option<(Vec<ScoredMove>, GameResult)> {
    let (mut moves, mut next) = (Vec::new(), first);
    while !control.is_stopped() {
        let mover = game.position().side_to_move();
        moves.push(next);
        game.play(next.played);
        let result = match game.ending() {
            Some(Ending::Checkmate) => Some(GameResult::win_for(mover)),
            Some(_) => Some(GameResult::Draw),
            None => adjudicator.as_mut().and_then(|it| it.hear(next.score, game.position())),
        };
        match result {
            Some(result) => return Some((moves, result)),
            None => next = choose(&game),
        }
    }
    None
}
