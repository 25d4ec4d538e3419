//! Elo and LOS by the normal approximation, as fastchess and cutechess-cli print them.

use std::f64::consts::SQRT_2;

use super::elo::{Z_95, normal_cdf};
use super::{NORMALIZED_ELO_PER_DEVIATION, Pentanomial, moments};

/// Its figures are infinite or not a number where the results are all alike.
pub(crate) struct Approximation {
    pub elo: f64,
    pub elo_error: f64,
    pub normalized_elo: f64,
    pub normalized_elo_error: f64,
    pub los: f64,
}

impl Approximation {
    pub fn of_pairs(pairs: &Pentanomial) -> Self {
        Self::new(pairs, NORMALIZED_ELO_PER_DEVIATION)
    }

    /// Trinomial: each game is a trial.
    pub fn of_games(wins: u64, draws: u64, losses: u64) -> Self {
        Self::new(&[losses, 0, draws, 0, wins], NORMALIZED_ELO_PER_DEVIATION * SQRT_2)
    }

    fn new(trials: &Pentanomial, scale: f64) -> Self {
        let count = trials.iter().sum::<u64>() as f64;
        let (score, deviation) = moments(&trials.map(|trials| trials as f64 / count));
        let error = deviation / count.sqrt();
        let elo = |score: f64| 400.0 * (score / (1.0 - score)).log10();
        Self {
            elo: elo(score),
            elo_error: (elo(score + Z_95 * error) - elo(score - Z_95 * error)) / 2.0,
            normalized_elo: scale * (score - 0.5) / deviation,
            normalized_elo_error: scale * Z_95 / count.sqrt(),
            los: normal_cdf((score - 0.5) / error),
        }
    }
}
