//! The terms that need both sides' attack maps: passed pawns' paths and space here, and those of
//! [`super::king_safety`] and [`super::threats`].

use super::geometry::{CENTRE_FILES, rank_number, ranks};
use super::term::Term;
use super::trace::Trace;
use crate::chess::board::{AttackMap, Bitboard, Color, Position, Rank, Role, Square, attacks};
use crate::cpu::Cpu;

/// The position from one side's view, once all attacks are known.
pub(super) struct AttackTerms<'a> {
    pub position: &'a Position,
    pub us: Color,
    pub ours: &'a AttackMap,
    pub theirs: &'a AttackMap,
}

impl AttackTerms<'_> {
    #[inline(always)]
    pub fn add_terms(&self, cpu: impl Cpu, trace: &mut impl Trace) {
        self.king_pressure(trace);
        self.checks(cpu, trace);
        self.threats(trace);
        self.push_threats(trace);
        self.queen_threats(cpu, trace);
        self.pins(trace);
        self.passer_paths(cpu, trace);
        self.space(trace);
    }

    /// Squares that we attack, and that no enemy guards but the king or the queen alone.
    #[inline(always)]
    pub fn weak_squares(&self) -> Bitboard {
        let Self { ours, theirs, .. } = self;
        let poor_guards = theirs.by_role[Role::King] | theirs.by_role[Role::Queen];
        ours.once & !theirs.twice & (!theirs.once | poor_guards)
    }

    /// Squares that the enemy guards with a pawn, or more often than we attack them.
    #[inline(always)]
    pub fn strongly_protected(&self) -> Bitboard {
        self.theirs.by_role[Role::Pawn] | self.theirs.twice & !self.ours.twice
    }

    #[inline(always)]
    fn passer_paths(&self, cpu: impl Cpu, trace: &mut impl Trace) {
        let &Self { position, us, ours, theirs } = self;
        let (occupied, passed) = (position.occupied(), position.passed_pawns(us));
        for pawn in passed & ranks(us, 4, 7) {
            let (row, stop) = ((rank_number(us, pawn) - 4) * 5, pawn.offset(us.forward()));
            let behind =
                attacks::rook(cpu, pawn, occupied) & Bitboard::square(pawn).front_span(!us);
            let is_chased = (behind & position.straight_sliders() & position.color(!us)).any();
            let barred = if is_chased { Bitboard::FULL } else { theirs.once | position.color(!us) };
            let is_backed = (behind & position.pieces(us, Role::Rook)).any();
            let is_path_safe = (barred & Bitboard::square(pawn).front_span(us)).is_empty();
            trace.add_if(us, Term::PassedPath, row, occupied.contains(stop));
            trace.add_if(us, Term::PassedPath, row + 1, !barred.contains(stop));
            trace.add_if(us, Term::PassedPath, row + 2, is_path_safe);
            trace.add_if(us, Term::PassedPath, row + 3, ours.once.contains(stop));
            trace.add_if(us, Term::PassedPath, row + 4, is_backed);
        }
        if !position.has_non_pawn_material(!us) {
            let mut can_run = false;
            for pawn in passed & !occupied.front_span(!us) {
                can_run |= self.outruns_king(pawn);
            }
            trace.add_if(us, Term::Unstoppable, 0, can_run);
        }
    }

    /// The rule of the square.
    #[inline(always)]
    fn outruns_king(&self, pawn: Square) -> bool {
        let &Self { position, us, .. } = self;
        let goal = Square::new(pawn.file(), Rank::Eighth.relative_to(us));
        let moves = (8 - rank_number(us, pawn)).min(5);
        let head_start = usize::from(position.side_to_move() != us);
        position.king(!us).distance(goal) > moves + head_start
    }

    #[inline(always)]
    fn space(&self, trace: &mut impl Trace) {
        let &Self { position, us, ours, theirs } = self;
        let sheltered = position.pieces(us, Role::Pawn).front_span(!us) & !theirs.once;
        trace.add_each(us, Term::Space, 0, sheltered & CENTRE_FILES & ranks(us, 2, 4));
        trace.add_each(us, Term::Space, 1, ours.once & theirs.once & !self.strongly_protected());
    }
}
