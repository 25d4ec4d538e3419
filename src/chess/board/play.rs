//! Making a move (copy-make), with incremental Zobrist keys.

use super::tables::CASTLING_LOST;
use super::{Color, Key, Move, MoveKind, Piece, Position, Role, Square};
use crate::cpu::{Baseline, Cpu};

/// A piece on a square.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Placement {
    pub piece: Piece,
    pub square: Square,
}

/// The dirty pieces of a move, for the NNUE's incremental update.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Change {
    /// The moving piece as it was.
    pub left: Placement,
    /// The moving piece as it is, after any promotion.
    pub arrived: Placement,
    pub side_effect: SideEffect,
}

/// What a move did to a second piece.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum SideEffect {
    None,
    Captured(Placement),
    RookCastled { left: Placement, arrived: Placement },
}

impl Position {
    /// The position after a legal move, outside the hot path.
    #[must_use]
    pub(crate) fn after(&self, legal_move: Move) -> Self {
        self.after_on(Baseline, legal_move)
    }

    /// The same, on a given code path.
    #[inline(always)]
    #[must_use]
    pub(crate) fn after_on(&self, cpu: impl Cpu, legal_move: Move) -> Self {
        let mut next = *self;
        next.play(cpu, legal_move);
        next
    }

    /// Makes a legal move.
    #[inline(always)]
    pub(crate) fn play(&mut self, cpu: impl Cpu, legal_move: Move) -> Change {
        let (from, to) = (legal_move.from(), legal_move.to());
        let left = Placement { piece: self.mover(legal_move), square: from };
        let role = left.piece.role();

        self.end_turn();
        let (arrived, side_effect) = self.move_pieces(legal_move, left);
        if role == Role::Pawn || matches!(side_effect, SideEffect::Captured(_)) {
            self.halfmove_clock = 0;
        }
        for rook in self.castling_rooks & (CASTLING_LOST[role][from] | to) {
            self.castling_rooks ^= rook;
            self.key ^= Key::right(rook);
        }
        self.survey(cpu);
        if role == Role::Pawn && from as u8 ^ to as u8 == 16 {
            self.offer_en_passant(cpu, to.offset(self.side_to_move.forward()));
        }
        Change { left, arrived, side_effect }
    }

    /// Makes a null move. The side to move must not be in check.
    #[inline(always)]
    pub(crate) fn pass(&mut self, cpu: impl Cpu) {
        debug_assert!(!self.in_check());
        self.end_turn();
        self.survey(cpu);
    }

    /// The key after a plain move or capture, ahead of making it. It is wrong for a move that
    /// promotes, castles or changes the rights, so a prefetch may be wasted or a repetition missed.
    #[inline(always)]
    pub(crate) fn likely_key_after(&self, legal_move: Move) -> Key {
        let (piece, to) = (self.mover(legal_move), legal_move.to());
        let captured = match self.by_square[to] {
            Some(victim) => Key::piece(victim, to),
            None => Key(0),
        };
        let moved = Key::piece(piece, legal_move.from()) ^ Key::piece(piece, to);
        self.key ^ Key::turn() ^ moved ^ captured
    }

    /// The same for a null move.
    #[inline(always)]
    pub(crate) fn likely_key_after_pass(&self) -> Key {
        self.key ^ Key::turn()
    }

    #[inline(always)]
    fn end_turn(&mut self) {
        if let Some(target) = self.en_passant.take() {
            self.key ^= Key::right(target);
        }
        self.fullmove_number = self.fullmove_number.saturating_add(self.side_to_move as u32);
        self.halfmove_clock = self.halfmove_clock.saturating_add(1);
        self.side_to_move = !self.side_to_move;
        self.key ^= Key::turn();
    }

    #[inline(always)]
    fn move_pieces(&mut self, legal_move: Move, left: Placement) -> (Placement, SideEffect) {
        let (us, to) = (left.piece.color(), legal_move.to());
        let mut arrived = Placement { square: to, ..left };
        let mut victim_square = to;
        self.remove(left);
        match legal_move.kind() {
            MoveKind::Normal => {}
            MoveKind::EnPassant => victim_square = to.offset(-us.forward()),
            MoveKind::Promotion => {
                arrived.piece = Piece::new(us, legal_move.promotion().unwrap_or(Role::Queen));
            }
            MoveKind::Castling => return self.castle(legal_move, us),
        }
        let mut side_effect = SideEffect::None;
        if let Some(piece) = self.by_square[victim_square] {
            let victim = Placement { piece, square: victim_square };
            self.remove(victim);
            side_effect = SideEffect::Captured(victim);
        }
        self.put(arrived);
        (arrived, side_effect)
    }

    /// Finishes castling once the king is lifted. In Chess960 either piece may land on the
    /// other's square, so both are lifted before either is put down.
    #[inline(always)]
    fn castle(&mut self, castling: Move, us: Color) -> (Placement, SideEffect) {
        let (king_square, rook_square) = castling.castled_squares();
        let king = Placement { piece: Piece::new(us, Role::King), square: king_square };
        let left = Placement { piece: Piece::new(us, Role::Rook), square: castling.to() };
        let arrived = Placement { square: rook_square, ..left };
        self.remove(left);
        self.put(arrived);
        self.put(king);
        (king, SideEffect::RookCastled { left, arrived })
    }

    #[inline(always)]
    pub(super) fn put(&mut self, placement: Placement) {
        self.by_square[placement.square] = Some(placement.piece);
        self.toggle(placement);
    }

    #[inline(always)]
    fn remove(&mut self, placement: Placement) {
        self.by_square[placement.square] = None;
        self.toggle(placement);
    }

    #[inline(always)]
    fn toggle(&mut self, Placement { piece, square }: Placement) {
        self.by_role[piece.role()] ^= square;
        self.by_color[piece.color()] ^= square;
        self.key ^= Key::piece(piece, square);
    }

    /// Records an en passant target only if the capture is legal. Otherwise two positions that
    /// the rules call the same would get different keys, and hide a repetition.
    #[inline(always)]
    pub(super) fn offer_en_passant(&mut self, cpu: impl Cpu, target: Square) {
        if self.en_passant_capturers(cpu, target).any() {
            self.en_passant = Some(target);
            self.key ^= Key::right(target);
        }
    }
}
