//! Ends games early when the players' own scores show how they would end.

use std::fmt;

use crate::game::{BySeat, Ending, Evaluation, Outcome, Seat, Termination};

/// The optional rules for ending a game early. A move here is one by each side.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Adjudication {
    pub draw: Option<DrawRule>,
    pub resign: Option<ResignRule>,
    /// A draw after this many moves beyond the opening.
    pub most_moves: Option<u32>,
}

/// A draw once both sides have scored within `score` of zero for `moves` moves in a row, and
/// `from_move` moves have been played beyond the opening.
#[derive(Clone, Copy, Debug)]
pub(crate) struct DrawRule {
    pub from_move: u32,
    pub moves: u32,
    pub score: u32,
}

/// A loss for a side that has scored at least `score` below zero for `moves` moves in a row.
#[derive(Clone, Copy, Debug)]
pub(crate) struct ResignRule {
    pub moves: u32,
    pub score: u32,
    /// The winner must have agreed for as long.
    pub is_two_sided: bool,
}

impl fmt::Display for DrawRule {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { from_move, moves, score } = self;
        write!(formatter, "movenumber={from_move} movecount={moves} score={score}")
    }
}

impl fmt::Display for ResignRule {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { moves, score, is_two_sided } = self;
        write!(formatter, "movecount={moves} score={score} twosided={is_two_sided}")
    }
}

/// Follows the scores of one game.
#[derive(Default)]
pub(super) struct Adjudicator {
    rules: Adjudication,
    plies: u32,
    level_plies: u32,
    losing_moves: BySeat<u32>,
    winning_moves: BySeat<u32>,
}

impl Adjudicator {
    pub fn new(rules: Adjudication) -> Self {
        Self { rules, ..Self::default() }
    }

    /// Takes the score of the move just played. A move without one breaks every streak.
    pub fn after_move(&mut self, mover: Seat, evaluation: Option<Evaluation>) -> Option<Ending> {
        let score = evaluation.map(|evaluation| match evaluation {
            Evaluation::Centipawns(score) => i64::from(score),
            Evaluation::WinIn(_) => i64::MAX,
            Evaluation::LossIn(_) => -i64::MAX,
        });
        let extend = |streak: &mut u32, holds: &dyn Fn(i64) -> bool| {
            *streak = if score.is_some_and(holds) { *streak + 1 } else { 0 };
        };
        let ending = |outcome, reason: &str| {
            let reason = reason.to_owned();
            Some(Ending { outcome, termination: Termination::Adjudication, reason })
        };
        self.plies += 1;
        if let Some(rule) = self.rules.resign {
            extend(&mut self.losing_moves[mover], &|score| -score >= rule.score.into());
            extend(&mut self.winning_moves[mover], &|score| score >= rule.score.into());
            let has_lost = |&seat: &Seat| {
                self.losing_moves[seat] >= rule.moves
                    && (!rule.is_two_sided || self.winning_moves[!seat] >= rule.moves)
            };
            if let Some(loser) = Seat::ALL.into_iter().find(has_lost) {
                return ending(Outcome::Win(!loser), "adjudicated as won");
            }
        }
        if let Some(rule) = self.rules.draw {
            extend(&mut self.level_plies, &|score| score.abs() <= rule.score.into());
            if self.level_plies / 2 >= rule.moves && self.plies / 2 >= rule.from_move {
                return ending(Outcome::Draw, "adjudicated as drawn");
            }
        }
        self.rules.most_moves.filter(|&most| self.plies / 2 >= most)?;
        ending(Outcome::Draw, "move limit")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The ply at which a game with these scores ends, and how.
    fn verdict(rules: Adjudication, scores: &[Option<i32>]) -> Option<(usize, Outcome)> {
        let mut adjudicator = Adjudicator::new(rules);
        scores.iter().enumerate().find_map(|(ply, score)| {
            let evaluation = score.map(Evaluation::Centipawns);
            Some((ply + 1, adjudicator.after_move(Seat::ALL[ply % 2], evaluation)?.outcome))
        })
    }

    #[test]
    fn a_draw_needs_an_unbroken_streak_and_enough_moves() {
        let rules = |from_move| Adjudication {
            draw: Some(DrawRule { from_move, moves: 2, score: 10 }),
            ..Adjudication::default()
        };
        let mut scores = [Some(-10); 12];
        assert_eq!(verdict(rules(0), &scores), Some((4, Outcome::Draw)));
        assert_eq!(verdict(rules(5), &scores), Some((10, Outcome::Draw)));
        (scores[2], scores[6]) = (None, Some(11));
        assert_eq!(verdict(rules(0), &scores), Some((11, Outcome::Draw)));
    }

    #[test]
    fn a_two_sided_resignation_waits_for_the_winner() {
        let rules = |is_two_sided| Adjudication {
            resign: Some(ResignRule { moves: 2, score: 500, is_two_sided }),
            ..Adjudication::default()
        };
        let scores = [-500, 0, -600, 500, -700, 900].map(Some);
        assert_eq!(verdict(rules(false), &scores), Some((3, Outcome::Win(Seat::Second))));
        assert_eq!(verdict(rules(true), &scores), Some((6, Outcome::Win(Seat::Second))));
    }

    #[test]
    fn the_move_limit_needs_no_scores() {
        let rules = Adjudication { most_moves: Some(3), ..Adjudication::default() };
        assert_eq!(verdict(rules, &[None; 9]), Some((6, Outcome::Draw)));
    }
}
