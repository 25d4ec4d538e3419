//! Correction history (corrhist): the static evaluation's recent error in positions that share a
//! feature with this one.

use bytemuck::Zeroable;

use super::history::{HistoryEntry, PieceTo};
use super::{Depth, tunables};
use crate::chess::board::{Bitboard, Color, Position, Role};
use crate::cpu::prefetch;

const INDEX_BITS: u32 = 14;
const STRUCTURES: usize = 5;

/// For each hash of some of the pieces, an error for each side to move.
type ByStructure = [[HistoryEntry; 2]; 1 << INDEX_BITS];

#[derive(Zeroable)]
pub(super) struct CorrectionHistory {
    /// Pawn, White non-pawn, Black non-pawn, minor piece (with kings) and threat correction
    /// history.
    structures: [ByStructure; STRUCTURES],
    /// Continuation correction history, by the last move and the one before it, and by the last
    /// two moves of that side.
    continuations: [[HistoryEntry; 1 << INDEX_BITS]; 2],
}

/// Where a position's entries are.
#[derive(Clone, Copy, Default)]
pub(super) struct CorrectionSlots {
    structures: [u16; STRUCTURES],
    continuations: [Option<u16>; 2],
}

impl CorrectionSlots {
    /// `recent` is the last three moves, the latest first.
    #[inline(always)]
    pub fn new(position: &Position, recent: [Option<PieceTo>; 3]) -> Self {
        let [last, ours, theirs] = recent;
        let continuations = [pair_index(ours, last), pair_index(theirs, last)];
        Self { structures: structure_indexes(position), continuations }
    }
}

impl CorrectionHistory {
    #[inline(always)]
    pub fn prefetch(&self, slots: CorrectionSlots) {
        for table in 0..self.structures.len() {
            prefetch(&self.structures[table][within(slots.structures[table])]);
        }
        for table in 0..self.continuations.len() {
            prefetch(&self.continuations[table][within(slots.continuations[table].unwrap_or(0))]);
        }
    }

    /// The centipawns to add to the evaluation.
    #[inline(always)]
    pub fn get(&self, slots: CorrectionSlots, side_to_move: Color) -> i32 {
        let (pieces, minors) = (tunables::correction_non_pawns(), tunables::correction_minors());
        let weights =
            [tunables::correction_pawns(), pieces, pieces, minors, tunables::correction_threats()];
        let mut total = 0;
        for (table, errors) in self.structures.iter().enumerate() {
            total += weights[table] * errors[within(slots.structures[table])][side_to_move].get();
        }
        let weights = [tunables::correction_continuation(), tunables::correction_follow_up()];
        for (table, errors) in self.continuations.iter().enumerate() {
            if let Some(slot) = slots.continuations[table] {
                total += weights[table] * errors[within(slot)].get();
            }
        }
        total / HistoryEntry::LIMIT
    }

    /// Learns that a search came out `error` centipawns above the corrected evaluation.
    #[inline(always)]
    pub fn update(
        &mut self,
        slots: CorrectionSlots,
        side_to_move: Color,
        error: i32,
        depth: Depth,
    ) {
        let (max_error, limit) =
            (tunables::correction_max_error(), tunables::correction_max_bonus());
        let weight = tunables::correction_rate() * (depth + tunables::correction_base_depth());
        let bonus = (error.clamp(-max_error, max_error) * weight / 8).clamp(-limit, limit);
        for (errors, slot) in self.structures.iter_mut().zip(slots.structures) {
            errors[within(slot)][side_to_move].update(bonus);
        }
        for (errors, slot) in self.continuations.iter_mut().zip(slots.continuations) {
            if let Some(slot) = slot {
                errors[within(slot)].update(bonus);
            }
        }
    }
}

/// A slot as an index that needs no bounds check.
#[inline(always)]
fn within(slot: u16) -> usize {
    usize::from(slot) % (1 << INDEX_BITS)
}

/// Hashing the bitboards afresh costs less than keeping four more keys up to date in each move.
#[inline(always)]
fn structure_indexes(position: &Position) -> [u16; STRUCTURES] {
    let (white, black) = (position.color(Color::White), position.color(Color::Black));
    let (pawns, heavy) = (position.role(Role::Pawn), position.straight_sliders());
    let light = !(pawns | heavy);
    [
        hash(white & pawns, black & pawns),
        hash(white & light, white & heavy),
        hash(black & light, black & heavy),
        hash(white & light, black & light),
        hash(position.threats() & position.color(position.side_to_move()), Bitboard::EMPTY),
    ]
}

/// Few pairs of moves occur in one search, so a small table that stays in the cache holds them.
#[inline(always)]
fn pair_index(first: Option<PieceTo>, second: Option<PieceTo>) -> Option<u16> {
    let (first, second) = (first?, second?);
    let pair = [first.piece as u8, first.to as u8, second.piece as u8, second.to as u8];
    // Fibonacci hashing: the multiplier is 2³² divided by the golden ratio.
    Some((u32::from_le_bytes(pair).wrapping_mul(0x9e37_79b9) >> (32 - INDEX_BITS)) as u16)
}

#[inline(always)]
fn hash(first: Bitboard, second: Bitboard) -> u16 {
    // The fractional digits of the square roots of two and three: any patternless words would do.
    let product =
        u128::from(first.0 ^ 0x6a09_e667_f3bc_c908) * u128::from(second.0 ^ 0xbb67_ae85_84ca_a73b);
    ((product as u64 ^ (product >> 64) as u64) >> (64 - INDEX_BITS)) as u16
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_error_carries_over_to_positions_with_the_same_pawns_and_side_to_move() {
        let mut corrections: Box<CorrectionHistory> = bytemuck::zeroed_box();
        let position = |fen: &str| fen.parse::<Position>().unwrap();
        let slots = |fen| CorrectionSlots::new(&position(fen), [None; 3]);
        corrections.update(slots("r3k3/pp6/8/8/8/8/6PP/4K2R w - -"), Color::White, -200, 10);
        let correction = |fen| corrections.get(slots(fen), position(fen).side_to_move());
        assert!(correction("3k4/pp5r/8/8/8/8/R5PP/3K4 w - -") < 0);
        assert_eq!(correction("3k4/pp5r/8/8/8/8/R5PP/3K4 b - -"), 0);
        assert_eq!(correction("3k4/p6r/8/8/8/8/R5PP/3K4 w - -"), 0);
    }
}
