//! Threat inputs: attacks on pieces and on the king, pins, forks and passed pawns.
//!
//! A network learns these only slowly from where the pieces stand. A move can change any of them, so
//! they are not updated but found afresh for each evaluation. To keep that cheap they reach only the
//! first [`THREAT_UNITS`] hidden units. A stored network depends on their meanings and their order.

use std::ops::Deref;

use super::pieces::Pieces;
use crate::chess::board::Role::{Bishop, King, Knight, Pawn, Queen, Rook};
use crate::chess::board::{Bitboard, Color, Rank, Role, attacks};
use crate::chess::eval::attack_map::AttackMap;
use crate::cpu::{Cpu, Shorts};

pub(crate) const THREAT_UNITS: usize = 64;
pub(crate) const THREAT_LINES: usize = THREAT_UNITS / Shorts::LANES;
/// Each input has a row for the side that it describes, and one for the opponent.
pub(crate) const THREAT_ROWS: usize = 2 * PASSER_AND_KING.end;
/// Three for each piece but the kings, and 22 for each side.
pub(super) const MOST_THREATS: usize = 3 * 30 + 2 * 22;

/// A run of inputs of one kind.
#[derive(Clone, Copy)]
struct Group {
    start: usize,
    end: usize,
}

impl Group {
    const fn then(self, inputs: usize) -> Self {
        Self { start: self.end, end: self.end + inputs }
    }
}

/// A piece that is attacked: by its role, its cheapest attacker, its defenders (0 to 2), and whether
/// there is a second attacker.
const ATTACKED: Group = Group { start: 0, end: 5 * 6 * 3 * 2 };
/// Some knight, bishop, rook or queen has no defender.
const UNDEFENDED: Group = ATTACKED.then(4);
/// A piece that attacks the enemy king's zone: by its role, and the number of squares, up to 7.
const KING_ATTACKER: Group = UNDEFENDED.then(4 * 8);
/// How many squares next to the king are free to step on.
const KING_FLIGHTS: Group = KING_ATTACKER.then(9);
/// How many are attacked, with only the king to defend them.
const KING_WEAK_SQUARES: Group = KING_FLIGHTS.then(9);
/// How many are attacked twice.
const KING_PRESSED_SQUARES: Group = KING_WEAK_SQUARES.then(9);
/// The opponent can give check: by the role, and whether it can do so safely.
const CHECK: Group = KING_PRESSED_SQUARES.then(4 * 2);
/// One piece stands between the king and an enemy slider: by its role, and whether it is the
/// slider's own (a discovered check) and not pinned.
const KING_BLOCKER: Group = CHECK.then(6 * 2);
/// A safe push of a pawn would attack a knight, bishop, rook, queen or king.
const PAWN_PUSH: Group = KING_BLOCKER.then(5);
/// A knight has a safe square from which it attacks two of the king, queens and rooks.
const KNIGHT_FORK: Group = PAWN_PUSH.then(1);
/// A knight, bishop or rook can safely attack the enemy queen.
const QUEEN_CHASE: Group = KNIGHT_FORK.then(3);
/// A bishop or rook is aimed at the enemy queen through one piece.
const QUEEN_X_RAY: Group = QUEEN_CHASE.then(2);
/// A passed pawn: by its rank, and whether its stop square is occupied, attacked and defended.
const PASSER: Group = QUEEN_X_RAY.then(8 * 8);
/// The same, by its rank and the enemy king's distance from its stop square.
const PASSER_AND_KING: Group = PASSER.then(8 * 8);

/// An input that is on, and the side that it describes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Threat(u16);

impl Threat {
    /// Its row of weights, in the accumulator of `side`.
    #[inline(always)]
    pub fn row(self, side: Color) -> usize {
        usize::from(self.0 ^ side as u16)
    }
}

/// The threat inputs that are on. One may be listed several times.
#[derive(Clone)]
pub(crate) struct Threats {
    /// Any `u8` is an index of it, which spares the bounds checks.
    found: [Threat; 256],
    count: u8,
}

impl Deref for Threats {
    type Target = [Threat];

    #[inline(always)]
    fn deref(&self) -> &[Threat] {
        &self.found[..self.count.into()]
    }
}

impl Threats {
    pub const NONE: Self = Self { found: [Threat(0); _], count: 0 };

    /// Replaces the list with the threats among `pieces`.
    #[inline(never)]
    pub fn find(&mut self, cpu: impl Cpu, pieces: &Pieces) {
        cpu.enter(
            #[inline(always)]
            || {
                let mut finder = Finder { cpu, pieces, found: &mut self.found, count: 0 };
                // Both sides run the same code, which then takes half as much of the cache.
                let sides = std::hint::black_box(&Color::ALL[..]);
                let mut maps = [AttackMap::EMPTY; 2];
                for &side in sides {
                    maps[side] = finder.map_attacks(side);
                }
                for &side in sides {
                    finder.describe(side, &maps[side], &maps[!side]);
                }
                self.count = finder.count;
            },
        );
    }

    /// What they add to the accumulators of `us` and of the opponent, given the threat weights.
    #[inline(always)]
    pub fn sums(
        &self,
        cpu: impl Cpu,
        weights: &[Shorts],
        us: Color,
    ) -> [[Shorts; THREAT_LINES]; 2] {
        let [mut ours, mut theirs] = [[Shorts::ZERO; THREAT_LINES]; 2];
        let Some(rows) = weights.as_chunks::<THREAT_LINES>().0.first_chunk::<THREAT_ROWS>() else {
            return [ours, theirs];
        };
        for threat in self.iter() {
            // The limit changes nothing, and spares two bounds checks.
            let row = threat.row(us).min(THREAT_ROWS - 1);
            for line in 0..THREAT_LINES {
                ours[line] = cpu.add_shorts(ours[line], rows[row][line]);
                theirs[line] = cpu.add_shorts(theirs[line], rows[row ^ 1][line]);
            }
        }
        [ours, theirs]
    }
}

struct Finder<'a, C> {
    cpu: C,
    pieces: &'a Pieces,
    found: &'a mut [Threat; 256],
    count: u8,
}

impl<C: Cpu> Finder<'_, C> {
    /// It takes no branch, since few of the conditions can be predicted.
    #[inline(always)]
    fn push_if(&mut self, is_on: bool, side: Color, group: Group, index: usize) {
        debug_assert!(group.start + index < group.end && usize::from(self.count) <= MOST_THREATS);
        let input = (group.start + index) as u16;
        self.found[usize::from(self.count)] = Threat(2 * input + side as u16);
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
            let attacked = match role {
                Knight => attacks::knight(square),
                Bishop => attacks::bishop(self.cpu, square, occupied),
                Rook => attacks::rook(self.cpu, square, occupied),
                _ => attacks::queen(self.cpu, square, occupied),
            };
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
        self.passed_pawns(us, ours, theirs);
    }

    #[inline(always)]
    fn loose_pieces(&mut self, us: Color, ours: &AttackMap, theirs: &AttackMap) {
        let (pieces, attackers) = (self.pieces, theirs.cheapest());
        for square in pieces.color(us) & !pieces.with(us, King) & theirs.once {
            let pair = 6 * pieces.roles().at(square) + attackers.at(square);
            let has_second = usize::from(theirs.twice.contains(square));
            self.push(us, ATTACKED, 2 * (3 * pair + ours.count_at(square)) + has_second);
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
            let is_theirs = usize::from(pieces.color(!us).contains(square));
            let index = 2 * pieces.roles().at(square) + is_theirs;
            self.push_if(blockers.count() == 1, us, KING_BLOCKER, index);
        }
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

    #[inline(always)]
    fn passed_pawns(&mut self, us: Color, ours: &AttackMap, theirs: &AttackMap) {
        let (pieces, king) = (self.pieces, self.pieces.king(!us));
        let front = pieces.with(!us, Pawn).front_span(!us);
        let passers = pieces.with(us, Pawn) & !(front | front.west() | front.east());
        for stop in passers.forward(us) {
            let rank = stop.rank().relative_to(us) as usize;
            let state = usize::from(pieces.occupied().contains(stop))
                + 2 * usize::from(theirs.once.contains(stop))
                + 4 * usize::from(ours.once.contains(stop));
            self.push(us, PASSER, 8 * rank + state);
            self.push(us, PASSER_AND_KING, 8 * rank + stop.distance(king));
        }
    }
}

#[cfg(test)]
mod tests;
