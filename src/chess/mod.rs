//! Chess and Chess960.
//!
//! [`Chess`] is a game in progress, which lists, reads and plays moves. Its [`Position`] tells
//! what stands where, [`read_pgn`] reads games, and [`engine`] chooses moves.

mod analysis;
pub(crate) mod bench;
mod board;
mod book;
mod coach;
mod entry;
mod eval;
mod game;
mod helpmate;
mod notation;
mod player;
mod search;
mod syzygy;
#[cfg(not(target_family = "wasm"))]
pub(crate) mod train;
mod view;

pub use board::{Color, Move, Piece, Position, Role, Square};
pub(crate) use entry::entry;
pub(crate) use eval::nnue::{Network, Shape};
pub use game::Chess;
pub(crate) use notation::pgn_tags;
pub use notation::{PgnError, read_pgn};
pub use player::engine;
pub(crate) use search::Ladder;
#[cfg(feature = "tune")]
pub(crate) use search::tunables;
