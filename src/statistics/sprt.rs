//! The sequential probability ratio test (SPRT), which plays until the result is clear.
//!
//! This is Michel Van den Bergh's generalised form (GSPRT): each hypothesis stands for the likeliest
//! spread of results that has its Elo.

use std::f64::consts::FRAC_1_SQRT_2;

use serde::Serialize;

use super::{Distribution, NORMALIZED_ELO_PER_DEVIATION, Pentanomial, SCORES, moments};

/// A result that has not occurred counts this much, so that every hypothesis stays possible.
const UNSEEN: f64 = 1e-3;
const MOST_STEPS: usize = 100;
const PRECISION: f64 = 1e-10;

/// A test of whether the first engine leads by `elo1` (H1) or only by `elo0` (H0).
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub(crate) struct Sprt {
    pub elo0: f64,
    pub elo1: f64,
    /// The chance of accepting H1 when H0 is true.
    pub alpha: f64,
    /// The chance of accepting H0 when H1 is true.
    pub beta: f64,
    pub model: EloModel,
}

/// The scale of a test's bounds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum EloModel {
    /// A test takes about as many games whatever the share of draws.
    Normalized,
    /// Ordinary Elo.
    Logistic,
}

/// The hypothesis that a test accepted.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub(crate) enum Verdict {
    H0,
    H1,
}

impl std::fmt::Display for Sprt {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let Self { elo0, elo1, alpha, beta, model } = self;
        let model = if *model == EloModel::Normalized { "normalized" } else { "logistic" };
        write!(formatter, "elo0={elo0} elo1={elo1} alpha={alpha} beta={beta} model={model}")
    }
}

impl Sprt {
    /// The largest lead, either way, that a hypothesis may name.
    pub const LARGEST_ELO: f64 = 200.0;

    /// The log-likelihood ratios at which H0 and H1 are accepted.
    pub fn bounds(&self) -> [f64; 2] {
        [(self.beta / (1.0 - self.alpha)).ln(), ((1.0 - self.beta) / self.alpha).ln()]
    }

    pub fn verdict(&self, ratio: f64) -> Option<Verdict> {
        let [lower, upper] = self.bounds();
        (ratio >= upper).then_some(Verdict::H1).or((ratio <= lower).then_some(Verdict::H0))
    }

    /// The log-likelihood ratio (LLR): how much better H1 explains the results than H0 does.
    pub fn log_likelihood_ratio(&self, pairs: &Pentanomial) -> f64 {
        if pairs.iter().all(|&count| count == 0) {
            return 0.0;
        }
        let counts = pairs.map(|count| (count as f64).max(UNSEEN));
        let total: f64 = counts.iter().sum();
        let seen = counts.map(|count| count / total);
        let [h0, h1] = [self.elo0, self.elo1].map(|elo| match self.model {
            EloModel::Logistic => {
                let mean = 1.0 / (1.0 + 10_f64.powf(-elo / 400.0));
                likeliest(&seen, SCORES.map(|score| score - mean))
            }
            EloModel::Normalized => likeliest_with_lead(&seen, elo / NORMALIZED_ELO_PER_DEVIATION),
        });
        (0..SCORES.len()).map(|result| counts[result] * (h1[result] / h0[result]).ln()).sum()
    }

    /// The trinomial LLR, for which each game is a trial.
    pub fn log_likelihood_ratio_of_games(&self, wins: u64, draws: u64, losses: u64) -> f64 {
        // A lead is √2 times as many deviations of a pair's score as of a game's.
        let scale = if self.model == EloModel::Normalized { FRAC_1_SQRT_2 } else { 1.0 };
        let per_game = Self { elo0: self.elo0 * scale, elo1: self.elo1 * scale, ..*self };
        per_game.log_likelihood_ratio(&[losses, 0, draws, 0, wins])
    }
}

/// The likeliest distribution whose mean is `lead` of its standard deviations above one half.
/// That condition is not linear, so it is replaced by its tangent until the answer settles.
fn likeliest_with_lead(seen: &Distribution, lead: f64) -> Distribution {
    let mut shares = [0.2; 5];
    for _ in 0..MOST_STEPS {
        let (mean, deviation) = moments(&shares);
        let tangent = SCORES.map(|score| {
            score - 0.5 - lead * (deviation + (score - mean).powi(2) / deviation) / 2.0
        });
        if tangent.iter().all(|&value| value >= 0.0) || tangent.iter().all(|&value| value <= 0.0) {
            break;
        }
        let earlier = std::mem::replace(&mut shares, likeliest(seen, tangent));
        if shares.iter().zip(earlier).all(|(new, old)| (new - old).abs() < PRECISION) {
            break;
        }
    }
    shares
}

/// The likeliest distribution under which `values`, some of each sign, average zero.
///
/// By Lagrange it is `seen / (1 + x * value)` for the one `x` that makes the average zero. The
/// average falls as `x` rises, so Newton's method finds it, kept inside a shrinking bracket.
fn likeliest(seen: &Distribution, values: [f64; 5]) -> Distribution {
    let mut low = -values.into_iter().fold(0.0, f64::max).recip();
    let mut high = -values.into_iter().fold(0.0, f64::min).recip();
    let mut x = 0.0;
    for _ in 0..MOST_STEPS {
        let (mut average, mut slope) = (0.0, 0.0);
        for (share, value) in seen.iter().zip(values) {
            let weighted = value / (1.0 + x * value);
            average += share * weighted;
            slope += share * weighted * weighted;
        }
        if average.abs() < PRECISION * PRECISION.sqrt() {
            break;
        }
        *(if average > 0.0 { &mut low } else { &mut high }) = x;
        let next = x + average / slope;
        x = if low < next && next < high { next } else { low.midpoint(high) };
    }
    std::array::from_fn(|result| seen[result] / (1.0 + x * values[result]))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn sprt(elo0: f64, elo1: f64, model: EloModel) -> Sprt {
        Sprt { elo0, elo1, alpha: 0.05, beta: 0.05, model }
    }

    /// How many of `tests` accept H1 when pairs are drawn with these weights.
    fn passes(sprt: &Sprt, weights: Pentanomial, tests: usize) -> usize {
        let urn: Vec<usize> =
            (0..5).flat_map(|result| vec![result; weights[result] as usize]).collect();
        let mut rng = fastrand::Rng::with_seed(1);
        let passes = |_: &usize| {
            let mut pairs = [0; 5];
            loop {
                pairs[urn[rng.usize(..urn.len())]] += 1;
                if let Some(verdict) = sprt.verdict(sprt.log_likelihood_ratio(&pairs)) {
                    return verdict == Verdict::H1;
                }
            }
        };
        (0..tests).filter(passes).count()
    }

    #[test]
    fn errors_come_at_about_the_stated_rates() {
        let (level, ahead) = ([5, 25, 40, 25, 5], [4, 21, 40, 29, 6]);
        let lead = super::super::Rating::of(&ahead);
        for sprt in [
            sprt(0.0, lead.normalized_elo.unwrap(), EloModel::Normalized),
            sprt(0.0, lead.elo.unwrap(), EloModel::Logistic),
        ] {
            let errors = [passes(&sprt, level, 600), 600 - passes(&sprt, ahead, 600)];
            assert!(errors.iter().all(|errors| (12..=45).contains(errors)), "{sprt}: {errors:?}");
        }
    }

    #[test]
    fn the_ratio_is_finite_and_points_the_right_way_for_any_results() {
        let mut rng = fastrand::Rng::with_seed(2);
        for model in [EloModel::Normalized, EloModel::Logistic] {
            for elo in [0.5, 5.0, 50.0, Sprt::LARGEST_ELO] {
                let ratio = |pairs| sprt(-elo, elo, model).log_likelihood_ratio(&pairs);
                for _ in 0..200 {
                    let pairs = [0; 5].map(|_| [0, 0, 1, 30, 1_000_000][rng.usize(..5)]);
                    assert!(ratio(pairs).is_finite(), "{model:?} {elo} {pairs:?}");
                }
                assert!(ratio([0, 0, 0, 0, 20]) > 0.0 && ratio([20, 0, 0, 0, 0]) < 0.0);
            }
        }
    }
}
