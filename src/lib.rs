//! Matchbox: a fast chess engine that also hosts Hexapawn, Tic-Tac-Toe and Hex.
//!
//! [`chess`] holds the rules of chess and the engine, and [`game`] the traits and plain data that
//! all games share. The other games are reached through the `CHESS` program, whose browser board
//! is the default feature `web`. The library needs no feature.
//!
//! To find the best move in a position:
//!
//! ```
//! use matchbox::chess::{self, Chess};
//! use matchbox::game::{Game, Limits, Record, Request, Settings};
//!
//! let fen = "6k1/5ppp/8/8/8/8/8/R5K1 w - - 0 1";
//! let record = Record::new(Chess::from_position_text(fen, &Settings::default())?);
//! let mut limits = Limits::default();
//! limits.depth = Some(4);
//!
//! let choice = chess::engine().choose(&Request::new(&record, limits), &mut |_report| {})?;
//! assert_eq!(record.current().san(choice.best), "Ra8#");
//! # Ok::<(), matchbox::game::PlayerError>(())
//! ```

// `println!` panics once its reader has gone.
#![warn(clippy::print_stdout)]

mod arena;
mod catalog;
pub mod chess;
mod cli;
mod cpu;
#[cfg(any(test, fuzzing))]
pub mod fuzzing;
pub mod game;
mod grid;
mod hex;
mod hexapawn;
mod players;
mod protocol;
mod statistics;
mod storage;
mod terminal;
mod tictactoe;
mod training;
mod view;
#[cfg(feature = "web")]
mod web;

#[doc(hidden)]
pub use cli::run;
