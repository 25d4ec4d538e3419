//! Texel tuning: fits the weights of the classical evaluation to self-play games.

mod descent;
mod example;
mod model;
#[cfg(test)]
mod tests;

use std::f32::consts::PI;

use fastrand::Rng;
use rayon::prelude::*;

use super::data::{DataError, StoredGame};
use crate::chess::eval::classical::{WEIGHT_COUNT, WEIGHTS, Weights};
use descent::Descent;
use example::TexelPosition;
use model::{TexelModel, TexelTarget};

const HELD_OUT_ONE_IN: u32 = 20;
/// With fewer positions than weights there is nothing to fit.
const FEWEST_POSITIONS: usize = 2 * WEIGHT_COUNT;
/// The initial learning rate, in centipawns, and the one after the first rounding.
const MAIN_RATE: f32 = 1.5;
const POLISH_RATE: f32 = 0.1;
const STEPS_PER_PASS: usize = 256;

#[derive(Debug, thiserror::Error)]
pub(crate) enum FitError {
    #[error("the games have {0} positions to learn from, and a fit needs {FEWEST_POSITIONS}")]
    TooFewPositions(usize),
    #[error("none of the games is among those set aside to test the fit; play some more")]
    NothingHeldOut,
    #[error("these games give a pawn no sensible worth; play more, or with more nodes")]
    NoPawnValue,
    #[error(transparent)]
    Data(#[from] DataError),
}

/// Mean squared errors of the expected points, on the held-out games.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Errors {
    /// Against the blend of results and search scores that is being fitted.
    pub target: f64,
    /// Against the results alone, which can be compared between fits of different blends.
    pub results: f64,
}

/// A fit in progress. It works on rayon's current pool, and comes out the same on any.
#[doc(alias("Texel", "tuner"))]
pub(crate) struct Fit {
    training: Vec<TexelPosition>,
    held_out: Vec<TexelPosition>,
    target: TexelTarget,
    model: TexelModel,
    rng: Rng,
}

impl Fit {
    /// Takes games until they have `most_positions` to learn from, and starts from the built-in
    /// weights.
    pub fn new(
        games: impl Iterator<Item = Result<StoredGame, DataError>>,
        most_positions: usize,
        result_share: f32,
    ) -> Result<Self, FitError> {
        let (mut training, mut held_out, mut positions) = (Vec::new(), Vec::new(), 0);
        for game in games {
            let game = game?;
            if game.is_held_out(HELD_OUT_ONE_IN) {
                held_out.push(game);
            } else {
                positions += game.kept_samples().count();
                training.push(game);
            }
            if positions >= most_positions {
                break;
            }
        }
        if positions < FEWEST_POSITIONS {
            return Err(FitError::TooFewPositions(positions));
        }
        let (training, held_out) = (examples(&training), examples(&held_out));
        if held_out.is_empty() {
            return Err(FitError::NothingHeldOut);
        }
        let target = TexelTarget::new(&training, result_share);
        let model = TexelModel::new(&WEIGHTS, target.spread);
        Ok(Self { training, held_out, target, model, rng: Rng::with_seed(0) })
    }

    /// How many positions it learns from, and how many it holds out.
    pub fn sizes(&self) -> (usize, usize) {
        (self.training.len(), self.held_out.len())
    }

    /// The errors of the weights as they stand.
    pub fn errors(&self) -> Errors {
        let error = |target| self.model.error(&self.held_out, target);
        Errors {
            target: error(self.target),
            results: error(TexelTarget { result_share: 1.0, ..self.target }),
        }
    }

    /// Trains for `passes` epochs, and reports after each. Returns the rounded
    /// weights and their errors.
    pub fn run(
        mut self,
        passes: u16,
        mut report: impl FnMut(u16, Errors),
    ) -> Result<(Weights, Errors), FitError> {
        let mut descent = Descent::new(&self.model.weights, self.training.len());
        for pass in 0..passes {
            let progress = |within_pass| (f32::from(pass) + within_pass) / f32::from(passes);
            let rate_at = |within_pass| MAIN_RATE * fade(progress(within_pass));
            self.pass(&mut descent, self.target, rate_at);
            report(pass + 1, self.errors());
        }
        let usage = self.usage();
        self.model.centre(&usage);
        self.model.restore_unit().ok_or(FitError::NoPawnValue)?;
        self.round(&usage);
        Ok((self.model.rounded(), self.errors()))
    }

    /// Rounding matters for the weights that a position uses many times. So those are rounded
    /// first, and the others get one more pass in which they imitate the unrounded evaluation.
    fn round(&mut self, usage: &[f32]) {
        let TexelModel { ref weights, spread } = self.model;
        self.training.par_iter_mut().for_each(|example| {
            example.score = example.predict(weights).value;
        });
        let imitation = TexelTarget { result_share: 0.0, spread };
        let is_coarse = |slot: usize| usage[slot] > 1.0;
        for slot in (0..WEIGHT_COUNT).filter(|&slot| is_coarse(slot)) {
            self.model.weights[slot] = self.model.weights[slot].map(f32::round);
        }
        let mut descent = Descent::new(&self.model.weights, self.training.len());
        descent.free.retain(|&slot| !is_coarse(slot));
        self.pass(&mut descent, imitation, |progress| POLISH_RATE * fade(progress));
        self.model = TexelModel::new(&self.model.rounded(), self.model.spread);
    }

    fn pass(&mut self, descent: &mut Descent, target: TexelTarget, rate_at: impl Fn(f32) -> f32) {
        self.rng.shuffle(&mut self.training);
        let batches = self.training.chunks(self.training.len().div_ceil(STEPS_PER_PASS));
        let steps = batches.len() as f32;
        for (step, batch) in batches.enumerate() {
            let gradient = self.model.gradient(batch, target);
            descent.step(&mut self.model.weights, &gradient, rate_at(step as f32 / steps));
        }
    }

    /// How many times the average position uses each weight.
    fn usage(&self) -> Vec<f32> {
        let mut totals = vec![0_u64; WEIGHT_COUNT];
        for used in self.training.iter().flat_map(|example| &example.uses) {
            totals[usize::from(used.slot)] += u64::from(used.times.unsigned_abs());
        }
        totals.into_iter().map(|total| total as f32 / self.training.len() as f32).collect()
    }
}

fn examples(games: &[StoredGame]) -> Vec<TexelPosition> {
    let examples = games.par_iter().flat_map_iter(|game| {
        let result = game.result.white_points();
        game.kept_samples()
            .map(move |sample| TexelPosition::new(&sample.position, sample.score, result))
    });
    examples.collect()
}

/// The learning rate schedule: from one down to zero as `progress` goes from zero to one.
fn fade(progress: f32) -> f32 {
    (1.0 + (PI * progress).cos()) / 2.0
}
