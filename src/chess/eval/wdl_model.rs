//! The win-draw-loss (WDL) model, and score normalisation.
//!
//! The chance of a win is a sigmoid of the score, and that of a loss its mirror image. The
//! sigmoid's midpoint and scale depend on the material. Normalised scores put the midpoint at
//! +1.00, and return to the search's own centipawns once the game is decided.

use std::fmt;

use once_cell::sync::Lazy;

use super::interpolation::InterpolatedTable;
use crate::chess::board::{Position, Role};
use crate::game::Chances;
use crate::view::pawns;

const PREFACE: &str = "\
# How games end from each score, in the search's own centipawns. See docs/scores.md.
# `CHESS train wdl` writes this file, and the next build reads it.
#     material   even chance        spread
";

/// Scores this large stand for results that are known, such as a tablebase's.
pub(crate) const SMALLEST_CERTAINTY: i32 = 19_000;

/// From here on a lead is shown as it is, so that a queen is a queen whatever else is on the board.
const CLEAR_LEAD: i32 = 600;

static BUILT_IN: Lazy<WdlTable> =
    Lazy::new(|| WdlTable(InterpolatedTable::built_in(include_str!("../../../tables/wdl.txt"))));

/// A [`WdlModel`] for each amount of material. It prints as `tables/wdl.txt`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct WdlTable(pub InterpolatedTable<3>);

impl WdlTable {
    pub fn wdl_model(&self, material: i32) -> WdlModel {
        let [_, even_chance, spread] = self.0.at(material);
        WdlModel { even_chance, spread }
    }
}

impl fmt::Display for WdlTable {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{PREFACE}{}", self.0)
    }
}

/// Both sides' material, counted 1, 3, 3, 5, 9. A game starts with 78.
pub(crate) fn material(position: &Position) -> i32 {
    [Role::Pawn, Role::Knight, Role::Bishop, Role::Rook, Role::Queen]
        .map(|role| role.points() * position.role(role).count() as i32)
        .iter()
        .sum()
}

/// The WDL model for one amount of material. Its methods take the search's own scores.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct WdlModel {
    /// Sigmoid midpoint: the score from which half of the games are won.
    even_chance: i32,
    /// Sigmoid scale, in centipawns.
    spread: i32,
}

impl WdlModel {
    pub fn of(position: &Position) -> Self {
        BUILT_IN.wdl_model(material(position))
    }

    /// The normalised score, which is the one that is reported.
    pub fn normalized(self, score: i32) -> i32 {
        let (lead, clear) = (score.abs(), CLEAR_LEAD.max(2 * self.even_chance));
        if lead <= self.even_chance {
            self.percent_of_even(score)
        } else if lead < clear {
            let along = f64::from(lead - self.even_chance) / f64::from(clear - self.even_chance);
            score.signum() * (100 + (along * f64::from(clear - 100)).round() as i32)
        } else {
            score
        }
    }

    /// The inverse of [`WdlModel::normalized`], as far as rounding allows.
    pub fn denormalized(self, normalized: i32) -> i32 {
        let (lead, clear) = (normalized.abs(), CLEAR_LEAD.max(2 * self.even_chance));
        let even = f64::from(self.even_chance);
        let score = match lead {
            ..=100 => f64::from(lead) * even / 100.0,
            _ if lead >= clear => lead.into(),
            _ => even + f64::from(lead - 100) * (f64::from(clear) - even) / f64::from(clear - 100),
        };
        normalized.signum() * score.round() as i32
    }

    /// A score in hundredths of the one that gives an even chance.
    pub fn percent_of_even(self, score: i32) -> i32 {
        (f64::from(score) * 100.0 / f64::from(self.even_chance)).round() as i32
    }

    /// Normalises a part of a sum, such that the parts add up to the normalised sum.
    pub fn normalized_within(self, part: i32, sum: i32) -> i32 {
        if sum.abs() <= self.even_chance {
            return self.percent_of_even(part);
        }
        (f64::from(part) * f64::from(self.normalized(sum)) / f64::from(sum)).round() as i32
    }

    /// A score as it is shown in pawns, such as `+0.35`.
    pub fn pawns(self, score: i32) -> String {
        pawns(self.normalized(score))
    }

    /// The probabilities of a win, a draw and a loss.
    pub fn probabilities(self, score: i32) -> [f64; 3] {
        let [win, loss] = [score, -score].map(|lead| {
            1.0 / (1.0 + (f64::from(self.even_chance - lead) / f64::from(self.spread)).exp())
        });
        [win, 1.0 - win - loss, loss]
    }

    pub fn chances(self, score: i32) -> Chances {
        let [win, _, loss] = self.probabilities(score).map(|share| (1000.0 * share).round() as u16);
        Chances { win, draw: 1000 - win - loss, loss }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn wdl_models() -> impl Iterator<Item = WdlModel> {
        (0..=220).step_by(5).map(|material| BUILT_IN.wdl_model(material))
    }

    #[test]
    fn one_pawn_is_an_even_chance_of_winning_whatever_the_material() {
        assert_eq!(material(&Position::start()), 78);
        for wdl_model in wdl_models() {
            let score = wdl_model.even_chance;
            assert_eq!((wdl_model.normalized(score), wdl_model.chances(score).win), (100, 500));
            assert_eq!(wdl_model.pawns(-score), "-1.00");
        }
    }

    #[test]
    fn shown_scores_rise_in_small_steps_to_the_searchs_own() {
        for wdl_model in wdl_models() {
            let step = |score| wdl_model.normalized(score + 1) - wdl_model.normalized(score);
            assert!((-3000..3000).all(|score| (0..=3).contains(&step(score))));
            assert_eq!([-782, 600].map(|score| wdl_model.normalized(score)), [-782, 600]);
        }
    }

    #[test]
    fn denormalizing_undoes_normalizing_to_within_the_rounding() {
        for model in wdl_models() {
            for score in (-3000..=3000).chain([19_990]) {
                let again = model.denormalized(model.normalized(score));
                assert!((again - score).abs() <= 2, "{score}");
                assert_eq!(model.normalized(again), model.normalized(score));
            }
        }
    }

    #[test]
    fn the_parts_of_a_sum_add_up_to_it_as_it_is_shown() {
        for wdl_model in wdl_models() {
            for sum in [0, 50, -400, 900] {
                let parts = [3000 + sum, -3000].map(|part| wdl_model.normalized_within(part, sum));
                assert!((parts[0] + parts[1] - wdl_model.normalized(sum)).abs() <= 1);
            }
        }
    }

    #[test]
    fn chances_rise_with_the_score_and_are_the_same_for_both_sides() {
        for wdl_model in wdl_models() {
            let chances: Vec<_> = (-3000..=3000).map(|score| wdl_model.chances(score)).collect();
            assert!(chances.is_sorted_by_key(|chances| chances.win));
            assert!(
                chances.iter().zip(chances.iter().rev()).all(|(our, their)| our.win == their.loss)
            );
        }
    }

    #[test]
    fn a_known_result_keeps_its_score_and_is_certain() {
        for wdl_model in wdl_models() {
            assert_eq!(
                (wdl_model.normalized(19_990), wdl_model.chances(19_990)),
                (19_990, Chances::WIN)
            );
            assert_eq!(wdl_model.chances(-30_000), Chances::LOSS);
        }
    }
}
