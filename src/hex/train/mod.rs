//! Learns the weights of `mcts` in rounds of self-play and training.

mod backward;
mod duel;
mod example;
mod games;
mod gradient;
mod growth;
mod network;
mod opening;
mod optimiser;
mod pipeline;
mod self_play;
#[cfg(test)]
mod tests;

use std::sync::{Arc, Mutex, PoisonError};

use example::Example;
use fastrand::Rng;
pub(crate) use games::{Games, GamesError};
pub(crate) use gradient::Losses;
use network::TrainingRun;
pub(crate) use pipeline::HexPipeline;
use rayon::prelude::*;

use super::policy_value::Weights;
use crate::game::Control;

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
        let mut untrained = || Weights::new(growth::untrained(&mut random));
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
    pub fn validate(&self) -> Option<Losses> {
        let examples = self.latest(self.recipe.games);
        let step = examples.len().div_ceil(VALIDATION_POSITIONS).max(1);
        let examples: Vec<_> = examples.iter().step_by(step).collect();
        (!examples.is_empty()).then(|| network::validate(&self.weights, &examples))
    }

    /// Trains the network. If it is stopped, the weights stay as they were.
    pub fn train(&mut self) {
        let Recipe { window, examples: count, rate, blocks, .. } = self.recipe;
        let (examples, go_on) = (self.latest(window), |_| !self.control.is_stopped());
        if !examples.is_empty() {
            let mut examples: Vec<_> = examples.iter().collect();
            self.random.shuffle(&mut examples);
            let run = TrainingRun { examples: &examples, count, rate, blocks, go_on: &go_on };
            let trained = run.train(&self.weights, &mut self.random);
            self.weights = trained.map_or_else(|| Arc::clone(&self.weights), Arc::new);
        }
    }

    fn latest(&self, games: usize) -> Vec<Example> {
        self.games.played.iter().rev().take(games).flat_map(Example::all_in).collect()
    }
}
