//! The matches that decide whether a candidate is promoted.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::statistics::{EloModel, Pentanomial, Rating, Sprt, Verdict};

/// Ends a match early once its result is plain.
const SPRT: Sprt =
    Sprt { elo0: 0.0, elo1: 15.0, alpha: 0.05, beta: 0.1, model: EloModel::Logistic };
/// The likelihood of superiority (LOS) that counts as evidence at the end of a whole match.
const CONVINCING: f64 = 0.95;
/// Fewer pairs say too little about their own variance.
pub(crate) const FEWEST_PAIRS: u64 = 20;

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct Match {
    pub pairs: Pentanomial,
    /// `None` until the match is over.
    pub outcome: Option<Outcome>,
}

/// What a match showed about its first network.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum Outcome {
    Stronger,
    Unclear,
    Weaker,
}

impl Match {
    pub fn pair_count(&self) -> u64 {
        self.pairs.iter().sum()
    }

    /// The outcome, if the pairs so far end the match. A measurement plays all of `most_pairs`,
    /// since stopping on a lead would overstate it.
    pub fn judge(&self, most_pairs: u64, may_stop_early: bool) -> Option<Outcome> {
        let has_enough = self.pair_count() >= FEWEST_PAIRS;
        let verdict = (may_stop_early && has_enough)
            .then(|| SPRT.verdict(SPRT.log_likelihood_ratio(&self.pairs)))
            .flatten();
        if verdict.is_none() && self.pair_count() < most_pairs {
            return None;
        }
        // One more pair won and one lost keep a few decisive pairs among many even ones from convincing.
        let mut doubted = self.pairs;
        (doubted[0], doubted[4]) = (doubted[0] + 1, doubted[4] + 1);
        Some(match Rating::of(&doubted).los.filter(|_| has_enough) {
            _ if verdict == Some(Verdict::H1) => Outcome::Stronger,
            Some(los) if los >= CONVINCING => Outcome::Stronger,
            Some(los) if los <= 1.0 - CONVINCING => Outcome::Weaker,
            _ => Outcome::Unclear,
        })
    }

    /// The Elo difference and its 95% margin, unless one side has every point.
    pub fn elo(&self) -> Option<(f64, f64)> {
        let rating = Rating::of(&self.pairs);
        rating.elo.zip(rating.elo_error)
    }
}

impl fmt::Display for Match {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let games = 2 * self.pair_count();
        match self.elo() {
            Some((elo, margin)) => {
                write!(formatter, "{elo:+.0} ± {margin:.0} Elo in {games} games")
            }
            None => {
                let half_points: u64 =
                    (0..).zip(self.pairs).map(|(half, count)| half * count).sum();
                write!(formatter, "{} points of {games}", half_points as f64 / 2.0)
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// How many of 200 matches promote a candidate that is `elo` ahead, with a third of the games drawn.
    fn promotions(elo: f64) -> usize {
        let mut random = fastrand::Rng::with_seed(1);
        let loss = 1.0 - 1.0 / (1.0 + 10_f64.powf(-elo / 400.0)) - 1.0 / 6.0;
        let mut game = || {
            let roll = random.f64();
            usize::from(roll > loss) + usize::from(roll > loss + 1.0 / 3.0)
        };
        let promotes = |_: &usize| {
            let mut test = Match::default();
            loop {
                (0..10).for_each(|_| test.pairs[game() + game()] += 1);
                if let Some(outcome) = test.judge(500, true) {
                    return outcome == Outcome::Stronger;
                }
            }
        };
        (0..200).filter(promotes).count()
    }

    #[test]
    fn a_gain_is_promoted_and_a_level_or_weaker_candidate_seldom_is() {
        assert!(promotions(30.0) > 180);
        assert!(promotions(0.0) < 20);
        assert!(promotions(-15.0) < 2);
    }

    #[test]
    fn a_handful_of_games_is_no_evidence() {
        let sweep = Match { pairs: [0, 0, 0, 1, 4], outcome: None };
        assert_eq!([6, 5].map(|most| sweep.judge(most, true)), [None, Some(Outcome::Unclear)]);
        let mostly_even = Match { pairs: [0, 0, 18, 0, 2], outcome: None };
        assert_eq!(mostly_even.judge(20, true), Some(Outcome::Unclear));
    }
}
