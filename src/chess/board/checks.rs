//! The moves that give check, without making every move to see.

use super::generate::{MoveSink, Selection};
use super::{Bitboard, Move, MoveList, Piece, Position, Role, Square, attacks};
use crate::cpu::Cpu;

/// Keeps the moves that may give check.
struct Sieve<'a, C> {
    cpu: C,
    position: &'a Position,
    discoverers: Bitboard,
    kept: &'a mut MoveList,
}

impl<C: Cpu> MoveSink for Sieve<'_, C> {
    /// Promotions, castling and en passant are too rare to be worth a test.
    #[inline(always)]
    fn single(&mut self, legal_move: Move) {
        self.kept.push(legal_move);
    }

    #[inline(always)]
    fn piece_moves(&mut self, from: Square, mut targets: Bitboard) {
        if let Some(piece) = self.position.piece_on(from)
            && !self.discoverers.contains(from)
        {
            targets &= self.position.checking_squares(self.cpu, piece.role());
        }
        self.kept.piece_moves(from, targets);
    }

    #[inline(always)]
    fn pawn_moves(&mut self, step: i8, targets: Bitboard) {
        let checks = self.position.checking_squares(self.cpu, Role::Pawn);
        for to in targets {
            let from = to.offset(-step);
            if checks.contains(to) || self.discoverers.contains(from) {
                self.kept.push(Move::normal(from, to));
            }
        }
    }
}

impl Position {
    /// Whether the moving piece itself gives check. Discovered checks and promotions are missed.
    #[inline(always)]
    pub(crate) fn checks_directly(&self, cpu: impl Cpu, legal_move: Move) -> bool {
        self.checking_squares(cpu, self.mover(legal_move).role()).contains(legal_move.to())
    }

    /// Adds every legal move that gives check, and a few that do not.
    #[inline(always)]
    pub(crate) fn generate_likely_checks(&self, cpu: impl Cpu, kept: &mut MoveList) {
        let discoverers = self.discoverers();
        self.generate(cpu, Selection::All, &mut Sieve { cpu, position: self, discoverers, kept });
    }

    /// The pieces that alone stand between a slider of the side to move and the enemy king.
    #[inline(always)]
    pub(crate) fn discoverers(&self) -> Bitboard {
        let (king, ours) = (self.king(!self.side_to_move), self.color(self.side_to_move));
        let aligned = attacks::bishop_rays(king) & self.diagonal_sliders()
            | attacks::rook_rays(king) & self.straight_sliders();
        let mut discoverers = Bitboard::EMPTY;
        for slider in aligned & ours {
            let blockers = attacks::between(king, slider) & self.occupied();
            if !blockers.has_several() {
                discoverers |= blockers;
            }
        }
        discoverers
    }

    /// Where a piece of the side to move would attack the enemy king.
    #[inline(always)]
    pub(crate) fn checking_squares(&self, cpu: impl Cpu, role: Role) -> Bitboard {
        let them = !self.side_to_move;
        match role {
            Role::King => Bitboard::EMPTY,
            _ => attacks::of(cpu, Piece::new(them, role), self.king(them), self.occupied()),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::chess::board::samples::random_positions;
    use crate::cpu::Baseline;

    #[test]
    fn no_check_is_missed() {
        let mut checks = 0;
        for position in random_positions(3, 40) {
            let mut likely = MoveList::new();
            position.generate_likely_checks(Baseline, &mut likely);
            for check in position.legal_moves().iter().filter(|&&it| position.after(it).in_check())
            {
                assert!(likely.contains(check), "{check:?} in {position}");
                checks += 1;
            }
        }
        assert!(checks > 1000);
    }
}
