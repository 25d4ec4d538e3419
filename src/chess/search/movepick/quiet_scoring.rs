//! The scoring of quiet moves.

use super::quiet_sets::QuietSets;
use super::scored_moves::{MoveSource, MoveWriter};
use super::square_values::SquareValues;
use crate::chess::board::{Bitboard, Move, Piece, Position, Rank, Role, Square};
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

/// Quiet moves, by their histories, the killer move and [`SquareValues`]. A score is in proportion
/// to the log-odds that the move raises alpha, so it also decides which moves are pruned.
pub(super) struct QuietMoves<'a, C>(pub C, pub &'a Position, pub OrderingContext<'a>);

impl<C: Cpu> MoveSource for QuietMoves<'_, C> {
    #[inline(always)]
    fn generate(self, writer: &mut MoveWriter<'_>) {
        let Self(cpu, position, OrderingContext { history, recent, killer }) = self;
        let values = SquareValues::of(cpu, position);
        let table = if C::HAS_MASKS { Some(values.table(cpu)) } else { None };
        let mut scorer = Scorer {
            cpu,
            position,
            history: history.at(position, recent),
            killer,
            values: &values,
            table: table.as_ref(),
            malus: values.malus(),
            discoverers: position.discoverers(),
            writer,
        };
        let sets = QuietSets::of(cpu, position);
        for &(from, targets) in sets.pieces() {
            scorer.piece_moves(from, targets);
        }
        scorer.pawn_pushes(sets.pushes);
        for &castling in &sets.castlings {
            let Some(castling) = castling else { break };
            let bonus = tunables::order_castling() - scorer.malus;
            scorer.add(position.mover(castling), castling, bonus);
        }
    }
}

/// Only the quiet moves that give check directly, by their histories.
pub(super) struct QuietChecks<'a, C>(pub C, pub &'a Position, pub OrderingContext<'a>);

impl<C: Cpu> MoveSource for QuietChecks<'_, C> {
    #[inline(always)]
    fn generate(self, writer: &mut MoveWriter<'_>) {
        let Self(cpu, position, OrderingContext { history, recent, .. }) = self;
        let (history, sets) = (history.at(position, recent), QuietSets::of(cpu, position));
        let mut checks = [Bitboard::EMPTY; 6];
        for role in Role::ALL {
            checks[role] = position.checking_squares(cpu, role);
        }
        let mut add = |check: Move| {
            let (key, piece_to) =
                (ButterflyIndex::of(position, check), PieceTo::of(position, check));
            writer.add(check, history.coarse_score(key, piece_to));
        };
        for &(from, targets) in sets.pieces() {
            for to in targets & checks[piece_on(position, from).role()] {
                add(Move::normal(from, to));
            }
        }
        for to in (sets.pushes[0] | sets.pushes[1]) & checks[Role::Pawn] {
            add(pawn_push(position, to, sets.pushes[1]));
        }
    }
}

struct Scorer<'a, 'b, C> {
    cpu: C,
    position: &'a Position,
    history: QuietHistory<'a>,
    killer: Option<Move>,
    values: &'a SquareValues,
    table: Option<&'a [[i16; 64]; 6]>,
    malus: i32,
    discoverers: Bitboard,
    writer: &'a mut MoveWriter<'b>,
}

impl<C: Cpu> Scorer<'_, '_, C> {
    #[inline(always)]
    fn value(&self, role: Role, square: Square) -> i32 {
        match self.table {
            Some(table) => table[role][square].into(),
            None => self.values.at(role, square),
        }
    }

    /// What all the moves of a piece have in common. A discoverer's few moves along its line are
    /// not worth telling apart.
    #[inline(always)]
    fn leaving(&self, role: Role, from: Square) -> i32 {
        // A bare king is mated only with the other king's help.
        let if_king = if self.position.has_bare_king() {
            tunables::order_mating_king()
        } else {
            -tunables::order_king()
        };
        tunables::order_discovered_check() * i32::from(self.discoverers.contains(from))
            + if_king * i32::from(role == Role::King)
            - self.value(role, from)
            - self.malus
    }

    #[inline(always)]
    fn add(&mut self, piece: Piece, quiet: Move, bonus: i32) {
        let key = ButterflyIndex::of(self.position, quiet);
        let history = self.history.coarse_score(key, PieceTo { piece, to: quiet.to() });
        let if_killer = tunables::order_killer() * i32::from(self.killer == Some(quiet));
        self.writer.add(quiet, history + if_killer + bonus);
    }

    /// With masks, it scores every square and keeps the targets. That spares a loop whose end cannot
    /// be predicted.
    #[inline(always)]
    fn piece_moves(&mut self, from: Square, targets: Bitboard) {
        let (cpu, piece) = (self.cpu, piece_on(self.position, from));
        let leaving = self.leaving(piece.role(), from);
        let Some(table) = self.table else {
            for to in targets {
                self.add(piece, Move::normal(from, to), leaving + self.value(piece.role(), to));
            }
            return;
        };
        let killer = self.killer.unwrap_or(Move::normal(from, from));
        let is_ours = killer == Move::normal(from, killer.to());
        let killer = Bitboard(u64::from(is_ours) << killer.to() as u32);
        for half in BoardHalf::BOTH {
            let history = self.history.coarse_scores(cpu, self.position, piece, from, half);
            let gains =
                cpu.add_shorts(half.of(&table[piece.role()]), Shorts::splat(leaving as i16));
            let scores =
                half.add_on(cpu, cpu.add_shorts(history, gains), killer, tunables::order_killer());
            self.writer.add_half(cpu, half, from, targets, scores);
        }
    }

    #[inline(always)]
    fn pawn_pushes(&mut self, [single, double]: [Bitboard; 2]) {
        let us = self.position.side_to_move();
        for to in single | double {
            let push = pawn_push(self.position, to, double);
            let is_advanced = to.relative_to(us).rank() >= Rank::Sixth;
            let bonus = tunables::order_pawn()
                + tunables::order_advanced_pawn() * i32::from(is_advanced)
                + self.leaving(Role::Pawn, push.from())
                + self.value(Role::Pawn, to);
            self.add(Piece::new(us, Role::Pawn), push, bonus);
        }
    }
}

#[inline(always)]
fn piece_on(position: &Position, from: Square) -> Piece {
    position.piece_on(from).unwrap_or(Piece::WhitePawn)
}

/// No square is the target of both kinds of step, since a double one passes over an empty square.
#[inline(always)]
fn pawn_push(position: &Position, to: Square, doubles: Bitboard) -> Move {
    let ranks = 1 + i8::from(doubles.contains(to));
    Move::normal(to.offset(-position.side_to_move().forward() * ranks), to)
}
