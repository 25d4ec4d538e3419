//! Maximum-likelihood Elo ratings (Bradley-Terry) from all pairings together.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt;

use super::{Entrant, PairingResult};
use crate::statistics::{Approximation, Encounter, Givens, RatingList};

/// Each pairing gets one, so that a sweep has a finite rating.
const ADDED_DRAWS: u32 = 1;

/// The result, and the rung's lead in Elo with its 95% margin.
impl fmt::Display for PairingResult {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { pairing, wins, draws, losses } = self;
        let Approximation { elo: lead, elo_error: margin, .. } =
            Approximation::of_games((*wins).into(), (draws + ADDED_DRAWS).into(), (*losses).into());
        let (rung, opponent) = (Entrant::Rung(pairing.rung), pairing.opponent);
        let result = format!("+{wins} ={draws} -{losses}");
        write!(formatter, "{rung:<11} against {opponent:<15}{result:>16}{lead:>+7.0} ± {margin:.0}")
    }
}

/// Everybody's rating, on the scale in which the anchors are right on average.
pub(crate) struct Ratings(BTreeMap<Entrant, i32>);

impl Ratings {
    /// There must be an anchor.
    pub fn of(results: &[PairingResult]) -> Self {
        let sides = |it: &PairingResult| [Entrant::Rung(it.pairing.rung), it.pairing.opponent];
        let entrants = Vec::from_iter(BTreeSet::from_iter(results.iter().flat_map(sides)));
        let encounter = |played: &PairingResult| Encounter {
            players: sides(played).map(|side| entrants.partition_point(|&it| it < side) as u32),
            results: [played.wins, played.draws + ADDED_DRAWS, played.losses],
        };
        let encounters: Vec<_> = results.iter().map(encounter).collect();
        // Each pairing's results are of both colours.
        let givens = Givens { advantage: Some(0.0), ..Givens::default() };
        let list = RatingList::fit(entrants.len(), &encounters, &givens);
        let elos = entrants.iter().zip(list.ratings.iter().map(|it| it.elo.unwrap_or_default()));
        let shifts = elos.clone().filter_map(|(entrant, elo)| match *entrant {
            Entrant::Anchor(rating) => Some(f64::from(rating) - elo),
            Entrant::Rung(_) => None,
        });
        let shift = shifts.clone().sum::<f64>() / shifts.count() as f64;
        Self(elos.map(|(&entrant, elo)| (entrant, (elo + shift).round() as i32)).collect())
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
        assert!(even.ends_with("+50 =0 -50     +0 ± 68"), "{even}");
        let sweep = Ratings::of(&[played(1, Entrant::Anchor(1000), [49, 0, 0])]);
        assert_eq!(sweep.of_rungs(), [1798]);
    }
}
