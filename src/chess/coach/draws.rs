//! Moves that end the game in a draw, or force one.

use super::perpetual::is_perpetual_check;
use super::step::Step;
use crate::chess::board::{Color, Position};
use crate::chess::game::Ending;
use crate::chess::{Chess, helpmate};
use crate::game::{Evaluation, after};
use crate::view::{Motif, Phrase, phrase};

/// A draw that lies further off than this is one of many ways in which the game could go.
const LONGEST_PLIES: usize = 7;
/// A search scores a draw this near to zero.
const LEVEL_SCORE: i32 = 5;

pub(super) struct Draw {
    pub deed: Phrase,
    pub motif: Option<Motif>,
}

/// Whether no series of legal moves ends in mate.
pub(super) fn is_dead(position: &Position) -> bool {
    position.straight_sliders().is_empty()
        && !Color::ALL.into_iter().any(|color| helpmate::can_mate(position, color))
}

/// The draw that a move makes on the spot.
pub(super) fn at_once(game: &Chess, step: &Step) -> Option<Draw> {
    let (deed, motif) = match after(game, step.played).ending() {
        Some(Ending::Checkmate) => return None,
        Some(Ending::Stalemate) => (phrase!("gives stalemate"), Some(Motif::Stalemate)),
        _ if is_dead(&step.before) => {
            (phrase!("changes nothing: the position is dead, since neither side can mate"), None)
        }
        _ if is_dead(&step.after) => (phrase!("draws, since neither side can mate any more"), None),
        Some(Ending::FiftyMoves) => (phrase!("draws by the fifty-move rule"), None),
        Some(Ending::Repetition) => (phrase!("draws by threefold repetition"), None),
        _ => return None,
    };
    Some(Draw { deed, motif })
}

/// The draw that the side that starts `steps` brings about with forcing moves.
pub(super) fn forced(steps: &[Step], evaluation: Evaluation) -> Option<Draw> {
    if !matches!(evaluation, Evaluation::Centipawns(score) if score.abs() <= LEVEL_SCORE) {
        return None;
    }
    if is_perpetual_check(steps) {
        let deed = phrase!("draws by perpetual check");
        return Some(Draw { deed, motif: Some(Motif::PerpetualCheck) });
    }
    let last = steps.last().filter(|_| steps.len() <= LONGEST_PLIES)?;
    if !last.is_check() && last.after.legal_moves().is_empty() {
        Some(Draw { deed: phrase!("leads to stalemate"), motif: Some(Motif::Stalemate) })
    } else {
        let deed = phrase!("leads to a draw, with too few pieces left to mate");
        last.after.has_insufficient_material().then_some(Draw { deed, motif: None })
    }
}
