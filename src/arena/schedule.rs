//! Who plays whom, from which opening, in each game.
//!
//! Games are numbered so that a longer match begins with the games of a shorter one. In each
//! round every pairing plays that round's opening twice, once from each side.

use crate::game::BySeat;

#[derive(Clone, Debug)]
pub(crate) struct Schedule {
    /// Pairs of entrants, by their place on the command line.
    pairings: Vec<[usize; 2]>,
    games_per_pairing: u64,
}

/// One game of the schedule.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Fixture {
    pub number: u64,
    pub round: u64,
    pub pairing: usize,
    pub entrants: BySeat<usize>,
}

impl Fixture {
    /// A number that it shares with the other game of its pair.
    pub fn pair(self) -> u64 {
        self.number / 2
    }
}

impl Schedule {
    /// Everyone plays everyone, or in a gauntlet only the first entrant.
    pub fn new(entrants: usize, is_gauntlet: bool, games_per_pairing: u64) -> Self {
        let challengers = 0..if is_gauntlet { 1 } else { entrants };
        let pairings =
            challengers.flat_map(|one| (one + 1..entrants).map(move |other| [one, other]));
        Self { pairings: pairings.collect(), games_per_pairing }
    }

    pub(super) fn pairings(&self) -> &[[usize; 2]] {
        &self.pairings
    }

    pub(super) fn games_per_pairing(&self) -> u64 {
        self.games_per_pairing
    }

    pub(super) fn games(&self) -> u64 {
        self.games_per_pairing * self.pairings.len() as u64
    }

    /// How many openings the match goes through.
    pub fn rounds(&self) -> u64 {
        self.games_per_pairing.div_ceil(2)
    }

    /// The game of that number, if the match is long enough to have it.
    pub(super) fn fixture(&self, number: u64) -> Option<Fixture> {
        let (pair, leg, pairings) = (number / 2, number % 2, self.pairings.len() as u64);
        let (round, pairing) = (pair / pairings, (pair % pairings) as usize);
        let [one, other] = self.pairings[pairing];
        let (first, second) = if leg == 0 { (one, other) } else { (other, one) };
        let fixture = Fixture { number, round, pairing, entrants: BySeat { first, second } };
        (2 * round + leg < self.games_per_pairing).then_some(fixture)
    }

    pub(super) fn fixtures(&self) -> impl Iterator<Item = Fixture> + Send {
        let numbers = 0..2 * self.rounds() * self.pairings.len() as u64;
        numbers.filter_map(|number| self.fixture(number))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn games(schedule: &Schedule) -> Vec<(u64, usize, usize)> {
        schedule
            .fixtures()
            .map(|game| (game.round, game.entrants.first, game.entrants.second))
            .collect()
    }

    #[test]
    fn each_opening_is_played_from_both_sides() {
        let round_robin = [(0, 0, 1), (0, 1, 0), (0, 0, 2), (0, 2, 0), (0, 1, 2), (0, 2, 1)];
        assert_eq!(games(&Schedule::new(3, false, 2)), round_robin);
        assert_eq!(games(&Schedule::new(3, true, 2)), round_robin[..4]);
    }

    #[test]
    fn a_longer_match_contains_a_shorter_one() {
        let (short, long) = (Schedule::new(4, false, 3), Schedule::new(4, false, 8));
        assert_eq!(short.fixtures().count() as u64, short.games());
        assert!(short.fixtures().all(|game| long.fixture(game.number) == Some(game)));
    }
}
