//! Finding the same threats as [`super::finder`], for all pieces at once, with AVX-512. It takes a
//! quarter of the instructions, and hardly a branch.
//!
//! Each side has four lanes. Unless a comment says otherwise, they are for its knights, bishops,
//! rooks and queen, or they all hold the same.

mod movers;
mod sides;

use movers::{KING, KNIGHT, Movers};
use sides::{Sides, Tally, both, by_side, join, merge};

use super::finder::Finder;
use super::*;
use crate::chess::board::Role::{Bishop, King, Knight, Pawn, Queen, Rook};
use crate::chess::board::{Bitboard, Rank, Role};
use crate::cpu::{Avx512, IceLake, Lanes};

/// Returns false, with nothing found, if promotions have left a side more pieces than lanes.
#[inline(always)]
pub(super) fn find(cpu: IceLake, pieces: &Pieces, threats: &mut Threats) -> bool {
    cpu.enter(
        #[inline(always)]
        move || {
            let Some(board) = Board::of(cpu, pieces) else { return false };
            let mut finder = Finder { cpu: cpu.0, pieces, found: &mut threats.found, count: 0 };
            board.list(&mut finder, board.king_danger(), const { firsts(KING_DANGER) });
            board.list(&mut finder, board.piece_threats(), const { firsts(PIECE_THREATS) });
            let [white, .., black] = board.ours.once.words();
            let attacked = [Bitboard(white), Bitboard(black)];
            board.attacked_pieces(&mut finder, attacked);
            let [white, .., black] = board.blockers.words();
            for (us, blockers) in [(Color::White, black), (Color::Black, white)] {
                for square in Bitboard(blockers) {
                    finder.king_blocker_if(true, us, square);
                }
                finder.passed_pawns(us, attacked[us], attacked[!us]);
            }
            threats.count = finder.count;
            true
        },
    )
}

/// For each of four vectors and each of a side's lanes, the input that a value of 1 stands for.
type Inputs = [[(Group, usize); 4]; 4];

/// For a lane that is always zero.
const UNUSED: (Group, usize) = (ATTACKED, 0);

const KING_DANGER: Inputs = [
    [(KING_ATTACKER, 1), (KING_ATTACKER, 9), (KING_ATTACKER, 17), (KING_ATTACKER, 25)],
    [(KING_ATTACKER, 1), (KING_ATTACKER, 9), (KING_ATTACKER, 17), UNUSED],
    [(KING_FLIGHTS, 0), (KING_WEAK_SQUARES, 0), (KING_PRESSED_SQUARES, 0), UNUSED],
    [(CHECK, 0), (CHECK, 2), (CHECK, 4), (CHECK, 6)],
];

const PIECE_THREATS: Inputs = [
    [(UNDEFENDED, 0), (UNDEFENDED, 1), (UNDEFENDED, 2), (UNDEFENDED, 3)],
    [(PAWN_PUSH, 0), (PAWN_PUSH, 1), (PAWN_PUSH, 2), (PAWN_PUSH, 3)],
    [(QUEEN_CHASE, 0), (QUEEN_CHASE, 1), (QUEEN_CHASE, 2), (KNIGHT_FORK, 0)],
    [(QUEEN_X_RAY, 0), (QUEEN_X_RAY, 1), (PAWN_PUSH, 4), UNUSED],
];

/// The threats that a value of 0 would stand for, a vector in each quarter of the lanes.
const fn firsts(inputs: Inputs) -> [u64; 8] {
    let (mut lanes, mut step) = ([0; _], 0);
    while step < 32 {
        let (vector, lane) = (step / 8, step % 8);
        let (group, index) = inputs[vector][lane % 4];
        let threat = Threat::new(Color::ALL[lane / 4], group, index);
        lanes[lane] |= (threat.0.saturating_sub(2) as u64) << (16 * vector);
        step += 1;
    }
    lanes
}

/// Both sides' pieces, and what they attack.
struct Board {
    cpu: IceLake,
    /// As in [`Pieces::words`].
    words: Lanes,
    own: Lanes,
    /// What the first piece of each role attacks, and the second.
    by_piece: [Lanes; 2],
    by_role: Lanes,
    by_pawns: Lanes,
    by_king: Lanes,
    ours: Tally,
    theirs: Tally,
    /// The squares from which each role would attack this side's king, and its queen.
    to_king: Lanes,
    to_queen: Lanes,
    /// Those from which a knight would attack two of its king, queen and rooks.
    forks: Lanes,
    /// The lone pieces between its sliders and the enemy king.
    blockers: Lanes,
    /// In the first two lanes, those between the enemy queen and its bishops, and its rooks.
    x_rayed: Lanes,
}

impl Board {
    #[inline(always)]
    fn of(cpu: IceLake, pieces: &Pieces) -> Option<Self> {
        let words = cpu.0.lanes(pieces.words());
        let own = words.shuffle(by_side(6, 7));
        let occupied = own | own.theirs();
        // Here a side's lanes are for two pieces of one role, its queen and its king.
        let knights = split_pair(of_roles(words, own, [Knight, Knight, King, King]));
        let bishops = split_pair(of_roles(words, own, [Bishop, Bishop, Queen, King]));
        let rooks = split_pair(of_roles(words, own, [Rook, Rook, Queen, King]));
        if (knights & (knights - 1) | bishops & (bishops - 1) | rooks & (rooks - 1)).nonzero() != 0
        {
            return None;
        }
        let leaps = Movers::new(knights).leaps(both([KNIGHT, KNIGHT, KING, KING]));
        let rook_leaps = Movers::new(rooks).leaps([KNIGHT; 8]);
        let diagonals = Movers::new(bishops).diagonals(occupied);
        let straights = Movers::new(rooks).straights(occupied);
        let (diagonal, straight) = (diagonals[0] | diagonals[1], straights[0] | straights[1]);
        let sliding = diagonal | straight;

        let first = join([leaps, diagonal.lane(0), straight.lane(0), sliding.lane(2)]);
        let second = join([leaps.lane(1), diagonal, straight.lane(1), words & 0]);
        let steps = of_roles(words, own, [Pawn; 4]).forward();
        let others = join([steps.west(), steps.east(), leaps, words & 0]);
        let ours = Tally::of(first).and(second).and(others).total();

        let pins = (meetings(diagonals, 3) | meetings(straights, 3)) & occupied;
        let (by_bishops, by_rooks) = (meetings(diagonals, 2), meetings(straights, 2));
        let x_rayed =
            by_bishops.blend(0x22, by_rooks) | by_bishops.lane(1).blend(0x22, by_rooks.lane(0));
        Some(Self {
            cpu,
            words,
            own,
            by_piece: [first, second],
            by_role: first | second,
            by_pawns: steps.west() | steps.east(),
            by_king: leaps.lane(3),
            ours,
            theirs: ours.theirs(),
            to_king: join([rook_leaps.lane(3), diagonal.lane(3), straight.lane(3), sliding]),
            to_queen: join([rook_leaps.lane(2), diagonal.lane(2), straight, words & 0]),
            forks: Tally::of(rook_leaps).total().twice,
            blockers: pins.lane(0) | pins.lane(1) | pins.lane(2),
            x_rayed: x_rayed & occupied,
        })
    }

    /// The values of [`KING_DANGER`].
    #[inline(always)]
    fn king_danger(&self) -> [Lanes; 4] {
        let Self { cpu, own, by_king: ring, ours, theirs, .. } = *self;
        let zone = (ring | ring.forward()).theirs();
        let guarded = ours.twice | ours.once & !ring;
        let kinds = join([!own & !theirs.once, theirs.once & !guarded, theirs.twice, own & 0]);
        let checks = self.to_king & (self.by_role & !own).theirs();
        let safe_checks = checks & (!ours.once | theirs.twice & !guarded);
        [
            cpu.count_ones(self.by_piece[0] & zone).at_most(7),
            cpu.count_ones(self.by_piece[1] & zone).at_most(7),
            cpu.count_ones(ring & kinds) + both([1, 1, 1, 0]),
            checks.at_most(1) + safe_checks.at_most(1),
        ]
    }

    /// The values of [`PIECE_THREATS`].
    #[inline(always)]
    fn piece_threats(&self) -> [Lanes; 4] {
        let Self { words, own, ours, theirs, .. } = *self;
        let pieces = of_roles(words, own, [Knight, Bishop, Rook, Queen]);
        let (empty, by_their_pawns) = (!(own | own.theirs()), self.by_pawns.theirs());
        let single = of_roles(words, own, [Pawn; 4]).forward() & empty;
        let third_ranks = by_side(Bitboard::rank(Rank::Third).0, Bitboard::rank(Rank::Sixth).0);
        let double = (single & third_ranks).forward() & empty;
        let steps = ((single | double) & !by_their_pawns & (ours.once | !theirs.once)).forward();
        let pushed_at = (steps.west() | steps.east()) & own.theirs();

        // A knight needs a square that is not attacked, and a slider one that is backed up.
        let backed = ours.twice & !theirs.twice & !by_their_pawns;
        let reach = self.by_role.pick([0, 1, 2, 0]) & !own & backed.blend(0x99, !theirs.once);
        let king_pushed_at = pushed_at & words.shuffle([King as u64; 8]);
        [
            (pieces & !ours.once).at_most(1),
            (pieces.theirs() & pushed_at).at_most(1),
            (reach & self.to_queen.blend(0x88, self.forks).theirs()).at_most(1),
            join([self.x_rayed, self.x_rayed, king_pushed_at, own & 0]).at_most(1),
        ]
    }

    /// Lists a threat for each value that is not zero: the larger the value, the later the input.
    #[inline(always)]
    fn list(&self, finder: &mut Finder<'_, Avx512>, [a, b, c, d]: [Lanes; 4], firsts: [u64; 8]) {
        let values = a | b << 16 | c << 32 | d << 48;
        let (threats, count) = self.cpu.compress_quarters(values + values + firsts, values);
        append(finder, threats, count);
    }

    /// Works out the [`ATTACKED`] input of every square, and keeps those of the attacked pieces.
    #[inline(always)]
    fn attacked_pieces(&self, finder: &mut Finder<'_, Avx512>, attacked: [Bitboard; 2]) {
        let Self { cpu, words, own, ours, theirs, .. } = *self;
        let by_others = self.by_pawns.theirs().blend(0x22, theirs.twice);
        let attackers = merge(self.by_role.theirs() & own, by_others & own);
        let pieces = of_roles(words, own, [Knight, Bishop, Rook, Queen]);
        let victims = merge(pieces, ours.once.blend(0x22, ours.twice) & own);
        let inputs =
            cpu.look_up_planes(attackers, BY_ATTACKERS) + cpu.look_up_planes(victims, BY_VICTIM);
        for us in Color::ALL {
            let squares = finder.pieces.color(us) & !finder.pieces.with(us, King) & attacked[!us];
            let first = u64::from(Threat::new(us, ATTACKED, 0).0) * 0x0001_0001_0001_0001;
            let inputs = cpu.compress_bytes(squares.0, inputs);
            append(finder, inputs + inputs + first, squares.count());
        }
    }
}

/// The attackers' part of an [`ATTACKED`] input. The bits are for a knight, a bishop, a rook, a
/// queen, a pawn and a second attacker.
const BY_ATTACKERS: [u8; 64] = {
    let (mut parts, mut bits) = ([0; _], 0);
    while bits < parts.len() {
        let cheapest = if bits & 16 != 0 { 0 } else { 1 + (bits | 16).trailing_zeros() as usize };
        parts[bits] = attacked_input(0, cheapest, 0, bits >= 32) as u8;
        bits += 1;
    }
    parts
};

/// The victim's part. The bits are for a knight, a bishop, a rook, a queen and two defenders.
const BY_VICTIM: [u8; 64] = {
    let (mut parts, mut bits) = ([0; _], 0);
    while bits < parts.len() {
        let role = if bits % 16 == 0 { 0 } else { 1 + bits.trailing_zeros() as usize };
        parts[bits] = attacked_input(role, 0, (bits / 16).count_ones() as usize, false) as u8;
        bits += 1;
    }
    parts
};

/// Each side's pieces of a role for each lane.
#[inline(always)]
fn of_roles(words: Lanes, own: Lanes, [a, b, c, d]: [Role; 4]) -> Lanes {
    words.shuffle(both([a as u64, b as u64, c as u64, d as u64])) & own
}

/// Leaves the lowest piece in a side's first lane, and the rest in its second.
#[inline(always)]
fn split_pair(pieces: Lanes) -> Lanes {
    pieces & ((pieces - both([1, 1, 0, 0])) ^ both([u64::MAX, 0, 0, 0]))
}

/// What each slider attacks along the same line as the enemy piece in lane `target`. A piece that
/// stands there is the only one between them.
#[inline(always)]
fn meetings([first, second]: [Lanes; 2], target: u64) -> Lanes {
    first & first.lane(target).theirs() | second & second.lane(target).theirs()
}

#[inline(always)]
fn append(finder: &mut Finder<'_, Avx512>, threats: Lanes, count: u32) {
    finder.found[finder.count.into()..].as_chunks_mut::<32>().0[0] =
        bytemuck::cast(threats.words());
    finder.count += count as u8;
}
