//! How promising each move looks before it is searched. Moves are judged as they are generated.

use super::history::{History, QuietHistory, QuietKey, Step};
use super::ranking::{Intake, Supplier};
use super::tunables;
use crate::chess::board::{
    Bitboard, Move, MoveSink, Piece, Position, Role, Selection, Square, attacks,
};
use crate::cpu::Cpu;

/// The merit of promoting to a lesser piece, which is hardly ever better than a queen.
pub(super) const HOPELESS: i32 = i16::MIN as i32;

/// Brings any sum of histories and bonuses within the 16 bits of a merit.
const HISTORY_SHIFT: u32 = 2;

/// What the order depends on besides the position.
#[derive(Clone, Copy)]
pub(super) struct Hints<'a> {
    pub history: &'a History,
    pub recent: [Option<Step>; 3],
    pub killer: Option<Move>,
}

/// Captures and promotions, by what they win and by their history.
pub(super) struct NoisyMoves<'a, C>(pub C, pub &'a Position, pub &'a History);

/// The other moves, by their history and by what they threaten or escape.
pub(super) struct QuietMoves<'a, C>(pub C, pub &'a Position, pub Hints<'a>);

impl<C: Cpu> Supplier for NoisyMoves<'_, C> {
    #[inline(always)]
    fn supply(self, intake: &mut Intake<'_>) {
        let Self(cpu, position, history) = self;
        position.generate(cpu, Selection::Noisy, &mut NoisyJudge { position, history, intake });
    }
}

impl<C: Cpu> Supplier for QuietMoves<'_, C> {
    #[inline(always)]
    fn supply(self, intake: &mut Intake<'_>) {
        let Self(cpu, position, Hints { history, recent, killer }) = self;
        let (checks, dangers) = (checking_squares(cpu, position), dangerous_squares(position));
        let history = history.after(recent);
        let mut judge = QuietJudge { position, history, killer, checks, dangers, intake };
        position.generate(cpu, Selection::Quiet, &mut judge);
    }
}

struct NoisyJudge<'a, 'b> {
    position: &'a Position,
    history: &'a History,
    intake: &'a mut Intake<'b>,
}

impl MoveSink for NoisyJudge<'_, '_> {
    #[inline(always)]
    fn single(&mut self, noisy: Move) {
        let merit = match noisy.promotion() {
            None | Some(Role::Queen) => {
                tunables::order_material() * self.position.material_gain(noisy)
                    + (self.history.noisy_score(self.position, noisy) >> HISTORY_SHIFT)
            }
            Some(_) => HOPELESS,
        };
        self.intake.add(noisy, merit);
    }
}

struct QuietJudge<'a, 'b> {
    position: &'a Position,
    history: QuietHistory<'a>,
    killer: Option<Move>,
    checks: [Bitboard; 6],
    dangers: [Bitboard; 6],
    intake: &'a mut Intake<'b>,
}

impl QuietJudge<'_, '_> {
    /// With the piece given, all that depends on it alone is lifted out of the callers' loops.
    #[inline(always)]
    fn add(&mut self, piece: Piece, from: Square, to: Square, quiet: Move, bonus: i32) {
        let (checks, danger) = (self.checks[piece.role()], self.dangers[piece.role()]);
        let key = QuietKey::new(self.position, from, to);
        let merit = self.history.score(key, Step { piece, to })
            + tunables::order_check() * i32::from((checks & !danger).contains(to))
            + tunables::order_escape() * i32::from(danger.contains(from))
            - tunables::order_endangered() * i32::from(danger.contains(to))
            + tunables::order_killer() * i32::from(Some(quiet) == self.killer)
            + bonus;
        self.intake.add(quiet, merit >> HISTORY_SHIFT);
    }
}

impl MoveSink for QuietJudge<'_, '_> {
    /// The only quiet moves that come singly are castlings.
    #[inline(always)]
    fn single(&mut self, castling: Move) {
        let king = self.position.mover(castling);
        self.add(king, castling.from(), castling.to(), castling, tunables::order_castling());
    }

    #[inline(always)]
    fn piece_moves(&mut self, from: Square, targets: Bitboard) {
        let piece = self.position.piece_on(from).unwrap_or(Piece::WhitePawn);
        for to in targets {
            self.add(piece, from, to, Move::normal(from, to), 0);
        }
    }

    #[inline(always)]
    fn pawn_moves(&mut self, step: i8, targets: Bitboard) {
        let pawn = Piece::new(self.position.side_to_move(), Role::Pawn);
        for to in targets {
            let from = to.offset(-step);
            self.add(pawn, from, to, Move::normal(from, to), 0);
        }
    }
}

/// Where each role would give check.
#[inline(always)]
fn checking_squares(cpu: impl Cpu, position: &Position) -> [Bitboard; 6] {
    let them = !position.side_to_move();
    let king = position.king(them);
    let diagonal = attacks::bishop(cpu, king, position.occupied());
    let straight = attacks::rook(cpu, king, position.occupied());
    let (pawn, knight) = (attacks::pawn(them, king), attacks::knight(king));
    [pawn, knight, diagonal, straight, diagonal | straight, Bitboard::EMPTY]
}

/// Where each role could be lost: a minor piece to a pawn, and a major one to anything.
#[inline(always)]
fn dangerous_squares(position: &Position) -> [Bitboard; 6] {
    let them = !position.side_to_move();
    let by_pawns = position.pieces(them, Role::Pawn).pawn_attacks(them);
    let (nowhere, by_any) = (Bitboard::EMPTY, position.threats());
    [nowhere, by_pawns, by_pawns, by_any, by_any, nowhere]
}
