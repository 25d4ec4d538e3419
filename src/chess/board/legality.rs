//! Whether one move is legal, without generating the others. A TT move needs that test.

use super::tables::{CASTLING_PATHS, REACH};
use super::{Bitboard, Move, MoveKind, Position, Rank, Role, Square, attacks};
use crate::cpu::Cpu;

impl Position {
    /// Whether the generator would produce `candidate`, which may be any sixteen bits.
    #[inline(always)]
    pub(crate) fn is_legal(&self, cpu: impl Cpu, candidate: Move) -> bool {
        let (us, from, to) = (self.side_to_move, candidate.from(), candidate.to());
        let Some(piece) = self.by_square[from] else { return false };
        if piece.color() != us {
            return false;
        }
        let king = self.king(us);
        let promotes = piece.role() == Role::Pawn && to.rank() == Rank::Eighth.relative_to(us);
        match candidate.kind() {
            MoveKind::Normal if !promotes && candidate == Move::normal(from, to) => {}
            MoveKind::Promotion if promotes => {}
            MoveKind::Normal | MoveKind::Promotion => return false,
            MoveKind::Castling => {
                return candidate == Move::castling(king, to)
                    && (self.castling_rooks & self.color(us)).contains(to)
                    && self.can_castle(king, to);
            }
            MoveKind::EnPassant => {
                return candidate == Move::en_passant(from, to)
                    && self.en_passant == Some(to)
                    && self.en_passant_capturers(cpu, to).contains(from);
            }
        }

        let reach = if piece.role() == Role::Pawn && self.color(!us).contains(to) {
            attacks::pawn(us, from)
        } else {
            REACH[piece][from] & !self.color(us)
        };
        if !reach.contains(to) || (attacks::between(from, to) & self.occupied()).any() {
            return false;
        }
        if from == king {
            return !self.threats.contains(to);
        }
        !self.checkers.has_several()
            && self.answers_to_check(king).contains(to)
            && (!self.pinned.contains(from) || attacks::line(king, from).contains(to))
    }

    /// Whether the way is open and safe for castling with a rook that has the right.
    #[inline(always)]
    pub(super) fn can_castle(&self, king: Square, rook: Square) -> bool {
        let path = &CASTLING_PATHS[king][rook.file()];
        // In Chess960 the rook may be all that shields the king along the rank.
        let obstacles = path.must_be_empty & self.occupied()
            | path.must_be_safe & self.threats
            | self.pinned & rook;
        obstacles.is_empty()
    }

    /// The pawns that can legally capture en passant on `target`. Two pawns leave their squares
    /// at once, which the known pins do not allow for, so the king's safety is checked afresh.
    #[inline(always)]
    pub(super) fn en_passant_capturers(&self, cpu: impl Cpu, target: Square) -> Bitboard {
        let us = self.side_to_move;
        let victim = target.offset(-us.forward());
        let mut capturers = attacks::pawn(!us, target) & self.pieces(us, Role::Pawn);
        for from in capturers {
            let occupied = self.occupied() ^ from ^ victim ^ target;
            if (self.attackers(cpu, self.king(us), occupied) & (self.color(!us) ^ victim)).any() {
                capturers ^= from;
            }
        }
        capturers
    }
}
