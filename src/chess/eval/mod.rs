//! Static evaluation: the NNUE and the classical (hand-crafted) one, and the WDL model of their
//! scores.

pub(crate) mod classical;
pub(crate) mod interpolation;
pub(crate) mod nnue;
pub(crate) mod wdl_model;

use std::sync::Arc;

use super::board::{Change, Position, Role};
use crate::cpu::Cpu;
use classical::Classical;
use nnue::{Accumulators, Network};

/// One search thread's evaluation, which follows the search up and down the tree.
#[derive(Clone)]
pub(crate) enum Evaluator {
    Classical(Classical),
    Network(Accumulators),
}

impl Evaluator {
    pub fn network(network: Arc<Network>) -> Self {
        Self::Network(Accumulators::new(network))
    }

    /// Starts a search from `root`.
    pub fn reset(&mut self, root: &Position) {
        if let Self::Network(accumulators) = self {
            accumulators.reset(root);
        }
    }

    /// Follows a move. A null move changes no piece, and is not announced.
    #[inline(always)]
    pub fn push(&mut self, change: Change) {
        if let Self::Network(accumulators) = self {
            accumulators.push(change);
        }
    }

    /// Takes the last move back.
    #[inline(always)]
    pub fn pop(&mut self) {
        if let Self::Network(accumulators) = self {
            accumulators.pop();
        }
    }

    /// The worth of the current position to the side to move, in centipawns.
    #[inline(always)]
    pub fn evaluate(&mut self, cpu: impl Cpu, position: &Position) -> i32 {
        match self {
            Self::Classical(classical) => classical.evaluate(cpu, position),
            Self::Network(_) if is_lone_king_ending(position) => {
                classical::evaluate_afresh(position)
            }
            Self::Network(accumulators) => accumulators.evaluate(cpu, position),
        }
    }
}

/// Whether a bare king faces a piece. Games teach a network little about how to mate it, or about
/// when that cannot be done, while the classical evaluation has rules for both.
#[inline(always)]
pub(crate) fn is_lone_king_ending(position: &Position) -> bool {
    position.has_bare_king()
        && position.occupied() != position.role(Role::Pawn) | position.role(Role::King)
}
