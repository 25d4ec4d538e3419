//! Matchbox: a fast chess engine that also hosts Hexapawn, Tic-Tac-Toe and Hex.
//!
//! [`game`] holds what all games share, and [`chess`] the chess position and its players.

// `println!` panics once its reader has gone.
#![warn(clippy::print_stdout)]

mod arena;
mod catalog;
pub mod chess;
mod cli;
mod cpu;
pub mod game;
mod hex;
mod hexapawn;
mod players;
mod protocol;
mod terminal;
mod tictactoe;
#[cfg(feature = "web")]
mod web;

#[doc(hidden)]
pub use cli::run;
