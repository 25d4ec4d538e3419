//! Pawn structure, passed pawns and king shelter: the terms that the pawn hash table caches.

use super::geometry::{beside, board_cell, files, from_edge, rank_number, ranks};
use super::term::Term;
use super::trace::Trace;
use crate::chess::board::{Bitboard, Color, File, Position, Role, Square, attacks};

#[inline(always)]
pub(super) fn add_terms(position: &Position, trace: &mut impl Trace) {
    PawnStructure::of(position, Color::White).add_terms(trace);
    PawnStructure::of(position, Color::Black).add_terms(trace);
}

/// The pawns and kings from one side's view. Nothing else is at hand, so nothing else can leak
/// into the cache.
struct PawnStructure {
    us: Color,
    ours: Bitboard,
    theirs: Bitboard,
    passed: Bitboard,
    king: Square,
    their_king: Square,
}

impl PawnStructure {
    #[inline(always)]
    fn of(position: &Position, us: Color) -> Self {
        Self {
            us,
            ours: position.pieces(us, Role::Pawn),
            theirs: position.pieces(!us, Role::Pawn),
            passed: position.passed_pawns(us),
            king: position.king(us),
            their_king: position.king(!us),
        }
    }

    #[inline(always)]
    fn add_terms(&self, trace: &mut impl Trace) {
        self.placement(trace);
        self.structure(trace);
        self.passers(trace);
        self.shelter(trace);
        self.king_to_pawns(0, self.ours, trace);
        self.king_to_pawns(1, self.theirs, trace);
    }

    #[inline(always)]
    fn placement(&self, trace: &mut impl Trace) {
        let &Self { us, ours, king, .. } = self;
        let (protected, phalanx) = (ours.pawn_attacks(us), ours.east());
        trace.add_each(us, Term::Material, Role::Pawn as usize, ours);
        for pawn in ours {
            let rank = rank_number(us, pawn);
            trace.add_one(us, Term::PawnSquare, board_cell(us, king, pawn) - 8);
            trace.add_if(us, Term::Protected, rank - 2, protected.contains(pawn));
            trace.add_if(us, Term::Phalanx, rank - 2, phalanx.contains(pawn));
        }
        let cell = board_cell(us, king, king);
        trace.add_one(us, Term::KingSquare, cell / 8 * 4 + cell % 4);
    }

    #[inline(always)]
    fn structure(&self, trace: &mut impl Trace) {
        let &Self { us, ours, theirs, .. } = self;
        let doubled = ours & ours.front_span(!us);
        let isolated = ours & !beside(files(ours));
        let supportable = beside(ours | ours.front_span(us));
        let held_back = (theirs | theirs.pawn_attacks(!us)).forward(!us);
        let backward = ours & held_back & !supportable & !isolated;
        for inwards in 0..4 {
            let pair = Bitboard::file(File::ALL[inwards]) | Bitboard::file(File::ALL[7 - inwards]);
            trace.add_each(us, Term::Doubled, inwards, doubled & pair);
            trace.add_each(us, Term::Isolated, inwards, isolated & pair);
        }
        trace.add_each(us, Term::Backward, 0, backward);
        trace.add_each(us, Term::Exposed, 0, (isolated | backward) & !theirs.front_span(!us));
    }

    #[inline(always)]
    fn passers(&self, trace: &mut impl Trace) {
        let &Self { us, ours, theirs, passed, king, their_king } = self;
        for pawn in passed {
            let (rank, stop) = (rank_number(us, pawn), pawn.offset(us.forward()));
            trace.add_one(us, Term::Passed, rank - 2);
            if let Some(row) = rank.checked_sub(4) {
                trace.add_one(us, Term::PassedToOwnKing, row * 8 + king.distance(stop));
                trace.add_one(us, Term::PassedToEnemyKing, row * 8 + their_king.distance(stop));
            }
        }
        for pawn in ours & !passed & !(ours | theirs).front_span(!us) {
            let path = Bitboard::square(pawn).front_span(us);
            let sentries = theirs & beside(path);
            let helpers = ours & beside(Bitboard::file(pawn.file()) & !path);
            let is_candidate = helpers.count() >= sentries.count();
            trace.add_if(us, Term::Candidate, rank_number(us, pawn) - 2, is_candidate);
        }
    }

    #[inline(always)]
    fn shelter(&self, trace: &mut impl Trace) {
        let &Self { us, ours, theirs, king, .. } = self;
        let in_front = ranks(us, rank_number(us, king) as u32, 8);
        let middle = (king.file() as usize).clamp(1, 6);
        for file in [middle - 1, middle, middle + 1] {
            let lane = Bitboard::file(File::ALL[file]) & in_front;
            let (shield, storm) = (nearest(us, ours & lane), nearest(us, theirs & lane));
            let row = from_edge(file) * 7;
            trace.add_one(us, Term::Shield, row + shield);
            trace.add_one(!us, Term::ShieldGap, shield);
            let is_blocked = shield > 0 && storm == shield + 1;
            trace.add_if(us, Term::BlockedStorm, storm, is_blocked);
            trace.add_if(us, Term::Storm, row + storm, !is_blocked);
        }
        let file = Bitboard::file(king.file());
        let (has_ours, has_theirs) = ((file & ours).any(), (file & theirs).any());
        trace.add_if(us, Term::KingFile, 0, !has_ours && has_theirs);
        trace.add_if(us, Term::KingFile, 1, has_ours && !has_theirs);
        trace.add_if(us, Term::KingFile, 2, !has_ours && !has_theirs);
    }

    #[inline(always)]
    fn king_to_pawns(&self, row: usize, pawns: Bitboard, trace: &mut impl Trace) {
        if pawns.is_empty() {
            return;
        }
        let (mut reach, mut column) = (attacks::king(self.king) | self.king, 0);
        while (reach & pawns).is_empty() {
            reach |= beside(reach);
            reach |= reach.forward(Color::White) | reach.forward(Color::Black);
            column += 1;
        }
        trace.add_one(self.us, Term::KingToPawn, row * 7 + column);
    }
}

/// Zero for no pawn, or else how many ranks the nearest is from the back rank of `us`.
#[inline(always)]
fn nearest(us: Color, pawns: Bitboard) -> usize {
    pawns.relative_to(us).0.trailing_zeros() as usize / 8 % 8
}
