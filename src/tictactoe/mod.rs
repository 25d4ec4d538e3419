//! Tic-Tac-Toe, with any length of line on a board of up to 8x8.

mod lines;
mod rules;

pub(crate) use rules::TicTacToe;

use crate::game::{GameEntry, Setting};
use crate::players::random;

/// The game and its players, for the catalog.
pub(crate) fn entry() -> GameEntry<TicTacToe> {
    let players = vec![random::entry()];
    GameEntry::new(rules::DIAGRAM.title, &[Setting::Size, Setting::Line], players)
}
