//! The learned parts of the Hex engine: the policy and value network, and the pattern policy of the
//! playouts (rollouts).

mod board;
mod file;
pub(super) mod network;
pub(super) mod patterns;
pub(super) mod playout;
#[cfg(test)]
mod tests;

pub(super) use board::{Board, Situation};
pub(crate) use file::Weights;
