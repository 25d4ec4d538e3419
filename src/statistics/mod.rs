//! Match statistics: Elo, its confidence interval, LOS, the SPRT and rating lists.
//!
//! The model is pentanomial: the two games of an opening are one trial with five results, from
//! 0 to 2 points. Counting them apart would take the opening's own bias for noise, and
//! overstate the error.

mod approximation;
mod elo;
mod rating_list;
mod sprt;

use std::f64::consts::LN_10;

pub(crate) use approximation::Approximation;
pub(crate) use elo::Rating;
pub(crate) use rating_list::{Encounter, Givens, RatingList};
pub(crate) use sprt::{EloModel, Sprt, Verdict};

/// How many pairs of games scored 0, ½, 1, 1½ and 2 points.
pub(crate) type Pentanomial = [u64; 5];

/// A share for each result of a pair.
type Distribution = [f64; 5];

/// Each result of a pair, as a share of its points.
const SCORES: [f64; 5] = [0.0, 0.25, 0.5, 0.75, 1.0];

/// Normalized Elo for a lead of one standard deviation of a pair's score.
const NORMALIZED_ELO_PER_DEVIATION: f64 = 800.0 / LN_10 / std::f64::consts::SQRT_2;

/// The chance that has these log-odds.
#[inline(always)]
pub(crate) fn logistic(log_odds: f32) -> f32 {
    1.0 / (1.0 + (-log_odds).exp())
}

/// The mean score and its standard deviation.
fn moments(shares: &Distribution) -> (f64, f64) {
    let expect = |value: &dyn Fn(f64) -> f64| -> f64 {
        shares.iter().zip(SCORES).map(|(share, score)| share * value(score)).sum()
    };
    let mean = expect(&|score| score);
    (mean, expect(&|score| (score - mean).powi(2)).sqrt())
}

#[cfg(test)]
mod tests {
    use super::*;

    type Hypotheses = (f64, f64, EloModel);

    /// The figures are those that fastchess 1.8.2 printed after four matches: Elo and its error,
    /// nElo and its error, LOS, and the LLR as a percentage of its bound.
    const FASTCHESS: [(Pentanomial, Hypotheses, [f64; 6]); 4] = {
        use EloModel::{Logistic, Normalized};
        [
            ([12, 2, 30, 5, 11], (0.0, 5.0, Normalized), [2.90, 56.97, 3.19, 62.16, 54.00, 0.1]),
            ([2, 1, 13, 3, 6], (-3.0, 1.0, Logistic), [70.44, 81.92, 86.86, 96.30, 96.15, 5.4]),
            ([0, 9, 23, 8, 0], (0.0, 10.0, Normalized), [-4.34, 35.20, -9.43, 76.13, 40.41, -3.2]),
            ([1, 14, 16, 9, 10], (0.0, 10.0, Logistic), [45.42, 55.75, 56.63, 68.10, 94.84, 18.7]),
        ]
    };

    /// Elo's error and the LOS in percent, by the normal approximation that fastchess uses.
    fn normal_approximation(pairs: &Pentanomial) -> [f64; 2] {
        let Approximation { elo_error, los, .. } = Approximation::of_pairs(pairs);
        [elo_error, 100.0 * los]
    }

    #[test]
    fn elo_nelo_and_llr_agree_with_fastchess_to_its_last_digit() {
        for (pairs, (elo0, elo1, model), printed) in FASTCHESS {
            let Rating { elo, normalized_elo, normalized_elo_error, .. } = Rating::of(&pairs);
            let [error, los] = normal_approximation(&pairs).map(Some);
            let figures = [elo, error, normalized_elo, normalized_elo_error, los];
            for (ours, printed) in figures.into_iter().zip(printed) {
                assert_eq!(format!("{:.2}", ours.unwrap()), format!("{printed:.2}"), "{pairs:?}");
            }
            let test = Sprt { elo0, elo1, alpha: 0.05, beta: 0.05, model };
            let percent = 100.0 * test.log_likelihood_ratio(&pairs) / test.bounds()[1];
            assert_eq!(format!("{percent:.1}"), format!("{:.1}", printed[5]), "{pairs:?}");
        }
    }

    #[test]
    fn in_large_matches_the_interval_and_los_agree_with_fastchess() {
        for (short, ..) in FASTCHESS {
            for (length, tolerance) in [(500, 0.02), (2000, 0.002), (50_000, 0.0001)] {
                let pairs = short.map(|count| count * length / short.iter().sum::<u64>());
                let (rating, [error, los]) = (Rating::of(&pairs), normal_approximation(&pairs));
                let ratio = rating.elo_error.unwrap() / error;
                assert!((ratio - 1.0).abs() < tolerance, "{pairs:?}: {ratio}");
                assert!((100.0 * rating.los.unwrap() - los).abs() < 0.05, "{pairs:?}");
            }
        }
    }
}
