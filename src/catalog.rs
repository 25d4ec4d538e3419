//! The one list of games.

use crate::game::GameVisitor;

/// Shows `visitor` every game, the default first.
pub(crate) fn for_each_game(_visitor: &mut impl GameVisitor) {}
