//! One moment of a game, with all that a page needs to draw it and to take a move.

use serde::Serialize;

use crate::game::{BySeat, Game, GameEntry, GameError, Outcome, Record, Seat, after};
use crate::view::{BoardView, MoveView, Phrase, PieceView};

#[derive(Serialize)]
pub(super) struct Scene {
    position: String,
    board: BoardView,
    to_move: Seat,
    /// A draw by repetition, for one, leaves the moves legal, and a record may go on from it.
    legal: Vec<LegalMove>,
    /// Whether each seat would win if the other ran out of time.
    can_win: BySeat<bool>,
}

/// A move, or another step of a record, as the page lists and marks it.
#[derive(Default, Serialize)]
pub(super) struct ShownMove {
    /// As the protocols spell it.
    pub text: String,
    /// As people write it.
    pub label: String,
    pub seat: Option<Seat>,
    pub cells: MoveView,
    /// Where a move that names no cell, such as a swap, leaves a piece.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub lands: Option<String>,
    /// The result, if it ends the game.
    pub outcome: Option<Outcome>,
}

#[derive(Serialize)]
struct LegalMove {
    #[serde(flatten)]
    shown: ShownMove,
    /// What it does to the cells, by their index, so that the page can draw it without asking.
    changes: Vec<(usize, Option<PieceView>)>,
}

impl ShownMove {
    pub fn new<G: Game>(entry: &GameEntry<G>, game: &G, played: G::Move) -> Self {
        let (cells, next) = (game.move_view(played), after(game, played));
        let landing = || {
            let board = next.view();
            let filled = changes(&game.view(), &board).into_iter().find(|(_, now)| now.is_some());
            filled.map(|(index, _)| board.cells[index].name.clone())
        };
        Self {
            text: game.move_text(played),
            label: (entry.notation.write)(game, played),
            seat: Some(game.seat_to_move()),
            lands: if cells.to.is_none() { landing() } else { None },
            cells,
            outcome: next.outcome(),
        }
    }
}

pub(super) fn scene<G: Game>(entry: &GameEntry<G>, game: &G) -> Scene {
    let board = game.view();
    let offer = |legal_move| LegalMove {
        shown: ShownMove::new(entry, game, legal_move),
        changes: changes(&board, &after(game, legal_move).view()),
    };
    let legal = game.legal_moves().into_iter().map(offer).collect();
    let (position, to_move) = (game.position_text(), game.seat_to_move());
    Scene {
        position,
        board,
        to_move,
        legal,
        can_win: BySeat::from_fn(|seat| (entry.can_win)(game, seat)),
    }
}

/// What is wrong with a move, if anything is.
pub(super) fn objection<G: Game>(
    entry: &GameEntry<G>,
    record: &Record<G>,
    text: &str,
) -> Option<Phrase> {
    match (entry.notation.read)(record.current(), text).err()? {
        GameError::Move { reason, .. } => Some(reason),
        other => Some(other.phrase()),
    }
}

/// The cells whose pieces differ, by number, with what they now hold.
pub(super) fn changes(before: &BoardView, after: &BoardView) -> Vec<(usize, Option<PieceView>)> {
    (before.cells.iter().zip(&after.cells).enumerate())
        .filter(|(_, (old, new))| old.piece != new.piece)
        .map(|(index, (_, new))| (index, new.piece))
        .collect()
}
