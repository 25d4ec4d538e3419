//! Chess in the training loop.

use std::ops::Range;
use std::path::Path;
use std::sync::Arc;

use anyhow::Result;
use fastrand::Rng;

use super::batch::Batches;
use super::example::Example;
use super::optimiser::{Optimiser, Step};
use super::parameters::Parameters;
use super::{Recipe, calibration, ensemble, targets};
use crate::chess::eval::nnue::{Network, Shape};
use crate::chess::train::data::{Reader, Writer};
use crate::chess::train::selfplay::{self, SelfPlay, play_pair};
use crate::chess::train::starts::Starts;
use crate::game::Control;
use crate::training::{Pipeline, Schedule, Side, TrainingJob};

/// The window from which on the learning rate is whole.
const FULL_RATE_WINDOW: u64 = 10_000_000;
/// The steps over which the rate rises at the start of a run, while Adam learns the gradients' sizes.
const WARM_UP_STEPS: u64 = 20;
/// The running average looks back over about this many generations.
const AVERAGED_GENERATIONS: f32 = 2.0;
/// Steps from one update of the average to the next. Neighbouring steps hardly differ.
const AVERAGING_INTERVAL: u64 = 16;
/// These fix the size of the evaluations to about a third of a percent.
const CALIBRATION_EXAMPLES: u64 = 50_000;

pub(crate) struct ChessPipeline {
    pub games: selfplay::Recipe,
    pub book: Option<Arc<Starts>>,
    /// Its shape is the least that a candidate is grown to, and its rate that of a full window.
    pub recipe: Recipe,
    /// The soft limit of each move in a match. Few nodes would favour a network that learnt from
    /// small searches.
    pub test_nodes: u64,
    /// The floats behind the last candidate, which rounding would blur.
    trained: Option<Trained>,
}

struct Trained {
    network: Arc<Network>,
    optimiser: Optimiser,
    /// Polyak averaging: the candidate is a running average of the weights. That cancels their
    /// noise as annealing would, while the rate stays high enough to learn new features.
    average: Parameters,
    steps: u64,
}

impl Default for ChessPipeline {
    fn default() -> Self {
        Self {
            games: selfplay::Recipe { is_short: true, ..selfplay::Recipe::DEFAULT },
            book: None,
            recipe: Recipe::DEFAULT,
            test_nodes: 30_000,
            trained: None,
        }
    }
}

impl ChessPipeline {
    fn grown(&self, network: &Arc<Network>, random: &mut Rng) -> Result<Trained> {
        let shape = self.recipe.at_least(network.shape()).shape()?;
        let average = Parameters::grown_from(network, shape, self.recipe.scale, random);
        let optimiser = Optimiser::new(average.clone());
        Ok(Trained { network: Arc::clone(network), optimiser, average, steps: 0 })
    }
}

impl Pipeline for ChessPipeline {
    type Network = Network;
    type Example = Example;

    const GAME: &'static str = "chess";
    const NETWORK_EXTENSION: &'static str = "nnue";
    const GAMES_EXTENSION: &'static str = "games";
    const SCHEDULE: Schedule = Schedule {
        positions: 400_000,
        window: FULL_RATE_WINDOW,
        reuse: 3,
        test_every: 15,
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
        let (recipe, book) = (self.games, self.book.clone());
        let run = SelfPlay { recipe, network, book, seed, numbers: 0..u64::MAX, threads };
        Ok(run.run(&control, |game| {
            writer.append(game)?;
            if !go_on(game.samples().filter(targets::is_trainable).count() as u64) {
                control.stop();
            }
            Ok(())
        })?)
    }

    fn read(
        &self,
        path: &Path,
        games: Range<u64>,
        on_game: &mut dyn FnMut(Side, Vec<Example>) -> bool,
    ) -> Result<()> {
        let mut reader = Reader::open(path)?;
        reader.skip_games(games.start)?;
        for _ in games {
            let Some(game) = reader.next_game()? else { break };
            let is_held_out = game.is_held_out(self.recipe.hold_out);
            let side = if is_held_out { Side::HeldOut } else { Side::Training };
            if !on_game(side, ensemble::examples(&game, &mut [], &self.recipe)) {
                break;
            }
        }
        Ok(())
    }

    fn train(
        &mut self,
        network: &Arc<Network>,
        job: &TrainingJob<'_, Example>,
    ) -> Result<Option<Arc<Network>>> {
        let mut random = Rng::with_seed(job.seed);
        let mut state = match self.trained.take() {
            Some(last) if Arc::ptr_eq(&last.network, network) => last,
            _ => self.grown(network, &mut random)?,
        };
        let recipe = Recipe { rate: job.rate(self.recipe.rate, FULL_RATE_WINDOW), ..self.recipe };
        let steps = job.examples.div_ceil(recipe.batch as u64);
        let updates = steps.div_ceil(AVERAGING_INTERVAL) as f32;
        let mut batches = Batches::new(&state.optimiser.weights, &recipe);
        for left in (0..steps).rev() {
            let batch = job.window.draw((job.examples / steps) as usize, &mut random);
            state.steps += 1;
            let rate = recipe.rate * (state.steps as f32 / WARM_UP_STEPS as f32).min(1.0);
            let step =
                Step { number: state.steps, rate, decay: recipe.decay, examples: batch.len() };
            batches.learn(&mut state.optimiser, step, &batch);
            if left.is_multiple_of(AVERAGING_INTERVAL) {
                let share = (AVERAGED_GENERATIONS * updates).recip();
                state.average.move_toward(&state.optimiser.weights, share);
            }
            if !(job.go_on)(batch.len() as u64) {
                return Ok(None);
            }
        }
        let sample = job.window.draw(job.examples.min(CALIBRATION_EXAMPLES) as usize, &mut random);
        let factor =
            calibration::best_factor(&state.average.quantise(recipe.scale)?, &sample, &recipe);
        state.network = Arc::new(state.average.quantise(factor * recipe.scale)?);
        Ok(Some(Arc::clone(&self.trained.insert(state).network)))
    }

    fn loss(&self, network: &Network, examples: &[&Example]) -> f32 {
        let loss = |example: &&Example| self.recipe.loss(example.evaluate(network) as f32, example);
        (examples.iter().map(loss).sum::<f64>() / examples.len() as f64) as f32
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
