//! Maximum-likelihood Elo ratings (Bradley-Terry) from all pairings together.

use std::collections::BTreeMap;
use std::fmt;

use super::{Entrant, PairingResult};

/// Far more than a ladder needs to settle to a point.
const ROUNDS: u32 = 20_000;

impl PairingResult {
    /// The rung's points, and the games. One draw is added, so that a sweep has a finite rating.
    fn points_and_games(&self) -> (f64, f64) {
        (f64::from(self.wins) + f64::from(self.draws + 1) / 2.0, f64::from(self.pairing.games + 1))
    }
}

/// The result, and the rung's lead in Elo with its 95% margin.
impl fmt::Display for PairingResult {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { pairing, wins, draws, losses } = self;
        let (points, games) = self.points_and_games();
        let share = points / games;
        let spread = share * (1.0 - share);
        let variance = spread - f64::from(draws + 1) / games / 4.0;
        let lead = 400.0 * (share / (1.0 - share)).log10();
        let margin = 1.96 * (variance.max(0.0) / games).sqrt() * 400.0 / (10_f64.ln() * spread);
        let (rung, opponent) = (Entrant::Rung(pairing.rung), pairing.opponent);
        let result = format!("+{wins} ={draws} -{losses}");
        write!(formatter, "{rung:<11} against {opponent:<15}{result:>16}{lead:>+7.0} ± {margin:.0}")
    }
}

/// Everybody's rating, on the scale in which the anchors are right on average.
pub(crate) struct Ratings(BTreeMap<Entrant, i32>);

impl Ratings {
    /// Finds the maximum-likelihood ratings by Zermelo's iteration. There must be an anchor.
    pub fn of(results: &[PairingResult]) -> Self {
        // Everybody's opponents, points and games.
        let mut records = BTreeMap::<_, Vec<_>>::new();
        for played in results {
            let (rung, opponent) = (Entrant::Rung(played.pairing.rung), played.pairing.opponent);
            let (points, games) = played.points_and_games();
            records.entry(rung).or_default().push((opponent, points, games));
            records.entry(opponent).or_default().push((rung, games - points, games));
        }
        let mut powers: BTreeMap<_, f64> = records.keys().map(|&entrant| (entrant, 1.0)).collect();
        for _ in 0..ROUNDS {
            for (entrant, record) in &records {
                let (mut earned, mut per_power) = (0.0, 0.0);
                for (opponent, points, games) in record {
                    earned += points;
                    per_power += games / (powers[entrant] + powers[opponent]);
                }
                powers.insert(*entrant, earned / per_power);
            }
        }
        let elo = |power: f64| 400.0 * power.log10();
        let shifts = powers.iter().filter_map(|(entrant, &power)| match *entrant {
            Entrant::Anchor(rating) => Some(f64::from(rating) - elo(power)),
            Entrant::Rung(_) => None,
        });
        let shift = shifts.clone().sum::<f64>() / shifts.count() as f64;
        let rated = |(&entrant, &power)| (entrant, (elo(power) + shift).round() as i32);
        Self(powers.iter().map(rated).collect())
    }

    /// The new ratings of the rungs, in their old order.
    pub fn of_rungs(&self) -> Vec<i32> {
        let rungs = self.0.iter().filter(|(entrant, _)| matches!(entrant, Entrant::Rung(_)));
        rungs.map(|(_, &rating)| rating).collect()
    }
}

impl fmt::Display for Ratings {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        (self.0.iter()).try_for_each(|(entrant, rating)| {
            writeln!(formatter, "{entrant:<15} is rated {rating}")
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::chess::train::ladder::Pairing;

    fn played(rung: i32, opponent: Entrant, [wins, draws, losses]: [u32; 3]) -> PairingResult {
        let pairing = Pairing { rung, opponent, games: wins + draws + losses };
        PairingResult { pairing, wins, draws, losses }
    }

    #[test]
    fn leads_add_up_along_the_ladder_from_the_mean_of_the_anchors() {
        // With the added draw these are odds of ten to one, which is 400 Elo.
        let (lead, level) = ([99, 1, 9], [5, 0, 5]);
        let ratings = Ratings::of(&[
            played(2, Entrant::Rung(1), lead),
            played(3, Entrant::Rung(2), lead),
            played(2, Entrant::Anchor(1400), level),
            played(3, Entrant::Anchor(1900), level),
        ]);
        assert_eq!(ratings.of_rungs(), [1050, 1450, 1850]);
    }

    #[test]
    fn a_result_comes_with_its_margin_and_a_sweep_is_finite() {
        let even = played(2, Entrant::Rung(1), [50, 0, 50]).to_string();
        assert!(even.ends_with("+50 =0 -50     +0 ± 67"), "{even}");
        let sweep = Ratings::of(&[played(1, Entrant::Anchor(1000), [49, 0, 0])]);
        assert_eq!(sweep.of_rungs(), [1798]);
    }
}
