//! Win and draw adjudication, by the scores.

use crate::chess::board::Color;
use crate::chess::train::data::GameResult;

pub(crate) const WINNING_SCORE: i16 = 700;
const WINNING_PLIES: u32 = 4;
const LEVEL_SCORE: i16 = 10;
const LEVEL_PLIES: u32 = 12;
/// A level score early in the game says only that nothing has happened yet.
const EARLIEST_DRAW_PLY: u32 = 70;

/// Follows the scores of one game.
#[derive(Default)]
pub(super) struct Adjudicator {
    plies: u32,
    /// What the latest scores point to, and how many in a row have done so.
    leaning: Option<GameResult>,
    streak: u32,
}

impl Adjudicator {
    /// Takes the next score, for White, and gives the result if that settles it.
    pub fn hear(&mut self, score: i16) -> Option<GameResult> {
        let leaning = if score.abs() >= WINNING_SCORE {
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
        let mut adjudicator = Adjudicator::default();
        let mut plies = (1..200).zip(scores.iter().cycle());
        plies.find_map(|(ply, &score)| Some((ply, adjudicator.hear(score)?)))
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
}
