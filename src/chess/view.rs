//! Chess positions and moves as plain data to draw.

use super::board::{Color, File, Move, Piece, Position, Rank, Role, Square};
use crate::game::BySeat;
use crate::view::{BoardView, Cell, Grid, MoveView, Phrase, PieceView, Shade, Shape};

pub(super) fn board(position: &Position, ending: Option<Phrase>) -> BoardView {
    let ranks_from_top = || Rank::ALL.into_iter().rev();
    let checked_king = position.in_check().then(|| position.king(position.side_to_move()));
    BoardView {
        grid: Grid::Checkered,
        column_labels: File::ALL.map(|file| file.letter().to_string()).into(),
        row_labels: ranks_from_top().map(|rank| rank.digit().to_string()).collect(),
        cells: ranks_from_top()
            .flat_map(|rank| File::ALL.map(|file| Square::new(file, rank)))
            .map(|square| Cell {
                name: square.to_string(),
                piece: position.piece_on(square).map(piece),
            })
            .collect(),
        sides: BySeat { first: Phrase::new("White"), second: Phrase::new("Black") },
        highlighted: checked_king.iter().map(Square::to_string).collect(),
        ending,
    }
}

pub(super) fn chess_move(legal_move: Move, chess960: bool) -> MoveView {
    MoveView {
        from: Some(legal_move.from().to_string()),
        to: Some(legal_move.written_target(chess960).to_string()),
        becomes: legal_move.promotion().map(shape),
    }
}

fn piece(piece: Piece) -> PieceView {
    let shade = match piece.color() {
        Color::White => Shade::Light,
        Color::Black => Shade::Dark,
    };
    PieceView { shade, shape: shape(piece.role()), letter: piece.letter() }
}

fn shape(role: Role) -> Shape {
    [Shape::Pawn, Shape::Knight, Shape::Bishop, Shape::Rook, Shape::Queen, Shape::King][role]
}
