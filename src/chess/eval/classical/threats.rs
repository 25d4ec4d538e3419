//! Threats: attacked and hanging pieces, pawn pushes that would attack, and pins.

use super::attack_terms::AttackTerms;
use super::geometry::ranks;
use super::term::Term;
use super::trace::Trace;
use crate::chess::board::{Role, attacks};
use crate::cpu::Cpu;

impl AttackTerms<'_> {
    #[inline(always)]
    pub(super) fn threats(&self, trace: &mut impl Trace) {
        let &Self { position, us, ours, theirs } = self;
        self.threats_by(Role::Pawn, trace);
        self.threats_by(Role::Knight, trace);
        self.threats_by(Role::Bishop, trace);
        self.threats_by(Role::Rook, trace);

        let pawns = position.role(Role::Pawn);
        let hanging = position.color(!us) & !position.role(Role::King) & ours.once & !theirs.once;
        for (cell, victims) in [(0, hanging & pawns), (1, hanging & !pawns)] {
            trace.add_each(us, Term::Hanging, cell, victims);
            trace.add_each(us, Term::KingThreat, cell, victims & ours.by_role[Role::King]);
        }
    }

    #[inline(always)]
    fn threats_by(&self, attacker: Role, trace: &mut impl Trace) {
        let attacked = self.ours.by_role[attacker] & self.position.color(!self.us);
        let loose = attacked & !self.strongly_protected();
        for victim in [Role::Pawn, Role::Knight, Role::Bishop, Role::Rook, Role::Queen] {
            let targets = if victim > attacker { attacked } else { loose };
            let cell = attacker as usize * 5 + victim as usize;
            trace.add_each(self.us, Term::Threat, cell, targets & self.position.role(victim));
        }
    }

    #[inline(always)]
    pub(super) fn push_threats(&self, trace: &mut impl Trace) {
        let &Self { position, us, ours, theirs } = self;
        let empty = !position.occupied();
        let single = position.pieces(us, Role::Pawn).forward(us) & empty;
        let double = (single & ranks(us, 3, 3)).forward(us) & empty;
        let safe = !theirs.by_role[Role::Pawn] & (ours.once | !theirs.once);
        let pieces = position.color(!us) & !position.role(Role::Pawn);
        let threatened = ((single | double) & safe).pawn_attacks(us) & pieces;
        trace.add_each(us, Term::PushThreat, 0, threatened);
    }

    #[inline(always)]
    pub(super) fn queen_threats(&self, cpu: impl Cpu, trace: &mut impl Trace) {
        let &Self { position, us, ours, .. } = self;
        let queens = position.pieces(!us, Role::Queen);
        if queens.count() != 1 {
            return;
        }
        let (queen, occupied) = (queens.lowest(), position.occupied());
        let safe = !position.color(us) & !self.strongly_protected();
        let by_knight = attacks::knight(queen) & ours.by_role[Role::Knight];
        // The queen attacks a slider back, so that needs a defender.
        let by_bishop = attacks::bishop(cpu, queen, occupied) & ours.by_role[Role::Bishop];
        let by_rook = attacks::rook(cpu, queen, occupied) & ours.by_role[Role::Rook];
        trace.add_each(us, Term::QueenHunt, 0, by_knight & safe);
        trace.add_each(us, Term::QueenHunt, 1, by_bishop & safe & ours.twice);
        trace.add_each(us, Term::QueenHunt, 2, by_rook & safe & ours.twice);
    }

    #[inline(always)]
    pub(super) fn pins(&self, trace: &mut impl Trace) {
        let &Self { position, us, .. } = self;
        let king = position.king(!us);
        let aligned = attacks::bishop_rays(king) & position.diagonal_sliders()
            | attacks::rook_rays(king) & position.straight_sliders();
        for slider in aligned & position.color(us) {
            let blockers = attacks::between(king, slider) & position.occupied();
            if blockers.count() != 1 {
                continue;
            }
            match position.piece_on(blockers.lowest()) {
                Some(piece) if piece.color() != us => {
                    trace.add_one(us, Term::Pin, piece.role() as usize);
                }
                Some(piece) => trace.add_if(us, Term::Discovery, 0, piece.role() != Role::Pawn),
                None => {}
            }
        }
    }
}
