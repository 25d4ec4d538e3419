//! The running count of results. Its size hardly grows with the length of a match.

use std::collections::{BTreeMap, HashMap};

use super::schedule::{Fixture, Schedule};
use super::search_notes::SearchTotals;
use super::store::FinishedGame;
use super::swiss;
use super::tally::{Tally, Test};
use crate::game::{Outcome, Seat, Termination};
use crate::statistics::{Encounter, Givens, RatingList, Verdict};

/// The curve is thinned to half when it has this many points.
const MOST_POINTS: usize = 400;
/// The forfeits kept in detail. The stored state has them all.
const MOST_FORFEITS: usize = 100;

/// Every entrant's results after some game.
#[derive(Clone, Debug)]
pub(super) struct Snapshot {
    pub games: u64,
    pub tallies: Vec<Tally>,
}

pub(super) struct Forfeit {
    /// Its place in the games file, from 1.
    pub game: u64,
    pub entrant: usize,
    pub termination: Termination,
    pub reason: String,
    pub last_lines: Vec<String>,
}

pub(super) struct Standings {
    schedule: Schedule,
    test: Option<Test>,
    /// For each pairing, the results of its first entrant.
    pub tallies: Vec<Tally>,
    /// The same for its whole pairs alone.
    pub paired_tallies: Vec<Tally>,
    /// By the entrants in their seats, the first one's wins, draws and losses.
    results: BTreeMap<[u32; 2], [u32; 3]>,
    /// For each entrant.
    pub searches: Vec<SearchTotals>,
    pub games: u64,
    /// How many openings the games have gone through.
    pub openings: u64,
    /// By number, whether a game has been played.
    is_played: Vec<bool>,
    /// The place and the result of each pair's first game, until its second is in.
    open_pairs: HashMap<u64, (u64, Tally)>,
    /// How many games started from a random opening that is not balanced.
    pub unbalanced: u64,
    /// The SPRT's log-likelihood ratio.
    pub llr: f64,
    pub verdict: Option<Verdict>,
    /// How many games ended in each way, forfeits aside.
    pub endings: BTreeMap<String, u64>,
    /// For each entrant, how often it forfeited in each way.
    pub forfeit_counts: Vec<BTreeMap<Termination, u64>>,
    pub forfeits: Vec<Forfeit>,
    curve: Vec<Snapshot>,
    games_per_point: u64,
}

impl Standings {
    pub fn new(schedule: &Schedule, test: Option<Test>) -> Self {
        let entrants = schedule.entrants();
        Self {
            schedule: schedule.clone(),
            test,
            tallies: vec![Tally::default(); schedule.pairings().len()],
            paired_tallies: vec![Tally::default(); schedule.pairings().len()],
            results: BTreeMap::new(),
            searches: vec![SearchTotals::default(); entrants],
            games: 0,
            openings: 0,
            is_played: Vec::new(),
            open_pairs: HashMap::new(),
            unbalanced: 0,
            llr: 0.0,
            verdict: None,
            endings: BTreeMap::new(),
            forfeit_counts: vec![BTreeMap::new(); entrants],
            forfeits: Vec::new(),
            curve: Vec::new(),
            games_per_point: 2,
        }
    }

    pub fn schedule(&self) -> &Schedule {
        &self.schedule
    }

    /// The pairings of the next round of a Swiss, if one is due.
    pub fn next_round(&self) -> Option<Vec<[usize; 2]>> {
        self.schedule.awaits_round(self.games).then(|| {
            let tallies = self.snapshot().tallies.into_iter();
            let scores: Vec<f64> = tallies.map(|tally| tally.score().unwrap_or(0.5)).collect();
            swiss::pair(&scores, self.schedule.pairings())
        })
    }

    /// Says whether the schedule could take it.
    pub fn add_round(&mut self, round: &[[usize; 2]]) -> bool {
        let is_taken = self.schedule.awaits_round(self.games) && self.schedule.add_round(round);
        for tallies in [&mut self.tallies, &mut self.paired_tallies] {
            tallies.resize(self.schedule.pairings().len(), Tally::default());
        }
        is_taken
    }

    /// By number, which games have been played. Those past its end have not.
    pub fn played(&self) -> &[bool] {
        &self.is_played
    }

    /// Counts a game, unless the schedule does not have it or it has been counted.
    pub fn add(&mut self, game: &FinishedGame) -> Option<Fixture> {
        let fixture = self.schedule.fixture(game.number)?;
        let index = game.number as usize;
        self.is_played.resize(self.is_played.len().max(index + 1), false);
        if std::mem::replace(&mut self.is_played[index], true) {
            return None;
        }
        self.games += 1;
        self.openings = self.openings.max(fixture.opening + 1);
        for seat in Seat::ALL {
            self.searches[fixture.entrants[seat]].add(game.searches.unwrap_or_default()[seat]);
        }
        self.unbalanced += u64::from(game.opening.is_some_and(|pick| !pick.balanced));
        self.count_result(fixture, game.ending.outcome);
        self.count_ending(fixture, game);
        if self.games.is_multiple_of(self.games_per_point) {
            self.curve.push(self.snapshot());
        }
        if self.curve.len() == MOST_POINTS {
            self.games_per_point *= 2;
            self.curve.retain(|point| point.games.is_multiple_of(self.games_per_point));
        }
        Some(fixture)
    }

    fn count_result(&mut self, fixture: Fixture, outcome: Outcome) {
        let [ours, _] = self.schedule.pairings()[fixture.pairing];
        let seated = Seat::ALL.map(|seat| fixture.entrants[seat] as u32);
        let kinds = [Outcome::Win(Seat::First), Outcome::Draw, Outcome::Win(Seat::Second)];
        let results = self.results.entry(seated).or_default().iter_mut();
        results.zip(kinds).for_each(|(count, kind)| *count += u32::from(kind == outcome));

        let mut result = Tally::default();
        *match outcome {
            Outcome::Win(seat) if fixture.entrants[seat] == ours => &mut result.wins,
            Outcome::Win(_) => &mut result.losses,
            Outcome::Draw => &mut result.draws,
        } = 1;
        let (tally, paired) =
            (&mut self.tallies[fixture.pairing], &mut self.paired_tallies[fixture.pairing]);
        *tally = tally.plus(result);
        let earlier = self.open_pairs.remove(&fixture.pair());
        if let Some((_, earlier)) = earlier {
            let pair = earlier.plus(result);
            tally.pairs[(2 * pair.wins + pair.draws) as usize] += 1;
            *paired = Tally { pairs: tally.pairs, ..paired.plus(pair) };
        } else {
            self.open_pairs.insert(fixture.pair(), (self.games, result));
        }
        if let Some(test) = self.test.filter(|test| test.is_trinomial || earlier.is_some()) {
            self.llr = test.log_likelihood_ratio(tally);
            self.verdict = self.verdict.or(test.sprt.verdict(self.llr));
        }
    }

    /// How many pairs are whole, if this game's is.
    pub fn pairs_with(&self, fixture: Fixture) -> Option<u64> {
        let is_whole = !self.open_pairs.contains_key(&fixture.pair());
        is_whole.then(|| (self.games - self.open_pairs.len() as u64) / 2)
    }

    pub fn rating_list(&self) -> RatingList {
        let encounters =
            self.results.iter().map(|(&players, &results)| Encounter { players, results });
        RatingList::fit(
            self.schedule.entrants(),
            &encounters.collect::<Vec<_>>(),
            &Givens::default(),
        )
    }

    fn count_ending(&mut self, fixture: Fixture, game: &FinishedGame) {
        let (termination, reason) = (game.ending.termination, game.ending.reason.clone());
        let Some(entrant) = forfeiter(fixture, game) else {
            *self.endings.entry(reason).or_default() += 1;
            return;
        };
        *self.forfeit_counts[entrant].entry(termination).or_default() += 1;
        if self.forfeits.len() < MOST_FORFEITS {
            let (game, last_lines) = (self.games, game.last_lines.clone());
            self.forfeits.push(Forfeit { game, entrant, termination, reason, last_lines });
        }
    }

    /// The places of the games whose opening has not been played from the other side.
    pub fn unpaired(&self) -> Vec<u64> {
        let mut places: Vec<u64> = self.open_pairs.values().map(|&(place, _)| place).collect();
        places.sort_unstable();
        places
    }

    /// Each entrant's results against all its opponents.
    pub fn snapshot(&self) -> Snapshot {
        let mut tallies = vec![Tally::default(); self.schedule.entrants()];
        for (&[one, other], &tally) in self.schedule.pairings().iter().zip(&self.tallies) {
            tallies[one] = tallies[one].plus(tally);
            tallies[other] = tallies[other].plus(tally.reversed());
        }
        Snapshot { games: self.games, tallies }
    }

    /// Snapshots at even steps, and the present one.
    pub fn curve(&self) -> Vec<Snapshot> {
        let earlier = self.curve.iter().filter(|point| point.games < self.games).cloned();
        earlier.chain((self.games > 0).then(|| self.snapshot())).collect()
    }
}

/// The entrant whose fault ended a game, if any. A flag fall counts even where it is a draw.
pub(super) fn forfeiter(fixture: Fixture, game: &FinishedGame) -> Option<usize> {
    let loser = Seat::ALL.into_iter().find(|&seat| game.ending.outcome == Outcome::Win(!seat));
    let offender = loser.or(game.flagged).filter(|_| game.ending.termination.is_forfeit())?;
    Some(fixture.entrants[offender])
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::arena::{Format, Rotation};
    use crate::game::Ending;

    fn game(number: u64, outcome: Outcome) -> FinishedGame {
        let ending = Ending { outcome, termination: Termination::Rules, reason: String::new() };
        FinishedGame {
            number,
            ending,
            flagged: None,
            opening: None,
            build: None,
            last_lines: Vec::new(),
            searches: None,
            record: String::new(),
            news: Default::default(),
        }
    }

    fn duel(games: u64) -> Standings {
        Standings::new(&Schedule::new(2, Format::RoundRobin, Rotation::default(), games), None)
    }

    #[test]
    fn games_pair_up_in_whatever_order_they_finish() {
        let mut standings = duel(6);
        let (first, second) = (Outcome::Win(Seat::First), Outcome::Win(Seat::Second));
        for (number, outcome) in
            [(3, second), (0, first), (4, second), (2, Outcome::Draw), (1, first)]
        {
            assert!(standings.add(&game(number, outcome)).is_some());
        }
        assert!(standings.add(&game(3, first)).is_none(), "counted twice");
        assert!(standings.add(&game(6, first)).is_none(), "not in the schedule");
        let expected = Tally { wins: 2, draws: 1, losses: 2, pairs: [0, 0, 1, 1, 0] };
        assert_eq!(standings.snapshot().tallies, [expected, expected.reversed()]);
        assert_eq!(standings.unpaired(), [3]);
        assert_eq!(standings.paired_tallies, [Tally { losses: 1, ..expected }]);
    }

    #[test]
    fn a_long_match_keeps_a_short_curve() {
        let mut standings = duel(9999);
        (0..9999).for_each(|number| assert!(standings.add(&game(number, Outcome::Draw)).is_some()));
        let curve = standings.curve();
        assert!((MOST_POINTS / 2..=MOST_POINTS).contains(&curve.len()));
        assert_eq!(curve.last().map(|point| point.games), Some(9999));
    }
}
