//! Texel tuning's model: the weights in floating point, their loss and its gradient.

use rayon::prelude::*;

use super::example::{Pair, TexelPosition, add_multiple};
use crate::chess::board::Role;
use crate::chess::eval::classical::{Term, TermKind, WEIGHT_COUNT, Weight, Weights};
use crate::statistics::logistic;

/// What a pawn is made to be worth, as the mean of the middlegame and the endgame.
const PAWN_CENTIPAWNS: f32 = 100.0;
/// Work is split by this and not by the thread count, so that sums come out the same on any machine.
const CHUNK: usize = 1024;

#[derive(Clone)]
pub(super) struct TexelModel {
    pub weights: Vec<Pair>,
    /// Sigmoid scale, in centipawns: the inverse of Texel's K.
    pub spread: f32,
}

/// What an evaluation should predict.
#[derive(Clone, Copy)]
pub(super) struct TexelTarget {
    /// WDL lambda: the share of the game's result. The rest is the search's score.
    pub result_share: f32,
    /// As [`TexelModel::spread`], for the scores of the search.
    pub spread: f32,
}

impl TexelTarget {
    /// Fits the sigmoid scale of the search's scores to the results.
    pub fn new(examples: &[TexelPosition], result_share: f32) -> Self {
        let spread = best_spread(|spread| {
            mean(examples, |example| (expectation(example.score, spread) - example.result).powi(2))
        });
        Self { result_share, spread }
    }

    fn points(self, example: &TexelPosition) -> f32 {
        let expected = expectation(example.score, self.spread);
        expected + self.result_share * (example.result - expected)
    }
}

impl TexelModel {
    pub fn new(weights: &Weights, spread: f32) -> Self {
        let pair = |weight: &Weight| [weight.middlegame() as f32, weight.endgame() as f32];
        Self { weights: weights.0.iter().map(pair).collect(), spread }
    }

    pub fn rounded(&self) -> Weights {
        Weights(std::array::from_fn(|slot| {
            let [middlegame, endgame] = self.weights[slot].map(|value| value.round() as i16);
            Weight::new(middlegame.into(), endgame.into())
        }))
    }

    /// The mean squared error of the expected points.
    pub fn error(&self, examples: &[TexelPosition], target: TexelTarget) -> f64 {
        mean(examples, |example| {
            let value = example.predict(&self.weights).value;
            (expectation(value, self.spread) - target.points(example)).powi(2)
        })
    }

    /// The gradient of [`TexelModel::error`].
    pub fn gradient(&self, examples: &[TexelPosition], target: TexelTarget) -> Vec<Pair> {
        let of_chunk = |chunk: &[TexelPosition]| {
            let mut gradient = vec![[0.0; 2]; WEIGHT_COUNT];
            for (index, example) in chunk.iter().enumerate() {
                if let Some(coming) = chunk.get(index + 2) {
                    coming.prefetch();
                }
                let prediction = example.predict(&self.weights);
                let expected = expectation(prediction.value, self.spread);
                let steepness = expected * (1.0 - expected) / self.spread;
                let factor = 2.0 * (expected - target.points(example)) * steepness;
                example.add_gradient(&prediction, factor, &mut gradient);
            }
            gradient
        };
        let mut gradient = vec![[0.0; 2]; WEIGHT_COUNT];
        for part in examples.par_chunks(CHUNK).map(of_chunk).collect::<Vec<_>>() {
            for (total, pair) in gradient.iter_mut().zip(part) {
                add_multiple(total, pair, 1.0 / examples.len() as f32);
            }
        }
        gradient
    }

    /// Moves the mean of each grid in which a piece always has one cell into that piece's material.
    /// No evaluation changes, and material then says what an average piece is worth.
    pub fn centre(&mut self, usage: &[f32]) {
        self.centre_grid(Role::Pawn, Term::PawnSquare, usage);
        for role in [Role::Knight, Role::Bishop, Role::Rook, Role::Queen] {
            Term::grids_of(role).into_iter().for_each(|grid| self.centre_grid(role, grid, usage));
        }
    }

    fn centre_grid(&mut self, role: Role, grid: Term, usage: &[f32]) {
        let total = usage[grid.slots()].iter().sum::<f32>().max(f32::MIN_POSITIVE);
        let mut mean = [0.0; 2];
        grid.slots()
            .for_each(|slot| add_multiple(&mut mean, self.weights[slot], usage[slot] / total));
        grid.slots().for_each(|slot| add_multiple(&mut self.weights[slot], mean, -1.0));
        add_multiple(&mut self.weights[Term::Material.slot(role as usize)], mean, 1.0);
    }

    /// Changes the unit back to hundredths of a pawn, which the margins of the search are set in.
    /// Fails if the pawn's worth has strayed too far for that to make sense.
    pub fn restore_unit(&mut self) -> Option<()> {
        let [middlegame, endgame] = self.weights[Term::Material.slot(Role::Pawn as usize)];
        let factor = Some(2.0 * PAWN_CENTIPAWNS / (middlegame + endgame))
            .filter(|factor| (0.25..=4.0).contains(factor))?;
        self.spread *= factor;
        for term in Term::ALL.iter().filter(|term| term.is_fitted()) {
            let factors = match term.kind() {
                TermKind::Score => [factor; 2],
                TermKind::Attack => [factor.sqrt(), factor],
                TermKind::Scale => [1.0; 2],
            };
            for pair in &mut self.weights[term.slots()] {
                *pair = [pair[0] * factors[0], pair[1] * factors[1]];
            }
        }
        Some(())
    }
}

/// The sigmoid: expected points for a lead in centipawns.
fn expectation(centipawns: f32, spread: f32) -> f32 {
    logistic(centipawns / spread)
}

/// The sigmoid scale with the least error, by ternary search.
fn best_spread(error: impl Fn(f32) -> f64) -> f32 {
    let (mut low, mut high) = (50.0, 800.0);
    while high - low > 1.0 {
        let third = (high - low) / 3.0;
        if error(low + third) < error(high - third) {
            high -= third;
        } else {
            low += third;
        }
    }
    low
}

fn mean(examples: &[TexelPosition], value: impl Fn(&TexelPosition) -> f32 + Sync) -> f64 {
    let sum = |chunk: &[TexelPosition]| chunk.iter().map(|example| f64::from(value(example))).sum();
    let sums: Vec<f64> = examples.par_chunks(CHUNK).map(sum).collect();
    sums.iter().sum::<f64>() / examples.len() as f64
}
