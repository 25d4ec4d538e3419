//! The formulas of pruning and reduction, as pure functions of the tunables.

use super::{Depth, tunables};

/// Reductions are added up in these fractions of a ply, and rounded down once.
pub(super) const PLY: i32 = 1024;

/// How far below alpha the evaluation must be for captures alone to settle the node.
#[inline(always)]
pub(super) fn razoring(depth: Depth) -> i32 {
    tunables::razor_base() + tunables::razor_per_square_ply() * depth * depth
}

/// How far above beta the evaluation must be to be believed without a search.
#[inline(always)]
pub(super) fn reverse_futility(depth: Depth, is_improving: bool, doubt: i32) -> i32 {
    tunables::reverse_futility_per_ply() * depth + tunables::reverse_futility_doubt() * doubt / 16
        - tunables::reverse_futility_improving() * i32::from(is_improving)
}

/// How far above beta the evaluation must be for a null move to be worth trying.
#[inline(always)]
pub(super) fn null_move(depth: Depth) -> i32 {
    tunables::null_move_base() - tunables::null_move_per_ply() * depth
}

#[inline(always)]
pub(super) fn null_move_reduction(depth: Depth, lead: i32) -> Depth {
    tunables::null_move_reduction()
        + depth / tunables::null_move_depth_per_ply()
        + (lead / tunables::null_move_lead_per_ply()).min(tunables::null_move_most_for_lead())
}

/// How far above beta a shallow search of a capture must come to stand in for a deep one.
#[inline(always)]
pub(super) fn probcut(is_improving: bool) -> i32 {
    tunables::probcut_base() - tunables::probcut_improving() * i32::from(is_improving)
}

/// How many moves are tried before the remaining quiet ones are given up.
#[inline(always)]
pub(super) fn late_move_count(depth: Depth, is_improving: bool) -> i32 {
    (tunables::late_move_base() + tunables::late_move_per_square_ply() * depth * depth / 16)
        >> u32::from(!is_improving)
}

/// The most that a quiet move is expected to gain.
#[inline(always)]
pub(super) fn futility(depth: Depth, history: i32) -> i32 {
    tunables::futility_base()
        + tunables::futility_per_ply() * depth
        + history / tunables::futility_history()
}

/// The most material that a quiet move may give away and still be searched.
#[inline(always)]
pub(super) fn quiet_sacrifice(depth: Depth) -> i32 {
    tunables::quiet_exchange_per_square_ply() * depth * depth
}

/// The same, for a capture or promotion.
#[inline(always)]
pub(super) fn noisy_sacrifice(depth: Depth, history: i32) -> i32 {
    (tunables::noisy_exchange_per_ply() * depth + history / tunables::noisy_exchange_history())
        .max(0)
}

/// How far below the hash move all others must stay for it to count as the only good one.
#[inline(always)]
pub(super) fn singular(depth: Depth) -> i32 {
    tunables::singular_per_ply() * depth / 16
}

/// The reduction of a late move, before anything else is known about it.
#[inline(always)]
pub(super) fn late_move_reduction(depth: Depth, move_number: i32) -> i32 {
    let product =
        LOGARITHMS[depth as u8 as usize] * LOGARITHMS[move_number.min(255) as u8 as usize];
    tunables::reduction_base() + ((tunables::reduction_slope() * product) >> (2 * LOGARITHM_BITS))
}

#[inline(always)]
pub(super) fn history_bonus(depth: Depth) -> i32 {
    (tunables::bonus_per_ply() * (2 * depth - 1) / 2).min(tunables::bonus_limit())
}

#[inline(always)]
pub(super) fn history_penalty(depth: Depth) -> i32 {
    (tunables::penalty_per_ply() * (2 * depth - 1) / 2).min(tunables::penalty_limit())
}

const LOGARITHM_BITS: u32 = 6;

/// Binary logarithms in fixed point. Floating point might round differently on another platform,
/// and then the same search would visit other nodes.
const LOGARITHMS: [i32; 256] = {
    let mut table = [0; 256];
    let mut number = 1;
    while number < table.len() {
        let mut logarithm = number.ilog2();
        // Squaring a value between one and two doubles its logarithm, which uncovers the next bit.
        let mut rest = (number as u64) << 24 >> logarithm;
        let mut bits = 0;
        while bits < LOGARITHM_BITS {
            rest = (rest * rest) >> 24;
            let bit = (rest >> 25) as u32;
            (logarithm, rest, bits) = (2 * logarithm + bit, rest >> bit, bits + 1);
        }
        table[number] = logarithm as i32;
        number += 1;
    }
    table
};

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_logarithms_are_right_to_their_last_bit() {
        for (number, &logarithm) in LOGARITHMS.iter().enumerate().skip(1) {
            let exact = (number as f64).log2() * f64::from(1 << LOGARITHM_BITS);
            assert_eq!(logarithm, exact as i32, "{number}");
        }
    }

    #[test]
    fn later_moves_and_deeper_searches_are_reduced_more() {
        for (depth, number) in (1..200).flat_map(|depth| (1..300).map(move |n| (depth, n))) {
            let reduction = late_move_reduction(depth, number);
            assert!(reduction >= 0);
            assert!(late_move_reduction(depth + 1, number) >= reduction);
            assert!(late_move_reduction(depth, number + 1) >= reduction);
        }
    }
}
