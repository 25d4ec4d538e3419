//! An Elo difference and its uncertainty.

use std::f64::consts::{PI, SQRT_2};
use std::fmt;

use serde::Serialize;

use super::{NORMALIZED_ELO_PER_DEVIATION, Pentanomial, moments};

/// The chance left outside each end of a 95% interval, and where that is on a normal curve.
const TAIL: f64 = 0.025;
const DEVIATIONS: f64 = 1.959_963_984_540_054;

/// How much stronger one side is than the other. A figure that would be infinite is `None`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
pub(crate) struct Rating {
    pub elo: Option<f64>,
    /// The ends of the 95% interval.
    pub elo_low: Option<f64>,
    pub elo_high: Option<f64>,
    /// Half the interval's width.
    pub elo_error: Option<f64>,
    /// The lead in standard deviations, scaled to look like Elo. It does not depend on draws.
    pub normalized_elo: Option<f64>,
    pub normalized_elo_error: Option<f64>,
    /// The likelihood of superiority, from 0 to 1.
    pub los: Option<f64>,
}

impl Rating {
    pub fn of(pairs: &Pentanomial) -> Self {
        let count = pairs.iter().sum::<u64>() as f64;
        if count == 0.0 {
            return Self::default();
        }
        let (score, deviation) = moments(&pairs.map(|pairs| pairs as f64 / count));
        if deviation == 0.0 {
            return Self::of_equal_pairs(score, count);
        }
        let error = deviation / count.sqrt();
        Self {
            normalized_elo: Some(NORMALIZED_ELO_PER_DEVIATION * (score - 0.5) / deviation),
            normalized_elo_error: Some(NORMALIZED_ELO_PER_DEVIATION * DEVIATIONS / count.sqrt()),
            los: Some(normal_share_below((score - 0.5) / error)),
            ..Self::between(score - DEVIATIONS * error, score, score + DEVIATIONS * error)
        }
    }

    /// When every pair ended alike there is no spread to measure, but that does not make the
    /// result certain. Other results may still have any share that this many pairs could well
    /// have missed, and may all lie at one extreme.
    fn of_equal_pairs(score: f64, count: f64) -> Self {
        let unseen = 1.0 - TAIL.powf(count.recip());
        let low = score * (1.0 - unseen);
        // A sign test, with no prior leaning.
        let lead = 0.5 - 0.5_f64.powf(count + 1.0);
        let los = if score == 0.5 { 0.5 } else { 0.5 + lead.copysign(score - 0.5) };
        let high = 1.0 - (1.0 - score) * (1.0 - unseen);
        Self { los: Some(los), ..Self::between(low, score, high) }
    }

    fn between(low: f64, score: f64, high: f64) -> Self {
        let [elo_low, elo, elo_high] = [low, score, high].map(|score| {
            (0.0 < score && score < 1.0).then(|| 400.0 * (score / (1.0 - score)).log10())
        });
        let elo_error = elo_low.zip(elo_high).map(|(low, high)| (high - low) / 2.0);
        Self { elo, elo_low, elo_high, elo_error, ..Self::default() }
    }
}

impl fmt::Display for Rating {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.elo, self.elo_error, self.elo_low, self.elo_high) {
            (Some(elo), Some(error), ..) => write!(formatter, "{elo:+.1} ± {error:.1}"),
            (Some(elo), _, Some(low), _) => write!(formatter, "{elo:+.0} (at least {low:+.0})"),
            (Some(elo), _, _, Some(high)) => write!(formatter, "{elo:+.0} (at most {high:+.0})"),
            (Some(elo), ..) => write!(formatter, "{elo:+.0} (too few games to bound)"),
            (None, _, Some(low), _) => write!(formatter, "at least {low:+.0}"),
            (None, _, _, Some(high)) => write!(formatter, "at most {high:+.0}"),
            (None, ..) => formatter.write_str("unknown"),
        }
    }
}

/// The standard normal distribution function, by the series for erf that has no negative terms.
fn normal_share_below(deviations: f64) -> f64 {
    let x = (deviations / SQRT_2).clamp(-6.0, 6.0);
    let (mut term, mut sum) = (x, x);
    for index in 1..150 {
        term *= 2.0 * x * x / f64::from(2 * index + 1);
        sum += term;
    }
    (0.5 + sum * (-x * x).exp() / PI.sqrt()).clamp(0.0, 1.0)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_normal_curve_has_its_tabled_values() {
        for (deviations, share) in
            [(0.0, 0.5), (1.0, 0.841_344_746), (-DEVIATIONS, TAIL), (40.0, 1.0)]
        {
            assert!((normal_share_below(deviations) - share).abs() < 1e-9, "{deviations}");
        }
    }

    #[test]
    fn one_sided_results_read_as_bounds() {
        for (pairs, text) in [
            ([0, 0, 0, 0, 0], "unknown"),
            ([0, 0, 0, 0, 50], "at least +446"),
            ([50, 0, 0, 0, 0], "at most -446"),
            ([0, 0, 50, 0, 0], "+0.0 ± 24.8"),
            ([0, 0, 1, 0, 9], "+512 (at least +311)"),
            ([1, 0, 0, 0, 1], "+0 (too few games to bound)"),
        ] {
            assert_eq!(Rating::of(&pairs).to_string(), text);
        }
    }

    #[test]
    fn the_interval_covers_the_truth_nineteen_times_in_twenty() {
        let results = [0, 1, 1, 2, 2, 2, 3, 3, 3, 4];
        let truth = Rating::of(&[1, 2, 3, 3, 1]).elo;
        let mut rng = fastrand::Rng::with_seed(1);
        let covers = |_: &u32| {
            let mut pairs = [0; 5];
            (0..200).for_each(|_| pairs[results[rng.usize(..10)]] += 1);
            let rating = Rating::of(&pairs);
            (rating.elo_low..=rating.elo_high).contains(&truth)
        };
        let covered = (0..4000).filter(covers).count();
        assert!((3750..3850).contains(&covered), "{covered} of 4000");
    }
}
