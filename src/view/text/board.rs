//! Draws any game's board, in colour or as plain text.

use anstyle::{Ansi256Color, Style};

use crate::view::{BoardView, Cell, Grid, Mark, Phrase, PieceView, Shade, Shape};

// From the 256-colour palette, which terminal themes leave alone.
const LIGHT_SQUARE: u8 = 180;
const DARK_SQUARE: u8 = 137;
const LAST_MOVE: u8 = 107;
const HIGHLIGHT: u8 = 167;
const LIGHT_PIECE: u8 = 231;
const DARK_PIECE: u8 = 16;
const EMPTY_CELL: u8 = 94;
const MARKED_CELL: u8 = 19;

/// Stand in the empty cells that marks point at, one for each meaning.
const MARK_SYMBOLS: [char; 5] = ['*', '+', '#', '%', '&'];

/// How to draw a board. The default is plain ASCII with nothing pointed out.
#[derive(Default)]
pub(crate) struct Drawing<'a> {
    pub is_coloured: bool,
    /// Seen from the far side, where the board has one.
    pub is_flipped: bool,
    /// The cells that the last move touched.
    pub last_move: &'a [String],
    pub marks: &'a [Mark],
}

impl Drawing<'_> {
    pub fn lines(&self, view: &BoardView) -> Vec<String> {
        let mut lines = match view.grid {
            Grid::Checkered | Grid::Lined => self.squares(view),
            Grid::Hexagonal => self.rhombus(view),
        };
        let is_drawn = |symbol| view.cells.iter().any(|cell| self.glyph(view, cell).0 == symbol);
        let legend = MARK_SYMBOLS.into_iter().zip(self.meanings());
        let legend = legend.filter(|&(symbol, _)| is_drawn(symbol));
        lines.extend(legend.map(|(symbol, meaning)| format!("{symbol} {meaning}")));
        lines.iter().map(|line| line.trim_end().to_owned()).collect()
    }

    fn squares(&self, view: &BoardView) -> Vec<String> {
        let is_flipped = self.is_flipped && view.grid == Grid::Checkered;
        let in_order = |count: usize| {
            (0..count).map(move |index| if is_flipped { count - 1 - index } else { index })
        };
        let (width, height) = (view.column_labels.len(), view.row_labels.len());
        let mut lines = Vec::new();
        for row in in_order(height) {
            let cells = in_order(width).map(|column| {
                let is_dark = (height - 1 - row + column) % 2 == 0;
                let ground = if is_dark { DARK_SQUARE } else { LIGHT_SQUARE };
                self.cell(view, &view.cells[row * width + column], ground, " ")
            });
            lines.push(format!("{:>2} {}", view.row_labels[row], cells.collect::<String>()));
        }
        let labels = in_order(width).map(|column| format!(" {} ", view.column_labels[column]));
        lines.push(format!("   {}", labels.collect::<String>()));
        lines
    }

    /// Each row is one character, which is half a cell, right of the row above.
    fn rhombus(&self, view: &BoardView) -> Vec<String> {
        let (width, height) = (view.column_labels.len(), view.row_labels.len());
        let labels = view.column_labels.join(" ");
        let edge = if self.is_coloured { "━━" } else { "==" }.repeat(width + 2);
        let edge = self.paint(&edge, DARK_PIECE, LIGHT_SQUARE);
        let side = self.paint("\\ ", LIGHT_PIECE, LIGHT_SQUARE);
        let indent = |row: usize| " ".repeat(row + 1);

        let mut lines = vec![format!("    {labels}"), format!("   {edge}")];
        for (row, (label, cells)) in
            view.row_labels.iter().zip(view.cells.chunks(width)).enumerate()
        {
            let cells: String =
                cells.iter().map(|cell| self.cell(view, cell, LIGHT_SQUARE, "")).collect();
            lines.push(format!("{}{label:>2} {side}{cells}{side}{label}", indent(row)));
        }
        lines.push(format!("{}   {edge}", indent(height)));
        lines.push(format!("{}      {labels}", indent(height)));
        lines.push("Black joins top and bottom; White joins left and right.".to_owned());
        lines
    }

    fn cell(&self, view: &BoardView, cell: &Cell, ground: u8, margin: &str) -> String {
        let ground = match &cell.name {
            name if view.highlighted.contains(name) => HIGHLIGHT,
            name if self.last_move.contains(name) => LAST_MOVE,
            _ => ground,
        };
        let (glyph, ink) = self.glyph(view, cell);
        // Without this selector, some terminals draw a pawn as an emoji that ignores its colour.
        let as_text = if glyph == '♟' { "\u{fe0e}" } else { "" };
        self.paint(&format!("{margin}{glyph}{as_text} "), ink, ground)
    }

    fn glyph(&self, view: &BoardView, cell: &Cell) -> (char, u8) {
        match (cell.piece, self.mark_symbol(cell)) {
            (Some(piece), _) if self.is_coloured => picture(piece),
            (Some(piece), _) => (piece.letter, DARK_PIECE),
            (None, Some(symbol)) => (symbol, MARKED_CELL),
            (None, None) if !self.is_coloured => ('.', EMPTY_CELL),
            (None, None) if view.grid == Grid::Hexagonal => ('·', EMPTY_CELL),
            (None, None) => (' ', EMPTY_CELL),
        }
    }

    /// Where marks overlap, the smallest shows, since a larger one still shows elsewhere.
    fn mark_symbol(&self, cell: &Cell) -> Option<char> {
        let covering = self.marks.iter().filter(|mark| mark.cells().contains(&&*cell.name));
        let meaning = covering.min_by_key(|mark| mark.cells().len())?.meaning();
        MARK_SYMBOLS.get(self.meanings().iter().position(|&known| known == meaning)?).copied()
    }

    fn meanings(&self) -> Vec<&Phrase> {
        let mut meanings = Vec::new();
        for meaning in self.marks.iter().map(Mark::meaning) {
            if !meanings.contains(&meaning) {
                meanings.push(meaning);
            }
        }
        meanings
    }

    fn paint(&self, text: &str, ink: u8, ground: u8) -> String {
        if !self.is_coloured {
            return text.to_owned();
        }
        let colour = |index| Some(Ansi256Color(index).into());
        let style = Style::new().fg_color(colour(ink)).bg_color(colour(ground));
        format!("{style}{text}{style:#}")
    }
}

/// Both sides get the solid pictures, since outlines are hard to tell apart at this size.
fn picture(piece: PieceView) -> (char, u8) {
    let glyph = match piece.shape {
        Shape::Pawn => '♟',
        Shape::Knight => '♞',
        Shape::Bishop => '♝',
        Shape::Rook => '♜',
        Shape::Queen => '♛',
        Shape::King => '♚',
        Shape::Cross => 'X',
        Shape::Nought => 'O',
        Shape::Stone => '●',
    };
    (glyph, if piece.shade == Shade::Light { LIGHT_PIECE } else { DARK_PIECE })
}
