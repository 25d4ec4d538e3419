//! The player `mcts`: a Monte Carlo tree search, guided by a network and cut short by proofs.
//!
//! A *simulation* walks down the tree by the most promising moves, fills the board with a playout,
//! and credits the result to the moves on its way (`worker`, `edges`). Around that, `search` runs
//! the threads, `allowance` says when to stop, `proofs` finds wins and plays them out, and `thinker`
//! joins these into the choice of a move.

mod allowance;
mod edges;
mod explain;
mod findings;
mod node;
mod player;
mod proofs;
mod root;
mod search;
#[cfg(test)]
mod tests;
mod thinker;
mod tree;
mod tuning;
mod worker;

pub(super) use player::entry;
pub(super) use tuning::Tuning;
pub(super) use worker::Worker;
