//! Reading a move as UCI spells it.

use super::{Move, MoveKind, Position, Role, Square};
use crate::cpu::Baseline;
use crate::game::GameError;

impl Position {
    /// Finds the legal move that `text` names. Castling is taken in both spellings, the king's
    /// two steps and the king taking its rook, whatever the client has said about Chess960.
    pub(crate) fn parse_move(&self, text: &str) -> Result<Move, GameError> {
        let (from, to, promotion) = split(text)
            .ok_or_else(|| GameError::bad_move(text, "a move is written like e2e4 or e7e8q"))?;
        let candidates = match promotion {
            Some(role) => [Move::promoting(from, to, role); 3],
            None => [Move::normal(from, to), Move::en_passant(from, to), Move::castling(from, to)],
        };
        let castles_there =
            |castling: &Move| castling.kind() == MoveKind::Castling && castling.text(false) == text;
        (candidates.into_iter().find(|&candidate| self.is_legal(Baseline, candidate)))
            .or_else(|| self.legal_moves().iter().copied().find(castles_there))
            .ok_or_else(|| GameError::bad_move(text, self.reason_illegal(from, to)))
    }

    /// Why no legal move was found between two squares.
    fn reason_illegal(&self, from: Square, to: Square) -> String {
        let us = self.side_to_move;
        let Some(piece) = self.piece_on(from) else {
            return format!("there is no piece on {from}");
        };
        let role = piece.role();
        if piece.color() != us {
            format!("the {role} on {from} is {}'s, and it is {us}'s move", !us)
        } else if self.is_legal(Baseline, Move::promoting(from, to, Role::Queen)) {
            "the pawn must promote: add q, r, b or n".to_owned()
        } else if self.is_legal(Baseline, Move::normal(from, to)) {
            "only a pawn that reaches the last rank promotes".to_owned()
        } else if self.in_check() {
            format!("{us} is in check, and that move is no way out")
        } else if self.pinned.contains(from) {
            format!("the {role} on {from} is pinned, and cannot go to {to}")
        } else {
            format!("the {role} on {from} cannot go to {to}")
        }
    }
}

fn split(text: &str) -> Option<(Square, Square, Option<Role>)> {
    let promotion = match text.get(4..)?.as_bytes() {
        [] => None,
        [letter] if b"nbrqNBRQ".contains(letter) => Role::from_letter(char::from(*letter)),
        _ => return None,
    };
    Some((Square::from_name(text.get(..2)?)?, Square::from_name(text.get(2..4)?)?, promotion))
}
