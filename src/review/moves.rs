//! One move's review, as plain data that is the same for every game.

use super::judgement::Judgement;
use crate::game::{Evaluation, MoveNumber, NodeId, Phase, Reason, Seat};
use crate::view::{BoardView, MoveView, Phrase, phrase};

/// A move's accuracy halves with each loss of this many expected points.
const ACCURACY_HALF_LIFE: f64 = 0.1;
/// While both of a move's chances are this near to a win or a loss, there is little to get wrong,
/// so it has only this weight in the accuracy.
const DECIDED_CHANCE: f64 = 0.05;
const DECIDED_WEIGHT: f64 = 0.25;

/// Chances and evaluations are the mover's.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct MoveReview {
    pub node: NodeId,
    pub number: MoveNumber,
    pub phase: Option<Phase>,
    /// The position before the move, as text.
    pub position: String,
    /// The same to draw, for a fault.
    pub board: Option<BoardView>,
    /// The move, and best play after it: for an error, its refutation.
    pub played: Variation,
    /// The best line, which may be the same.
    pub best: Variation,
    /// Expected points with the best move, and with the one that was played.
    pub chance_before: f64,
    pub chance_after: f64,
    pub judgement: Option<Judgement>,
    /// It let a short forced win go.
    pub is_missed_win: bool,
    /// Any other move would have been a blunder.
    pub is_only_move: bool,
    /// There was no other legal move.
    pub is_forced: bool,
    pub reason: Reason,
}

/// The start of a line. It has at least one move.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Variation {
    /// As the protocols spell them.
    pub moves: Vec<String>,
    /// As people write them.
    pub labels: Vec<String>,
    /// The cells of the first move.
    pub cells: MoveView,
    pub evaluation: Evaluation,
}

impl MoveReview {
    pub fn seat(&self) -> Seat {
        self.number.seat
    }

    /// The expected points that it gave away.
    pub fn loss(&self) -> f64 {
        self.chance_before - self.chance_after
    }

    /// From 0 to 100.
    pub fn accuracy(&self) -> f64 {
        100.0 * (-self.loss() / ACCURACY_HALF_LIFE).exp2()
    }

    /// How much it counts in its player's mean accuracy.
    pub fn weight(&self) -> f64 {
        let is_decided =
            self.chance_before <= DECIDED_CHANCE || self.chance_after >= 1.0 - DECIDED_CHANCE;
        if is_decided || self.is_forced { DECIDED_WEIGHT } else { 1.0 }
    }

    /// Its marks in words, in a game that calls a forced win a mate or in one that does not.
    pub fn verdict(&self, has_mates: bool) -> Option<Phrase> {
        Some(match (self.judgement.map(Judgement::name), self.is_missed_win) {
            (Some(name), true) if has_mates => phrase!("{name}, missed mate", name),
            (Some(name), true) => phrase!("{name}, missed win", name),
            (Some(name), false) => name,
            (None, true) if has_mates => phrase!("Missed mate"),
            (None, true) => phrase!("Missed win"),
            (None, false) => self.is_only_move.then(|| phrase!("Only move"))?,
        })
    }

    /// Whether it has a better move to show.
    pub fn is_fault(&self) -> bool {
        self.judgement.is_some() || self.is_missed_win
    }

    /// Whether it is a fault beyond an inaccuracy.
    pub fn is_serious(&self) -> bool {
        self.judgement >= Some(Judgement::Mistake) || self.is_missed_win
    }

    /// One of its chances as `seat` sees it.
    pub fn chance_for(&self, seat: Seat, chance: f64) -> f64 {
        if seat == self.seat() { chance } else { 1.0 - chance }
    }

    /// The evaluation after it, for the first seat. A move that has won the game has none.
    pub fn evaluation_for_first(&self) -> Option<Evaluation> {
        let is_first = self.seat() == Seat::First;
        Some(match self.played.evaluation {
            Evaluation::WinIn(..=1) | Evaluation::LossIn(..=1) => return None,
            Evaluation::Centipawns(score) => {
                Evaluation::Centipawns(if is_first { score } else { -score })
            }
            Evaluation::WinIn(plies) if is_first => Evaluation::WinIn(plies - 1),
            Evaluation::LossIn(plies) if !is_first => Evaluation::WinIn(plies - 1),
            Evaluation::WinIn(plies) | Evaluation::LossIn(plies) => Evaluation::LossIn(plies - 1),
        })
    }

    /// The move with its mark, such as `Qd2??`.
    pub fn marked_label(&self) -> String {
        let symbol = self.judgement.map(Judgement::symbol).or(self.is_only_move.then_some("!"));
        format!("{}{}", self.played.labels[0], symbol.unwrap_or_default())
    }

    /// The same with its number.
    pub fn title(&self) -> String {
        format!("{} {}", self.number, self.marked_label())
    }

    /// The best line, with move numbers.
    pub fn best_line(&self) -> String {
        self.number.before_each(&self.best.labels).join(" ")
    }

    /// Best play after an error, with move numbers, unless the game ended.
    pub fn refutation(&self) -> Option<String> {
        let line = self.number.next().before_each(&self.played.labels[1..]).join(" ");
        self.judgement.and(Some(line)).filter(|line| !line.is_empty())
    }
}

/// A chance as people read it.
pub(super) fn percent(chance: f64) -> String {
    format!("{:.0}%", 100.0 * chance)
}
