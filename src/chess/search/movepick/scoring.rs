//! Move scoring, done as the moves are generated.

use super::scored_moves::{MoveSource, MoveWriter};
use crate::chess::board::{Bitboard, Move, MoveSink, Piece, Position, Role, Selection, Square};
use crate::chess::search::history::{ButterflyIndex, MoveHistory, PieceTo, QuietHistory};
use crate::chess::search::tunables;
use crate::cpu::Cpu;

/// The score of an underpromotion, which is hardly ever better than a queen.
pub(super) const UNDERPROMOTION: i32 = i16::MIN as i32;

/// Brings any sum of histories and bonuses within the 16 bits of a move's score.
const HISTORY_SHIFT: u32 = 2;

/// What the order depends on besides the position.
#[derive(Clone, Copy)]
pub(in crate::chess::search) struct OrderingContext<'a> {
    pub history: &'a MoveHistory,
    pub recent: [Option<PieceTo>; 3],
    pub killer: Option<Move>,
}

/// Captures and promotions, by most valuable victim (MVV) and capture history, which takes the
/// place of MVV-LVA's attacker.
pub(super) struct NoisyMoves<'a, C>(pub C, pub &'a Position, pub &'a MoveHistory);

/// Quiet moves, by their histories, the killer move, checks and threats.
pub(super) struct QuietMoves<'a, C> {
    pub cpu: C,
    pub position: &'a Position,
    pub ordering: OrderingContext<'a>,
    pub only_checks: bool,
}

impl<C: Cpu> MoveSource for NoisyMoves<'_, C> {
    #[inline(always)]
    fn generate(self, writer: &mut MoveWriter<'_>) {
        let Self(cpu, position, history) = self;
        position.generate(cpu, Selection::Noisy, &mut NoisyScorer { position, history, writer });
    }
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
        let wanted = if only_checks { checks } else { [Bitboard::FULL; 6] };
        let history = history.at(position, recent);
        let mut scorer = QuietScorer { position, history, killer, checks, dangers, wanted, writer };
        position.generate(cpu, Selection::Quiet, &mut scorer);
    }
}

struct NoisyScorer<'a, 'b> {
    position: &'a Position,
    history: &'a MoveHistory,
    writer: &'a mut MoveWriter<'b>,
}

impl MoveSink for NoisyScorer<'_, '_> {
    #[inline(always)]
    fn single(&mut self, noisy: Move) {
        let score = match noisy.promotion() {
            None | Some(Role::Queen) => {
                tunables::order_mvv() * self.position.material_gain(noisy)
                    + (self.history.noisy_score(self.position, noisy) >> HISTORY_SHIFT)
            }
            Some(_) => UNDERPROMOTION,
        };
        self.writer.add(noisy, score);
    }
}

struct QuietScorer<'a, 'b> {
    position: &'a Position,
    history: QuietHistory<'a>,
    killer: Option<Move>,
    checks: [Bitboard; 6],
    dangers: [Bitboard; 6],
    /// The targets to keep, for each role.
    wanted: [Bitboard; 6],
    writer: &'a mut MoveWriter<'b>,
}

impl QuietScorer<'_, '_> {
    /// With the piece given, all that depends on it alone is lifted out of the callers' loops.
    #[inline(always)]
    fn add(&mut self, piece: Piece, from: Square, to: Square, quiet: Move, bonus: i32) {
        let (checks, danger) = (self.checks[piece.role()], self.dangers[piece.role()]);
        let key = ButterflyIndex::new(self.position, from, to);
        let score = self.history.score(key, PieceTo { piece, to })
            + tunables::order_check() * i32::from((checks & !danger).contains(to))
            + tunables::order_escape() * i32::from(danger.contains(from))
            - tunables::order_threatened() * i32::from(danger.contains(to))
            + tunables::order_killer() * i32::from(Some(quiet) == self.killer)
            + bonus;
        self.writer.add(quiet, score >> HISTORY_SHIFT);
    }
}

impl MoveSink for QuietScorer<'_, '_> {
    /// The only quiet moves that come singly are castlings.
    #[inline(always)]
    fn single(&mut self, castling: Move) {
        let king = self.position.mover(castling);
        self.add(king, castling.from(), castling.to(), castling, tunables::order_castling());
    }

    #[inline(always)]
    fn piece_moves(&mut self, from: Square, targets: Bitboard) {
        let piece = self.position.piece_on(from).unwrap_or(Piece::WhitePawn);
        for to in targets & self.wanted[piece.role()] {
            self.add(piece, from, to, Move::normal(from, to), 0);
        }
    }

    #[inline(always)]
    fn pawn_moves(&mut self, step: i8, targets: Bitboard) {
        let pawn = Piece::new(self.position.side_to_move(), Role::Pawn);
        for to in targets & self.wanted[Role::Pawn] {
            let from = to.offset(-step);
            self.add(pawn, from, to, Move::normal(from, to), 0);
        }
    }
}

/// Where each role could be lost: a minor piece to a pawn, and a major one to anything.
#[inline(always)]
fn dangerous_squares(position: &Position) -> [Bitboard; 6] {
    let them = !position.side_to_move();
    let by_pawns = position.pieces(them, Role::Pawn).pawn_attacks(them);
    let (nowhere, by_any) = (Bitboard::EMPTY, position.threats());
    [nowhere, by_pawns, by_pawns, by_any, by_any, nowhere]
}
