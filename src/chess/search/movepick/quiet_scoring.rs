//! The scoring of quiet moves.

use super::quiet_sets::QuietSets;
use super::scored_moves::{MoveSource, MoveWriter};
use crate::chess::board::{Bitboard, Move, Piece, Position, Role, Square};
use crate::chess::search::board_half::BoardHalf;
use crate::chess::search::history::{ButterflyIndex, MoveHistory, PieceTo, QuietHistory};
use crate::chess::search::tunables;
use crate::cpu::{Cpu, Shorts};

/// What the order depends on besides the position.
#[derive(Clone, Copy)]
pub(in crate::chess::search) struct OrderingContext<'a> {
    pub history: &'a MoveHistory,
    pub recent: [Option<PieceTo>; 3],
    pub killer: Option<Move>,
}

/// Quiet moves, by their histories, the killer move, checks and threats.
pub(super) struct QuietMoves<'a, C> {
    pub cpu: C,
    pub position: &'a Position,
    pub ordering: OrderingContext<'a>,
    pub only_checks: bool,
}

impl<C: Cpu> MoveSource for QuietMoves<'_, C> {
    #[inline(always)]
    fn generate(self, writer: &mut MoveWriter<'_>) {
        let Self { cpu, position, ordering, only_checks } = self;
        let OrderingContext { history, recent, killer } = ordering;
        let (mut checks, dangers) = ([Bitboard::EMPTY; 6], dangerous_squares(position));
        for role in Role::ALL {
            checks[role] = position.checking_squares(cpu, role);
        }
        let history = history.at(position, recent);
        let sets = QuietSets::of(cpu, position);
        let mut scorer =
            Scorer { cpu, position, history, killer, checks, dangers, only_checks, writer };
        for &(from, targets) in sets.pieces() {
            scorer.piece_moves(from, targets);
        }
        scorer.pawn_pushes(sets.pushes);
        for &castling in &sets.castlings {
            let Some(castling) = castling else { break };
            scorer.castling(castling);
        }
    }
}

struct Scorer<'a, 'b, C> {
    cpu: C,
    position: &'a Position,
    history: QuietHistory<'a>,
    killer: Option<Move>,
    checks: [Bitboard; 6],
    dangers: [Bitboard; 6],
    only_checks: bool,
    writer: &'a mut MoveWriter<'b>,
}

impl<C: Cpu> Scorer<'_, '_, C> {
    #[inline(always)]
    fn wanted(&self, role: Role, targets: Bitboard) -> Bitboard {
        targets & if self.only_checks { self.checks[role] } else { Bitboard::FULL }
    }

    /// The bonuses of a piece's moves, each with the targets that earn it.
    #[inline(always)]
    fn bonuses(&self, role: Role, from: Square) -> [(Bitboard, i32); 4] {
        let all_if = |condition: bool| if condition { Bitboard::FULL } else { Bitboard::EMPTY };
        let danger = self.dangers[role];
        let killer = self.killer.unwrap_or(Move::normal(from, from));
        [
            (self.checks[role] & !danger, coarse(tunables::order_check())),
            (all_if(danger.contains(from)), coarse(tunables::order_escape())),
            (danger, -coarse(tunables::order_threatened())),
            (all_if(killer.from() == from) & killer.to(), coarse(tunables::order_killer())),
        ]
    }

    /// With the piece given, all that depends on it alone is lifted out of the callers' loops.
    #[inline(always)]
    fn add(&mut self, piece: Piece, from: Square, to: Square, quiet: Move, mut score: i32) {
        let key = ButterflyIndex::new(self.position, from, to);
        score += self.history.coarse_score(key, PieceTo { piece, to });
        for (squares, bonus) in self.bonuses(piece.role(), from) {
            score += bonus * i32::from(squares.contains(to));
        }
        self.writer.add(quiet, score);
    }

    /// The same for all of a piece's moves: it scores every square and keeps the targets. That
    /// spares a loop whose end cannot be predicted.
    #[inline(always)]
    fn add_at_once(&mut self, piece: Piece, from: Square, targets: Bitboard) {
        let (cpu, bonuses) = (self.cpu, self.bonuses(piece.role(), from));
        for half in BoardHalf::BOTH {
            let mut scores = self.history.coarse_scores(cpu, self.position, piece, from, half);
            for (squares, bonus) in bonuses {
                let raised = cpu.add_shorts(scores, Shorts::splat(bonus as i16));
                scores = cpu.select_shorts(half.mask(squares), raised, scores);
            }
            self.writer.add_half(cpu, half, from, targets, scores);
        }
    }

    #[inline(always)]
    fn castling(&mut self, castling: Move) {
        let (king, bonus) = (self.position.mover(castling), coarse(tunables::order_castling()));
        self.add(king, castling.from(), castling.to(), castling, bonus);
    }

    #[inline(always)]
    fn piece_moves(&mut self, from: Square, targets: Bitboard) {
        let piece = self.position.piece_on(from).unwrap_or(Piece::WhitePawn);
        if C::HAS_MASKS && !self.only_checks {
            return self.add_at_once(piece, from, targets);
        }
        for to in self.wanted(piece.role(), targets) {
            self.add(piece, from, to, Move::normal(from, to), 0);
        }
    }

    #[inline(always)]
    fn pawn_pushes(&mut self, [single, double]: [Bitboard; 2]) {
        let us = self.position.side_to_move();
        let pawn = Piece::new(us, Role::Pawn);
        // No square is the target of both, since a double step passes over an empty one.
        for to in self.wanted(Role::Pawn, single | double) {
            let from = to.offset(-us.forward() * (1 + i8::from(double.contains(to))));
            self.add(pawn, from, to, Move::normal(from, to), 0);
        }
    }
}

#[inline(always)]
fn coarse(bonus: i32) -> i32 {
    bonus >> QuietHistory::COARSE_SHIFT
}

/// Where each role could be lost: a minor piece to a pawn, and a major one to anything.
#[inline(always)]
fn dangerous_squares(position: &Position) -> [Bitboard; 6] {
    let them = !position.side_to_move();
    let by_pawns = position.pieces(them, Role::Pawn).pawn_attacks(them);
    let (nowhere, by_any) = (Bitboard::EMPTY, position.threats());
    [nowhere, by_pawns, by_pawns, by_any, by_any, nowhere]
}
