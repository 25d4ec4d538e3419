//! Showing what the network makes of a position.

use super::Network;
use super::features::placements;
use crate::chess::board::{Color, File, Placement, Position, Rank, Role, Square};
use crate::chess::eval::wdl_model::WdlModel;
use crate::view::{Phrase, Table};

impl Network {
    /// What each piece is worth to its owner, in centipawns: how much worse the owner stands once
    /// it is lifted off the board. Kings cannot be lifted, and are left out.
    pub fn piece_worths(&self, position: &Position) -> Vec<(Placement, i32)> {
        let whole = self.evaluate(position);
        let worth = |lifted: Placement| {
            let others: Vec<_> = placements(position).filter(|&other| other != lifted).collect();
            let loss = whole - self.evaluate_pieces(position.side_to_move(), &others);
            (lifted, if lifted.piece.color() == position.side_to_move() { loss } else { -loss })
        };
        placements(position).filter(|each| each.piece.role() != Role::King).map(worth).collect()
    }

    /// The worth of each piece in pawns, laid out as the board.
    pub fn worth_table(&self, position: &Position) -> Table {
        let (worths, wdl_model) = (self.piece_worths(position), WdlModel::of(position));
        let cell = |square| match worths.iter().find(|(each, _)| each.square == square) {
            Some(&(each, worth)) => format!("{} {}", each.piece.letter(), wdl_model.pawns(worth)),
            None => position.piece_on(square).map_or('.', |king| king.letter()).to_string(),
        };
        let label = |name: char| Phrase::new("{name}").with("name", name);
        let row = |rank: Rank| {
            (label(rank.digit()), File::ALL.map(|file| cell(Square::new(file, rank))).into())
        };
        Table {
            title: Phrase::new("What the network thinks each piece is worth to its owner"),
            columns: File::ALL.map(|file| label(file.letter())).into(),
            rows: Rank::ALL.into_iter().rev().map(row).collect(),
        }
    }

    /// The answer to the command `eval`.
    pub fn eval_lines(&self, position: &Position) -> Vec<String> {
        let Table { title, columns, rows } = self.worth_table(position);
        let line = |label: String, cells: Vec<String>| {
            cells.iter().fold(format!("{label:1}"), |line, cell| format!("{line} {cell:>8}"))
        };
        let headings = columns.iter().map(Phrase::to_string).collect();
        let mut lines = vec![title.to_string(), line(String::new(), headings)];
        lines.extend(rows.into_iter().map(|(label, cells)| line(label.to_string(), cells)));
        let sign = if position.side_to_move() == Color::White { 1 } else { -1 };
        let total = WdlModel::of(position).pawns(sign * self.evaluate(position));
        lines.push(format!("Evaluation: {total} for White (network of {})", self.shape()));
        lines
    }
}
