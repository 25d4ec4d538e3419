//! Hexapawn: pawns alone, on a board of up to 8x8.

mod abilities;
mod notation;
mod reachable;
mod rules;
#[cfg(test)]
mod tests;

pub(crate) use rules::Hexapawn;

use crate::game::{GameEntry, Setting};
use crate::players::{matchbox, minimax, random, solver};

const RULES: &[&str] = &[
    "White starts. A pawn steps forward onto an empty square, or captures diagonally forward.",
    "Win by reaching the far row, by capturing every enemy pawn, or by leaving your opponent without a move.",
];

/// The game and its players, for the catalog.
pub(crate) fn entry() -> GameEntry<Hexapawn> {
    let players = vec![matchbox::entry(), minimax::entry(), random::entry()];
    let mut entry = GameEntry::new(rules::DIAGRAM.title, &[Setting::Size], players);
    entry.rules = RULES;
    entry.notation.read = notation::read;
    entry.has_draws = false;
    entry.solver = Some(solver::solve);
    entry
}
