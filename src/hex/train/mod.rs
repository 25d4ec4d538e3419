//! Learns the weights of `mcts` in rounds of self-play and training.

mod duel;
mod example;
mod games;
mod gradient;
mod network;
mod optimiser;
mod patterns;
mod pipeline;
mod self_play;
#[cfg(test)]
mod tests;

use std::sync::{Arc, Mutex, PoisonError};

use example::Example;
use fastrand::Rng;
pub(crate) use games::{Games, GamesError};
pub(crate) use gradient::Losses;
pub(crate) use pipeline::HexPipeline;
use rayon::prelude::*;

use super::policy_value::Weights;
use crate::game::Control;

/// Playouts that train the patterns, for each example that trains the network.
const PLAYOUTS_PER_EXAMPLE: usize = 4;
/// The most positions that validation uses.
const VALIDATION_POSITIONS: usize = 3000;

/// What one round does.
pub(crate) struct Recipe {
    pub games: usize,
    /// The sides of the boards, which the games take in turn.
    pub sides: Vec<u8>,
    pub simulations: u64,
    /// How many of the latest games are learned from.
    pub window: usize,
    pub examples: usize,
    pub rate: f32,
    /// The least depth of the network.
    pub blocks: usize,
}

/// Validation losses, on games that the weights were not trained on.
pub(crate) struct Validation {
    pub losses: Losses,
    /// The playouts' error in the chance of winning, as a root mean square.
    pub playout_gap: f32,
}

pub(crate) struct Trainer {
    pub weights: Arc<Weights>,
    pub games: Games,
    pub recipe: Recipe,
    pub control: Control,
    random: Rng,
}

impl Trainer {
    /// With no weights, it starts from nothing but the rules.
    pub fn new(weights: Option<Arc<Weights>>, games: Games, recipe: Recipe, seed: u64) -> Self {
        // A run that is continued must not play its first games again.
        let mut random = Rng::with_seed(Rng::with_seed(seed).u64(..) ^ games.len() as u64);
        let mut untrained =
            || Weights::new(network::untrained(&mut random), bytemuck::zeroed_box());
        let weights = weights.unwrap_or_else(|| Arc::new(untrained()));
        Self { weights, games, recipe, control: Control::new(), random }
    }

    /// Plays a round's games, and saves each as it ends.
    pub fn play(&mut self, on_game: &(dyn Fn() + Sync)) -> Result<(), GamesError> {
        let sides = self.recipe.sides.iter().cycle().skip(self.games.len()).take(self.recipe.games);
        let starts: Vec<_> = sides.map(|&side| (side, self.random.fork())).collect();
        let games = Mutex::new(&mut self.games);
        let wanted = starts.into_par_iter().filter(|_| !self.control.is_stopped());
        wanted.try_for_each(|(side, random)| {
            let game = self_play::play(&self.weights, side, self.recipe.simulations, random);
            on_game();
            games.lock().unwrap_or_else(PoisonError::into_inner).add(game)
        })
    }

    /// Validates the weights on the games just played, if there are any.
    pub fn validate(&mut self) -> Option<Validation> {
        let examples = self.latest(self.recipe.games);
        let step = examples.len().div_ceil(VALIDATION_POSITIONS).max(1);
        let examples: Vec<_> = examples.iter().step_by(step).collect();
        (!examples.is_empty()).then(|| Validation {
            losses: network::validate(&self.weights.network, &examples),
            playout_gap: patterns::validate(&self.weights.policy, &examples, &mut self.random),
        })
    }

    /// Trains the network and the patterns. If it is stopped, the weights stay as they were.
    pub fn train(&mut self) {
        let Recipe { window, examples: count, rate, blocks, .. } = self.recipe;
        let (examples, go_on) = (self.latest(window), |_| !self.control.is_stopped());
        if !examples.is_empty() {
            let examples: Vec<_> = examples.iter().collect();
            let run = TrainingRun { examples: &examples, count, rate, blocks, go_on: &go_on };
            let trained = run.train(&self.weights, &mut self.random);
            self.weights = trained.map_or_else(|| Arc::clone(&self.weights), Arc::new);
        }
    }

    fn latest(&self, games: usize) -> Vec<Example> {
        self.games.played.iter().rev().take(games).flat_map(Example::all_in).collect()
    }
}

/// One training run.
struct TrainingRun<'a> {
    examples: &'a [&'a Example],
    /// How many of them are drawn.
    count: usize,
    rate: f32,
    /// The least depth of the network.
    blocks: usize,
    /// Is told of the examples since its last call, and says whether to go on.
    go_on: &'a (dyn Fn(u64) -> bool + Sync),
}

impl TrainingRun<'_> {
    /// Trains the network and the patterns on from `weights`, unless it is stopped.
    fn train(&self, weights: &Weights, random: &mut Rng) -> Option<Weights> {
        let Self { examples, count, rate, blocks, go_on } = *self;
        let (mut network, mut patterns) = (weights.network.clone(), weights.patterns.clone());
        network::deepen(&mut network, blocks, random);
        network::train(&mut network, examples, count, rate, random, go_on);
        patterns::train(&mut patterns, examples, count * PLAYOUTS_PER_EXAMPLE, random, go_on);
        go_on(0).then(|| Weights::new(network, patterns))
    }
}
