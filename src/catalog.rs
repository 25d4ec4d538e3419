//! The one list of games.

use crate::game::GameVisitor;
use crate::{hex, hexapawn, tictactoe};

/// Shows `visitor` every game, the default first.
pub(crate) fn for_each_game(visitor: &mut impl GameVisitor) {
    visitor.visit(hexapawn::entry());
    visitor.visit(tictactoe::entry());
    visitor.visit(hex::entry());
}
