//! A run, one pass at a time.

use std::ops::Range;

use fastrand::Rng;
use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use super::example::Example;
use super::gradient::{CHUNK, Model, Worker};
use super::optimiser::{Optimiser, Step};
use super::parameters::{Parameters, floats_mut};
use super::shuffle::Shuffle;
use super::{Check, Checkpoint, DataSet, Recipe, TrainingError};
use crate::chess::eval::nnue::Network;
use crate::cpu::{Shorts, Tier, with_cpu};

/// The mean squared errors of one pass, in points.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Losses {
    /// Over the pass, while the weights changed.
    pub training: f32,
    /// At the end of the pass.
    pub held_out: f32,
}

/// A network in training. It works on the threads of the current rayon pool.
pub(crate) struct Training<'a> {
    data: &'a DataSet,
    state: Checkpoint,
    rounded: Vec<Shorts>,
    workers: Vec<Worker>,
}

impl<'a> Training<'a> {
    /// Starts from random weights, or from those of an earlier network.
    pub fn start(
        data: &'a DataSet,
        recipe: Recipe,
        earlier: Option<&Network>,
    ) -> Result<Self, TrainingError> {
        let shape = recipe.shape_after(earlier.map(Network::shape))?;
        let mut weights = Parameters::random(shape, &mut dice(recipe.seed, 0));
        if let Some(network) = earlier {
            weights.adopt(network, recipe.scale);
        }
        let (sources, optimiser) = (data.sources.clone(), Optimiser::new(weights));
        Ok(Self::resume(data, Checkpoint { recipe, sources, history: Vec::new(), optimiser }))
    }

    /// `data` must have been loaded with the checkpoint's recipe and sources.
    pub fn resume(data: &'a DataSet, state: Checkpoint) -> Self {
        let weights = &state.optimiser.weights;
        let threads = rayon::current_num_threads().min(state.recipe.batch.div_ceil(CHUNK));
        Self {
            data,
            rounded: weights.rounded(),
            workers: (0..threads).map(|_| Worker::new(weights.shape)).collect(),
            state,
        }
    }

    pub fn checkpoint(&self) -> &Checkpoint {
        &self.state
    }

    /// Learns from every position once, in a new order. `on_batch` is told each batch's size.
    pub fn pass(&mut self, mut on_batch: impl FnMut(usize)) -> Losses {
        let (recipe, passes_done) = (self.state.recipe, self.state.history.len() as u64);
        let (examples, held_out) = (&self.data.training, &self.data.held_out);
        let shuffle = Shuffle::new(examples.len(), &mut dice(recipe.seed, passes_done + 1));
        // Batches are evened out, since a short last one would make a noisy step.
        let batches = examples.len().div_ceil(recipe.batch);
        let steps = u64::from(recipe.passes) * batches as u64;
        let mut loss = 0.0;
        for batch in 0..batches {
            let places = share(0..examples.len(), batch, batches);
            loss += self.run::<true>(places.clone(), |place| &examples[shuffle.at(place)]);
            let number = passes_done * batches as u64 + batch as u64 + 1;
            let rate = recipe.rate_at((number as f64 - 0.5) / steps as f64);
            let step = Step { number, rate, decay: recipe.decay, examples: places.len() };
            with_cpu!(Tier::current(), |cpu| {
                self.state.optimiser.step(cpu, step, &self.workers, &mut self.rounded)
            });
            on_batch(places.len());
        }
        let held_out_loss = self.run::<false>(0..held_out.len(), |place| &held_out[place]);
        let losses = Losses {
            training: (loss / examples.len() as f64) as f32,
            held_out: (held_out_loss / held_out.len() as f64) as f32,
        };
        self.state.history.push(losses);
        losses
    }

    /// The network as it stands, and how it compares with the floats that it was rounded from.
    pub fn network(&self) -> Result<(Network, Check), TrainingError> {
        let Checkpoint { recipe, optimiser: Optimiser { weights, .. }, .. } = &self.state;
        let network = weights.quantise(recipe.scale)?;
        let check = Check::new(weights, &network, recipe, &self.data.held_out);
        Ok((network, check))
    }

    /// The total loss of some examples. If `LEARN`, the workers are left with its gradient.
    fn run<const LEARN: bool>(
        &mut self,
        places: Range<usize>,
        example_at: impl Fn(usize) -> &'a Example + Sync,
    ) -> f64 {
        let model = Model { weights: &self.state.optimiser.weights, rounded: &self.rounded };
        let count = self.workers.len();
        let work = |(index, worker): (usize, &mut Worker)| {
            floats_mut(&mut worker.gradient.pairs).fill(0.0);
            let places = share(places.clone(), index, count);
            let (mut loss, mut sources, mut chunk) = (0.0, Vec::new(), Vec::new());
            for start in places.clone().step_by(CHUNK) {
                sources.clear();
                sources.extend((start..places.end.min(start + CHUNK)).map(&example_at));
                // In a loop that does nothing else, the CPU waits for dozens of reads at once.
                chunk.clear();
                chunk.extend(sources.iter().map(|&&example| example));
                let part =
                    with_cpu!(Tier::current(), |cpu| worker.run::<LEARN>(cpu, model, &chunk));
                loss += f64::from(part);
            }
            loss
        };
        // Added in a fixed order, so that a run can be repeated exactly.
        self.workers.par_iter_mut().enumerate().map(work).collect::<Vec<_>>().iter().sum()
    }
}

/// One of `parts` nearly equal parts of a range.
fn share(whole: Range<usize>, part: usize, parts: usize) -> Range<usize> {
    let edge = |part| whole.start + (whole.len() as u128 * part as u128 / parts as u128) as usize;
    edge(part)..edge(part + 1)
}

/// Unrelated random numbers for each stage of a run: its start, and then each pass.
fn dice(seed: u64, stage: u64) -> Rng {
    Rng::with_seed(Rng::with_seed(seed).u64(..) ^ stage).fork()
}
