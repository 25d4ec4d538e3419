//! What the catalog knows about chess.

use super::Chess;
use crate::game::{GameEntry, Setting};
use crate::players::random;

pub(crate) fn entry() -> GameEntry<Chess> {
    let mut entry = GameEntry::new("Chess", &[Setting::Chess960], vec![random::entry()]);
    entry.perft = Some(|game: &Chess, depth| game.position().perft(depth));
    entry
}
