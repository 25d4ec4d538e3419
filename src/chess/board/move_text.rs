//! Reading a move as UCI spells it.

use super::{Move, MoveKind, Position, Role, Square};
use crate::cpu::Baseline;
use crate::game::GameError;
use crate::view::{Phrase, phrase};

impl Position {
    /// Finds the legal move that `text` names. Castling is taken in both spellings, the king's
    /// two steps and the king taking its rook, whatever the client has said about Chess960.
    pub(crate) fn parse_move(&self, text: &str) -> Result<Move, GameError> {
        let (from, to, promotion) = split(text).ok_or_else(|| {
            GameError::bad_move(text, phrase!("a move is written like e2e4 or e7e8q"))
        })?;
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
    fn reason_illegal(&self, from: Square, to: Square) -> Phrase {
        let us = self.side_to_move;
        let Some(piece) = self.piece_on(from) else {
            return phrase!("there is no piece on {from}", from);
        };
        let (side, role) = (us.phrase(), piece.role().phrase());
        if piece.color() != us {
            phrase!(
                "the {role} on {from} is {owner}'s, and it is {side}'s move",
                role,
                from,
                owner = (!us).phrase(),
                side
            )
        } else if self.is_legal(Baseline, Move::promoting(from, to, Role::Queen)) {
            phrase!("the pawn must promote: add q, r, b or n")
        } else if self.is_legal(Baseline, Move::normal(from, to)) {
            phrase!("only a pawn that reaches the last rank promotes")
        } else if self.in_check() {
            phrase!("{side} is in check, and that move is no way out", side)
        } else if self.pinned.contains(from) {
            phrase!("the {role} on {from} is pinned, and cannot go to {to}", role, from, to)
        } else {
            phrase!("the {role} on {from} cannot go to {to}", role, from, to)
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
