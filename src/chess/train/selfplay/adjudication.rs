//! Adjudication: ending a game by its scores, before the rules do.

use std::ops::RangeInclusive;

use fastrand::Rng;

use crate::chess::board::{Color, Position};
use crate::chess::train::data::GameResult;

pub(crate) const WINNING_SCORE: i16 = 700;
const WINNING_PLIES: u32 = 4;
const LEVEL_SCORE: i16 = 10;
const LEVEL_PLIES: u32 = 12;
/// A level score early in the game says only that nothing has happened yet.
const EARLIEST_DRAW_PLY: u32 = 70;

/// Each short game draws its limits from these, so that no kind of position is left out altogether.
const SHORT_WINNING_SCORES: RangeInclusive<i16> = 200..=550;
const SHORT_FEWEST_PIECES: RangeInclusive<u32> = 8..=24;

/// Follows the scores of one game.
pub(super) struct Adjudicator {
    winning_score: i16,
    /// With fewer, the game ends at its next quiet moment.
    fewest_pieces: u32,
    plies: u32,
    /// What the latest scores point to, and how many in a row have done so.
    leaning: Option<GameResult>,
    streak: u32,
}

impl Adjudicator {
    /// It waits until the result is all but sure.
    pub const PATIENT: Self =
        Self { winning_score: WINNING_SCORE, fewest_pieces: 0, plies: 0, leaning: None, streak: 0 };

    /// For a short game. Strong players win and lose in the level middlegame, which is only a third
    /// of a whole game of self-play.
    pub fn hasty(rng: &mut Rng) -> Self {
        Self {
            winning_score: rng.i16(SHORT_WINNING_SCORES),
            fewest_pieces: rng.u32(SHORT_FEWEST_PIECES),
            ..Self::PATIENT
        }
    }

    /// Takes the next score, for White, and the position after its move, and gives the result if
    /// that settles it.
    pub fn hear(&mut self, score: i16, position: &Position) -> Option<GameResult> {
        if position.occupied().count() < self.fewest_pieces && position.halfmove_clock() >= 2 {
            return Some(GameResult::likeliest(position, score));
        }
        let leaning = if score.abs() >= self.winning_score {
            Some(GameResult::win_for(if score > 0 { Color::White } else { Color::Black }))
        } else {
            (score.abs() <= LEVEL_SCORE).then_some(GameResult::Draw)
        };
        self.plies += 1;
        self.streak = if leaning == self.leaning { self.streak + 1 } else { 1 };
        self.leaning = leaning;
        leaning.filter(|&result| match result {
            GameResult::Draw => self.streak >= LEVEL_PLIES && self.plies >= EARLIEST_DRAW_PLY,
            _ => self.streak >= WINNING_PLIES,
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The ply that ends a game whose scores repeat like this, and its result.
    fn end(scores: &[i16]) -> Option<(u32, GameResult)> {
        let (mut adjudicator, position) = (Adjudicator::PATIENT, Position::start());
        let mut plies = (1..200).zip(scores.iter().cycle());
        plies.find_map(|(ply, &score)| Some((ply, adjudicator.hear(score, &position)?)))
    }

    #[test]
    fn only_an_unbroken_run_of_clear_scores_ends_a_game() {
        assert_eq!(end(&[700]), Some((WINNING_PLIES, GameResult::WhiteWins)));
        assert_eq!(end(&[-32_000, -1_200]), Some((WINNING_PLIES, GameResult::BlackWins)));
        assert_eq!(end(&[0, -10]), Some((EARLIEST_DRAW_PLY, GameResult::Draw)));
        for doubtful in [&[1_500, -1_500][..], &[1_500, 1_500, 600], &[0, 0, 0, 40]] {
            assert_eq!(end(doubtful), None);
        }
    }

    #[test]
    fn a_short_game_ends_by_its_score_once_the_trades_are_over() {
        let hear = |score, clock| {
            let ending = format!("4k2r/7p/8/8/8/8/P7/R3K3 w - - {clock} 40").parse().unwrap();
            Adjudicator::hasty(&mut Rng::with_seed(1)).hear(score, &ending)
        };
        assert_eq!(hear(30, 0), None);
        assert_eq!(hear(30, 2), Some(GameResult::Draw));
        assert_eq!(hear(-600, 2), Some(GameResult::BlackWins));
    }
}
