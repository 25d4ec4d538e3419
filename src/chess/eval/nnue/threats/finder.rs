//! Finding the threats piece by piece, on any CPU and with any material.

use super::*;
use crate::chess::board::Role::{Bishop, King, Knight, Pawn, Queen, Rook};
use crate::chess::board::{AttackMap, Bitboard, Piece, Rank, Role, Square, attacks};

#[inline(never)]
pub(super) fn find(cpu: impl Cpu, pieces: &Pieces, threats: &mut Threats) {
    cpu.enter(
        #[inline(always)]
        || {
            let mut finder = Finder { cpu, pieces, found: &mut threats.found, count: 0 };
            // Both sides run the same code, which then takes half as much of the cache.
            let sides = std::hint::black_box(&Color::ALL[..]);
            let mut maps = [AttackMap::EMPTY; 2];
            for &side in sides {
                maps[side] = finder.map_attacks(side);
            }
            for &side in sides {
                finder.describe(side, &maps[side], &maps[!side]);
            }
            threats.count = finder.count;
        },
    );
}

pub(super) struct Finder<'a, C> {
    pub cpu: C,
    pub pieces: &'a Pieces,
    pub found: &'a mut Found,
    pub count: u8,
}

impl<C: Cpu> Finder<'_, C> {
    /// It takes no branch, since few of the conditions can be predicted.
    #[inline(always)]
    fn push_if(&mut self, is_on: bool, side: Color, group: Group, index: usize) {
        debug_assert!(usize::from(self.count) <= MOST_THREATS);
        self.found[usize::from(self.count)] = Threat::new(side, group, index);
        self.count += u8::from(is_on);
    }

    #[inline(always)]
    fn push(&mut self, side: Color, group: Group, index: usize) {
        self.push_if(true, side, group, index);
    }

    /// Also notes the attackers of the enemy king, while each piece's attacks are at hand.
    #[inline(always)]
    fn map_attacks(&mut self, us: Color) -> AttackMap {
        let (mut map, pawns) = (AttackMap::EMPTY, self.pieces.with(us, Pawn).forward(us));
        map.add(Pawn, pawns.west());
        map.add(Pawn, pawns.east());
        self.map_role(us, Knight, &mut map);
        self.map_role(us, Bishop, &mut map);
        self.map_role(us, Rook, &mut map);
        self.map_role(us, Queen, &mut map);
        map.add(King, attacks::king(self.pieces.king(us)));
        map
    }

    #[inline(always)]
    fn map_role(&mut self, us: Color, role: Role, map: &mut AttackMap) {
        let (ring, occupied) = (attacks::king(self.pieces.king(!us)), self.pieces.occupied());
        let zone = ring | ring.forward(!us);
        for square in self.pieces.with(us, role) {
            let attacked = attacks::of(self.cpu, Piece::new(us, role), square, occupied);
            map.add(role, attacked);
            let hits = (attacked & zone).count().min(7) as usize;
            self.push_if(hits > 0, us, KING_ATTACKER, 8 * (role as usize - 1) + hits);
        }
    }

    #[inline(always)]
    fn describe(&mut self, us: Color, ours: &AttackMap, theirs: &AttackMap) {
        self.loose_pieces(us, ours, theirs);
        self.king_danger(us, ours, theirs);
        self.king_blockers(us);
        self.pawn_pushes(us, ours, theirs);
        self.piece_threats(us, ours, theirs);
        self.passed_pawns(us, ours.once, theirs.once);
    }

    #[inline(always)]
    fn loose_pieces(&mut self, us: Color, ours: &AttackMap, theirs: &AttackMap) {
        let (pieces, attackers) = (self.pieces, theirs.cheapest());
        for square in pieces.color(us) & !pieces.with(us, King) & theirs.once {
            let (role, attacker) = (pieces.roles().at(square), attackers.at(square));
            let has_second = theirs.twice.contains(square);
            self.push(
                us,
                ATTACKED,
                attacked_input(role, attacker, ours.count_at(square), has_second),
            );
        }
        for role in [Knight, Bishop, Rook, Queen] {
            let undefended = pieces.with(us, role) & !ours.once;
            self.push_if(undefended.any(), us, UNDEFENDED, role as usize - 1);
        }
    }

    #[inline(always)]
    fn king_danger(&mut self, us: Color, ours: &AttackMap, theirs: &AttackMap) {
        let (pieces, ring, guarded) = (self.pieces, ours.by_role[King], ours.without_king());
        self.push(us, KING_FLIGHTS, (ring & !pieces.color(us) & !theirs.once).count() as usize);
        self.push(us, KING_WEAK_SQUARES, (ring & theirs.once & !guarded).count() as usize);
        self.push(us, KING_PRESSED_SQUARES, (ring & theirs.twice).count() as usize);

        let (king, safe) = (pieces.king(us), !ours.once | theirs.twice & !guarded);
        let diagonal = attacks::bishop(self.cpu, king, pieces.occupied());
        let straight = attacks::rook(self.cpu, king, pieces.occupied());
        for (role, checking) in [
            (Knight, attacks::knight(king)),
            (Bishop, diagonal),
            (Rook, straight),
            (Queen, diagonal | straight),
        ] {
            let checks = checking & theirs.by_role[role] & !pieces.color(!us);
            let index = 2 * (role as usize - 1) + usize::from((checks & safe).any());
            self.push_if(checks.any(), us, CHECK, index);
        }
    }

    #[inline(always)]
    fn king_blockers(&mut self, us: Color) {
        let (pieces, king) = (self.pieces, self.pieces.king(us));
        let queens = pieces.with(!us, Queen);
        let snipers = attacks::bishop_rays(king) & (pieces.with(!us, Bishop) | queens)
            | attacks::rook_rays(king) & (pieces.with(!us, Rook) | queens);
        for sniper in snipers {
            let blockers = attacks::between(king, sniper) & pieces.occupied();
            // The sniper stands in where nothing blocks, so that there is a square to look at.
            let square = if blockers.any() { blockers.lowest() } else { sniper };
            self.king_blocker_if(blockers.count() == 1, us, square);
        }
    }

    #[inline(always)]
    pub fn king_blocker_if(&mut self, is_on: bool, us: Color, square: Square) {
        let is_theirs = usize::from(self.pieces.color(!us).contains(square));
        self.push_if(is_on, us, KING_BLOCKER, 2 * self.pieces.roles().at(square) + is_theirs);
    }

    #[inline(always)]
    fn pawn_pushes(&mut self, us: Color, ours: &AttackMap, theirs: &AttackMap) {
        let (pieces, empty) = (self.pieces, !self.pieces.occupied());
        let single = pieces.with(us, Pawn).forward(us) & empty;
        let double = (single & Bitboard::rank(Rank::Third).relative_to(us)).forward(us) & empty;
        let safe = !theirs.by_role[Pawn] & (ours.once | !theirs.once);
        let attacked = ((single | double) & safe).pawn_attacks(us);
        for role in [Knight, Bishop, Rook, Queen, King] {
            let victims = attacked & pieces.with(!us, role);
            self.push_if(victims.any(), us, PAWN_PUSH, role as usize - 1);
        }
    }

    /// What a piece could attack in one more move. Of several queens, it looks at one.
    #[inline(always)]
    fn piece_threats(&mut self, us: Color, ours: &AttackMap, theirs: &AttackMap) {
        let (cpu, pieces, occupied) = (self.cpu, self.pieces, self.pieces.occupied());
        let queens = pieces.with(!us, Queen);
        let jumps = ours.by_role[Knight] & !pieces.color(us) & !theirs.once;
        let (mut hit_one, mut hit_two) = (attacks::knight(pieces.king(!us)), Bitboard::EMPTY);
        for target in queens | pieces.with(!us, Rook) {
            hit_two |= hit_one & attacks::knight(target);
            hit_one |= attacks::knight(target);
        }
        self.push_if((jumps & hit_two).any(), us, KNIGHT_FORK, 0);
        if queens.is_empty() {
            return;
        }
        let queen = queens.relative_to(us).lowest().relative_to(us);
        let diagonal = attacks::bishop(cpu, queen, occupied);
        let straight = attacks::rook(cpu, queen, occupied);
        let backed = ours.twice & !pieces.color(us) & !theirs.twice & !theirs.by_role[Pawn];
        self.push_if((attacks::knight(queen) & jumps).any(), us, QUEEN_CHASE, 0);
        self.push_if((diagonal & ours.by_role[Bishop] & backed).any(), us, QUEEN_CHASE, 1);
        self.push_if((straight & ours.by_role[Rook] & backed).any(), us, QUEEN_CHASE, 2);
        let behind = attacks::bishop(cpu, queen, occupied & !diagonal) & !diagonal;
        self.push_if((behind & pieces.with(us, Bishop)).any(), us, QUEEN_X_RAY, 0);
        let behind = attacks::rook(cpu, queen, occupied & !straight) & !straight;
        self.push_if((behind & pieces.with(us, Rook)).any(), us, QUEEN_X_RAY, 1);
    }

    /// `ours` and `theirs` are the squares that the sides attack.
    #[inline(always)]
    pub fn passed_pawns(&mut self, us: Color, ours: Bitboard, theirs: Bitboard) {
        let (pieces, king) = (self.pieces, self.pieces.king(!us));
        let front = pieces.with(!us, Pawn).front_span(!us);
        let passers = pieces.with(us, Pawn) & !(front | front.west() | front.east());
        for stop in passers.forward(us) {
            let rank = stop.rank().relative_to(us) as usize;
            let state = usize::from(pieces.occupied().contains(stop))
                + 2 * usize::from(theirs.contains(stop))
                + 4 * usize::from(ours.contains(stop));
            self.push(us, PASSER, 8 * rank + state);
            self.push(us, PASSER_AND_KING, 8 * rank + stop.distance(king));
        }
    }
}
