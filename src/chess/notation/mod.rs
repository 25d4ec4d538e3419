//! Chess as people and their files write it: SAN, typed moves, PGN and lists of openings.

mod illegal_move;
mod language;
mod openings;
mod pattern;
mod pgn;
mod san;
mod typed;

pub(crate) use openings::{has_board, opening_source};
pub use pgn::{PgnError, read_pgn};
pub(crate) use pgn::{PgnReader, record_format, tags as pgn_tags};
pub(crate) use san::san;
pub(crate) use typed::read_move;

use super::{Chess, Move};
use crate::game::GameError;

impl Chess {
    /// A legal move in Standard Algebraic Notation.
    ///
    /// ```
    /// use matchbox::chess::Chess;
    /// use matchbox::game::{Game, Settings};
    ///
    /// let game = Chess::start(&Settings::default())?;
    /// assert_eq!(game.san(game.parse_move("g1f3")?), "Nf3");
    /// # Ok::<(), matchbox::game::GameError>(())
    /// ```
    pub fn san(&self, legal_move: Move) -> String {
        san(self.position(), legal_move)
    }

    /// Reads a legal move in Standard Algebraic Notation, in coordinates, or as people type those.
    ///
    /// ```
    /// use matchbox::chess::Chess;
    /// use matchbox::game::{Game, Settings};
    ///
    /// let game = Chess::from_position_text("4k3/8/8/8/8/8/4K3/R6R w - -", &Settings::default())?;
    /// assert_eq!(game.move_text(game.parse_san("Rad1")?), "a1d1");
    /// let ambiguity = game.parse_san("Rd1").unwrap_err().to_string();
    /// assert!(ambiguity.contains("Rad1") && ambiguity.contains("Rhd1"));
    /// # Ok::<(), matchbox::game::GameError>(())
    /// ```
    pub fn parse_san(&self, text: &str) -> Result<Move, GameError> {
        read_move(self.position(), text)
    }
}
