//! One batch of examples, shared among the threads of the current rayon pool.

use std::ops::Range;

use rayon::prelude::*;

use super::example::Example;
use super::gradient::{CHUNK, Model, Worker};
use super::optimiser::{Optimiser, Step};
use super::parameters::{Parameters, floats_mut};
use super::{Huber, Recipe};
use crate::cpu::{Shorts, Tier, with_cpu};

/// The working space for the batches of one set of weights.
pub(super) struct Batches {
    rounded: Vec<Shorts>,
    workers: Vec<Worker>,
    huber: Huber,
}

impl Batches {
    pub fn new(weights: &Parameters, &Recipe { batch, huber, .. }: &Recipe) -> Self {
        let threads = rayon::current_num_threads().min(batch.div_ceil(CHUNK)).max(1);
        let workers = (0..threads).map(|_| Worker::new(weights.shape)).collect();
        Self { rounded: weights.rounded(), workers, huber }
    }

    /// Takes one step, and gives the batch's total loss before it.
    pub fn learn(&mut self, optimiser: &mut Optimiser, step: Step, batch: &[&Example]) -> f64 {
        let loss = self.run(&optimiser.weights, batch, true);
        let gradients: Vec<_> = self.workers.iter().map(|worker| &worker.gradient).collect();
        with_cpu!(Tier::current(), |cpu| optimiser.step(cpu, step, &gradients, &mut self.rounded));
        loss
    }

    pub fn mean_loss(&mut self, weights: &Parameters, examples: &[&Example]) -> f32 {
        (self.run(weights, examples, false) / examples.len() as f64) as f32
    }

    fn run(&mut self, weights: &Parameters, batch: &[&Example], learns: bool) -> f64 {
        let model = Model { weights, rounded: &self.rounded, huber: self.huber };
        let count = self.workers.len();
        let work = |(index, worker): (usize, &mut Worker)| {
            floats_mut(&mut worker.gradient.pairs).fill(0.0);
            // In a loop that does nothing else, the CPU waits for dozens of reads at once.
            let mut examples: Vec<_> =
                batch[share(batch.len(), index, count)].iter().map(|&&example| example).collect();
            // A chunk then touches the rows of few king buckets, which stay in the cache.
            examples.sort_by_cached_key(|example| {
                let [ours, theirs] = example.perspectives(weights.shape).map(|it| it.king_bucket());
                (ours.min(theirs) as u8, ours.max(theirs) as u8)
            });
            let run =
                |chunk| with_cpu!(Tier::current(), |cpu| worker.run(cpu, model, chunk, learns));
            examples.chunks(CHUNK).map(run).map(f64::from).sum::<f64>()
        };
        // Added in a fixed order, so that a run can be repeated exactly.
        self.workers.par_iter_mut().enumerate().map(work).collect::<Vec<_>>().iter().sum()
    }
}

/// One of `parts` nearly equal parts of `0..length`.
pub(super) fn share(length: usize, part: usize, parts: usize) -> Range<usize> {
    let edge = |part| (length as u128 * part as u128 / parts as u128) as usize;
    edge(part)..edge(part + 1)
}
