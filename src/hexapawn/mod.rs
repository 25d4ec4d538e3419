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

/// The game and its players, for the catalog.
pub(crate) fn entry() -> GameEntry<Hexapawn> {
    let players = vec![matchbox::entry(), minimax::entry(), random::entry()];
    let mut entry = GameEntry::new(rules::DIAGRAM.title, &[Setting::Size], players);
    entry.notation.read = notation::read;
    entry.solver = Some(solver::solve);
    entry
}
