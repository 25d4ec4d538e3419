//! AdamW, with a factorised feature transformer.
//!
//! A piece is much the same on any square and under any king, and many of its rows are rarely seen.
//! So the rows of one square in all king buckets also take a step together, by their summed gradient,
//! and so do all the rows of one piece. What sets a king bucket apart decays faster than their mean.
//! That is a factoriser whose shared tables are never stored.

use rayon::prelude::*;

use super::parameters::{
    LIMIT, Pair, Parameters, THREAT_LIMIT, floats, floats_mut, output_limit, round, threats_start,
};
use crate::chess::eval::nnue::{FEATURES, Shape};
use crate::cpu::{Cpu, Floats, Shorts};
use crate::training::{Adam, AdamStep};

const ADAM: Adam = Adam { square_decay: 0.999, epsilon: 1e-8 };
/// Biases and output weights learn from most positions, and get only this share of the decay.
const DENSE_DECAY: f32 = 0.1;
/// What sets a king bucket apart learns at this share of the rate, since it has fewer positions.
const KING_BUCKET_RATE: f32 = 0.5;
/// It also gets this multiple of the decay.
const KING_BUCKET_DECAY: f32 = 4.0;

/// Threat weights learn at this multiple of the rate, since no factoriser speeds them up.
const THREAT_RATE: f32 = 3.0;
/// They also get this multiple of the decay. With much less for their rate, noise makes them so large
/// that their units are nearly always clipped.
const THREAT_DECAY: f32 = 2.0;

const SQUARES: usize = 64;
const PIECES: usize = FEATURES / SQUARES;

/// Room for a row of any network.
type Row = [f32; Shape::LARGEST.hidden()];

/// The weights, and Adam's moments.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Optimiser {
    pub weights: Parameters,
    /// For each weight.
    pub own: Moments,
    /// A row for each piece.
    pub by_piece: Moments,
    /// A row for each piece on each square, if there are king buckets.
    pub by_square: Moments,
}

/// Running means of some gradients, and of their squares.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Moments {
    pub means: Vec<Pair>,
    pub squares: Vec<Pair>,
}

impl Moments {
    fn new(pairs: usize) -> Self {
        let zero = vec![[Floats::ZERO; 2]; pairs];
        Self { means: zero.clone(), squares: zero }
    }

    fn parts(&mut self, pairs: usize) -> impl Iterator<Item = MomentsPart<'_>> {
        let parts = self.means.chunks_mut(pairs).zip(self.squares.chunks_mut(pairs));
        parts.map(|(means, squares)| MomentsPart(floats_mut(means), floats_mut(squares)))
    }
}

struct MomentsPart<'a>(&'a mut [f32], &'a mut [f32]);

impl MomentsPart<'_> {
    /// Decays `weights`, which have the moments from `start` on, and moves them against `gradients`.
    #[inline(always)]
    fn descend(&mut self, start: usize, rule: Rule, gradients: &[f32], weights: &mut [f32]) {
        let count = weights.len();
        let (means, squares) = (&mut self.0[start..][..count], &mut self.1[start..][..count]);
        let gradients = &gradients[..count];
        for unit in 0..count {
            let gradient = gradients[unit] * rule.per_example;
            let rise = rule.adam.advance(gradient, &mut means[unit], &mut squares[unit]);
            weights[unit] = rule.kept * weights[unit] - rise;
        }
    }
}

/// The settings of one step.
#[derive(Clone, Copy)]
pub(super) struct Step {
    /// Counted from 1.
    pub number: u64,
    pub rate: f32,
    /// As a multiple of the rate.
    pub decay: f32,
    /// How many the gradients were summed over.
    pub examples: usize,
}

/// How one kind of weight changes in a step.
#[derive(Clone, Copy)]
struct Rule {
    adam: AdamStep,
    per_example: f32,
    /// What the old value is multiplied by.
    kept: f32,
}

impl Step {
    fn rule(self, rate_share: f32, kept: f32) -> Rule {
        let adam = ADAM.step(self.number, self.rate * rate_share);
        Rule { adam, per_example: 1.0 / self.examples as f32, kept }
    }
}

impl Optimiser {
    pub fn new(weights: Parameters) -> Self {
        let (lines, has_king_buckets) = (weights.shape.lines(), weights.shape.king_buckets() > 1);
        Self {
            own: Moments::new(weights.pairs.len()),
            by_piece: Moments::new(PIECES * lines),
            by_square: Moments::new(if has_king_buckets { FEATURES * lines } else { 0 }),
            weights,
        }
    }

    /// Steps against the sum of `gradients`, and rounds the new weights.
    pub fn step(
        &mut self,
        cpu: impl Cpu,
        step: Step,
        gradients: &[&Parameters],
        rounded: &mut [Shorts],
    ) {
        let (shape, size) = (self.weights.shape, SQUARES * self.weights.shape.lines());
        let mut rest = Block {
            gradients: gradients.iter().map(|it| floats(&it.pairs)).collect(),
            weights: &mut self.weights.pairs,
            rounded,
            moments: MomentsPart(
                floats_mut(&mut self.own.means),
                floats_mut(&mut self.own.squares),
            ),
        };
        let blocks: Vec<_> = (0..shape.inputs() / SQUARES).map(|_| rest.split_off(size)).collect();
        let mut dense = rest.split_off(threats_start(shape) - blocks.len() * size);
        let mut by_square = self.by_square.parts(size);
        let mut pieces: Vec<_> = (self.by_piece.parts(shape.lines()))
            .map(|by_piece| PieceRows { blocks: Vec::new(), by_piece, by_square: by_square.next() })
            .collect();
        for (index, block) in blocks.into_iter().enumerate() {
            pieces[index % PIECES].blocks.push(block);
        }
        pieces.into_par_iter().for_each(|piece| {
            cpu.enter(
                #[inline(always)]
                || piece.step(cpu, step, shape.hidden()),
            );
        });
        dense.step_dense(cpu, step, shape.hidden());
        cpu.enter(
            #[inline(always)]
            || rest.step_threats(cpu, step),
        );
    }
}

/// One piece's rows in one king bucket, the biases and outputs, or the threat weights.
struct Block<'a> {
    /// Each thread's, from the block's start on.
    gradients: Vec<&'a [f32]>,
    weights: &'a mut [Pair],
    rounded: &'a mut [Shorts],
    moments: MomentsPart<'a>,
}

impl Block<'_> {
    /// Takes the first `pairs` away, as a block of their own.
    fn split_off(&mut self, pairs: usize) -> Self {
        const FITS: &str = "the blocks add up to the whole";
        let count = pairs * Shorts::LANES;
        let gradients = self.gradients.iter_mut().map(|it| it.split_off(..count).expect(FITS));
        let MomentsPart(means, squares) = &mut self.moments;
        let [means, squares] = [means, squares].map(|it| it.split_off_mut(..count).expect(FITS));
        Self {
            gradients: gradients.collect(),
            weights: self.weights.split_off_mut(..pairs).expect(FITS),
            rounded: self.rounded.split_off_mut(..pairs).expect(FITS),
            moments: MomentsPart(means, squares),
        }
    }

    /// Takes the own step of the weights from `start` on, and leaves their gradients in `sums`.
    #[inline(always)]
    fn descend(&mut self, start: usize, rule: Rule, sums: &mut [f32]) {
        sums.copy_from_slice(&self.gradients[0][start..][..sums.len()]);
        for gradients in &self.gradients[1..] {
            add(sums, &gradients[start..]);
        }
        let weights = &mut floats_mut(self.weights)[start..][..sums.len()];
        self.moments.descend(start, rule, sums, weights);
    }

    fn step_dense(&mut self, cpu: impl Cpu, step: Step, hidden: usize) {
        let mut sums = vec![0.0; floats(self.weights).len()];
        self.descend(0, step.rule(1.0, 1.0 - step.rate * step.decay * DENSE_DECAY), &mut sums);
        for (index, weight) in floats_mut(self.weights).iter_mut().enumerate() {
            // The hidden biases come first.
            let limit = if index < hidden { LIMIT } else { output_limit(hidden) };
            *weight = weight.clamp(-limit, limit);
        }
        self.round(cpu);
    }

    #[inline(always)]
    fn step_threats(&mut self, cpu: impl Cpu, step: Step) {
        let mut sums = vec![0.0; floats(self.weights).len()];
        let rule = step.rule(THREAT_RATE, 1.0 - step.rate * step.decay * THREAT_DECAY);
        self.descend(0, rule, &mut sums);
        for weight in floats_mut(self.weights) {
            *weight = weight.clamp(-THREAT_LIMIT, THREAT_LIMIT);
        }
        self.round(cpu);
    }

    #[inline(always)]
    fn round(&mut self, cpu: impl Cpu) {
        for (rounded, pair) in self.rounded.iter_mut().zip(&*self.weights) {
            *rounded = round(cpu, *pair);
        }
    }
}

/// All the rows of one piece.
struct PieceRows<'a> {
    /// One for each king bucket.
    blocks: Vec<Block<'a>>,
    by_piece: MomentsPart<'a>,
    by_square: Option<MomentsPart<'a>>,
}

impl PieceRows<'_> {
    #[inline(always)]
    fn step(mut self, cpu: impl Cpu, step: Step, hidden: usize) {
        let (decay, buckets) = (step.rate * step.decay, self.blocks.len() as f32);
        let (own_rate, own_decay) = match self.by_square {
            Some(_) => (KING_BUCKET_RATE, KING_BUCKET_DECAY * decay),
            None => (1.0, decay),
        };
        let own_rule = step.rule(own_rate, 1.0 - own_decay);
        // A square's step starts as the sum of its rows, and gives back what the faster decay took
        // from their mean.
        let square_rule = step.rule(1.0, (own_decay - decay) / buckets);
        // A piece's step starts from nothing.
        let piece_rule = step.rule(1.0, 0.0);

        let mut rows: [Row; 5] = [[0.0; _]; _];
        let [own_sums, square_sums, square_shift, piece_sums, piece_shift] =
            rows.each_mut().map(|row| &mut row[..hidden]);
        for square in 0..SQUARES {
            let start = square * hidden;
            square_sums.fill(0.0);
            square_shift.fill(0.0);
            for block in &mut self.blocks {
                add(square_shift, &floats(block.weights)[start..]);
                block.descend(start, own_rule, own_sums);
                add(square_sums, own_sums);
            }
            add(piece_sums, square_sums);
            if let Some(moments) = &mut self.by_square {
                moments.descend(start, square_rule, square_sums, square_shift);
                for block in &mut self.blocks {
                    add(&mut floats_mut(block.weights)[start..], square_shift);
                }
            }
        }
        self.by_piece.descend(0, piece_rule, piece_sums, piece_shift);
        for block in &mut self.blocks {
            for row in floats_mut(block.weights).chunks_mut(hidden) {
                for (weight, shift) in row.iter_mut().zip(&*piece_shift) {
                    *weight = (*weight + shift).clamp(-LIMIT, LIMIT);
                }
            }
            block.round(cpu);
        }
    }
}

#[inline(always)]
fn add(sums: &mut [f32], terms: &[f32]) {
    for (sum, term) in sums.iter_mut().zip(terms) {
        *sum += term;
    }
}
