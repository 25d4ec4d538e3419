//! Tic-Tac-Toe, with any length of line on a board of up to 8x8.

mod abilities;
mod lines;
mod rules;
#[cfg(test)]
mod tests;

pub(crate) use rules::TicTacToe;

use crate::game::{Balance, GameEntry, Setting};
use crate::players::{matchbox, minimax, random, solver};

const RULES: &[&str] = &[
    "X starts. Take turns to put your mark on an empty square.",
    "The first to complete a line across, down or diagonally wins. A full board with no line is a draw.",
];

/// The game and its players, for the catalog.
pub(crate) fn entry() -> GameEntry<TicTacToe> {
    let players = vec![minimax::entry(), matchbox::entry(), random::entry()];
    GameEntry {
        rules: RULES,
        // Anything but a forced win.
        balance: Some(Balance { nodes: 5000, limit: i16::MAX as u32 }),
        solver: Some(solver::solve),
        ..GameEntry::new(rules::DIAGRAM.title, &[Setting::Size, Setting::Line], players)
    }
}
