//! One side's results, and the SPRT that is run on them.

use serde::Serialize;

use crate::statistics::{Pentanomial, Sprt};

/// One side's results.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
pub(crate) struct Tally {
    pub wins: u64,
    pub draws: u64,
    pub losses: u64,
    pub pairs: Pentanomial,
}

impl Tally {
    pub fn games(&self) -> u64 {
        self.wins + self.draws + self.losses
    }

    pub fn points(&self) -> f64 {
        self.wins as f64 + self.draws as f64 / 2.0
    }

    /// Its share of the points, from 0 to 1.
    pub fn score(&self) -> Option<f64> {
        (self.games() > 0).then(|| self.points() / self.games() as f64)
    }

    /// The same games as the opponent saw them.
    pub fn reversed(mut self) -> Self {
        self.pairs.reverse();
        Self { wins: self.losses, losses: self.wins, ..self }
    }

    pub fn plus(self, other: Self) -> Self {
        Self {
            wins: self.wins + other.wins,
            draws: self.draws + other.draws,
            losses: self.losses + other.losses,
            pairs: std::array::from_fn(|result| self.pairs[result] + other.pairs[result]),
        }
    }
}

/// An SPRT, and what its trials are.
#[derive(Clone, Copy)]
pub(crate) struct Test {
    pub sprt: Sprt,
    /// Whether each game is a trial, and not each pair.
    pub is_trinomial: bool,
}

impl Test {
    pub(super) fn log_likelihood_ratio(&self, tally: &Tally) -> f64 {
        match self.is_trinomial {
            true => self.sprt.log_likelihood_ratio_of_games(tally.wins, tally.draws, tally.losses),
            false => self.sprt.log_likelihood_ratio(&tally.pairs),
        }
    }
}
