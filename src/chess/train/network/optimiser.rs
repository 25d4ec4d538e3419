//! AdamW: each weight moves by its mean gradient over that gradient's usual size, and decays.

use rayon::prelude::*;

use super::gradient::Worker;
use super::parameters::{LIMIT, Pair, Parameters, floats, floats_mut, round};
use crate::cpu::{Cpu, Shorts};

/// How much of the mean gradient, and of the mean square, lasts from one step to the next.
const MEAN_MEMORY: f32 = 0.9;
const SQUARE_MEMORY: f32 = 0.999;
/// Gradients below this size move a weight less than a full step.
const EPSILON: f32 = 1e-8;
/// Added to each gradient. The means of an unused weight would else shrink to subnormal numbers,
/// on which many CPUs are slow.
const TRICKLE: f32 = 1e-16;

/// The pairs of lines that a thread takes at a time.
const BLOCK: usize = 64;

/// The weights, and what is remembered of their gradients.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Optimiser {
    pub weights: Parameters,
    pub means: Parameters,
    pub squares: Parameters,
}

/// The settings of one step.
#[derive(Clone, Copy)]
pub(super) struct Step {
    /// Counted from 1.
    pub number: u64,
    pub rate: f32,
    pub decay: f32,
    /// How many the gradients were summed over.
    pub examples: usize,
}

impl Optimiser {
    pub fn new(weights: Parameters) -> Self {
        let zero = Parameters::zero(weights.shape);
        Self { weights, means: zero.clone(), squares: zero }
    }

    /// Steps against the sum of the workers' gradients, and rounds the new weights.
    pub fn step(&mut self, cpu: impl Cpu, step: Step, workers: &[Worker], rounded: &mut [Shorts]) {
        let factors = Factors::new(step);
        let weights = self.weights.pairs.par_chunks_mut(BLOCK);
        let means = self.means.pairs.par_chunks_mut(BLOCK);
        let squares = self.squares.pairs.par_chunks_mut(BLOCK);
        let blocks = (weights, means, squares, rounded.par_chunks_mut(BLOCK)).into_par_iter();
        blocks.enumerate().for_each(|(block, (weights, means, squares, rounded))| {
            cpu.enter(
                #[inline(always)]
                || {
                    let mut gradients = [0.0; BLOCK * Shorts::LANES];
                    for worker in workers {
                        let part = floats(&worker.gradient.pairs[block * BLOCK..]);
                        for (sum, gradient) in gradients.iter_mut().zip(part) {
                            *sum += gradient;
                        }
                    }
                    factors.apply(&gradients, weights, means, squares);
                    for (rounded, pair) in rounded.iter_mut().zip(&*weights) {
                        *rounded = round(cpu, *pair);
                    }
                },
            );
        });
    }
}

/// What is the same for every weight in a step.
#[derive(Clone, Copy)]
struct Factors {
    per_example: f32,
    kept: f32,
    rate: f32,
}

impl Factors {
    fn new(Step { number, rate, decay, examples }: Step) -> Self {
        // Both means start at zero, and so are too small at first by these factors.
        let filled = |memory: f32| 1.0 - memory.powf(number as f32);
        Self {
            per_example: 1.0 / examples as f32,
            kept: 1.0 - rate * decay,
            rate: rate * filled(SQUARE_MEMORY).sqrt() / filled(MEAN_MEMORY),
        }
    }

    #[inline(always)]
    fn apply(self, sums: &[f32], weights: &mut [Pair], means: &mut [Pair], squares: &mut [Pair]) {
        let weights = floats_mut(weights);
        let (count, means, squares) = (weights.len(), floats_mut(means), floats_mut(squares));
        let (sums, means, squares) = (&sums[..count], &mut means[..count], &mut squares[..count]);
        for index in 0..count {
            let gradient = sums[index] * self.per_example + TRICKLE;
            let mean = MEAN_MEMORY * means[index] + (1.0 - MEAN_MEMORY) * gradient;
            let square =
                SQUARE_MEMORY * squares[index] + (1.0 - SQUARE_MEMORY) * gradient * gradient;
            let moved = self.kept * weights[index] - self.rate * mean / (square.sqrt() + EPSILON);
            (means[index], squares[index]) = (mean, square);
            weights[index] = moved.clamp(-LIMIT, LIMIT);
        }
    }
}
