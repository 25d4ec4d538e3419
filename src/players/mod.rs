//! Players that are written once, for any game.

mod dice;
pub(crate) mod random;

pub(crate) use dice::Dice;

/// A player was asked to move where it cannot.
#[derive(Debug, thiserror::Error)]
#[error("there is no legal move to choose")]
pub(crate) struct NoMove;
