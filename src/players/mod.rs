//! Players that are written once for any game. Each has the option `Seed`, which repeats its choices.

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

use crate::game::{Game, Player, Searchable};

/// A player that searches by iterative deepening, until its limits or an exact result stop it.
pub fn minimax<G: Searchable>() -> Box<dyn Player<G>> {
    (minimax::entry().create)()
}

/// A player that picks any legal move.
pub fn random<G: Game>() -> Box<dyn Player<G>> {
    (random::entry().create)()
}

/// A player was asked to move where it cannot.
#[derive(Debug, thiserror::Error)]
#[error("there is no legal move to choose")]
pub(crate) struct NoMove;
