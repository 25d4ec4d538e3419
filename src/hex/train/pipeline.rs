//! Hex in the training loop.

use std::ops::Range;
use std::path::Path;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, Mutex};

use anyhow::Result;
use fastrand::Rng;

use super::example::Example;
use super::games::{Played, read_games};
use super::{Games, TrainingRun, VALIDATION_POSITIONS, duel, network, self_play};
use crate::game::Control;
use crate::hex::policy_value::Weights;
use crate::training::{Pipeline, Schedule, Side, TrainingJob};

/// The smallest window that gets the full learning rate.
const FULL_RATE_WINDOW: u64 = 500_000;
/// One game in this many is held out.
const HELD_OUT_ONE_IN: u32 = 25;
/// What a simulation costs besides the network's blocks, counted in blocks.
const REST_OF_THE_SEARCH: u64 = 3;
/// A shallow network is quicker to teach, so it starts with this many blocks and gains one for each
/// so many positions in the window.
const FIRST_BLOCKS: usize = 5;
const POSITIONS_PER_BLOCK: usize = 200_000;

pub(crate) struct HexPipeline {
    /// The sides of the boards, which the games take in turn.
    pub sides: Vec<u8>,
    /// For each move of self-play, and of a match.
    pub simulations: u64,
    pub test_simulations: u64,
    /// For a full window.
    pub rate: f32,
    /// The depth that the network grows to.
    pub blocks: usize,
}

impl Default for HexPipeline {
    fn default() -> Self {
        Self {
            sides: vec![11, 13, 11, 9, 11, 13, 11, 8],
            simulations: 16,
            test_simulations: 48,
            rate: 0.001,
            blocks: 8,
        }
    }
}

impl HexPipeline {
    fn side(&self, number: u64) -> u8 {
        self.sides[(number % self.sides.len() as u64) as usize]
    }
}

impl Pipeline for HexPipeline {
    type Network = Weights;
    type Example = Example;

    const GAME: &'static str = "hex";
    const NETWORK_EXTENSION: &'static str = "weights";
    const GAMES_EXTENSION: &'static str = "jsonl";
    const SCHEDULE: Schedule = Schedule {
        positions: 60_000,
        window: 1_500_000,
        reuse: 3,
        test_every: 15,
        test_pairs: 150,
    };

    fn built_in() -> Arc<Weights> {
        Weights::built_in()
    }

    fn load(path: &Path) -> Result<Weights> {
        Ok(Weights::load(path)?)
    }

    fn to_bytes(weights: &Weights) -> Vec<u8> {
        weights.to_bytes()
    }

    fn self_play(
        &self,
        weights: &Arc<Weights>,
        path: &Path,
        seed: u64,
        go_on: &(dyn Fn(u64) -> bool + Sync),
    ) -> Result<()> {
        let (games, control) = (Mutex::new(Games::open(path)?), Control::new());
        let next_seed = AtomicU64::new(seed);
        let work = || {
            while !control.is_stopped() {
                let seed = next_seed.fetch_add(1, Relaxed);
                let random = Rng::with_seed(seed).fork();
                let game = self_play::play(weights, self.side(seed), self.simulations, random);
                let examples = Example::all_in(&game).len() as u64;
                games.lock().expect("no thread has panicked").add(game)?;
                if !go_on(examples) {
                    break;
                }
            }
            anyhow::Ok(())
        };
        let results = rayon::broadcast(|_| {
            let result = work();
            control.stop();
            result
        });
        results.into_iter().collect()
    }

    fn read(
        &self,
        path: &Path,
        games: Range<u64>,
        on_game: &mut dyn FnMut(Side, Vec<Example>) -> bool,
    ) -> Result<()> {
        let (mut place, mut goes_on) = (0, true);
        Ok(read_games(path, &mut |game| {
            if goes_on && games.contains(&place) {
                goes_on = on_game(side_of_split(&game), Example::all_in(&game));
            }
            place += 1;
        })?)
    }

    fn train(
        &mut self,
        weights: &Arc<Weights>,
        job: &TrainingJob<'_, Example>,
    ) -> Result<Option<Arc<Weights>>> {
        let (mut random, count) = (Rng::with_seed(job.seed), job.examples as usize);
        // A run that is many times longer than the window goes round these again.
        let examples = job.window.draw(count.min(4 * job.window.len()), &mut random);
        let rate = job.rate(self.rate, FULL_RATE_WINDOW);
        let blocks = self.blocks.min(FIRST_BLOCKS + job.window.len() / POSITIONS_PER_BLOCK);
        let run = TrainingRun { examples: &examples, count, rate, blocks, go_on: job.go_on };
        Ok(run.train(weights, &mut random).map(Arc::new))
    }

    fn loss(&self, weights: &Weights, examples: &[&Example]) -> f32 {
        network::validate(weights, &examples[..examples.len().min(VALIDATION_POSITIONS)]).total()
    }

    fn play_pair(&self, networks: [&Arc<Weights>; 2], seed: u64) -> Result<usize> {
        let cost = |weights: &Weights| REST_OF_THE_SEARCH + weights.network.blocks.len() as u64;
        let budget = self.test_simulations * cost(networks[0]).min(cost(networks[1]));
        let entrants = networks.map(|weights| (weights, budget.div_ceil(cost(weights))));
        Ok(duel::play_pair(entrants, self.side(seed), &mut Rng::with_seed(seed)))
    }
}

/// The moves alone decide, so a game stays on its side in any file.
fn side_of_split(game: &Played) -> Side {
    let cells = game.plies.iter().map(|ply| ply.cell.point(game.side));
    let bytes: Vec<_> = cells.flat_map(|point| [point.column, point.row]).collect();
    let is_held_out = crc32fast::hash(&bytes).is_multiple_of(HELD_OUT_ONE_IN);
    if is_held_out { Side::HeldOut } else { Side::Training }
}
