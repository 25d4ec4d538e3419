//! The terms that weigh what one side attacks against what the other defends.

use super::geometry::{CENTRE_FILES, QUEENSIDE, ahead, distance, rank_number, ranks};
use super::ledger::Ledger;
use super::pawns;
use super::pieces::{Control, king_zone};
use super::term::Term;
use crate::chess::board::{Bitboard, Color, File, Position, Rank, Role, Square, attacks};
use crate::cpu::Cpu;

/// The position from one side's view, once all attacks are known.
pub(super) struct Contest<'a> {
    pub position: &'a Position,
    pub us: Color,
    pub ours: &'a Control,
    pub theirs: &'a Control,
}

impl Contest<'_> {
    #[inline(always)]
    pub fn survey(&self, cpu: impl Cpu, ledger: &mut impl Ledger) {
        self.king_pressure(ledger);
        self.checks(cpu, ledger);
        self.threats(ledger);
        self.push_threats(ledger);
        self.queen_hunt(cpu, ledger);
        self.pins(cpu, ledger);
        self.passer_paths(cpu, ledger);
        self.space(ledger);
    }

    /// Squares that we attack, and that no enemy guards but the king or the queen alone.
    #[inline(always)]
    fn weak_squares(&self) -> Bitboard {
        let Self { ours, theirs, .. } = self;
        let poor_guards = theirs.by_role[Role::King] | theirs.by_role[Role::Queen];
        ours.all & !theirs.twice & (!theirs.all | poor_guards)
    }

    /// Squares that the enemy guards with a pawn, or more often than we attack them.
    #[inline(always)]
    fn strongholds(&self) -> Bitboard {
        self.theirs.by_role[Role::Pawn] | self.theirs.twice & !self.ours.twice
    }

    #[inline(always)]
    fn king_pressure(&self, ledger: &mut impl Ledger) {
        let &Self { position, us, ours, theirs } = self;
        ledger.add_one(us, Term::AttackBase, 0);
        ledger.add_if(us, Term::AttackBase, 1, position.pieces(us, Role::Queen).is_empty());
        ledger.add_each(us, Term::WeakSquares, 0, self.weak_squares() & king_zone(position, !us));

        let wing = ranks(!us, 1, 5)
            & match position.king(!us).file() {
                File::A | File::B | File::C => QUEENSIDE,
                File::D | File::E => CENTRE_FILES,
                File::F | File::G | File::H => !QUEENSIDE,
            };
        ledger.add_each(us, Term::Wing, 0, wing & ours.all);
        ledger.add_each(us, Term::Wing, 1, wing & ours.twice);
        ledger.add_each(us, Term::Wing, 2, wing & theirs.all);
        ledger.add_each(us, Term::Wing, 3, wing & theirs.twice);

        let flights = theirs.by_role[Role::King] & !position.color(!us) & !ours.all;
        ledger.add_one(us, Term::Flights, flights.count().min(4) as usize);
    }

    #[inline(always)]
    fn checks(&self, cpu: impl Cpu, ledger: &mut impl Ledger) {
        let &Self { position, us, ours, theirs } = self;
        let (king, occupied) = (position.king(!us), position.occupied());
        let diagonal = attacks::bishop(cpu, king, occupied);
        let straight = attacks::rook(cpu, king, occupied);
        let safe = !theirs.all | self.weak_squares() & ours.twice;
        let lines = [attacks::knight(king), diagonal, straight, diagonal | straight];
        for (cell, line) in lines.into_iter().enumerate() {
            let checks = line & ours.by_role[Role::Knight as usize + cell] & !position.color(us);
            ledger.add_each(us, Term::SafeCheck, cell, checks & safe);
            ledger.add_each(us, Term::UnsafeCheck, cell, checks & !safe);
        }
    }

    #[inline(always)]
    fn threats(&self, ledger: &mut impl Ledger) {
        let &Self { position, us, ours, theirs } = self;
        self.threats_by(Role::Pawn, ledger);
        self.threats_by(Role::Knight, ledger);
        self.threats_by(Role::Bishop, ledger);
        self.threats_by(Role::Rook, ledger);

        let pawns = position.role(Role::Pawn);
        let hanging = position.color(!us) & !position.role(Role::King) & ours.all & !theirs.all;
        for (cell, victims) in [(0, hanging & pawns), (1, hanging & !pawns)] {
            ledger.add_each(us, Term::Hanging, cell, victims);
            ledger.add_each(us, Term::KingThreat, cell, victims & ours.by_role[Role::King]);
        }
    }

    #[inline(always)]
    fn threats_by(&self, attacker: Role, ledger: &mut impl Ledger) {
        let attacked = self.ours.by_role[attacker] & self.position.color(!self.us);
        let loose = attacked & !self.strongholds();
        for victim in [Role::Pawn, Role::Knight, Role::Bishop, Role::Rook, Role::Queen] {
            let targets = if victim > attacker { attacked } else { loose };
            let cell = attacker as usize * 5 + victim as usize;
            ledger.add_each(self.us, Term::Threat, cell, targets & self.position.role(victim));
        }
    }

    #[inline(always)]
    fn push_threats(&self, ledger: &mut impl Ledger) {
        let &Self { position, us, ours, theirs } = self;
        let empty = !position.occupied();
        let single = position.pieces(us, Role::Pawn).forward(us) & empty;
        let double = (single & ranks(us, 3, 3)).forward(us) & empty;
        let safe = !theirs.by_role[Role::Pawn] & (ours.all | !theirs.all);
        let pieces = position.color(!us) & !position.role(Role::Pawn);
        let threatened = ((single | double) & safe).pawn_attacks(us) & pieces;
        ledger.add_each(us, Term::PushThreat, 0, threatened);
    }

    #[inline(always)]
    fn queen_hunt(&self, cpu: impl Cpu, ledger: &mut impl Ledger) {
        let &Self { position, us, ours, .. } = self;
        let queens = position.pieces(!us, Role::Queen);
        if queens.count() != 1 {
            return;
        }
        let (queen, occupied) = (queens.lowest(), position.occupied());
        let safe = !position.color(us) & !self.strongholds();
        let by_knight = attacks::knight(queen) & ours.by_role[Role::Knight];
        // The queen attacks a slider back, so that needs a defender.
        let by_bishop = attacks::bishop(cpu, queen, occupied) & ours.by_role[Role::Bishop];
        let by_rook = attacks::rook(cpu, queen, occupied) & ours.by_role[Role::Rook];
        ledger.add_each(us, Term::QueenHunt, 0, by_knight & safe);
        ledger.add_each(us, Term::QueenHunt, 1, by_bishop & safe & ours.twice);
        ledger.add_each(us, Term::QueenHunt, 2, by_rook & safe & ours.twice);
    }

    #[inline(always)]
    fn pins(&self, cpu: impl Cpu, ledger: &mut impl Ledger) {
        let &Self { position, us, .. } = self;
        let king = position.king(!us);
        let aligned = attacks::bishop(cpu, king, Bitboard::EMPTY) & position.diagonal_sliders()
            | attacks::rook(cpu, king, Bitboard::EMPTY) & position.straight_sliders();
        for slider in aligned & position.color(us) {
            let blockers = attacks::between(king, slider) & position.occupied();
            if blockers.count() != 1 {
                continue;
            }
            match position.piece_on(blockers.lowest()) {
                Some(piece) if piece.color() != us => {
                    ledger.add_one(us, Term::Pin, piece.role() as usize);
                }
                Some(piece) => ledger.add_if(us, Term::Discovery, 0, piece.role() != Role::Pawn),
                None => {}
            }
        }
    }

    #[inline(always)]
    fn passer_paths(&self, cpu: impl Cpu, ledger: &mut impl Ledger) {
        let &Self { position, us, ours, theirs } = self;
        let (occupied, passed) = (position.occupied(), pawns::passed(position, us));
        for pawn in passed & ranks(us, 4, 7) {
            let (row, stop) = ((rank_number(us, pawn) - 4) * 5, pawn.offset(us.forward()));
            let behind = attacks::rook(cpu, pawn, occupied) & ahead(!us, pawn.into());
            let is_chased = (behind & position.straight_sliders() & position.color(!us)).any();
            let barred = if is_chased { Bitboard::FULL } else { theirs.all | position.color(!us) };
            let is_backed = (behind & position.pieces(us, Role::Rook)).any();
            let is_path_safe = (barred & ahead(us, pawn.into())).is_empty();
            ledger.add_if(us, Term::PassedPath, row, occupied.contains(stop));
            ledger.add_if(us, Term::PassedPath, row + 1, !barred.contains(stop));
            ledger.add_if(us, Term::PassedPath, row + 2, is_path_safe);
            ledger.add_if(us, Term::PassedPath, row + 3, ours.all.contains(stop));
            ledger.add_if(us, Term::PassedPath, row + 4, is_backed);
        }
        if !(position.color(!us) & !position.role(Role::Pawn)).has_several() {
            let mut can_run = false;
            for pawn in passed & !ahead(!us, occupied) {
                can_run |= self.outruns_king(pawn);
            }
            ledger.add_if(us, Term::Unstoppable, 0, can_run);
        }
    }

    /// The rule of the square.
    #[inline(always)]
    fn outruns_king(&self, pawn: Square) -> bool {
        let &Self { position, us, .. } = self;
        let goal = Square::new(pawn.file(), Rank::Eighth.relative_to(us));
        let moves = (8 - rank_number(us, pawn)).min(5);
        let head_start = usize::from(position.side_to_move() != us);
        distance(position.king(!us), goal) > moves + head_start
    }

    #[inline(always)]
    fn space(&self, ledger: &mut impl Ledger) {
        let &Self { position, us, ours, theirs } = self;
        let sheltered = ahead(!us, position.pieces(us, Role::Pawn)) & !theirs.all;
        ledger.add_each(us, Term::Space, 0, sheltered & CENTRE_FILES & ranks(us, 2, 4));
        ledger.add_each(us, Term::Space, 1, ours.all & theirs.all & !self.strongholds());
    }
}
