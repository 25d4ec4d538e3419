//! Trains the policy and value network on the search's results.

use fastrand::Rng;
use rayon::prelude::*;

use super::example::Example;
use super::gradient::{Gradient, Losses};
use super::growth::grow;
use super::optimiser::Optimiser;
use crate::hex::policy_value::quantised::Quantised;
use crate::hex::policy_value::{Rotation, Weights};

const BATCH: usize = 256;
/// Learning rate warm-up, in steps, while Adam's moments settle.
const WARM_UP_STEPS: f32 = 20.0;

/// One training run, with a learning rate that decays to zero.
pub(super) struct TrainingRun<'a> {
    /// In random order. There is at least one.
    pub examples: &'a [&'a Example],
    /// How many are trained on. Each comes once before any comes again.
    pub count: usize,
    pub rate: f32,
    /// The least depth of the network.
    pub blocks: usize,
    /// Is told of the examples since its last call, and says whether to go on.
    pub go_on: &'a (dyn Fn(u64) -> bool + Sync),
}

impl TrainingRun<'_> {
    /// Trains on from `weights`, unless it is stopped.
    pub fn train(&self, weights: &Weights, random: &mut Rng) -> Option<Weights> {
        let Self { examples, count, rate, blocks, go_on } = *self;
        let mut network = weights.network.clone();
        grow(&mut network, blocks, examples, random);
        let threads = rayon::current_num_threads().min(BATCH / 8);
        let mut parts: Vec<_> = (0..threads).map(|_| Gradient::new(network.blocks.len())).collect();
        let (mut optimiser, steps) = (Optimiser::new(&network), count.div_ceil(BATCH));
        let mut stream = examples.iter().cycle().map(|&it| (it, Rotation::random(random)));
        for step in (0..steps).take_while(|_| go_on(BATCH as u64)) {
            let batch: Vec<_> = stream.by_ref().take(BATCH).collect();
            let quantised = Quantised::new(&network);
            let shares = batch.par_chunks(BATCH.div_ceil(threads));
            parts.par_iter_mut().zip(shares).for_each(|(part, share)| {
                for &(example, view) in share {
                    part.add((&network, &quantised), example, view);
                }
            });
            let (total, others) = parts.split_first_mut().expect("a pool has a thread");
            for other in others {
                for (total, part) in total.sum.numbers_mut().zip(other.sum.numbers_mut()) {
                    *total += std::mem::take(part);
                }
                total
                    .inputs
                    .iter_mut()
                    .zip(&mut other.inputs)
                    .for_each(|(total, part)| total.absorb(part));
            }
            let warmth = ((step + 1) as f32 / WARM_UP_STEPS).min(1.0);
            optimiser.descend(
                &mut network,
                total,
                rate * warmth * (1.0 - step as f32 / steps as f32),
            );
        }
        go_on(0).then(|| Weights::new(network))
    }
}

/// The mean losses on some examples.
pub(super) fn validate(weights: &Weights, examples: &[&Example]) -> Losses {
    let mut gradient = Gradient::new(0);
    let (mut mean, share) = (Losses::default(), 1.0 / examples.len() as f32);
    for example in examples {
        let losses =
            gradient.losses((&weights.network, &weights.quantised), example, Rotation::Upright);
        mean.priors += share * losses.priors;
        mean.value += share * losses.value;
        mean.chains += share * losses.chains;
    }
    mean
}
