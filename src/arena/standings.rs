//! The running count of results. Its size hardly grows with the length of a match.

use std::collections::{BTreeMap, HashMap};

use serde::Serialize;

use super::schedule::{Fixture, Schedule};
use super::store::FinishedGame;
use crate::game::{Outcome, Seat, Termination};
use crate::statistics::{Pentanomial, Sprt, Verdict};

/// The curve is thinned to half when it has this many points.
const MOST_POINTS: usize = 400;
/// The forfeits kept in detail. The stored state has them all.
const MOST_FORFEITS: usize = 100;

/// One side's results.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
pub(crate) struct Tally {
    pub wins: u64,
    pub draws: u64,
    pub losses: u64,
    pub pairs: Pentanomial,
}

impl Tally {
    pub fn games(&self) -> u64 {
        self.wins + self.draws + self.losses
    }

    pub fn points(&self) -> f64 {
        self.wins as f64 + self.draws as f64 / 2.0
    }

    /// Its share of the points, from 0 to 1.
    pub fn score(&self) -> Option<f64> {
        (self.games() > 0).then(|| self.points() / self.games() as f64)
    }

    /// The same games as the opponent saw them.
    pub fn reversed(mut self) -> Self {
        self.pairs.reverse();
        Self { wins: self.losses, losses: self.wins, ..self }
    }

    fn plus(self, other: Self) -> Self {
        Self {
            wins: self.wins + other.wins,
            draws: self.draws + other.draws,
            losses: self.losses + other.losses,
            pairs: std::array::from_fn(|result| self.pairs[result] + other.pairs[result]),
        }
    }
}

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
    sprt: Option<Sprt>,
    entrants: usize,
    /// For each pairing, the results of its first entrant.
    pub tallies: Vec<Tally>,
    pub games: u64,
    /// By number, whether a game has been played.
    is_played: Vec<bool>,
    /// The place and the half points of each pair's first game, until its second is in.
    open_pairs: HashMap<u64, (u64, usize)>,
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
    pub fn new(schedule: &Schedule, entrants: usize, sprt: Option<Sprt>) -> Self {
        Self {
            schedule: schedule.clone(),
            sprt,
            entrants,
            tallies: vec![Tally::default(); schedule.pairings().len()],
            games: 0,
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
        let tally = &mut self.tallies[fixture.pairing];
        let (count, half_points) = match outcome {
            Outcome::Win(seat) if fixture.entrants[seat] == ours => (&mut tally.wins, 2),
            Outcome::Win(_) => (&mut tally.losses, 0),
            Outcome::Draw => (&mut tally.draws, 1),
        };
        *count += 1;
        let Some((_, earlier)) = self.open_pairs.remove(&fixture.pair()) else {
            self.open_pairs.insert(fixture.pair(), (self.games, half_points));
            return;
        };
        tally.pairs[earlier + half_points] += 1;
        if let Some(sprt) = self.sprt {
            self.llr = sprt.log_likelihood_ratio(&tally.pairs);
            self.verdict = self.verdict.or(sprt.verdict(self.llr));
        }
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
        let mut tallies = vec![Tally::default(); self.entrants];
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
            record: String::new(),
            notices: Vec::new(),
        }
    }

    #[test]
    fn games_pair_up_in_whatever_order_they_finish() {
        let mut standings = Standings::new(&Schedule::new(2, false, 6), 2, None);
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
    }

    #[test]
    fn a_long_match_keeps_a_short_curve() {
        let mut standings = Standings::new(&Schedule::new(2, false, 9999), 2, None);
        (0..9999).for_each(|number| assert!(standings.add(&game(number, Outcome::Draw)).is_some()));
        let curve = standings.curve();
        assert!((MOST_POINTS / 2..=MOST_POINTS).contains(&curve.len()));
        assert_eq!(curve.last().map(|point| point.games), Some(9999));
    }
}
