//! The choices that change a game's rules.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use super::GameError;
use crate::view::{excerpt, phrase};

/// Variations of the rules. Each game reads its own; `None` asks for its default.
///
/// ```
/// use matchbox::chess::Chess;
/// use matchbox::game::{Game, Settings};
///
/// let mut settings = Settings::default();
/// settings.chess960 = true;
/// let game = Chess::from_position_text("3k4/8/8/8/8/8/8/4K2R w H -", &settings)?;
/// assert_eq!(game.move_text(game.parse_san("O-O")?), "e1h1");
/// # Ok::<(), matchbox::game::GameError>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct Settings {
    /// The board's size.
    pub size: Option<Size>,
    /// How many marks in a line win Tic-Tac-Toe.
    pub line: Option<u8>,
    /// Whether Hex's second move may be a swap.
    pub swap: bool,
    /// Chess960: `KQkq` in a FEN means the outermost rooks, and castling is written as the king
    /// taking its rook.
    pub chess960: bool,
}

/// Names a field of [`Settings`], so that a game can say which ones it has.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Setting {
    Size,
    Line,
    Swap,
    Chess960,
}

/// A board's size, written `11` or `4x3` (columns by rows).
///
/// ```
/// use matchbox::game::Size;
///
/// assert_eq!("4x3".parse::<Size>()?, Size { columns: 4, rows: 3 });
/// assert_eq!("11".parse::<Size>()?.to_string(), "11x11");
/// # Ok::<(), matchbox::game::GameError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Size {
    /// The width.
    pub columns: u8,
    /// The height.
    pub rows: u8,
}

impl FromStr for Size {
    type Err = GameError;

    fn from_str(text: &str) -> Result<Self, GameError> {
        let (columns, rows) = text.split_once(['x', 'X', '×']).unwrap_or((text, text));
        match (columns.trim().parse(), rows.trim().parse()) {
            (Ok(columns), Ok(rows)) => Ok(Self { columns, rows }),
            _ => Err(GameError::Settings(phrase!(
                "'{quoted}' is not a board size, such as 11 or 4x3 (columns by rows)",
                quoted = excerpt(text)
            ))),
        }
    }
}

impl fmt::Display for Size {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{}x{}", self.columns, self.rows)
    }
}
