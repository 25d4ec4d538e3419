//! What has been learned about Hex: a network that values positions and moves, and the patterns
//! that steer playouts.

mod board;
mod file;
pub(super) mod network;
pub(super) mod patterns;
pub(super) mod playout;
#[cfg(test)]
mod tests;

pub(super) use board::{Board, Situation};
pub(crate) use file::Weights;
