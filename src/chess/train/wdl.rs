//! Fits the WDL model to the scores and results of self-play games, by maximum likelihood.

use std::collections::BTreeMap;
use std::fmt;

use super::data::{DataError, StoredGame};
use crate::chess::eval::interpolation::InterpolatedTable;
use crate::chess::eval::wdl_model::{WdlTable, material};

/// The material at which the model has a row: a bare ending, a full one, and the start of a game.
const MATERIALS: [i32; 3] = [6, 24, 78];
/// From here on self-play adjudicates, so the result only repeats the score.
const LARGEST_SCORE: i32 = super::selfplay::WINNING_SCORE as i32;
/// With fewer games of any result, the fit would follow noise.
const FEWEST_GAMES_OF_A_KIND: u64 = 5;
/// The lower ends of the ranges in which the fit is checked, in percent of an even chance's score.
const BANDS: [i32; 7] = [0, 25, 50, 75, 125, 200, 300];

#[derive(Debug, thiserror::Error)]
pub(crate) enum WdlError {
    #[error(transparent)]
    Data(#[from] DataError),
    #[error(
        "the fit needs {FEWEST_GAMES_OF_A_KIND} decided games and as many draws, and has {decided} \
         and {drawn}; play more"
    )]
    TooFew { decided: u64, drawn: u64 },
}

/// How games ended, counted for each position in them.
#[derive(Default)]
pub(crate) struct Tally {
    /// By the material and the size of the lead: the leader's wins, draws and losses.
    results: BTreeMap<(i32, i32), [u64; 3]>,
    /// By White's half points.
    games: [u64; 3],
}

impl Tally {
    pub fn of(
        games: impl Iterator<Item = Result<StoredGame, DataError>>,
    ) -> Result<Self, WdlError> {
        let mut tally = Self::default();
        for game in games {
            tally.add(&game?);
        }
        let (decided, drawn) = (tally.games[0] + tally.games[2], tally.games[1]);
        if decided.min(drawn) < FEWEST_GAMES_OF_A_KIND {
            return Err(WdlError::TooFew { decided, drawn });
        }
        Ok(tally)
    }

    fn add(&mut self, game: &StoredGame) {
        let half_points = game.result as usize;
        self.games[half_points] += 1;
        for sample in game.samples() {
            let lead = i32::from(sample.score).abs();
            if lead < LARGEST_SCORE {
                let result = if sample.score < 0 { half_points } else { 2 - half_points };
                self.results.entry((material(&sample.position), lead)).or_default()[result] += 1;
            }
        }
    }

    pub fn games(&self) -> u64 {
        self.games.iter().sum()
    }

    pub fn positions(&self) -> u64 {
        self.results.values().flatten().sum()
    }

    /// The maximum-likelihood model. It has so few parameters that coordinate descent is enough.
    pub fn fit(&self) -> WdlTable {
        let model = |rows: [[i32; 3]; MATERIALS.len()]| {
            WdlTable(InterpolatedTable::new(rows.into()).expect("the materials rise"))
        };
        let mut rows = MATERIALS.map(|material| [material, 100, 100]);
        let mut least = self.loss_of(&model(rows));
        let mut step = 64;
        while step > 0 {
            let before = least;
            for row in 0..rows.len() {
                for (column, change) in [(1, step), (1, -step), (2, step), (2, -step)] {
                    let mut trial = rows;
                    trial[row][column] = (trial[row][column] + change).clamp(10, LARGEST_SCORE);
                    let loss = self.loss_of(&model(trial));
                    if loss < least {
                        (rows, least) = (trial, loss);
                    }
                }
            }
            if least >= before {
                step /= 2;
            }
        }
        model(rows)
    }

    /// The negative log-likelihood of all the results.
    fn loss_of(&self, model: &WdlTable) -> f64 {
        let cells = self.results.iter().flat_map(|(&(material, lead), &counts)| {
            model.wdl_model(material).probabilities(lead).into_iter().zip(counts)
        });
        cells.map(|(probability, count)| -(count as f64) * probability.max(1e-12).ln()).sum()
    }

    /// What a model expects of these games, beside what happened.
    pub fn compare(&self, model: &WdlTable) -> Comparison {
        let mut bands = [Band::default(); BANDS.len()];
        for (&(material, lead), counts) in &self.results {
            let wdl_model = model.wdl_model(material);
            let percent = wdl_model.percent_of_even(lead);
            let band = &mut bands[BANDS.partition_point(|&low| low <= percent) - 1];
            let positions = counts.iter().sum::<u64>() as f64;
            for (result, probability) in wdl_model.probabilities(lead).into_iter().enumerate() {
                band.expected[result] += positions * probability;
                band.found[result] += counts[result] as f64;
            }
        }
        Comparison(bands)
    }
}

/// Wins, draws and losses in each of the [`BANDS`]. It prints as a table.
pub(crate) struct Comparison([Band; BANDS.len()]);

#[derive(Clone, Copy, Default)]
struct Band {
    expected: [f64; 3],
    found: [f64; 3],
}

impl fmt::Display for Comparison {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [lead, positions, model, games] = ["Lead from", "Positions", "Model", "Games"];
        writeln!(formatter, "{lead:>9}{positions:>12}{model:>16}{games:>16}")?;
        for (low, Band { expected, found }) in BANDS.into_iter().zip(self.0) {
            let positions: f64 = found.iter().sum();
            let [model, games] = [expected, found].map(|counts| {
                counts.map(|count| format!("{:>4.0}", 100.0 * count / positions.max(1.0))).concat()
            });
            let lead = f64::from(low) / 100.0;
            writeln!(formatter, "{lead:>9.2}{positions:>12}{model:>16}{games:>16}")?;
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::chess::board::Position;
    use crate::chess::train::data::{GameResult, Origin, ScoredMove};

    #[test]
    fn the_fit_finds_the_model_that_made_the_results() {
        let truth = WdlTable(
            InterpolatedTable::new(vec![[6, 290, 50], [24, 200, 70], [78, 140, 110]]).unwrap(),
        );
        let mut tally = Tally::default();
        for material in (6..=78).step_by(6) {
            for lead in (0..700).step_by(20) {
                let shares = truth.wdl_model(material).probabilities(lead);
                tally.results.insert((material, lead), shares.map(|share| (1e6 * share) as u64));
            }
        }
        let fitted = tally.fit();
        let mut numbers = fitted.0.rows().iter().flatten().zip(truth.0.rows().iter().flatten());
        assert!(numbers.all(|(found, wanted)| found.abs_diff(*wanted) <= 2), "{fitted}");
    }

    #[test]
    fn results_count_for_the_side_that_led() {
        let start = Position::start();
        let game = |score, result| StoredGame {
            origin: Origin { seed: 0, number: 0 },
            start,
            moves: vec![ScoredMove { played: start.legal_moves()[0], score }],
            result,
        };
        let mut tally = Tally::default();
        for score in [50, -50, -50, 32_000] {
            tally.add(&game(score, GameResult::BlackWins));
        }
        tally.add(&game(50, GameResult::Draw));
        assert_eq!(tally.results, BTreeMap::from([((78, 50), [2, 1, 1])]));
        let few = Tally::of([Ok(game(0, GameResult::Draw))].into_iter());
        assert!(matches!(few, Err(WdlError::TooFew { decided: 0, drawn: 1 })));
    }
}
