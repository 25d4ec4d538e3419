//! Matchbox: a fast chess engine that also hosts Hexapawn, Tic-Tac-Toe and Hex.
//!
//! [`chess`] holds the rules of chess, a PGN reader and the engine, [`game`] the traits and plain
//! data that all games share, and [`players`] two players for a game of your own. The other games
//! are reached through the `CHESS` program, whose browser board is the default feature `web`. The
//! library needs no feature. The crate's `examples/` has two whole programs.
//!
//! To find the best move in a position, and its score:
//!
//! ```
//! use matchbox::chess::{self, Chess};
//! use matchbox::game::{Evaluation, Game, Limits, Record, Settings};
//!
//! let fen = "6k1/5ppp/8/8/8/8/8/R5K1 w - - 0 1";
//! let record = Record::new(Chess::from_position_text(fen, &Settings::default())?);
//! let mut limits = Limits::default();
//! limits.depth = Some(4);
//!
//! let best = &chess::engine().analyse(&record, limits)?.lines[0];
//! assert_eq!(record.current().san(best.moves[0]), "Ra8#");
//! assert_eq!(best.evaluation, Evaluation::WinIn(1));
//! # Ok::<(), matchbox::game::PlayerError>(())
//! ```

// `println!` panics once its reader has gone.
#![warn(clippy::print_stdout)]
// The static site has no command line, so much goes unused there. The linker drops it.
#![cfg_attr(target_family = "wasm", allow(dead_code, unused_imports))]

#[cfg(not(target_family = "wasm"))]
mod arena;
mod catalog;
pub mod chess;
#[cfg(not(target_family = "wasm"))]
mod cli;
mod cpu;
#[cfg(any(test, fuzzing))]
pub mod fuzzing;
pub mod game;
mod grid;
mod hex;
mod hexapawn;
mod host;
pub mod players;
#[cfg(not(target_family = "wasm"))]
mod protocol;
mod review;
mod statistics;
mod storage;
#[cfg(not(target_family = "wasm"))]
mod terminal;
mod tictactoe;
#[cfg(not(target_family = "wasm"))]
mod training;
mod view;
#[cfg(all(feature = "web", target_family = "wasm"))]
mod wasm;
#[cfg(feature = "web")]
mod web;

#[cfg(not(target_family = "wasm"))]
#[doc(hidden)]
pub use cli::run;
