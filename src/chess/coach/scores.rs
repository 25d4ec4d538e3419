//! Scores and lines as people read them: for White, and with move numbers.

use super::draws::is_dead;
use crate::chess::eval::wdl_model::SMALLEST_CERTAINTY;
use crate::chess::{Chess, Color, Position};
use crate::game::{Evaluation, Game, MoveNumber};
use crate::view::{Candidate, Phrase, Unit, pawns, phrase};

/// Every evaluation on one scale, with mates beyond the tablebases' results.
pub(super) fn score_of(evaluation: Evaluation) -> i32 {
    match evaluation {
        Evaluation::Centipawns(score) => score,
        Evaluation::WinIn(_) => 2 * SMALLEST_CERTAINTY,
        Evaluation::LossIn(_) => -2 * SMALLEST_CERTAINTY,
    }
}

pub(super) fn is_tablebase_win(evaluation: Evaluation) -> bool {
    matches!(evaluation, Evaluation::Centipawns(SMALLEST_CERTAINTY..))
}

pub(super) fn is_tablebase_loss(evaluation: Evaluation) -> bool {
    matches!(evaluation, Evaluation::Centipawns(score) if score <= -SMALLEST_CERTAINTY)
}

/// The side that the mover's `score` favours, and that score for White.
fn for_white(position: &Position, score: i32) -> (Phrase, String) {
    let score = if position.side_to_move() == Color::White { score } else { -score };
    ((if score >= 0 { Color::White } else { Color::Black }).phrase(), pawns(score))
}

/// Who stands better, in a sentence. There is none where the move's own says so already.
pub(in crate::chess) fn standing(position: &Position, evaluation: Evaluation) -> Option<Phrase> {
    let Evaluation::Centipawns(centipawns) = evaluation else { return None };
    let (side, score) = for_white(position, centipawns);
    Some(match centipawns.abs() {
        _ if is_dead(position) => return None,
        ..40 => phrase!("The position is about level ({score}).", score),
        40..100 => phrase!("{side} is slightly better ({score}).", side, score),
        100..250 => phrase!("{side} is clearly better ({score}).", side, score),
        250..SMALLEST_CERTAINTY => phrase!("{side} is winning ({score}).", side, score),
        _ => phrase!("{side} wins, by the endgame tablebases.", side),
    })
}

/// Gives a candidate the score and the numbered line that people read.
pub(in crate::chess) fn present(game: &Chess, candidate: &mut Candidate) {
    let (position, value) = (game.position(), candidate.value as i32);
    let (side, score) = for_white(position, value);
    candidate.score = Some(match candidate.unit {
        Unit::PliesToEnd => {
            phrase!("{side} mates in {count}", side, count = value.unsigned_abs().div_ceil(2))
        }
        _ if value.abs() >= SMALLEST_CERTAINTY => phrase!("{side} wins", side),
        _ => Phrase::verbatim(score),
    });
    let first = MoveNumber { number: position.fullmove_number(), seat: game.seat_to_move() };
    candidate.numbered_line = Some(first.before_each(&candidate.line).join(" "));
}
