//! Any game's board as SVG, with the move that was played and the better one.

use maud::{Markup, html};

use crate::game::Seat;
use crate::review::moves::MoveReview;
use crate::view::{BoardView, Grid, Language, MoveView, Shade, phrase};

/// Neighbouring centres are this far apart, which is the size of the shapes.
const CELL: i32 = 100;
const HEXAGON_ROW: i32 = 87;
/// From the outer cells' centres to the coordinates.
const LABEL_GAP: i32 = 80;

struct Layout<'a> {
    board: &'a BoardView,
    columns: i32,
    rows: i32,
    is_flipped: bool,
}

pub(super) fn diagram(review: &MoveReview, bottom: Seat, language: Language) -> Markup {
    let Some(board) = &review.board else { return html! {} };
    let layout = Layout {
        board,
        columns: board.column_labels.len() as i32,
        rows: board.row_labels.len() as i32,
        is_flipped: bottom == Seat::Second && board.grid == Grid::Checkered,
    };
    let label = phrase!("The position before {label}", label = review.title());
    let label = format!("{}: {}", label.in_language(language), review.position);
    html! {
        svg.diagram.hexagonal[layout.is_hexagonal()] viewBox=(layout.frame()) role="img" aria-label=(label) {
            (layout.cells())
            (layout.coordinates())
            (layout.pieces())
            (layout.pointer(&review.best.cells, "ahead"))
            (layout.pointer(&review.played.cells, "behind"))
        }
    }
}

impl Layout<'_> {
    fn is_hexagonal(&self) -> bool {
        self.board.grid == Grid::Hexagonal
    }

    /// The centre of a cell, whose row is counted from the top.
    fn at(&self, column: i32, row: i32) -> (i32, i32) {
        if self.is_hexagonal() {
            (CELL * column + CELL / 2 * row, HEXAGON_ROW * row)
        } else if self.is_flipped {
            (CELL * (self.columns - 1 - column), CELL * (self.rows - 1 - row))
        } else {
            (CELL * column, CELL * row)
        }
    }

    fn centre(&self, index: usize) -> (i32, i32) {
        self.at(index as i32 % self.columns, index as i32 / self.columns)
    }

    fn frame(&self) -> String {
        if self.is_hexagonal() {
            let (right, bottom) = self.at(self.columns - 1, self.rows - 1);
            format!("-170 -150 {} {}", right + 320, bottom + 250)
        } else {
            format!("-105 -50 {} {}", CELL * self.columns + 55, CELL * self.rows + 55)
        }
    }

    fn cells(&self) -> Markup {
        let outlines = |is_wanted: &dyn Fn(i32) -> bool, outline: &str| -> String {
            let wanted = (0..self.board.cells.len()).filter(|&index| is_wanted(index as i32));
            wanted
                .map(|index| self.centre(index))
                .map(|(x, y)| format!("M{x} {y}{outline}"))
                .collect()
        };
        let square = "m-50-50h100v100h-100z";
        let is_dark =
            |index| (self.rows - 1 - index / self.columns + index % self.columns) % 2 == 0;
        html! {
            @match self.board.grid {
                Grid::Checkered => {
                    path.light-squares d=(outlines(&|index| !is_dark(index), square)) {}
                    path.dark-squares d=(outlines(&is_dark, square)) {}
                }
                Grid::Lined => path.tiles d=(outlines(&|_| true, square)) {}
                Grid::Hexagonal => {
                    (self.edges())
                    path.tiles d=(outlines(&|_| true, "m0-58l50 29v58l-50 29l-50-29v-58z")) {}
                }
            }
        }
    }

    /// A rhombus behind the cells, cut along its diagonals into the sides' four edges.
    fn edges(&self) -> Markup {
        let (last_column, last_row) = (self.columns, self.rows);
        let corners = [(-1, -1), (last_column, -1), (last_column, last_row), (-1, last_row)];
        let [a, b, c, d] =
            corners.map(|(column, row)| self.at(column, row)).map(|(x, y)| format!("{x},{y}"));
        html! {
            polygon.edge.light points={ (a) " " (b) " " (c) " " (d) } {}
            polygon.edge.dark points={ (a) " " (b) " " (d) " " (c) } {}
        }
    }

    fn coordinates(&self) -> Markup {
        let size =
            (self.columns.max(self.rows) * if self.is_hexagonal() { 5 } else { 4 }).clamp(20, 60);
        html! {
            g style={ "font-size:" (size) "px" } {
                @for (column, label) in (0..).zip(&self.board.column_labels) {
                    @let (x, y) = match self.at(column, 0) {
                        (x, _) if self.is_hexagonal() => (x - 68, -118),
                        (x, _) => (x, CELL * (self.rows - 1) + LABEL_GAP),
                    };
                    text x=(x) y=(y) { (label) }
                }
                @for (row, label) in (0..).zip(&self.board.row_labels) {
                    @let (x, y) = self.at(0, row);
                    text x=(if self.is_hexagonal() { x - 145 } else { -LABEL_GAP }) y=(y) { (label) }
                }
            }
        }
    }

    fn pieces(&self) -> Markup {
        let pieces = self.board.cells.iter().enumerate();
        html! {
            @for (index, piece) in pieces.filter_map(|(index, cell)| Some((index, cell.piece?))) {
                @let (x, y) = self.centre(index);
                use href={ "#" (format!("{:?}", piece.shape).to_lowercase()) } x=(x - CELL / 2) y=(y - CELL / 2)
                    class=(if piece.shade == Shade::Light { "light" } else { "dark" }) {}
            }
        }
    }

    /// An arrow for a move from cell to cell, and a dot for one that places a piece.
    fn pointer(&self, cells: &MoveView, class: &str) -> Markup {
        let centre = |name: &Option<String>| {
            let index = self.board.cells.iter().position(|cell| Some(&cell.name) == name.as_ref());
            index.map(|index| self.centre(index))
        };
        html! {
            @match (centre(&cells.from), centre(&cells.to)) {
                (Some((x, y)), Some((to_x, to_y))) => {
                    @let (across, down) = (f64::from(to_x - x), f64::from(to_y - y));
                    @let shaft = (across.hypot(down) - 62.0).round();
                    path class={ "arrow " (class) } d={ "M22-9h" (shaft) "v-16l40 25l-40 25v-16H22z" }
                        transform={ "translate(" (x) " " (y) ")rotate(" (down.atan2(across).to_degrees().round()) ")" } {}
                }
                (None, Some((x, y))) => circle class=(class) cx=(x) cy=(y) r="27" {}
                (_, None) => {}
            }
        }
    }
}
