//! The one list of games.

#[cfg(test)]
mod conformance;

use crate::game::GameVisitor;
use crate::{chess, hex, hexapawn, tictactoe};

/// Shows `visitor` every game, the default first.
pub(crate) fn for_each_game(visitor: &mut impl GameVisitor) {
    visitor.visit(chess::entry());
    visitor.visit(hexapawn::entry());
    visitor.visit(tictactoe::entry());
    visitor.visit(hex::entry());
}
