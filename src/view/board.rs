//! A board as plain data, which front ends draw without knowing the game.

use serde::Serialize;

use super::{BySeat, Phrase};

/// Everything needed to draw a position.
///
/// ```
/// use matchbox::chess::Chess;
/// use matchbox::game::{Cell, Game, Settings};
///
/// let view = Chess::start(&Settings::default())?.view();
/// let letter = |cell: &Cell| cell.piece.map_or('.', |piece| piece.letter);
/// let rows = view.cells.chunks(view.column_labels.len());
/// let drawing: Vec<String> = rows.map(|row| row.iter().map(letter).collect()).collect();
/// assert_eq!(drawing[..3], ["rnbqkbnr", "pppppppp", "........"]);
/// # Ok::<(), matchbox::game::GameError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct BoardView {
    /// How the cells are laid out.
    pub grid: Grid,
    /// The columns' names, from the left.
    pub column_labels: Vec<String>,
    /// The rows' names, from the top.
    pub row_labels: Vec<String>,
    /// The cells, row by row from the top left.
    pub cells: Vec<Cell>,
    /// What each seat is called, such as "White".
    pub sides: BySeat<Phrase>,
    /// Cells that decide the state of play: a winning line, or a king in check.
    pub highlighted: Vec<String>,
    /// Why the game is over, once it is, such as "checkmate".
    pub ending: Option<Phrase>,
}

impl BoardView {
    /// A board with nothing highlighted and no ending. Its columns are named from `a` and its rows
    /// from `1`, and `piece_at` takes a column and a row counted from zero. `a1` is at the bottom
    /// left, or on a [`Grid::Hexagonal`] at the top left.
    ///
    /// # Panics
    ///
    /// If there are more than 26 columns.
    pub fn new(
        grid: Grid,
        columns: u8,
        rows: u8,
        sides: BySeat<Phrase>,
        piece_at: impl Fn(u8, u8) -> Option<PieceView>,
    ) -> Self {
        assert!(columns <= 26, "a column is named by a letter");
        let letter = |column| char::from(b'a' + column);
        let from_top =
            (0..rows).map(|row| if grid == Grid::Hexagonal { row } else { rows - 1 - row });
        let cell = |(column, row)| Cell {
            name: format!("{}{}", letter(column), row + 1),
            piece: piece_at(column, row),
        };
        let places = from_top.clone().flat_map(|row| (0..columns).map(move |column| (column, row)));
        Self {
            grid,
            column_labels: (0..columns).map(|column| letter(column).into()).collect(),
            row_labels: from_top.map(|row| (row + 1).to_string()).collect(),
            cells: places.map(cell).collect(),
            sides,
            highlighted: Vec::new(),
            ending: None,
        }
    }
}

/// The layout of a board.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Grid {
    /// Light and dark squares, with a dark one at the bottom left.
    Checkered,
    /// Plain squares.
    Lined,
    /// A rhombus of hexagons, each row half a cell right of the one above. Dark owns the top
    /// and bottom edges, and light the sides.
    Hexagonal,
}

/// One cell.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Cell {
    /// Its name in moves, such as `b2`.
    pub name: String,
    /// What stands on it.
    pub piece: Option<PieceView>,
}

/// A piece, stone or mark.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct PieceView {
    /// Whose it is.
    pub shade: Shade,
    /// What it looks like.
    pub shape: Shape,
    /// Its letter in plain text, which differs between the sides.
    pub letter: char,
}

impl PieceView {
    /// A piece of this colour and shape, with its letter in plain text.
    pub const fn new(shade: Shade, shape: Shape, letter: char) -> Self {
        Self { shade, shape, letter }
    }
}

/// The two colours of pieces.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Shade {
    /// White.
    Light,
    /// Black.
    Dark,
}

/// The pictures that a front end can draw.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
#[expect(missing_docs, reason = "each is what its name says")]
pub enum Shape {
    Pawn,
    Knight,
    Bishop,
    Rook,
    Queen,
    King,
    Cross,
    Nought,
    Stone,
}

/// A move in terms of cells. One with neither cell, such as a swap, needs a button.
///
/// ```
/// use matchbox::chess::Chess;
/// use matchbox::game::{Game, Settings};
///
/// let game = Chess::start(&Settings::default())?;
/// let arrow = game.move_view(game.parse_san("Nf3")?);
/// assert_eq!((arrow.from.as_deref(), arrow.to.as_deref()), (Some("g1"), Some("f3")));
/// # Ok::<(), matchbox::game::GameError>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct MoveView {
    /// The cell that a piece leaves.
    pub from: Option<String>,
    /// The cell that it reaches or is placed on.
    pub to: Option<String>,
    /// What it turns into, where there is a choice.
    pub becomes: Option<Shape>,
}
