//! Ends games early when the players' own scores, or tablebases, show how they would end.

use std::fmt;

use super::Convention;
use crate::game::{BySeat, Ending, Evaluation, Game, Outcome, Seat, Tablebase, Termination};

/// The optional rules for ending a game early. A move here is one by each side, and moves count
/// from the end of the opening unless a [`Convention`] says otherwise.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Adjudication {
    pub draw: Option<DrawRule>,
    pub resign: Option<ResignRule>,
    /// A draw after this many moves.
    pub most_moves: Option<u32>,
}

/// A draw once both sides have scored within `score` of zero for `moves` moves in a row, and
/// `from_move` moves have been played.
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

/// The result of best play, once the tables have the position.
#[derive(Clone, Copy, Debug)]
pub(crate) struct TablebaseRule {
    pub most_pieces: u32,
    pub heeds_fifty_moves: bool,
    pub results: TablebaseResults,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub(crate) enum TablebaseResults {
    All,
    Wins,
    Draws,
}

impl TablebaseRule {
    pub(super) fn apply<G: Game>(self, tables: &dyn Tablebase<G>, game: &G) -> Option<Ending> {
        let outcome = tables.outcome(game, self.most_pieces, self.heeds_fifty_moves)?;
        let (kind, reason) = match outcome {
            Outcome::Win(_) => (TablebaseResults::Wins, "won by the tablebases"),
            Outcome::Draw => (TablebaseResults::Draws, "drawn by the tablebases"),
        };
        [kind, TablebaseResults::All].contains(&self.results).then(|| ending(outcome, reason))
    }
}

fn ending(outcome: Outcome, reason: &str) -> Ending {
    Ending { outcome, termination: Termination::Adjudication, reason: reason.to_owned() }
}

impl fmt::Display for TablebaseRule {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let results = match self.results {
            TablebaseResults::All => "",
            TablebaseResults::Wins => ", wins only",
            TablebaseResults::Draws => ", draws only",
        };
        let fifty = if self.heeds_fifty_moves { "" } else { ", no fifty-move rule" };
        write!(formatter, "up to {} pieces{results}{fifty}", self.most_pieces)
    }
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

/// A move that has just been played.
#[derive(Clone, Copy)]
pub(super) struct Turn {
    pub mover: Seat,
    pub evaluation: Option<Evaluation>,
    /// Whether it was a capture or a pawn's move.
    pub is_zeroing: bool,
    /// The plies in the record, with those of the opening.
    pub recorded_plies: u32,
    /// The number that people give the next move.
    pub move_number: u32,
}

/// Follows the scores of one game.
#[derive(Default)]
pub(super) struct Adjudicator {
    rules: Adjudication,
    convention: Option<Convention>,
    plies: u32,
    level_plies: u32,
    /// Those with a score far from zero, of either sign.
    lopsided_plies: u32,
    losing_moves: BySeat<u32>,
    winning_moves: BySeat<u32>,
}

/// A move without a score breaks every streak.
fn extend(streak: &mut u32, score: Option<i64>, holds: impl Fn(i64) -> bool) {
    *streak = if score.is_some_and(holds) { *streak + 1 } else { 0 };
}

impl Adjudicator {
    pub fn new(rules: Adjudication, convention: Option<Convention>) -> Self {
        Self { rules, convention, ..Self::default() }
    }

    pub fn after_move(&mut self, turn: Turn) -> Option<Ending> {
        let score = turn.evaluation.map(|evaluation| match evaluation {
            Evaluation::Centipawns(score) => i64::from(score),
            Evaluation::WinIn(_) => i64::MAX,
            Evaluation::LossIn(_) => -i64::MAX,
        });
        self.plies += 1;
        let (moves_for_draw, moves_for_limit) = match self.convention {
            None => (self.plies / 2, self.plies / 2),
            Some(Convention::Fastchess) => (turn.move_number.saturating_sub(1), self.plies / 2),
            Some(Convention::Cutechess) => (turn.recorded_plies / 2, turn.recorded_plies / 2),
        };
        if let Some(loser) = self.loser(turn.mover, score) {
            return Some(ending(Outcome::Win(!loser), "adjudicated as won"));
        }
        if let Some(rule) = self.rules.draw {
            if turn.is_zeroing && self.convention.is_some() {
                self.level_plies = 0;
            }
            extend(&mut self.level_plies, score, |score| score.abs() <= rule.score.into());
            if self.level_plies / 2 >= rule.moves && moves_for_draw >= rule.from_move {
                return Some(ending(Outcome::Draw, "adjudicated as drawn"));
            }
        }
        self.rules.most_moves.filter(|&most| moves_for_limit >= most)?;
        Some(ending(Outcome::Draw, "move limit"))
    }

    fn loser(&mut self, mover: Seat, score: Option<i64>) -> Option<Seat> {
        let rule = self.rules.resign?;
        let threshold = i64::from(rule.score);
        extend(&mut self.losing_moves[mover], score, |score| -score >= threshold);
        extend(&mut self.winning_moves[mover], score, |score| score >= threshold);
        extend(&mut self.lopsided_plies, score, |score| score.abs() >= threshold);
        let has_lost = |&seat: &Seat| {
            self.losing_moves[seat] >= rule.moves
                && (!rule.is_two_sided || self.winning_moves[!seat] >= rule.moves)
        };
        // In the other runners a side resigns only after a move of its own.
        match self.convention {
            None => Seat::ALL.into_iter().find(has_lost),
            Some(Convention::Cutechess) => Some(mover).filter(has_lost),
            Some(Convention::Fastchess) => {
                let is_clear = if rule.is_two_sided {
                    self.lopsided_plies / 2 >= rule.moves
                } else {
                    has_lost(&mover)
                };
                (is_clear && score.is_some_and(|score| score < 0)).then_some(mover)
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn verdict(rules: Adjudication, scores: &[Option<i32>]) -> Option<(usize, Outcome)> {
        verdict_by(None, rules, scores)
    }

    /// The ply at which a game with these scores ends, and how. It starts at move 10, after four
    /// recorded plies of opening, and its third ply is a capture.
    fn verdict_by(
        convention: Option<Convention>,
        rules: Adjudication,
        scores: &[Option<i32>],
    ) -> Option<(usize, Outcome)> {
        let mut adjudicator = Adjudicator::new(rules, convention);
        (1..).zip(scores).find_map(|(ply, score): (u32, _)| {
            let turn = Turn {
                mover: Seat::ALL[(ply as usize - 1) % 2],
                evaluation: score.map(Evaluation::Centipawns),
                is_zeroing: ply == 3,
                recorded_plies: 4 + ply,
                move_number: 10 + ply / 2,
            };
            Some((ply as usize, adjudicator.after_move(turn)?.outcome))
        })
    }

    #[test]
    fn each_runner_counts_moves_in_its_own_way() {
        let plies = |rules, scores: &[_]| {
            [None, Some(Convention::Fastchess), Some(Convention::Cutechess)]
                .map(|convention| verdict_by(convention, rules, scores).unwrap().0)
        };
        let (none, level) = (Adjudication::default(), [Some(0); 40]);
        let draw = |from_move| Some(DrawRule { from_move, moves: 2, score: 0 });
        assert_eq!(plies(Adjudication { draw: draw(15), ..none }, &level), [30, 12, 26]);
        assert_eq!(plies(Adjudication { draw: draw(1), ..none }, &level), [4, 6, 6]);
        assert_eq!(plies(Adjudication { most_moves: Some(5), ..none }, &level), [10, 10, 6]);
        let resign = Some(ResignRule { moves: 1, score: 500, is_two_sided: true });
        assert_eq!(plies(Adjudication { resign, ..none }, &[-500, 500, -500].map(Some)), [2, 3, 3]);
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
