//! A run, one pass (epoch) at a time.

use fastrand::Rng;
use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use super::batch::{Batches, share};
use super::optimiser::{Optimiser, Step};
use super::parameters::Parameters;
use super::{Check, Checkpoint, DataSet, Recipe, TrainingError};
use crate::chess::eval::nnue::Network;
use crate::training::Shuffle;

/// The mean losses of one pass.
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
    batches: Batches,
}

impl<'a> Training<'a> {
    /// Starts from random weights, or from those of an earlier network.
    pub fn start(
        data: &'a DataSet,
        recipe: Recipe,
        earlier: Option<&Network>,
    ) -> Result<Self, TrainingError> {
        let shape = recipe.shape_after(earlier.map(Network::shape))?;
        let mut random = stage_random(recipe.seed, 0);
        let weights = match earlier {
            Some(network) => Parameters::grown_from(network, shape, recipe.scale, &mut random),
            None => Parameters::random(shape, &mut random),
        };
        let (sources, optimiser) = (data.sources.clone(), Optimiser::new(weights));
        Ok(Self::resume(data, Checkpoint { recipe, sources, history: Vec::new(), optimiser }))
    }

    /// `data` must have been loaded with the checkpoint's recipe and sources.
    pub fn resume(data: &'a DataSet, state: Checkpoint) -> Self {
        Self { data, batches: Batches::new(&state.optimiser.weights, &state.recipe), state }
    }

    pub fn checkpoint(&self) -> &Checkpoint {
        &self.state
    }

    /// Learns from every position once, in a new order. `on_batch` is told each batch's size.
    pub fn pass(&mut self, mut on_batch: impl FnMut(usize)) -> Losses {
        let (recipe, passes_done) = (self.state.recipe, self.state.history.len() as u64);
        let (examples, held_out) = (&self.data.training, &self.data.held_out);
        let shuffle = Shuffle::new(examples.len(), &mut stage_random(recipe.seed, passes_done + 1));
        // Batches are evened out, since a short last one would make a noisy step.
        let batches = examples.len().div_ceil(recipe.batch);
        let steps = u64::from(recipe.passes) * batches as u64;
        let mut loss = 0.0;
        for batch in 0..batches {
            let places = share(examples.len(), batch, batches).into_par_iter();
            let drawn: Vec<_> = places.map(|place| &examples[shuffle.at(place)]).collect();
            let number = passes_done * batches as u64 + batch as u64 + 1;
            let rate = recipe.rate_of_step(number - 1, steps);
            let step = Step { number, rate, decay: recipe.decay, examples: drawn.len() };
            loss += self.batches.learn(&mut self.state.optimiser, step, &drawn);
            on_batch(drawn.len());
        }
        let held_out: Vec<_> = held_out.spread(usize::MAX).collect();
        let losses = Losses {
            training: (loss / examples.len() as f64) as f32,
            held_out: self.batches.mean_loss(&self.state.optimiser.weights, &held_out),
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
}

/// Unrelated random numbers for each stage of a run: its start, and then each pass.
fn stage_random(seed: u64, stage: u64) -> Rng {
    Rng::with_seed(Rng::with_seed(seed).u64(..) ^ stage).fork()
}
