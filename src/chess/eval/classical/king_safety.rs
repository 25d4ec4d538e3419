//! King safety: the pressure on the enemy king's zone and wing, and the checks against it.

use super::attack_terms::AttackTerms;
use super::geometry::{CENTRE_FILES, QUEENSIDE, ranks};
use super::pieces::king_zone;
use super::term::Term;
use super::trace::Trace;
use crate::chess::board::{File, Role, attacks};
use crate::cpu::Cpu;

impl AttackTerms<'_> {
    #[inline(always)]
    pub(super) fn king_pressure(&self, trace: &mut impl Trace) {
        let &Self { position, us, ours, theirs } = self;
        trace.add_one(us, Term::AttackBase, 0);
        trace.add_if(us, Term::AttackBase, 1, position.pieces(us, Role::Queen).is_empty());
        trace.add_each(us, Term::WeakSquares, 0, self.weak_squares() & king_zone(position, !us));

        let wing = ranks(!us, 1, 5)
            & match position.king(!us).file() {
                File::A | File::B | File::C => QUEENSIDE,
                File::D | File::E => CENTRE_FILES,
                File::F | File::G | File::H => !QUEENSIDE,
            };
        trace.add_each(us, Term::Wing, 0, wing & ours.once);
        trace.add_each(us, Term::Wing, 1, wing & ours.twice);
        trace.add_each(us, Term::Wing, 2, wing & theirs.once);
        trace.add_each(us, Term::Wing, 3, wing & theirs.twice);

        let flights = theirs.by_role[Role::King] & !position.color(!us) & !ours.once;
        trace.add_one(us, Term::Flights, flights.count().min(4) as usize);
    }

    #[inline(always)]
    pub(super) fn checks(&self, cpu: impl Cpu, trace: &mut impl Trace) {
        let &Self { position, us, ours, theirs } = self;
        let (king, occupied) = (position.king(!us), position.occupied());
        let diagonal = attacks::bishop(cpu, king, occupied);
        let straight = attacks::rook(cpu, king, occupied);
        let safe = !theirs.once | self.weak_squares() & ours.twice;
        let lines = [attacks::knight(king), diagonal, straight, diagonal | straight];
        for (cell, line) in lines.into_iter().enumerate() {
            let checks = line & ours.by_role[Role::Knight as usize + cell] & !position.color(us);
            trace.add_each(us, Term::SafeCheck, cell, checks & safe);
            trace.add_each(us, Term::UnsafeCheck, cell, checks & !safe);
        }
    }
}
