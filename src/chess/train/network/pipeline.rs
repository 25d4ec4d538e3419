//! Chess in the training loop.

use std::path::Path;
use std::sync::Arc;

use anyhow::Result;
use fastrand::Rng;

use super::batch::Batches;
use super::example::Example;
use super::optimiser::{Optimiser, Step};
use super::parameters::Parameters;
use super::{Recipe, targets};
use crate::chess::eval::nnue::{Network, Shape};
use crate::chess::train::data::{Reader, Writer};
use crate::chess::train::selfplay::{self, SelfPlay, play_pair};
use crate::game::Control;
use crate::training::{Pipeline, Schedule, Side, TrainingJob};

/// The window from which on the learning rate is whole.
const FULL_RATE_WINDOW: u64 = 80_000_000;

pub(crate) struct ChessPipeline {
    pub games: selfplay::Recipe,
    /// Its shape is the least that a candidate is grown to, and its rate that of a full window.
    pub recipe: Recipe,
    /// The soft limit of each move in a match.
    pub test_nodes: u64,
    /// The floats behind the last candidate, which rounding would blur.
    trained: Option<Trained>,
}

struct Trained {
    network: Arc<Network>,
    optimiser: Optimiser,
    steps: u64,
}

impl Default for ChessPipeline {
    fn default() -> Self {
        Self {
            games: selfplay::Recipe::DEFAULT,
            recipe: Recipe { rate: 0.0006, ..Recipe::DEFAULT },
            test_nodes: 5_000,
            trained: None,
        }
    }
}

impl ChessPipeline {
    fn grown(&self, network: &Network, random: &mut Rng) -> Result<Optimiser> {
        let shape = self.recipe.at_least(network.shape()).shape()?;
        Ok(Optimiser::new(Parameters::grown_from(network, shape, self.recipe.scale, random)))
    }
}

impl Pipeline for ChessPipeline {
    type Network = Network;
    type Example = Example;

    const GAME: &'static str = "chess";
    const NETWORK_EXTENSION: &'static str = "nnue";
    const GAMES_EXTENSION: &'static str = "games";
    const SCHEDULE: Schedule = Schedule {
        positions: 4_000_000,
        window: FULL_RATE_WINDOW,
        reuse: 4,
        test_every: 5,
        test_pairs: 500,
    };

    fn built_in() -> Arc<Network> {
        Network::built_in()
    }

    fn load(path: &Path) -> Result<Network> {
        Ok(Network::load(path)?)
    }

    fn to_bytes(network: &Network) -> Vec<u8> {
        network.to_bytes()
    }

    fn self_play(
        &self,
        network: &Arc<Network>,
        path: &Path,
        seed: u64,
        go_on: &(dyn Fn(u64) -> bool + Sync),
    ) -> Result<()> {
        let (mut writer, control) = (Writer::open(path)?, Control::new());
        let (network, threads) = (Some(Arc::clone(network)), rayon::current_num_threads());
        let run = SelfPlay { recipe: self.games, network, seed, numbers: 0..u64::MAX, threads };
        Ok(run.run(&control, |game| {
            writer.append(game)?;
            if !go_on(game.samples().filter(targets::is_trainable).count() as u64) {
                control.stop();
            }
            Ok(())
        })?)
    }

    fn read(&self, path: &Path, on_game: &mut dyn FnMut(Side, Vec<Example>)) -> Result<()> {
        let mut reader = Reader::open(path)?;
        while let Some(game) = reader.next_game()? {
            let is_held_out = game.is_held_out(self.recipe.hold_out);
            let side = if is_held_out { Side::HeldOut } else { Side::Training };
            on_game(side, targets::examples(&game, &self.recipe));
        }
        Ok(())
    }

    fn train(
        &mut self,
        network: &Arc<Network>,
        job: &TrainingJob<'_, Example>,
    ) -> Result<Option<Arc<Network>>> {
        let mut random = Rng::with_seed(job.seed);
        let (mut optimiser, earlier_steps) = match self.trained.take() {
            Some(last) if Arc::ptr_eq(&last.network, network) => (last.optimiser, last.steps),
            _ => (self.grown(network, &mut random)?, 0),
        };
        let recipe = Recipe { rate: job.rate(self.recipe.rate, FULL_RATE_WINDOW), ..self.recipe };
        let steps = job.examples.div_ceil(recipe.batch as u64);
        let mut batches = Batches::new(&optimiser.weights, recipe.batch);
        for done in 0..steps {
            let batch = job.window.draw((job.examples / steps) as usize, &mut random);
            let (number, rate) = (earlier_steps + done + 1, recipe.rate_of_step(done, steps));
            let step = Step { number, rate, decay: recipe.decay, examples: batch.len() };
            batches.learn(&mut optimiser, step, &batch);
            if !(job.go_on)(batch.len() as u64) {
                return Ok(None);
            }
        }
        let network = Arc::new(optimiser.weights.quantise(recipe.scale)?);
        let steps = earlier_steps + steps;
        self.trained = Some(Trained { network: Arc::clone(&network), optimiser, steps });
        Ok(Some(network))
    }

    fn loss(&self, network: &Network, examples: &[&Example]) -> f32 {
        let error = |example: &&Example| {
            let points = self.recipe.expected_points(example.evaluate(network) as f32);
            f64::from(points - example.target).powi(2)
        };
        (examples.iter().map(error).sum::<f64>() / examples.len() as f64) as f32
    }

    fn play_pair(&self, networks: [&Arc<Network>; 2], seed: u64) -> Result<usize> {
        let cheapest = networks.map(|network| node_cost(network.shape())).into_iter().min();
        let nodes = |network: &Network| {
            (self.test_nodes * cheapest.unwrap_or(1)).div_ceil(node_cost(network.shape()))
        };
        Ok(play_pair(networks.map(|network| (network, nodes(network))), seed)?)
    }
}

/// The time that a node takes, counted in hidden units. The figures are from `CHESS bench`.
fn node_cost(shape: Shape) -> u64 {
    const REST_OF_THE_SEARCH: usize = 1_800;
    const KING_BUCKETS: usize = 64;
    const THREATS: usize = 640;
    let extras = KING_BUCKETS * usize::from(shape.king_buckets() > 1)
        + THREATS * usize::from(shape.has_threats());
    (REST_OF_THE_SEARCH + shape.hidden() + extras) as u64
}
