//! The choices that, with the games, decide which network comes out.

use std::f64::consts::PI;

use serde::{Deserialize, Serialize};

use super::example::Example;
use super::{Huber, TrainingError};
use crate::chess::eval::nnue::{NetworkError, Shape};
use crate::statistics::logistic;

/// The settings of one run. A checkpoint stores them under these names.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Recipe {
    pub hidden: usize,
    pub buckets: usize,
    /// A checkpoint of version 1 has no such field.
    #[serde(default = "one")]
    pub king_buckets: usize,
    /// Whether the network has threat inputs.
    #[serde(default)]
    pub threats: bool,
    pub passes: u32,
    /// The positions behind each step.
    pub batch: usize,
    /// The highest learning rate.
    pub rate: f32,
    /// The strength of the weight decay, as a multiple of the learning rate.
    pub decay: f32,
    /// How much of a position's target is its game's result. The rest is the search's score.
    pub result_share: f32,
    /// The λ of TD(λ): how much of a position's score gives way to the scores that follow it in its game.
    #[serde(default)]
    pub hindsight: f32,
    /// How many times further that hindsight reaches in an endgame than with a full board.
    #[serde(default = "one")]
    pub endgame_horizon: u8,
    #[serde(default)]
    pub huber: Huber,
    /// Sigmoid scale, in centipawns.
    pub scale: f32,
    /// One game in this many is held out.
    pub hold_out: u32,
    pub seed: u64,
    /// If not zero, it learns the classical evaluation, on detours of this many random moves.
    pub imitate: u8,
    /// How much of a target is the teachers' evaluation, if the run has any.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub teacher_share: Option<f32>,
}

impl Recipe {
    /// The best recipe known, for going on from a trained network.
    pub const DEFAULT: Self = Self {
        hidden: 512,
        buckets: 8,
        king_buckets: 4,
        threats: true,
        passes: 3,
        batch: 16_384,
        rate: 0.0001,
        decay: 0.05,
        result_share: 0.0,
        hindsight: 0.93,
        endgame_horizon: 3,
        huber: Huber(0.25),
        scale: 190.0,
        hold_out: 50,
        seed: 0,
        imitate: 0,
        teacher_share: None,
    };

    /// The same from random weights, which need more and larger steps, and so many games that
    /// those are cheap and full of mistakes. The decay is best left to [`Self::decay_for`].
    pub const FROM_SCRATCH: Self = Self {
        king_buckets: 1,
        threats: false,
        passes: 20,
        batch: 4096,
        rate: 0.003,
        hindsight: 0.8,
        ..Self::DEFAULT
    };

    /// The usual share of teachers, in a run that has any.
    pub const TEACHER_SHARE: f32 = 0.6;

    /// The share of a run over which the rate rises, while the optimiser learns the gradients' sizes.
    const WARM_UP: f64 = 0.01;

    /// The decay that suits so many positions: the more there are, the more they may be believed.
    pub fn decay_for(positions: usize) -> f32 {
        ((3e6 / positions as f32).clamp(0.01, 3.0) * 1000.0).round() / 1000.0
    }

    pub fn shape(&self) -> Result<Shape, NetworkError> {
        Shape::new(self.hidden, self.buckets, self.king_buckets)?.with_threats(self.threats)
    }

    pub fn with_shape(self, shape: Shape) -> Self {
        let (hidden, buckets, king_buckets) =
            (shape.hidden(), shape.buckets(), shape.king_buckets());
        Self { hidden, buckets, king_buckets, threats: shape.has_threats(), ..self }
    }

    /// With each size raised to that of `shape`, where that is larger.
    pub fn at_least(self, shape: Shape) -> Self {
        Self {
            hidden: self.hidden.max(shape.hidden()),
            buckets: self.buckets.max(shape.buckets()),
            king_buckets: self.king_buckets.max(shape.king_buckets()),
            threats: self.threats || shape.has_threats(),
            ..self
        }
    }

    /// The shape, if a run can reach it from a network of the `earlier` one.
    pub fn shape_after(&self, earlier: Option<Shape>) -> Result<Shape, TrainingError> {
        let shape = self.shape()?;
        match earlier {
            Some(old) if old.hidden() > self.hidden => {
                Err(TrainingError::Narrowing(old, self.hidden))
            }
            Some(old) if old.has_threats() && !self.threats => Err(TrainingError::LosingThreats),
            _ => Ok(shape),
        }
    }

    /// The learning rate of the step that follows `done` of all the `steps`.
    pub(super) fn rate_of_step(&self, done: u64, steps: u64) -> f32 {
        self.rate_at((done as f64 + 0.5) / steps as f64)
    }

    /// The learning rate once this share of the run is done: warm-up, then cosine decay to zero.
    pub(super) fn rate_at(&self, done: f64) -> f32 {
        let factor = (done / Self::WARM_UP).min(1.0) * (1.0 + (PI * done).cos()) / 2.0;
        self.rate * factor as f32
    }

    /// The loss of an evaluation, in centipawns, against an example's target.
    pub(super) fn loss(&self, centipawns: f32, example: &Example) -> f64 {
        self.huber.loss(self.expected_points(centipawns) - example.target).into()
    }

    /// The points, from 0 to 1, that a score stands for.
    pub(super) fn expected_points(&self, centipawns: f32) -> f32 {
        logistic(centipawns / self.scale)
    }
}

fn one<T: From<u8>>() -> T {
    T::from(1)
}
