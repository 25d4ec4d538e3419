//! The terms that depend on pawns and kings alone, and so can be cached.

use super::geometry::{ahead, beside, board_cell, distance, files, from_edge, rank_number, ranks};
use super::ledger::Ledger;
use super::term::Term;
use crate::chess::board::{Bitboard, Color, File, Position, Role, Square, attacks};

#[inline(always)]
pub(super) fn survey(position: &Position, ledger: &mut impl Ledger) {
    Skeleton::of(position, Color::White).survey(ledger);
    Skeleton::of(position, Color::Black).survey(ledger);
}

/// The pawns of `us` that no pawn can stop.
#[inline(always)]
pub(super) fn passed(position: &Position, us: Color) -> Bitboard {
    let theirs = position.pieces(!us, Role::Pawn);
    position.pieces(us, Role::Pawn) & !ahead(!us, position.role(Role::Pawn) | beside(theirs))
}

/// The pawns and kings from one side's view. Nothing else is at hand, so nothing else can leak
/// into the cache.
struct Skeleton {
    us: Color,
    ours: Bitboard,
    theirs: Bitboard,
    passed: Bitboard,
    king: Square,
    their_king: Square,
}

impl Skeleton {
    #[inline(always)]
    fn of(position: &Position, us: Color) -> Self {
        Self {
            us,
            ours: position.pieces(us, Role::Pawn),
            theirs: position.pieces(!us, Role::Pawn),
            passed: passed(position, us),
            king: position.king(us),
            their_king: position.king(!us),
        }
    }

    #[inline(always)]
    fn survey(&self, ledger: &mut impl Ledger) {
        self.placement(ledger);
        self.structure(ledger);
        self.passers(ledger);
        self.shelter(ledger);
        self.king_to_pawns(0, self.ours, ledger);
        self.king_to_pawns(1, self.theirs, ledger);
    }

    #[inline(always)]
    fn placement(&self, ledger: &mut impl Ledger) {
        let &Self { us, ours, king, .. } = self;
        let (protected, phalanx) = (ours.pawn_attacks(us), ours.east());
        ledger.add_each(us, Term::Material, Role::Pawn as usize, ours);
        for pawn in ours {
            let rank = rank_number(us, pawn);
            ledger.add_one(us, Term::PawnSquare, board_cell(us, king, pawn) - 8);
            ledger.add_if(us, Term::Protected, rank - 2, protected.contains(pawn));
            ledger.add_if(us, Term::Phalanx, rank - 2, phalanx.contains(pawn));
        }
        let cell = board_cell(us, king, king);
        ledger.add_one(us, Term::KingSquare, cell / 8 * 4 + cell % 4);
    }

    #[inline(always)]
    fn structure(&self, ledger: &mut impl Ledger) {
        let &Self { us, ours, theirs, .. } = self;
        let doubled = ours & ahead(!us, ours);
        let isolated = ours & !beside(files(ours));
        let supportable = beside(ours | ahead(us, ours));
        let held_back = (theirs | theirs.pawn_attacks(!us)).forward(!us);
        let backward = ours & held_back & !supportable & !isolated;
        for inwards in 0..4 {
            let pair = Bitboard::file(File::ALL[inwards]) | Bitboard::file(File::ALL[7 - inwards]);
            ledger.add_each(us, Term::Doubled, inwards, doubled & pair);
            ledger.add_each(us, Term::Isolated, inwards, isolated & pair);
        }
        ledger.add_each(us, Term::Backward, 0, backward);
        ledger.add_each(us, Term::Exposed, 0, (isolated | backward) & !ahead(!us, theirs));
    }

    #[inline(always)]
    fn passers(&self, ledger: &mut impl Ledger) {
        let &Self { us, ours, theirs, passed, king, their_king } = self;
        for pawn in passed {
            let (rank, stop) = (rank_number(us, pawn), pawn.offset(us.forward()));
            ledger.add_one(us, Term::Passed, rank - 2);
            if let Some(row) = rank.checked_sub(4) {
                ledger.add_one(us, Term::PassedToOwnKing, row * 8 + distance(king, stop));
                ledger.add_one(us, Term::PassedToEnemyKing, row * 8 + distance(their_king, stop));
            }
        }
        for pawn in ours & !passed & !ahead(!us, ours | theirs) {
            let path = ahead(us, pawn.into());
            let sentries = theirs & beside(path);
            let helpers = ours & beside(Bitboard::file(pawn.file()) & !path);
            let is_candidate = helpers.count() >= sentries.count();
            ledger.add_if(us, Term::Candidate, rank_number(us, pawn) - 2, is_candidate);
        }
    }

    #[inline(always)]
    fn shelter(&self, ledger: &mut impl Ledger) {
        let &Self { us, ours, theirs, king, .. } = self;
        let in_front = ranks(us, rank_number(us, king) as u32, 8);
        let middle = (king.file() as usize).clamp(1, 6);
        for file in [middle - 1, middle, middle + 1] {
            let lane = Bitboard::file(File::ALL[file]) & in_front;
            let (shield, storm) = (nearest(us, ours & lane), nearest(us, theirs & lane));
            let row = from_edge(file) * 7;
            ledger.add_one(us, Term::Shield, row + shield);
            ledger.add_one(!us, Term::ShieldGap, shield);
            let is_blocked = shield > 0 && storm == shield + 1;
            ledger.add_if(us, Term::BlockedStorm, storm, is_blocked);
            ledger.add_if(us, Term::Storm, row + storm, !is_blocked);
        }
        let file = Bitboard::file(king.file());
        let (has_ours, has_theirs) = ((file & ours).any(), (file & theirs).any());
        ledger.add_if(us, Term::KingFile, 0, !has_ours && has_theirs);
        ledger.add_if(us, Term::KingFile, 1, has_ours && !has_theirs);
        ledger.add_if(us, Term::KingFile, 2, !has_ours && !has_theirs);
    }

    #[inline(always)]
    fn king_to_pawns(&self, row: usize, pawns: Bitboard, ledger: &mut impl Ledger) {
        if pawns.is_empty() {
            return;
        }
        let (mut reach, mut column) = (attacks::king(self.king) | self.king, 0);
        while (reach & pawns).is_empty() {
            reach |= beside(reach);
            reach |= reach.forward(Color::White) | reach.forward(Color::Black);
            column += 1;
        }
        ledger.add_one(self.us, Term::KingToPawn, row * 7 + column);
    }
}

/// Zero for no pawn, or else how many ranks the nearest is from the back rank of `us`.
#[inline(always)]
fn nearest(us: Color, pawns: Bitboard) -> usize {
    pawns.relative_to(us).0.trailing_zeros() as usize / 8 % 8
}
