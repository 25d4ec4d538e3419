//! The one seam between the search and its limited levels, which are in [`super::skill`].

use super::ply::Ply;
use crate::chess::board::{Move, Position, Square};

/// Deliberate mistakes. A search at full strength has none.
pub(super) trait Noise: Sync {
    /// The centipawns to add to the static evaluation, for the side to move.
    fn eval_error(&self, position: &Position) -> i32;

    /// Whether a move is left out of the search. `last_target` is where the opponent just moved to.
    fn overlooks(
        &self,
        position: &Position,
        legal_move: Move,
        ply: Ply,
        last_target: Option<Square>,
    ) -> bool;
}
