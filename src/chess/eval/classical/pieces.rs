//! Piece terms: piece-square tables (PSQT), mobility, outposts and open files.

use super::geometry::{CENTRE, beside, board_cell, files, offset, ranks, shade};
use super::term::Term;
use super::trace::Trace;
use crate::chess::board::{AttackMap, Bitboard, Color, Position, Role, Square, attacks};
use crate::cpu::Cpu;

#[inline(always)]
fn pawn_and_king_attacks(position: &Position, us: Color) -> AttackMap {
    let mut control = AttackMap::EMPTY;
    let pushed = position.pieces(us, Role::Pawn).forward(us);
    control.add(Role::Pawn, pushed.west());
    control.add(Role::Pawn, pushed.east());
    control.add(Role::King, attacks::king(position.king(us)));
    control
}

/// The king zone of `side`. A king at the edge has as large a one as any other.
#[inline(always)]
pub(super) fn king_zone(position: &Position, side: Color) -> Bitboard {
    let king = position.king(side);
    let (file, rank) = ((king.file() as u8).clamp(1, 6), (king.rank() as u8).clamp(1, 6));
    let middle = Square::from_low_bits(rank * 8 + file);
    attacks::king(middle) | middle
}

/// Notes the terms of one side's pieces, and returns what that side attacks.
#[inline(always)]
pub(super) fn add_terms(
    cpu: impl Cpu,
    position: &Position,
    us: Color,
    trace: &mut impl Trace,
) -> AttackMap {
    let pawns = position.pieces(us, Role::Pawn);
    let blocked_pawns = pawns & position.occupied().forward(!us);
    let in_the_way = blocked_pawns | pawns & ranks(us, 2, 2) | position.king(us);
    let mut army = PieceTerms {
        position,
        us,
        blocked_pawns,
        useful: !(in_the_way | position.pieces(!us, Role::Pawn).pawn_attacks(!us)),
        target: king_zone(position, !us),
        control: pawn_and_king_attacks(position, us),
    };
    army.knights(trace);
    army.bishops(cpu, trace);
    army.rooks(cpu, trace);
    army.queens(cpu, trace);
    army.outposts(trace);
    army.control
}

struct PieceTerms<'a> {
    position: &'a Position,
    us: Color,
    blocked_pawns: Bitboard,
    /// The mobility area.
    useful: Bitboard,
    /// The zone of the enemy king.
    target: Bitboard,
    control: AttackMap,
}

impl PieceTerms<'_> {
    #[inline(always)]
    fn ours(&self, role: Role) -> Bitboard {
        self.position.pieces(self.us, role)
    }

    #[inline(always)]
    fn knights(&mut self, trace: &mut impl Trace) {
        for knight in self.ours(Role::Knight) {
            self.piece(Role::Knight, knight, attacks::knight(knight), trace);
        }
    }

    #[inline(always)]
    fn bishops(&mut self, cpu: impl Cpu, trace: &mut impl Trace) {
        let (us, bishops) = (self.us, self.ours(Role::Bishop));
        // X-ray: a slider sees through a friend that moves along the same line.
        let blockers = self.position.occupied() ^ self.ours(Role::Queen);
        for bishop in bishops {
            self.piece(Role::Bishop, bishop, attacks::bishop(cpu, bishop, blockers), trace);
            let past_pieces = attacks::bishop(cpu, bishop, self.position.role(Role::Pawn));
            trace.add_if(
                us,
                Term::LongDiagonal,
                0,
                ((past_pieces | bishop) & CENTRE).has_several(),
            );
            trace.add_each(us, Term::BishopPawns, 0, shade(bishop) & self.ours(Role::Pawn));
            trace.add_each(us, Term::BishopPawns, 1, shade(bishop) & self.blocked_pawns);
        }
        let dark = bishops & Bitboard::DARK_SQUARES;
        trace.add_if(us, Term::BishopPair, 0, dark.any() & (dark != bishops));
    }

    #[inline(always)]
    fn rooks(&mut self, cpu: impl Cpu, trace: &mut impl Trace) {
        let (us, rooks) = (self.us, self.ours(Role::Rook));
        let blockers = self.position.occupied() ^ rooks ^ self.ours(Role::Queen);
        for rook in rooks {
            self.piece(Role::Rook, rook, attacks::rook(cpu, rook, blockers), trace);
        }
        let unhindered = rooks & !files(self.ours(Role::Pawn));
        let their_files = files(self.position.pieces(!us, Role::Pawn));
        trace.add_each(us, Term::RookFile, 0, unhindered & !their_files);
        trace.add_each(us, Term::RookFile, 1, unhindered & their_files);
        trace.add_each(us, Term::RookFile, 2, rooks & self.blocked_pawns.front_span(!us));
    }

    #[inline(always)]
    fn queens(&mut self, cpu: impl Cpu, trace: &mut impl Trace) {
        for queen in self.ours(Role::Queen) {
            let attacked = attacks::queen(cpu, queen, self.position.occupied());
            self.piece(Role::Queen, queen, attacked, trace);
        }
    }

    /// The terms that every piece has.
    #[inline(always)]
    fn piece(&mut self, role: Role, square: Square, attacked: Bitboard, trace: &mut impl Trace) {
        let (us, row) = (self.us, role as usize - Role::Knight as usize);
        let (king, their_king) = (self.position.king(us), self.position.king(!us));
        let [on_square, to_enemy_king, mobility] = Term::grids_of(role);
        trace.add_one(us, Term::Material, role as usize);
        trace.add(us, Term::PawnsPerPiece, row, self.ours(Role::Pawn).count() as i32 - 5);
        trace.add_one(us, on_square, board_cell(us, king, square));
        trace.add_one(us, to_enemy_king, offset(their_king, square));
        trace.add_one(us, Term::PieceToOwnKing, row * 7 + king.distance(square) - 1);
        trace.add_one(us, mobility, (attacked & self.useful).count() as usize);
        trace.add_if(us, Term::Attacker, row, (attacked & self.target).any());
        trace.add_each(us, Term::AttackedSquares, row, attacked & self.target);
        self.control.add(role, attacked);
    }

    #[inline(always)]
    fn outposts(&self, trace: &mut impl Trace) {
        let Self { position, us, ref control, .. } = *self;
        let contestable = beside(position.pieces(!us, Role::Pawn).front_span(!us));
        let outposts = ranks(us, 4, 6) & control.by_role[Role::Pawn] & !contestable;
        let behind_pawns = position.role(Role::Pawn).forward(!us);
        for (cell, minors) in [(0, self.ours(Role::Knight)), (1, self.ours(Role::Bishop))] {
            trace.add_each(us, Term::Outpost, cell, minors & outposts);
            trace.add_each(us, Term::BehindPawn, cell, minors & behind_pawns);
        }
        let within_reach = outposts & control.by_role[Role::Knight] & !position.color(us);
        trace.add_each(us, Term::Outpost, 2, within_reach);
    }
}
