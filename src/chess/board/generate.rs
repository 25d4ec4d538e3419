//! Legal move generation (movegen), which the search and perft share.
//!
//! Checks, pins and threats are already known, so no move is tried and taken back. Moves are
//! handed over a set at a time, which lets a sink count them without listing them.

use super::tables::DIAGONALS;
use super::{Bitboard, Color, Move, MoveList, Position, Rank, Role, Square, attacks};
use crate::cpu::{Baseline, Cpu};

/// Which legal moves to generate.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Selection {
    All,
    /// Captures and promotions.
    Noisy,
    /// The rest.
    Quiet,
}

/// Receives moves.
pub(crate) trait MoveSink {
    fn single(&mut self, legal_move: Move);

    /// One piece's moves.
    #[inline(always)]
    fn piece_moves(&mut self, from: Square, targets: Bitboard) {
        for to in targets {
            self.single(Move::normal(from, to));
        }
    }

    /// The moves of all pawns that take the same step.
    #[inline(always)]
    fn pawn_moves(&mut self, step: i8, targets: Bitboard) {
        for to in targets {
            self.single(Move::normal(to.offset(-step), to));
        }
    }

    /// The same, for pawns that reach the last rank.
    #[inline(always)]
    fn promotions(&mut self, step: i8, targets: Bitboard) {
        for to in targets {
            for role in [Role::Queen, Role::Knight, Role::Rook, Role::Bishop] {
                self.single(Move::promoting(to.offset(-step), to, role));
            }
        }
    }
}

/// Counts moves.
struct Counter(u32);

impl MoveSink for Counter {
    #[inline(always)]
    fn single(&mut self, _: Move) {
        self.0 += 1;
    }

    #[inline(always)]
    fn piece_moves(&mut self, _: Square, targets: Bitboard) {
        self.0 += targets.count();
    }

    #[inline(always)]
    fn pawn_moves(&mut self, _: i8, targets: Bitboard) {
        self.0 += targets.count();
    }

    #[inline(always)]
    fn promotions(&mut self, _: i8, targets: Bitboard) {
        self.0 += 4 * targets.count();
    }
}

impl Position {
    /// Every legal move, outside the hot path.
    pub(crate) fn legal_moves(&self) -> MoveList {
        let mut moves = MoveList::new();
        self.generate(Baseline, Selection::All, &mut moves);
        moves
    }

    #[inline(always)]
    pub(crate) fn count_moves(&self, cpu: impl Cpu) -> u32 {
        let mut counter = Counter(0);
        self.generate(cpu, Selection::All, &mut counter);
        counter.0
    }

    /// Gives `sink` the selected moves. Pass a constant, and the other branches compile away.
    #[inline(always)]
    pub(crate) fn generate(&self, cpu: impl Cpu, selection: Selection, sink: &mut impl MoveSink) {
        let us = self.side_to_move;
        let king = self.king(us);
        let targets = match selection {
            Selection::All => !self.color(us),
            Selection::Noisy => self.color(!us),
            Selection::Quiet => !self.occupied(),
        };

        if !self.checkers.has_several() {
            let answers = self.answers_to_check(king);
            // With the colour a constant, so is each of the pawns' shifts.
            match us {
                Color::White => self.pawn_moves(Color::White, king, answers, selection, sink),
                Color::Black => self.pawn_moves(Color::Black, king, answers, selection, sink),
            }
            self.piece_moves(cpu, king, targets & answers, sink);
        }
        sink.piece_moves(king, attacks::king(king) & targets & !self.threats);

        if selection != Selection::Quiet
            && let Some(target) = self.en_passant
        {
            for from in self.en_passant_capturers(cpu, target) {
                sink.single(Move::en_passant(from, target));
            }
        }
        if selection != Selection::Noisy {
            for rook in self.castling_rooks & self.color(us) {
                if self.can_castle(king, rook) {
                    sink.single(Move::castling(king, rook));
                }
            }
        }
    }

    /// The check mask: where a piece other than the king may go, given at most one checker.
    #[inline(always)]
    pub(super) fn answers_to_check(&self, king: Square) -> Bitboard {
        if self.checkers.is_empty() {
            Bitboard::FULL
        } else {
            attacks::between(king, self.checkers.lowest()) | self.checkers
        }
    }

    #[inline(always)]
    fn piece_moves(
        &self,
        cpu: impl Cpu,
        king: Square,
        targets: Bitboard,
        sink: &mut impl MoveSink,
    ) {
        let occupied = self.occupied();
        let free = self.color(self.side_to_move) & !self.pinned;
        for from in free & self.role(Role::Knight) {
            sink.piece_moves(from, attacks::knight(from) & targets);
        }
        for from in free & self.diagonal_sliders() {
            sink.piece_moves(from, attacks::bishop(cpu, from, occupied) & targets);
        }
        for from in free & self.straight_sliders() {
            sink.piece_moves(from, attacks::rook(cpu, from, occupied) & targets);
        }
        for from in self.pinned & self.diagonal_sliders() {
            let along_pin = targets & attacks::line(king, from);
            sink.piece_moves(from, attacks::bishop(cpu, from, occupied) & along_pin);
        }
        for from in self.pinned & self.straight_sliders() {
            let along_pin = targets & attacks::line(king, from);
            sink.piece_moves(from, attacks::rook(cpu, from, occupied) & along_pin);
        }
    }

    /// All pawns' moves at once. A pinned pawn may step only along a line through its king.
    #[inline(always)]
    fn pawn_moves(
        &self,
        us: Color,
        king: Square,
        answers: Bitboard,
        selection: Selection,
        sink: &mut impl MoveSink,
    ) {
        let (pawns, free) = (self.pieces(us, Role::Pawn), !self.pinned);
        let (empty, victims) = (!self.occupied(), self.color(!us) & answers);
        let last_rank = Bitboard::rank(Rank::Eighth.relative_to(us));
        let forward = us.forward();

        let stepped = (pawns & (free | Bitboard::file(king.file()))).forward(us) & empty;
        let pushes = stepped & answers;
        if selection != Selection::Noisy {
            let may_go_on = stepped & Bitboard::rank(Rank::Third.relative_to(us));
            sink.pawn_moves(forward, pushes & !last_rank);
            sink.pawn_moves(2 * forward, may_go_on.forward(us) & empty & answers);
        }
        if selection != Selection::Quiet {
            // White captures eastward along a rising diagonal, and Black along a falling one.
            let east = (pawns & (free | DIAGONALS[us][king])).east().forward(us) & victims;
            let west = (pawns & (free | DIAGONALS[!us][king])).west().forward(us) & victims;
            sink.pawn_moves(forward + 1, east & !last_rank);
            sink.pawn_moves(forward - 1, west & !last_rank);
            if ((pushes | east | west) & last_rank).any() {
                sink.promotions(forward, pushes & last_rank);
                sink.promotions(forward + 1, east & last_rank);
                sink.promotions(forward - 1, west & last_rank);
            }
        }
    }
}
