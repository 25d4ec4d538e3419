//! One moment of a game, with all that a page needs to draw it and to take a move.

use serde::Serialize;

use crate::game::{BySeat, Game, GameEntry, Outcome, Record, Seat};
use crate::view::{BoardView, MoveView, PieceView};

#[derive(Serialize)]
pub(super) struct Scene {
    position: String,
    board: BoardView,
    to_move: Seat,
    outcome: Option<Outcome>,
    /// Empty once the game is over.
    legal: Vec<LegalMove>,
    /// Every move of the game, also those after this moment.
    history: Vec<ShownMove>,
    /// The number of the first of them.
    first_number: u32,
    /// Whether each seat would win if the other ran out of time.
    can_win: BySeat<bool>,
}

#[derive(Serialize)]
struct ShownMove {
    /// As the protocols spell it.
    text: String,
    /// As people write it.
    label: String,
    seat: Seat,
    cells: MoveView,
}

#[derive(Serialize)]
struct LegalMove {
    #[serde(flatten)]
    shown: ShownMove,
    /// What it does to the cells, by their index, so that the page can draw it without asking.
    changes: Vec<(usize, Option<PieceView>)>,
}

/// The scene after the first `plies` moves of `record`.
pub(super) fn scene<G: Game>(entry: &GameEntry<G>, mut record: Record<G>, plies: usize) -> Scene {
    let show = |game: &G, played| ShownMove {
        text: game.move_text(played),
        label: (entry.notation.write)(game, played),
        seat: game.seat_to_move(),
        cells: game.move_view(played),
    };
    let (mut earlier, mut history) = (record.start().clone(), Vec::new());
    for &played in record.moves() {
        history.push(show(&earlier, played));
        earlier.play(played);
    }

    record.truncate(plies);
    let game = record.current();
    let (board, outcome, mut legal) = (game.view(), game.outcome(), Vec::new());
    for legal_move in if outcome.is_none() { game.legal_moves() } else { Vec::new() } {
        let mut next = game.clone();
        next.play(legal_move);
        legal.push(LegalMove {
            shown: show(game, legal_move),
            changes: changes(&board, &next.view()),
        });
    }
    let (position, to_move) = (game.position_text(), game.seat_to_move());
    let first_number = (entry.move_number)(record.start());
    let [first, second] = Seat::ALL.map(|seat| (entry.can_win)(game, seat));
    let can_win = BySeat { first, second };
    Scene { position, board, to_move, outcome, legal, history, first_number, can_win }
}

fn changes(before: &BoardView, after: &BoardView) -> Vec<(usize, Option<PieceView>)> {
    (before.cells.iter().zip(&after.cells).enumerate())
        .filter(|(_, (old, new))| old.piece != new.piece)
        .map(|(index, (_, new))| (index, new.piece))
        .collect()
}
