//! AdamW: each weight moves by its mean gradient over that gradient's usual size, and decays.
//!
//! A piece is much the same on any square, and on many squares it is rarely seen. So its 64 rows
//! also take a step together, by their summed gradient, and decay towards their mean and not zero.

use rayon::prelude::*;

use super::gradient::Worker;
use super::parameters::{LIMIT, Pair, Parameters, floats, floats_mut, output_limit, round};
use crate::chess::eval::nnue::{FEATURES, Shape};
use crate::cpu::{Cpu, Floats, Shorts};

/// How much of the mean gradient, and of the mean square, lasts from one step to the next.
const MEAN_MEMORY: f32 = 0.9;
const SQUARE_MEMORY: f32 = 0.999;
/// Gradients below this size move a weight less than a full step.
const EPSILON: f32 = 1e-8;
/// Added to each gradient. The means of an unused weight would else shrink to subnormal numbers,
/// on which many CPUs are slow.
const TRICKLE: f32 = 1e-16;
/// Biases and output weights learn from most positions, and get only this share of the decay.
const DENSE_DECAY: f32 = 0.1;

const SQUARES: usize = 64;
const PIECES: usize = FEATURES / SQUARES;

/// Room for a row of any network.
type Row = [f32; Shape::LARGEST.hidden()];

/// The weights, and what is remembered of their gradients.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Optimiser {
    pub weights: Parameters,
    /// For each weight.
    pub own: Memory,
    /// A row for each piece.
    pub shared: Memory,
}

/// Running means of some gradients, and of their squares.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Memory {
    pub means: Vec<Pair>,
    pub squares: Vec<Pair>,
}

impl Memory {
    fn new(pairs: usize) -> Self {
        let zero = vec![[Floats::ZERO; 2]; pairs];
        Self { means: zero.clone(), squares: zero }
    }

    fn parts(&mut self, pairs: usize) -> impl Iterator<Item = [&mut [f32]; 2]> {
        let parts = self.means.chunks_mut(pairs).zip(self.squares.chunks_mut(pairs));
        parts.map(|(means, squares)| [floats_mut(means), floats_mut(squares)])
    }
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
        let shared = Memory::new(PIECES * weights.shape.lines());
        Self { own: Memory::new(weights.pairs.len()), shared, weights }
    }

    /// Steps against the sum of the workers' gradients, and rounds the new weights.
    pub fn step(&mut self, cpu: impl Cpu, step: Step, workers: &[Worker], rounded: &mut [Shorts]) {
        let (factors, lines) = (Factors::new(step), self.weights.shape.lines());
        let size = SQUARES * lines;
        let mut shared = self.shared.parts(lines);
        let parts = self.weights.pairs.chunks_mut(size).zip(self.own.parts(size));
        let blocks: Vec<_> = (parts.zip(rounded.chunks_mut(size)).enumerate())
            .map(|(index, ((weights, own), rounded))| Block {
                gradients: workers
                    .iter()
                    .map(|it| floats(&it.gradient.pairs[index * size..]))
                    .collect(),
                weights,
                rounded,
                own,
                shared: shared.next(),
            })
            .collect();
        blocks.into_par_iter().for_each(|block| {
            cpu.enter(
                #[inline(always)]
                || block.step(cpu, factors, lines * Shorts::LANES),
            );
        });
    }
}

/// The rows of one piece, or all that follows the pieces.
struct Block<'a> {
    /// Each worker's, from the block's start on.
    gradients: Vec<&'a [f32]>,
    weights: &'a mut [Pair],
    rounded: &'a mut [Shorts],
    own: [&'a mut [f32]; 2],
    shared: Option<[&'a mut [f32]; 2]>,
}

impl Block<'_> {
    #[inline(always)]
    fn step(mut self, cpu: impl Cpu, factors: Factors, hidden: usize) {
        let decay = if self.shared.is_some() { factors.decay } else { factors.decay * DENSE_DECAY };
        let shifts = self.shared_step(factors, hidden);
        let mut sums: Row = [0.0; _];
        for (row, weights) in floats_mut(self.weights).chunks_mut(hidden).enumerate() {
            // The last block starts with the hidden biases.
            let limit =
                if self.shared.is_some() || row == 0 { LIMIT } else { output_limit(hidden) };
            let (start, count) = (row * hidden, weights.len());
            let (sums, shifts) = (&mut sums[..count], &shifts[..count]);
            sums.copy_from_slice(&self.gradients[0][start..][..count]);
            for gradients in &self.gradients[1..] {
                add(sums, &gradients[start..]);
            }
            let [means, squares] = &mut self.own;
            let (means, squares) = (&mut means[start..][..count], &mut squares[start..][..count]);
            for unit in 0..count {
                let own = factors.advance(sums[unit], &mut means[unit], &mut squares[unit]);
                let moved = (1.0 - decay) * weights[unit] + own + shifts[unit];
                weights[unit] = moved.clamp(-limit, limit);
            }
        }
        for (rounded, pair) in self.rounded.iter_mut().zip(&*self.weights) {
            *rounded = round(cpu, *pair);
        }
    }

    /// What every row of a piece gains: the shared step, and what decay takes from the mean.
    #[inline(always)]
    fn shared_step(&mut self, factors: Factors, hidden: usize) -> Row {
        let (mut shifts, mut sums): (Row, Row) = ([0.0; _], [0.0; _]);
        if let Some([means, squares]) = &mut self.shared {
            let (shifts, sums) = (&mut shifts[..hidden], &mut sums[..hidden]);
            for square in 0..SQUARES {
                add(shifts, &floats(self.weights)[square * hidden..]);
                for gradients in &self.gradients {
                    add(sums, &gradients[square * hidden..]);
                }
            }
            let (means, squares) = (&mut means[..hidden], &mut squares[..hidden]);
            for unit in 0..hidden {
                let step = factors.advance(sums[unit], &mut means[unit], &mut squares[unit]);
                shifts[unit] = step + factors.decay / SQUARES as f32 * shifts[unit];
            }
        }
        shifts
    }
}

#[inline(always)]
fn add(sums: &mut [f32], terms: &[f32]) {
    for (sum, term) in sums.iter_mut().zip(terms) {
        *sum += term;
    }
}

/// What is the same for every weight in a step.
#[derive(Clone, Copy)]
struct Factors {
    per_example: f32,
    decay: f32,
    rate: f32,
}

impl Factors {
    fn new(Step { number, rate, decay, examples }: Step) -> Self {
        // Both means start at zero, and so are too small at first by these factors.
        let filled = |memory: f32| 1.0 - memory.powf(number as f32);
        Self {
            per_example: 1.0 / examples as f32,
            decay: rate * decay,
            rate: rate * filled(SQUARE_MEMORY).sqrt() / filled(MEAN_MEMORY),
        }
    }

    /// Remembers a summed gradient, and gives the step to take.
    #[inline(always)]
    fn advance(self, sum: f32, mean: &mut f32, square: &mut f32) -> f32 {
        let gradient = sum * self.per_example + TRICKLE;
        *mean = MEAN_MEMORY * *mean + (1.0 - MEAN_MEMORY) * gradient;
        *square = SQUARE_MEMORY * *square + (1.0 - SQUARE_MEMORY) * gradient * gradient;
        -self.rate * *mean / (square.sqrt() + EPSILON)
    }
}
