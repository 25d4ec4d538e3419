//! Players, and an exact solver, that are written once for any game.

pub(crate) mod matchbox;
pub(crate) mod minimax;
pub(crate) mod random;
mod rng;
mod simple;
pub(crate) mod solver;
mod stop_condition;
#[cfg(test)]
pub(crate) mod testing;
mod tt;

pub(crate) use rng::SeededRng;
pub(crate) use simple::SimplePlayer;
pub(crate) use stop_condition::StopCondition;
pub(crate) use tt::SharedTranspositionTable;

/// A player was asked to move where it cannot.
#[derive(Debug, thiserror::Error)]
#[error("there is no legal move to choose")]
pub(crate) struct NoMove;
