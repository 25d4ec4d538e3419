//! Who plays whom, from which opening, in each game.
//!
//! Games are numbered so that a longer match begins with the games of a shorter one. Every pairing
//! plays two games before any plays its next two. A Swiss goes round by round instead.

use crate::game::BySeat;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Format {
    RoundRobin,
    /// The first `seeds` entrants play all the others.
    Gauntlet {
        seeds: usize,
        seeds_meet: bool,
    },
    /// Each round is paired by the results so far.
    Swiss {
        rounds: u64,
    },
}

/// How sides and openings change from one game of a pairing to the next.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Rotation {
    pub games_per_opening: u64,
    /// Whether each pairing has openings of its own, and not those of all the others.
    pub has_own_openings: bool,
    pub keeps_sides: bool,
    /// Whether the later entrant moves first in the first game.
    pub is_reversed: bool,
}

impl Default for Rotation {
    fn default() -> Self {
        Self {
            games_per_opening: 2,
            has_own_openings: false,
            keeps_sides: false,
            is_reversed: false,
        }
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Schedule {
    format: Format,
    rotation: Rotation,
    entrants: usize,
    /// Pairs of entrants, by their place on the command line. A Swiss has its rounds so far.
    pairings: Vec<[usize; 2]>,
    games_per_pairing: u64,
}

/// One game of the schedule.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Fixture {
    pub number: u64,
    pub round: u64,
    /// The place of its opening among all.
    pub opening: u64,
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
    pub fn new(
        entrants: usize,
        format: Format,
        rotation: Rotation,
        games_per_pairing: u64,
    ) -> Self {
        let meet = |&[one, other]: &[usize; 2]| match format {
            Format::RoundRobin => true,
            Format::Gauntlet { seeds, seeds_meet } => one < seeds && (seeds_meet || other >= seeds),
            Format::Swiss { .. } => false,
        };
        let all = (0..entrants).flat_map(|one| (one + 1..entrants).map(move |other| [one, other]));
        Self { format, rotation, entrants, pairings: all.filter(meet).collect(), games_per_pairing }
    }

    /// The schedule as it was when only the first entrants took part.
    pub(super) fn of_first(&self, entrants: usize) -> Self {
        Self::new(entrants, self.format, self.rotation, self.games_per_pairing)
    }

    /// The number here of a game of such an earlier schedule.
    pub(super) fn renumber(&self, number: u64, earlier: &Self) -> Option<u64> {
        let entrants = earlier.pairings[earlier.fixture(number)?.pairing];
        let pairing = self.pairings.binary_search(&entrants).ok()? as u64;
        let cycle = number / 2 / earlier.pairings.len() as u64;
        Some(2 * (cycle * self.pairings.len() as u64 + pairing) + number % 2)
    }

    pub(super) fn entrants(&self) -> usize {
        self.entrants
    }

    pub(super) fn pairings(&self) -> &[[usize; 2]] {
        &self.pairings
    }

    pub(super) fn games_per_pairing(&self) -> u64 {
        self.games_per_pairing
    }

    pub(super) fn has_own_openings(&self) -> bool {
        self.rotation.has_own_openings
    }

    pub(super) fn swiss_rounds(&self) -> Option<u64> {
        if let Format::Swiss { rounds } = self.format { Some(rounds) } else { None }
    }

    /// The pairings of the whole match.
    fn planned_pairings(&self) -> u64 {
        self.swiss_rounds().map_or(self.pairings.len() as u64, |rounds| rounds * self.tables())
    }

    fn tables(&self) -> u64 {
        self.entrants as u64 / 2
    }

    pub fn games(&self) -> u64 {
        self.games_per_pairing * self.planned_pairings()
    }

    /// Whether a round of a Swiss is to be paired once so many games have been played.
    pub(super) fn awaits_round(&self, games: u64) -> bool {
        games == self.games_per_pairing * self.pairings.len() as u64 && games < self.games()
    }

    /// Adds a round of a Swiss, unless it does not seat all that it can, each once.
    pub(super) fn add_round(&mut self, round: &[[usize; 2]]) -> bool {
        let mut seated = round.as_flattened().to_vec();
        seated.sort_unstable();
        let is_sound = round.len() as u64 == self.tables()
            && seated.is_sorted_by(|one, next| one < next)
            && seated.last().is_some_and(|&last| last < self.entrants);
        self.pairings.extend(round.iter().filter(|_| is_sound));
        is_sound
    }

    fn openings_per_pairing(&self) -> u64 {
        self.games_per_pairing.div_ceil(self.rotation.games_per_opening)
    }

    /// How many openings the match goes through.
    pub(super) fn openings(&self) -> u64 {
        let sets = match self.rotation.has_own_openings {
            true => self.planned_pairings(),
            false => self.swiss_rounds().unwrap_or(1),
        };
        sets * self.openings_per_pairing()
    }

    /// The game of that number, if the match has it.
    pub(super) fn fixture(&self, number: u64) -> Option<Fixture> {
        let Rotation { games_per_opening, has_own_openings, keeps_sides, is_reversed } =
            self.rotation;
        let (pairing, game, round, opening);
        if self.swiss_rounds().is_some() {
            let stride = self.games_per_pairing.next_multiple_of(2);
            (pairing, game) = (number / stride, number % stride);
            round = pairing / self.tables();
            let set = if has_own_openings { pairing } else { round };
            opening = set.checked_mul(self.openings_per_pairing())? + game / games_per_opening;
        } else {
            let count = self.pairings.len() as u64;
            pairing = (number / 2).checked_rem(count)?;
            game = number / 2 / count * 2 + number % 2;
            round = game / games_per_opening;
            opening = if has_own_openings { round.checked_mul(count)? + pairing } else { round };
        }
        let pairing = pairing as usize;
        let &[one, other] = self.pairings.get(pairing)?;
        let is_turned = (game % 2 == 1 && !keeps_sides) != is_reversed;
        let (first, second) = if is_turned { (other, one) } else { (one, other) };
        let entrants = BySeat { first, second };
        (game < self.games_per_pairing).then_some(Fixture {
            number,
            round,
            opening,
            pairing,
            entrants,
        })
    }

    /// The games whose players are known.
    pub(super) fn fixtures(&self) -> impl Iterator<Item = Fixture> + Send {
        let numbers = 0..self.games_per_pairing.next_multiple_of(2) * self.pairings.len() as u64;
        numbers.filter_map(|number| self.fixture(number))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn usual(entrants: usize, format: Format, games: u64) -> Schedule {
        Schedule::new(entrants, format, Rotation::default(), games)
    }

    fn games(schedule: &Schedule) -> Vec<(u64, usize, usize)> {
        let games = schedule.fixtures();
        games.map(|game| (game.opening, game.entrants.first, game.entrants.second)).collect()
    }

    #[test]
    fn each_opening_is_played_from_both_sides() {
        let round_robin = [(0, 0, 1), (0, 1, 0), (0, 0, 2), (0, 2, 0), (0, 1, 2), (0, 2, 1)];
        let gauntlet = |seeds| Format::Gauntlet { seeds, seeds_meet: false };
        assert_eq!(games(&usual(3, Format::RoundRobin, 2)), round_robin);
        assert_eq!(games(&usual(3, gauntlet(1), 2)), round_robin[..4]);
        assert_eq!(games(&usual(3, gauntlet(2), 2)), round_robin[2..]);
    }

    #[test]
    fn sides_and_openings_may_rotate_otherwise() {
        let rotation = Rotation { games_per_opening: 1, is_reversed: true, ..Rotation::default() };
        let duel = |rotation| games(&Schedule::new(2, Format::RoundRobin, rotation, 3));
        assert_eq!(duel(rotation), [(0, 1, 0), (1, 0, 1), (2, 1, 0)]);
        let rotation = Rotation { keeps_sides: true, ..Rotation::default() };
        assert_eq!(duel(rotation), [(0, 0, 1), (0, 0, 1), (1, 0, 1)]);
    }

    #[test]
    fn a_longer_or_wider_match_contains_a_smaller_one() {
        let [short, long] = [3, 8].map(|games| usual(4, Format::RoundRobin, games));
        assert_eq!(short.fixtures().count() as u64, short.games());
        assert!(short.fixtures().all(|game| long.fixture(game.number) == Some(game)));
        let wide = usual(6, Format::RoundRobin, 8);
        for game in long.fixtures() {
            let same = wide.fixture(wide.renumber(game.number, &long).unwrap()).unwrap();
            assert_eq!((same.entrants, same.opening), (game.entrants, game.opening));
        }
    }
}
