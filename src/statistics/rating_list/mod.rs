//! One rating list for any number of players, by maximum likelihood.
//!
//! The model is Bradley and Terry's on the Elo scale, with a draw as half a win and one more term
//! for the advantage of moving first. [`graph`] finds the players whose differences are finite,
//! [`model`] fits those, and [`covariance`] gives the errors. The rest get only a bound.

mod covariance;
mod graph;
mod model;
#[cfg(test)]
mod tests;

use std::cmp::Reverse;
use std::f64::consts::LN_10;

use self::graph::Components;
use self::model::{Model, expected_score};
use super::Rating;
use super::elo::Z_95;

/// The fit works in natural logarithms of the odds.
const ELO_PER_UNIT: f64 = 400.0 / LN_10;
/// With a larger standard error than this, in Elo, the games say nothing about the advantage.
const MOST_ADVANTAGE_ERROR: f64 = 240.0;
/// At a bound, a perfect score has this chance, as at each end of a 95% interval.
const TAIL: f64 = 0.025;

/// All the games in which one player moved first against another.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Encounter {
    /// The first player, then the second.
    pub players: [u32; 2],
    /// The first player's wins, draws and losses.
    pub results: [u32; 3],
}

impl Encounter {
    fn games(&self) -> f64 {
        self.results.iter().copied().map(f64::from).sum()
    }

    fn points(&self) -> f64 {
        f64::from(self.results[0]) + f64::from(self.results[1]) / 2.0
    }

    fn indices(&self) -> [usize; 2] {
        self.players.map(|player| player as usize)
    }
}

/// What is known before the games.
#[derive(Clone, Debug, Default)]
pub(crate) struct Givens {
    /// Players whose Elo is fixed. Without any, the mean is zero.
    pub anchors: Vec<(usize, f64)>,
    /// The first player's advantage in Elo, if it is not to be fitted.
    pub advantage: Option<f64>,
}

pub(crate) struct RatingList {
    /// By player. One that is set apart by a perfect score has at most a bound. Where all are, one
    /// is the reference for those bounds: it is put at zero, with no interval.
    pub ratings: Vec<Rating>,
    /// By player, its group, numbered from the largest. Nothing relates the ratings of two groups.
    pub groups: Vec<usize>,
    /// The first player's advantage, unless the games cannot tell it.
    pub advantage: Option<Rating>,
    /// Whether the field was so large that each error takes the opponents' ratings as exact.
    pub has_rough_errors: bool,
}

impl RatingList {
    pub fn fit(players: usize, encounters: &[Encounter], givens: &Givens) -> Self {
        let anchors: Vec<usize> = givens.anchors.iter().map(|&(player, _)| player).collect();
        let blocks = Components::with_finite_differences(players, encounters, &anchors);
        let fit = |advantage| {
            let mut model = Model::new(&blocks, encounters, &givens.anchors, advantage);
            model.maximise();
            let errors = covariance::standard_errors(&model);
            (model, errors)
        };
        let (mut model, mut errors) = fit(givens.advantage);
        let is_told = errors.advantage * ELO_PER_UNIT <= MOST_ADVANTAGE_ERROR;
        if !is_told {
            drop(model);
            (model, errors) = fit(Some(0.0));
        }
        let scales = Components::linked(players, encounters, &anchors);
        let mut places = main_blocks(&blocks, &scales, encounters, &anchors);
        let mut strengths = model.centred_strengths();
        while place_next(&mut places, &mut strengths, &blocks, encounters, model.advantage()) {}

        // Players with finite differences keep those, even if no bound ties them to the rest.
        let is_apart = |block: usize| places[block].is_none() && blocks.sizes[block] > 1;
        let groups = Components::linked(players, encounters, &[]).without(&blocks, is_apart);

        let rating = |player: usize| {
            let block = blocks.of[player];
            let is_alone = blocks.sizes[block] == 1 && !anchors.contains(&player);
            let bound = Some(strengths[player] * ELO_PER_UNIT);
            match places[block].or(is_apart(block).then_some(Place::Main)) {
                Some(Place::Main) if is_alone => Rating { elo: Some(0.0), ..Rating::default() },
                Some(Place::Main) => interval(strengths[player], errors.players[player]),
                Some(Place::Above) => Rating { elo_low: bound, ..Rating::default() },
                Some(Place::Below) => Rating { elo_high: bound, ..Rating::default() },
                None => Rating::default(),
            }
        };
        Self {
            ratings: (0..players).map(rating).collect(),
            groups: groups.ranked_by_size(),
            advantage: is_told.then(|| interval(model.advantage(), errors.advantage)),
            has_rough_errors: errors.are_rough,
        }
    }
}

fn interval(value: f64, standard_error: f64) -> Rating {
    let (elo, error) = (value * ELO_PER_UNIT, Z_95 * standard_error * ELO_PER_UNIT);
    let [elo, elo_low, elo_high, elo_error] = [elo, elo - error, elo + error, error].map(Some);
    Rating { elo, elo_low, elo_high, elo_error, ..Rating::default() }
}

/// Where a block of players stands beside the one that sets its scale.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Place {
    Main,
    Above,
    Below,
}

/// On each scale, picks the block with the anchors, or else the one with most players and games.
fn main_blocks(
    blocks: &Components,
    scales: &Components,
    encounters: &[Encounter],
    anchors: &[usize],
) -> Vec<Option<Place>> {
    let mut games = vec![0; blocks.sizes.len()];
    for encounter in encounters {
        for player in encounter.indices() {
            games[blocks.of[player]] += encounter.games() as u64;
        }
    }
    let anchored = anchors.first().map(|&player| blocks.of[player]);
    let mut best = vec![None; scales.sizes.len()];
    for (player, &block) in blocks.of.iter().enumerate().filter(|&(_, &block)| games[block] > 0) {
        let is_anchored = Some(block) == anchored;
        let claim = (is_anchored, blocks.sizes[block], games[block], Reverse(player), block);
        best[scales.of[player]] = best[scales.of[player]].max(Some(claim));
    }
    let mut places = vec![None; blocks.sizes.len()];
    best.into_iter().flatten().for_each(|(.., block)| places[block] = Some(Place::Main));
    places
}

/// Moves to its bound each block that swept a placed one, or was swept by it. A win over a player
/// that has only an upper bound says nothing. Returns whether any block was placed.
fn place_next(
    places: &mut [Option<Place>],
    strengths: &mut [f64],
    blocks: &Components,
    encounters: &[Encounter],
    advantage: f64,
) -> bool {
    // Each has the block, its place, the winner's lead before any shift, and the games.
    let (mut sweeps, mut unplaced) = (Vec::new(), Vec::new());
    for encounter in encounters {
        let [first, second] = encounter.indices();
        let lead = strengths[first] - strengths[second] + advantage;
        let (winner, loser, lead) =
            if encounter.points() > 0.0 { (first, second, lead) } else { (second, first, -lead) };
        let [winner, loser] = [winner, loser].map(|player| blocks.of[player]);
        let (block, place) = match (places[winner], places[loser]) {
            (None, Some(Place::Main | Place::Above)) => (winner, Place::Above),
            (Some(Place::Main | Place::Below), None) => (loser, Place::Below),
            (None, None) if winner != loser => {
                unplaced.push([winner, loser]);
                continue;
            }
            _ => continue,
        };
        sweeps.push((block, place, lead, encounter.games()));
    }
    // Of two blocks that are due and have met, the farther one waits, for a tighter bound.
    let (mut due, mut waits) = (vec![None; places.len()], vec![false; places.len()]);
    sweeps.iter().for_each(|&(block, place, ..)| due[block] = Some(place));
    for [winner, loser] in unplaced {
        waits[winner] |= due[loser] == Some(Place::Above);
        waits[loser] |= due[winner] == Some(Place::Below);
    }
    sweeps.retain(|&(block, ..)| !waits[block]);
    sweeps.sort_by_key(|&(block, ..)| block);
    let mut shifts = vec![0.0; places.len()];
    for sweeps in sweeps.chunk_by(|one, other| one.0 == other.0) {
        let (block, place, ..) = sweeps[0];
        let (mut low, mut high) = (-100.0_f64, 100.0_f64);
        for _ in 0..40 {
            let shift = low.midpoint(high);
            let logs = sweeps.iter().map(|sweep| sweep.3 * expected_score(sweep.2 + shift).ln());
            *(if logs.sum::<f64>() < TAIL.ln() { &mut low } else { &mut high }) = shift;
        }
        places[block] = Some(place);
        shifts[block] = if place == Place::Above { high } else { -high };
    }
    strengths.iter_mut().zip(&blocks.of).for_each(|(strength, &block)| *strength += shifts[block]);
    !sweeps.is_empty()
}
