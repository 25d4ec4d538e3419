//! What the catalog knows about chess.

use super::{Chess, notation, player};
use crate::game::{GameEntry, Notation, Setting};
use crate::players::random;

pub(crate) fn entry() -> GameEntry<Chess> {
    let mut entry = GameEntry::new(
        "Chess",
        &[Setting::Chess960],
        vec![player::nnue(), player::classical(), random::entry()],
    );
    entry.notation = Notation {
        write: |game: &Chess, legal_move| notation::san(game.position(), legal_move),
        read: |game, text| notation::read_move(game.position(), text),
    };
    entry.records = notation::record_format();
    entry.openings = notation::opening_source();
    entry.perft = Some(|game: &Chess, depth| game.position().perft(depth));
    entry
}
