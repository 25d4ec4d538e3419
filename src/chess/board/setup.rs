//! An arrangement of pieces that has not been checked yet, and the check.

use super::{Bitboard, Color, Key, Piece, Placement, Position, Rank, Role, Square};
use crate::cpu::Baseline;
use crate::game::GameError;
use crate::view::{Phrase, phrase};

/// Move lists and the network's sums are sized for this many pieces, of whatever roles.
pub(crate) const MOST_PIECES_PER_SIDE: u32 = 16;

/// The fields of a position, as anyone may fill them in.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Setup {
    pub board: [Option<Piece>; 64],
    pub side_to_move: Color,
    pub castling_rooks: Bitboard,
    pub en_passant: Option<Square>,
    pub halfmove_clock: u16,
    pub fullmove_number: u32,
}

impl Setup {
    /// Checks the setup. Rights that the board does not bear out are dropped, since programs
    /// that set up positions often leave them in.
    pub fn into_position(self) -> Result<Position, Phrase> {
        let mut position = Position {
            by_role: [Bitboard::EMPTY; 6],
            by_color: [Bitboard::EMPTY; 2],
            by_square: [None; 64],
            key: if self.side_to_move == Color::Black { Key::turn() } else { Key(0) },
            castling_rooks: Bitboard::EMPTY,
            checkers: Bitboard::EMPTY,
            pinned: Bitboard::EMPTY,
            threats: Bitboard::EMPTY,
            fullmove_number: self.fullmove_number.max(1),
            halfmove_clock: self.halfmove_clock,
            side_to_move: self.side_to_move,
            en_passant: None,
        };
        for square in Bitboard::FULL {
            if let Some(piece) = self.board[square] {
                position.put(Placement { piece, square });
            }
        }
        position.check_pieces()?;
        position.survey(Baseline);
        for color in Color::ALL {
            position.grant_castling(color, self.castling_rooks);
        }
        if let Some(target) = self.en_passant.filter(|&target| position.was_just_passed(target)) {
            position.offer_en_passant(Baseline, target);
        }
        Ok(position)
    }

    /// [`Setup::into_position`], for a setup that came from a user.
    pub fn check(self) -> Result<Position, GameError> {
        self.into_position().map_err(GameError::Position)
    }

    /// The same game with the board turned over and the colours exchanged.
    #[cfg(test)]
    pub fn color_flipped(&self) -> Self {
        let flip = |square: Square| square.relative_to(Color::Black);
        let mut board = [None; 64];
        for square in Bitboard::FULL {
            board[flip(square)] =
                self.board[square].map(|piece| Piece::new(!piece.color(), piece.role()));
        }
        Self {
            board,
            side_to_move: !self.side_to_move,
            castling_rooks: self.castling_rooks.relative_to(Color::Black),
            en_passant: self.en_passant.map(flip),
            ..*self
        }
    }
}

impl Position {
    #[cfg(test)]
    pub(crate) fn to_setup(self) -> Setup {
        Setup {
            board: self.by_square,
            side_to_move: self.side_to_move,
            castling_rooks: self.castling_rooks,
            en_passant: self.en_passant,
            halfmove_clock: self.halfmove_clock,
            fullmove_number: self.fullmove_number,
        }
    }

    fn check_pieces(&self) -> Result<(), Phrase> {
        for color in Color::ALL {
            let (kings, all) = (self.pieces(color, Role::King).count(), self.color(color).count());
            if kings != 1 {
                return Err(phrase!(
                    "{side} has {count} kings, and needs exactly one",
                    side = color.phrase(),
                    count = kings
                ));
            }
            if all > MOST_PIECES_PER_SIDE {
                return Err(phrase!(
                    "{side} has {count} pieces, and may have at most {most}",
                    side = color.phrase(),
                    count = all,
                    most = MOST_PIECES_PER_SIDE
                ));
            }
        }
        let back_ranks = Bitboard::rank(Rank::First) | Bitboard::rank(Rank::Eighth);
        if let Some(square) = (self.role(Role::Pawn) & back_ranks).into_iter().next() {
            return Err(phrase!("there is a pawn on {square}, where no pawn can stand", square));
        }
        let waiting = !self.side_to_move;
        let attackers = self.attackers(Baseline, self.king(waiting), self.occupied());
        if (attackers & self.color(self.side_to_move)).any() {
            let side = waiting.phrase();
            return Err(phrase!("{side} is in check, but it is not {side}'s move", side));
        }
        Ok(())
    }

    /// Keeps at most one claimed rook on each side of a king that stands on its first rank.
    fn grant_castling(&mut self, color: Color, claimed: Bitboard) {
        let (home, king) = (Bitboard::rank(Rank::First.relative_to(color)), self.king(color));
        if !home.contains(king) {
            return;
        }
        let rooks = claimed & home & self.pieces(color, Role::Rook);
        let long = rooks.into_iter().find(|&rook| rook < king);
        let short = rooks.into_iter().filter(|&rook| rook > king).last();
        for rook in long.into_iter().chain(short) {
            self.castling_rooks |= rook;
            self.key ^= Key::right(rook);
        }
    }

    /// Whether the last move could have been a pawn's double step over `target`.
    pub(crate) fn was_just_passed(&self, target: Square) -> bool {
        let mover = !self.side_to_move;
        target.rank() == Rank::Third.relative_to(mover)
            && self.pieces(mover, Role::Pawn).contains(target.offset(mover.forward()))
            && !self.occupied().contains(target)
            && !self.occupied().contains(target.offset(-mover.forward()))
    }
}
