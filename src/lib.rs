//! Matchbox: a fast chess engine that also hosts Hexapawn, Tic-Tac-Toe and Hex.
//!
//! [`game`] holds what all games share.

mod catalog;
mod cli;
pub mod game;
mod hex;
mod hexapawn;
mod players;
mod protocol;
mod terminal;
mod tictactoe;

#[doc(hidden)]
pub use cli::run;
