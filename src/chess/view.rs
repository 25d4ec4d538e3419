//! Chess positions and moves as plain data to draw.

use super::board::{Color, Move, Piece, Position, Role, Square};
use crate::game::BySeat;
use crate::view::{BoardView, Grid, MoveView, Phrase, PieceView, Shade, Shape};

pub(super) fn board(position: &Position, ending: Option<Phrase>) -> BoardView {
    let checked_king = position.in_check().then(|| position.king(position.side_to_move()));
    let sides = BySeat { first: Phrase::new("White"), second: Phrase::new("Black") };
    let piece_at =
        |file, rank| position.piece_on(Square::from_low_bits(8 * rank + file)).map(piece);
    BoardView {
        highlighted: checked_king.iter().map(Square::to_string).collect(),
        ending,
        ..BoardView::new(Grid::Checkered, 8, 8, sides, piece_at)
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
