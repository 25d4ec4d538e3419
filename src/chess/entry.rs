//! What the catalog knows about chess.

use super::board::Color;
use super::{Chess, analysis, coach, helpmate, notation, player, syzygy};
use crate::game::{Balance, GameEntry, Notation, Seat, Setting};
use crate::players::random;

const RULES: &[&str] = &[
    "White starts. Win by checkmate: attack the enemy king so that it has no escape.",
    "Rooks move straight, bishops diagonally, queens both ways, kings one step, and knights in an L.",
    "Pawns step forward, capture diagonally, and become another piece on the far row.",
    "Stalemate, threefold repetition, too few pieces, or fifty moves with no capture or pawn move make a draw.",
];

pub(crate) fn entry() -> GameEntry<Chess> {
    let mut entry = GameEntry::new(
        "Chess",
        &[Setting::Chess960],
        vec![player::nnue(), player::classical(), random::entry()],
    );
    entry.rules = RULES;
    entry.uci_players = &["nnue", "classical"];
    entry.notation = Notation {
        write: |game: &Chess, legal_move| notation::san(game.position(), legal_move),
        read: |game, text| notation::read_move(game.position(), text),
    };
    entry.records = notation::record_format();
    entry.openings = notation::opening_source();
    entry.move_number = |game| game.position().fullmove_number();
    entry.can_win = |game, seat| {
        let color = if seat == Seat::First { Color::White } else { Color::Black };
        helpmate::can_mate(game.position(), color)
    };
    entry.analysis = analysis::analysis();
    entry.was_zeroing = |game| game.position().halfmove_clock() == 0;
    entry.tablebase = Some(syzygy::open_for_referee);
    entry.present = coach::present;
    entry.own_coach = Some(coach::ChessCoach::with_built_in_network);
    entry.balance = Some(Balance { nodes: 1000, limit: 70 });
    entry.perft = Some(|game: &Chess, depth| game.position().perft(depth));
    entry
}
