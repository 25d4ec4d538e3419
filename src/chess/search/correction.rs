//! How wrong the evaluation has lately been, in positions that share a feature with this one.

use bytemuck::Zeroable;

use super::history::{Counter, Step};
use super::{Depth, tunables};
use crate::chess::board::{Bitboard, Color, Position, Role};

const INDEX_BITS: u32 = 14;

/// For each arrangement of some of the pieces, an error for each side to move.
type ByArrangement = [[Counter; 2]; 1 << INDEX_BITS];

#[derive(Zeroable)]
pub(super) struct Corrections {
    /// By the pawns, White's other pieces, Black's other pieces, and the minor pieces and kings.
    arrangements: [ByArrangement; 4],
    last_moves: [Counter; 1 << INDEX_BITS],
}

impl Corrections {
    /// The centipawns to add to the evaluation.
    #[inline(always)]
    pub fn get(&self, position: &Position, recent: [Option<Step>; 3]) -> i32 {
        let (pieces, minors) = (tunables::correction_pieces(), tunables::correction_minors());
        let weights = [tunables::correction_pawns(), pieces, pieces, minors];
        let indexes = arrangement_indexes(position);
        let mut total = 0;
        for (table, errors) in self.arrangements.iter().enumerate() {
            total += weights[table] * errors[indexes[table]][position.side_to_move()].get();
        }
        if let [Some(theirs), Some(ours), _] = recent {
            total +=
                tunables::correction_last_moves() * self.last_moves[pair_index(ours, theirs)].get();
        }
        total / Counter::LIMIT
    }

    /// Learns that a search came out `error` centipawns above the corrected evaluation.
    #[inline(always)]
    pub fn learn(
        &mut self,
        position: &Position,
        recent: [Option<Step>; 3],
        error: i32,
        depth: Depth,
    ) {
        let limit = tunables::correction_limit();
        let bonus = (tunables::correction_rate() * error * depth / 8).clamp(-limit, limit);
        for (errors, index) in self.arrangements.iter_mut().zip(arrangement_indexes(position)) {
            errors[index][position.side_to_move()].add(bonus);
        }
        if let [Some(theirs), Some(ours), _] = recent {
            self.last_moves[pair_index(ours, theirs)].add(bonus);
        }
    }
}

/// Hashing the bitboards afresh costs less than keeping four more keys up to date in each move.
#[inline(always)]
fn arrangement_indexes(position: &Position) -> [usize; 4] {
    let (white, black) = (position.color(Color::White), position.color(Color::Black));
    let (pawns, heavy) = (position.role(Role::Pawn), position.straight_sliders());
    let light = !(pawns | heavy);
    [
        hash(white & pawns, black & pawns),
        hash(white & light, white & heavy),
        hash(black & light, black & heavy),
        hash(white & light, black & light),
    ]
}

/// Few pairs of moves occur in one search, so a small table that stays in the cache holds them.
#[inline(always)]
fn pair_index(first: Step, second: Step) -> usize {
    let pair = [first.piece as u8, first.to as u8, second.piece as u8, second.to as u8];
    // Fibonacci hashing: the multiplier is 2³² divided by the golden ratio.
    (u32::from_le_bytes(pair).wrapping_mul(0x9e37_79b9) >> (32 - INDEX_BITS)) as usize
}

#[inline(always)]
fn hash(first: Bitboard, second: Bitboard) -> usize {
    // The fractional digits of the square roots of two and three: any patternless words would do.
    let product =
        u128::from(first.0 ^ 0x6a09_e667_f3bc_c908) * u128::from(second.0 ^ 0xbb67_ae85_84ca_a73b);
    ((product as u64 ^ (product >> 64) as u64) >> (64 - INDEX_BITS)) as usize
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_error_carries_over_to_positions_with_the_same_pawns_and_side_to_move() {
        let mut corrections: Box<Corrections> = bytemuck::zeroed_box();
        let position = |fen: &str| fen.parse::<Position>().unwrap();
        corrections.learn(&position("r3k3/pp6/8/8/8/8/6PP/4K2R w - -"), [None; 3], -200, 10);
        let correction = |fen| corrections.get(&position(fen), [None; 3]);
        assert!(correction("3k4/pp5r/8/8/8/8/R5PP/3K4 w - -") < 0);
        assert_eq!(correction("3k4/pp5r/8/8/8/8/R5PP/3K4 b - -"), 0);
        assert_eq!(correction("3k4/p6r/8/8/8/8/R5PP/3K4 w - -"), 0);
    }
}
