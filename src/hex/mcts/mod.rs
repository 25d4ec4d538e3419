//! The player `mcts`: Monte Carlo tree search (MCTS) with PUCT and a policy and value
//! network, cut short by proofs (MCTS-Solver).
//!
//! A *simulation* is selection, expansion and backpropagation (`worker`, `node`, `edges`),
//! helped by `transpositions`. Around that, `search` runs the threads, `timeman` says when to stop,
//! `proofs` finds wins and plays them out, and `engine` joins these into the choice of a move.
//! `level` weakens it.

mod edges;
mod engine;
mod explain;
mod level;
mod node;
mod player;
mod proofs;
mod result;
mod root;
mod search;
#[cfg(test)]
mod tests;
mod timeman;
mod transpositions;
mod tree;
mod tuning;
mod worker;

pub(super) use edges::MoveEdge;
pub(super) use player::entry;
pub(super) use tree::Tree;
pub(super) use tuning::Tuning;
pub(super) use worker::{Worker, gumbel};
