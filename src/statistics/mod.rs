//! Match statistics: Elo, its confidence interval, LOS and the SPRT.
//!
//! The model is pentanomial: the two games of an opening are one trial with five results, from
//! 0 to 2 points. Counting them apart would take the opening's own bias for noise, and
//! overstate the error.

mod elo;
mod sprt;

use std::f64::consts::LN_10;

pub(crate) use elo::Rating;
pub(crate) use sprt::{EloModel, Sprt, Verdict};

/// How many pairs of games scored 0, ½, 1, 1½ and 2 points.
pub(crate) type Pentanomial = [u64; 5];

/// A share for each result of a pair.
type Distribution = [f64; 5];

/// Each result of a pair, as a share of its points.
const SCORES: [f64; 5] = [0.0, 0.25, 0.5, 0.75, 1.0];

/// Normalized Elo for a lead of one standard deviation of a pair's score.
const NORMALIZED_ELO_PER_DEVIATION: f64 = 800.0 / LN_10 / std::f64::consts::SQRT_2;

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

    /// The figures are those that fastchess 1.8.2 printed after four matches.
    #[test]
    fn figures_agree_with_fastchess_to_its_last_digit() {
        use EloModel::{Logistic, Normalized};
        for (pairs, (elo0, elo1, model), printed) in [
            ([12, 2, 30, 5, 11], (0.0, 5.0, Normalized), [2.90, 56.97, 3.19, 62.16, 54.00, 0.1]),
            ([2, 1, 13, 3, 6], (-3.0, 1.0, Logistic), [70.44, 81.92, 86.86, 96.30, 96.15, 5.4]),
            ([0, 9, 23, 8, 0], (0.0, 10.0, Normalized), [-4.34, 35.20, -9.43, 76.13, 40.41, -3.2]),
            ([1, 14, 16, 9, 10], (0.0, 10.0, Logistic), [45.42, 55.75, 56.63, 68.10, 94.84, 18.7]),
        ] {
            let Rating { elo, elo_error, normalized_elo, normalized_elo_error, los, .. } =
                Rating::of(&pairs);
            let ours =
                [elo, elo_error, normalized_elo, normalized_elo_error, los.map(|los| 100.0 * los)];
            for (ours, printed) in ours.into_iter().zip(printed) {
                assert_eq!(format!("{:.2}", ours.unwrap()), format!("{printed:.2}"), "{pairs:?}");
            }
            // Its most exact figure for the ratio is the percentage of the way to a bound.
            let test = Sprt { elo0, elo1, alpha: 0.05, beta: 0.05, model };
            let percent = 100.0 * test.log_likelihood_ratio(&pairs) / test.bounds()[1];
            assert_eq!(format!("{percent:.1}"), format!("{:.1}", printed[5]), "{pairs:?}");
        }
    }
}
