//! Finding the same threats as [`super::finder`], for all pieces at once, with AVX-512. It takes about a
//! third of the time, and hardly a branch.
//!
//! Each side has four lanes. Unless a comment says otherwise, they are for its knights, bishops,
//! rooks and queen, or they all hold the same.

mod board;
mod movers;
mod sides;

use board::Board;
use sides::{Sides, both, by_side, join, merge};

use super::finder::Finder;
use super::*;
use crate::chess::board::Role::{Bishop, King, Knight, Pawn, Queen, Rook};
use crate::chess::board::{Bitboard, Rank};
use crate::cpu::{Avx512, IceLake, Lanes};

/// Returns false, with nothing found, if a side has a second queen, or a third of a kind.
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

/// The threats that a value of 0 would stand for: one input before those listed, and so two less.
/// Each vector has 16 bits of every lane.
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

/// Turns a board's attacks into the values of the inputs.
impl Board {
    /// The values of [`KING_DANGER`].
    #[inline(always)]
    fn king_danger(&self) -> [Lanes; 4] {
        let Self { cpu, own, by_king: ring, ours, theirs, .. } = *self;
        let zone = (ring | ring.forward()).theirs();
        let guarded = ours.twice | ours.once & !ring;
        let kinds = join([!own & !theirs.once, theirs.once & !guarded, theirs.twice, own.zero()]);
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
        let pieces = self.pieces([Knight, Bishop, Rook, Queen]);
        let (empty, by_their_pawns) = (!(own | own.theirs()), self.by_pawns.theirs());
        let single = self.pieces([Pawn; 4]).forward() & empty;
        let third_ranks = by_side(Bitboard::rank(Rank::Third).0, Bitboard::rank(Rank::Sixth).0);
        let double = (single & third_ranks).forward() & empty;
        let steps = ((single | double) & !by_their_pawns & (ours.once | !theirs.once)).forward();
        let pushed_at = (steps.west() | steps.east()) & own.theirs();

        // A knight needs a square that is not attacked, and a slider one that is backed up.
        let backed = ours.twice & !theirs.twice & !by_their_pawns;
        let safe = join([!theirs.once, backed, backed, !theirs.once]);
        // The queen's lane is free, so the knights use it for their forks.
        let reach = self.by_role.pick([0, 1, 2, 0]) & !own & safe;
        let goals = join([self.to_queen, self.to_queen, self.to_queen, self.forks]).theirs();
        let king_pushed_at = pushed_at & words.shuffle([King as u64; 8]);
        [
            (pieces & !ours.once).at_most(1),
            (pieces.theirs() & pushed_at).at_most(1),
            (reach & goals).at_most(1),
            join([self.x_rayed[0], self.x_rayed[1], king_pushed_at, own.zero()]).at_most(1),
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
        let Self { cpu, own, ours, theirs, .. } = *self;
        let by_others = join([self.by_pawns.theirs(), theirs.twice, own.zero(), own.zero()]);
        let attackers = merge(self.by_role.theirs() & own, by_others & own);
        let pieces = self.pieces([Knight, Bishop, Rook, Queen]);
        let victims = merge(pieces, join([ours.once, ours.twice, own.zero(), own.zero()]) & own);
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

/// Writes the whole vector. What lies past `count` is left for the next threats to overwrite.
#[inline(always)]
fn append(finder: &mut Finder<'_, Avx512>, threats: Lanes, count: u32) {
    finder.found[finder.count.into()..].as_chunks_mut::<32>().0[0] =
        bytemuck::cast(threats.words());
    finder.count += count as u8;
}
