//! What results say about strength.
//!
//! The two games of an opening are one trial with five results, from 0 to 2 points. Counting
//! them apart would take the opening's own bias for noise, and overstate the error.

mod elo;
mod sprt;

use std::f64::consts::LN_10;

pub(super) use elo::Rating;
pub(super) use sprt::Verdict;
pub(crate) use sprt::{EloModel, Sprt};

/// How many pairs of games scored 0, ½, 1, 1½ and 2 points.
pub(super) type Pairs = [u64; 5];

/// A share for each result of a pair.
type Distribution = [f64; 5];

/// Each result of a pair, as a share of its points.
const SCORES: [f64; 5] = [0.0, 0.25, 0.5, 0.75, 1.0];

/// Normalised Elo for a lead of one standard deviation of a pair's score.
const NORMALISED_ELO_PER_DEVIATION: f64 = 800.0 / LN_10 / std::f64::consts::SQRT_2;

/// The mean score and its standard deviation.
fn moments(shares: &Distribution) -> (f64, f64) {
    let expect = |value: &dyn Fn(f64) -> f64| -> f64 {
        shares.iter().zip(SCORES).map(|(share, score)| share * value(score)).sum()
    };
    let mean = expect(&|score| score);
    (mean, expect(&|score| (score - mean).powi(2)).sqrt())
}
