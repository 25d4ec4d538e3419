//! What a position is worth without searching it.

pub(crate) mod classical;

use super::board::{Change, Position};
use crate::cpu::Cpu;
use classical::Classical;

/// One search thread's evaluation, which follows the search up and down the tree.
#[derive(Clone)]
pub(crate) enum Evaluator {
    Classical(Classical),
}

impl Evaluator {
    /// Starts a search from `root`.
    pub fn reset(&mut self, _root: &Position) {}

    /// Follows a move. A null move changes no piece, and is not announced.
    #[inline(always)]
    pub fn push(&mut self, _change: Change) {}

    /// Takes the last move back.
    #[inline(always)]
    pub fn pop(&mut self) {}

    /// The worth of the current position to the side to move, in centipawns.
    #[inline(always)]
    pub fn evaluate(&mut self, cpu: impl Cpu, position: &Position) -> i32 {
        match self {
            Self::Classical(classical) => classical.evaluate(cpu, position),
        }
    }
}
