//! An Elo difference, its 95% confidence interval, and the likelihood of superiority (LOS).
//!
//! The interval is a profile-likelihood one: it holds every mean score that a likelihood-ratio
//! test on the pentanomial would not reject. In a long match that is the usual mean ± 1.96 standard
//! errors. Unlike those, it allows for results that have not occurred yet, and each end rises with
//! every point won.

use std::f64::consts::{PI, SQRT_2};
use std::fmt;

use serde::Serialize;

use super::{NORMALIZED_ELO_PER_DEVIATION, Pentanomial, SCORES, moments};

/// The 97.5th percentile of the standard normal distribution.
pub(super) const Z_95: f64 = 1.959_963_984_540_054;
/// The continuity correction: each end is found with this many pairs added at its own extreme.
const CORRECTION: f64 = 0.5;
/// The sum of squared deviations at which that correction has faded to half. It is needed while a
/// few pairs make up all the spread, and would only widen a long match's interval.
const CORRECTION_SCALE: f64 = 10.0;
/// An interval is written with its two ends if its middle is further from the estimate than this
/// share of its half-width, or than this many Elo.
const MOST_SKEW: f64 = 0.2;
const MOST_SKEW_ELO: f64 = 15.0;

/// How much stronger one side is than the other. A figure that would be infinite is `None`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
pub(crate) struct Rating {
    pub elo: Option<f64>,
    /// The ends of the 95% interval.
    pub elo_low: Option<f64>,
    pub elo_high: Option<f64>,
    /// Half the interval's width.
    pub elo_error: Option<f64>,
    /// Normalized Elo (nElo): the lead in standard deviations, scaled to look like Elo.
    pub normalized_elo: Option<f64>,
    pub normalized_elo_error: Option<f64>,
    /// The likelihood of superiority, from 0 to 1.
    pub los: Option<f64>,
}

impl Rating {
    pub fn of(pairs: &Pentanomial) -> Self {
        let ours = pairs.map(|count| count as f64);
        let count: f64 = ours.iter().sum();
        if count == 0.0 {
            return Self::default();
        }
        let mut theirs = ours;
        theirs.reverse();
        let (score, deviation) = moments(&ours.map(|pairs| pairs / count));

        let spread = count * deviation.powi(2) / CORRECTION_SCALE;
        let correction = CORRECTION / (1.0 + spread.powi(2));
        // The second factor is a Bartlett-type correction for small samples.
        let critical_llr = Z_95.powi(2) / 2.0 * (1.0 + (count + 5.0).recip());
        let lower_bound = |counts| {
            elo_of(Fit::first_where(counts, correction, |fit| fit.llr >= critical_llr).mean)
        };
        let (elo_low, elo_high) = (lower_bound(ours), lower_bound(theirs).map(|elo| -elo));

        let leader = if score > 0.5 { ours } else { theirs };
        let level = Fit::first_where(leader, 1e-9, |fit| fit.mean <= 0.5);
        let z = (2.0 * level.llr.max(0.0)).sqrt().copysign(score - 0.5);

        let normalized = |value| (deviation > 0.0).then_some(NORMALIZED_ELO_PER_DEVIATION * value);
        Self {
            elo: elo_of(score),
            elo_low,
            elo_high,
            elo_error: elo_low.zip(elo_high).map(|(low, high)| (high - low) / 2.0),
            normalized_elo: normalized((score - 0.5) / deviation),
            normalized_elo_error: normalized(Z_95 / count.sqrt()),
            los: Some(if score == 0.5 { 0.5 } else { normal_cdf(z) }),
        }
    }
}

/// The maximum-likelihood distribution for some mean score below the observed one.
struct Fit {
    mean: f64,
    /// The log-likelihood ratio of the observed distribution to this one.
    llr: f64,
}

impl Fit {
    /// By Lagrange, each such distribution is proportional to `count / (1 + tilt * score)`. As
    /// `tilt` grows, the mean falls and the ratio rises.
    fn new(counts: [f64; 5], tilt: f64) -> Self {
        let (mut total, mut weight, mut points, mut logs) = (0.0, 0.0, 0.0, 0.0);
        for (count, score) in counts.into_iter().zip(SCORES) {
            total += count;
            weight += count / (1.0 + tilt * score);
            points += count * score / (1.0 + tilt * score);
            logs += count * (tilt * score).ln_1p();
        }
        Self { mean: points / weight, llr: logs + total * (weight / total).ln() }
    }

    /// The least tilted fit that is far enough, by bisection, with `lost_pairs` added to the counts.
    fn first_where(mut counts: [f64; 5], lost_pairs: f64, is_far: impl Fn(&Self) -> bool) -> Self {
        counts[0] += lost_pairs;
        let (mut near, mut far) = (-20.0_f64, 44.0_f64);
        for _ in 0..40 {
            let middle = near.midpoint(far);
            *(if is_far(&Self::new(counts, middle.exp())) { &mut far } else { &mut near }) = middle;
        }
        Self::new(counts, far.exp())
    }
}

/// The logistic Elo of a mean score.
fn elo_of(score: f64) -> Option<f64> {
    (0.0 < score && score < 1.0).then(|| 400.0 * (score / (1.0 - score)).log10())
}

impl Rating {
    /// For the order of a list. A perfect score comes above or below every finite rating, and one
    /// of which nothing is known comes last.
    pub fn rank_order(&self, other: &Self) -> std::cmp::Ordering {
        let key = |rating: &Self| match (rating.elo, rating.elo_low, rating.elo_high) {
            (None, Some(low), _) => (3, low),
            (Some(elo), ..) => (2, elo),
            (.., Some(high)) => (1, high),
            _ => (0, 0.0),
        };
        let (own, other) = (key(self), key(other));
        own.0.cmp(&other.0).then(own.1.total_cmp(&other.1))
    }
}

impl fmt::Display for Rating {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.elo_low, self.elo, self.elo_high) {
            (Some(low), Some(elo), Some(high)) => {
                let error = (high - low) / 2.0;
                if (low + error - elo).abs() <= MOST_SKEW_ELO.min(MOST_SKEW * error) {
                    write!(formatter, "{elo:+.1} ± {error:.1}")
                } else {
                    write!(formatter, "{elo:+.0} ({low:+.0} to {high:+.0})")
                }
            }
            (None, Some(elo), None) => write!(formatter, "{elo:.0} (reference)"),
            (Some(low), ..) => write!(formatter, "at least {low:+.0}"),
            (.., Some(high)) => write!(formatter, "at most {high:+.0}"),
            _ => formatter.write_str("unknown"),
        }
    }
}

/// The standard normal distribution function, by the series for erf that has no negative terms.
pub(super) fn normal_cdf(z: f64) -> f64 {
    let x = (z / SQRT_2).clamp(-6.0, 6.0);
    let (mut term, mut sum) = (x, x);
    for index in 1..150 {
        term *= 2.0 * x * x / f64::from(2 * index + 1);
        sum += term;
    }
    (0.5 + sum * (-x * x).exp() / PI.sqrt()).clamp(0.0, 1.0)
}

#[cfg(test)]
mod tests {
    use std::collections::HashMap;

    use super::*;

    fn interval(pairs: &Pentanomial) -> [f64; 2] {
        let Rating { elo_low, elo_high, .. } = Rating::of(pairs);
        [elo_low.unwrap_or(f64::NEG_INFINITY), elo_high.unwrap_or(f64::INFINITY)]
    }

    #[test]
    fn the_normal_curve_has_its_tabled_values() {
        for (z, share) in [(0.0, 0.5), (1.0, 0.841_344_746), (-Z_95, 0.025), (40.0, 1.0)] {
            assert!((normal_cdf(z) - share).abs() < 1e-9, "{z}");
        }
    }

    #[test]
    fn lopsided_results_read_as_bounds() {
        for (pairs, text) in [
            ([0, 0, 0, 0, 0], "unknown"),
            ([0, 0, 0, 0, 5], "at least +2"),
            ([5, 0, 0, 0, 0], "at most -2"),
            ([0, 0, 50, 0, 0], "+0.0 ± 22.9"),
            ([1, 0, 0, 0, 9], "+382 (+47 to +920)"),
        ] {
            assert_eq!(Rating::of(&pairs).to_string(), text);
        }
        assert!(interval(&[0, 0, 0, 1, 4])[0] < interval(&[0, 0, 0, 0, 5])[0]);
    }

    #[test]
    fn more_points_never_lower_a_bound_or_the_los() {
        let mut rng = fastrand::Rng::with_seed(1);
        let figures = |pairs: &Pentanomial| {
            let [low, high] = interval(pairs);
            [low, high, Rating::of(pairs).los.unwrap()]
        };
        for _ in 0..3000 {
            let most = [2, 4, 12, 100, 10_000][rng.usize(..5)];
            let mut pairs = [0; 5].map(|_| if rng.bool() { rng.u64(..most) } else { 0 });
            let result = rng.usize(..4);
            pairs[result] += 1;
            let (mut improved, mut longer) = (pairs, pairs);
            improved[result] -= 1;
            improved[result + 1] += 1;
            longer[4] += 1;
            for better in [improved, longer] {
                let (old, new) = (figures(&pairs), figures(&better));
                let rises = old.iter().zip(new).all(|(old, new)| new >= old - 1e-6);
                assert!(rises, "{pairs:?} gives {old:?}, but {better:?} {new:?}");
            }
        }
    }

    /// The share of simulated matches whose interval holds the true Elo.
    fn coverage(weights: Pentanomial, length: u32, matches: u32) -> f64 {
        let truth = Rating::of(&weights).elo.unwrap();
        let urn: Vec<usize> =
            (0..5).flat_map(|result| vec![result; weights[result] as usize]).collect();
        let (mut rng, mut intervals) = (fastrand::Rng::with_seed(1), HashMap::new());
        let covers = |_: &u32| {
            let mut pairs = [0; 5];
            (0..length).for_each(|_| pairs[urn[rng.usize(..urn.len())]] += 1);
            let [low, high] = *intervals.entry(pairs).or_insert_with(|| interval(&pairs));
            (low..=high).contains(&truth)
        };
        (0..matches).filter(covers).count() as f64 / f64::from(matches)
    }

    /// Level, drawish, without draws, all or nothing, and lopsided up to 99%.
    const KINDS_OF_MATCH: [Pentanomial; 10] = [
        [1, 2, 3, 3, 1],
        [1, 20, 56, 22, 1],
        [0, 1, 97, 2, 0],
        [4, 0, 12, 0, 9],
        [1, 0, 0, 0, 1],
        [1, 0, 0, 0, 4],
        [1, 3, 10, 30, 56],
        [1, 0, 18, 0, 81],
        [0, 0, 1, 9, 90],
        [1, 0, 0, 0, 99],
    ];

    #[test]
    fn the_interval_covers_the_truth_from_five_pairs_up() {
        for weights in KINDS_OF_MATCH {
            for length in [5, 8, 20, 50] {
                let share = coverage(weights, length, 2000);
                assert!(share >= 0.93, "{share} for {length} pairs of {weights:?}");
            }
        }
        let share = coverage(KINDS_OF_MATCH[0], 300, 2000);
        assert!((0.935..0.965).contains(&share), "{share}");
    }

    #[test]
    #[ignore = "takes half a minute"]
    fn coverage_in_full() {
        let mut rng = fastrand::Rng::with_seed(2);
        let made_up =
            std::iter::repeat_with(|| [0; 5].map(|_| [0, 0, 1, 3, 10, 60][rng.usize(..6)]));
        let made_up = made_up.filter(|weights| weights.iter().filter(|&&one| one > 0).count() > 1);
        let kinds: Vec<_> = KINDS_OF_MATCH.into_iter().chain(made_up.take(90)).collect();
        for length in [5, 6, 7, 8, 10, 15, 20, 30, 50, 100, 300, 1000] {
            let shares = kinds.iter().map(|&weights| coverage(weights, length, 10_000));
            let (least, sum) =
                shares.fold((1.0, 0.0), |(least, sum), share| (share.min(least), sum + share));
            eprintln!("{length} pairs: least {least:.3}, mean {:.3}", sum / kinds.len() as f64);
            assert!(least >= 0.93);
        }
    }
}
