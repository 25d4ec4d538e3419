//! The formulas of pruning and reduction, as pure functions of the tunables.

use super::{Depth, tunables};

/// Reductions are added up in these fractions of a ply, and rounded down once.
pub(super) const PLY: i32 = 1024;

/// Razoring margin, below alpha.
#[inline(always)]
pub(super) fn razoring(depth: Depth) -> i32 {
    tunables::razor_base() + tunables::razor_per_square_ply() * depth * depth
}

/// Reverse futility pruning (RFP) margin, above beta.
#[inline(always)]
pub(super) fn reverse_futility(
    depth: Depth,
    is_improving: bool,
    is_calm: bool,
    correction_size: i32,
    their_move_number: i32,
) -> i32 {
    let margin = tunables::rfp_per_ply() * depth
        + tunables::rfp_per_square_ply() * depth * depth / 16
        + tunables::rfp_correction() * correction_size / 16
        - tunables::rfp_improving() * i32::from(is_improving)
        - refutation(tunables::rfp_refutation(), their_move_number)
        - tunables::rfp_calm() * i32::from(is_calm);
    margin.max(tunables::rfp_min())
}

/// Null move pruning (NMP) margin, above beta.
#[inline(always)]
pub(super) fn null_move(depth: Depth, is_improving: bool) -> i32 {
    tunables::nmp_margin_base()
        - tunables::nmp_margin_per_ply() * depth
        - tunables::nmp_improving() * i32::from(is_improving)
}

/// The NMP reduction R. `lead` is the evaluation less beta.
#[inline(always)]
pub(super) fn null_move_reduction(depth: Depth, lead: i32) -> Depth {
    tunables::nmp_base_reduction()
        + depth / tunables::nmp_depth_divisor()
        + (lead / tunables::nmp_eval_divisor()).min(tunables::nmp_max_eval_reduction())
}

/// ProbCut margin, above beta.
#[inline(always)]
pub(super) fn probcut(is_improving: bool) -> i32 {
    tunables::probcut_base() - tunables::probcut_improving() * i32::from(is_improving)
}

/// Futility: the ordering score that a quiet move needs to be searched, where the evaluation is
/// `deficit` below alpha. It is linear in the deficit, plus a logarithm, since the odds fall
/// fastest near alpha.
#[inline(always)]
pub(super) fn futility(depth: Depth, deficit: i32) -> i32 {
    let (plies, deficit) = (depth - 1, deficit.clamp(-200, 900));
    let doublings = deficit.signum() * (logarithm(6 + deficit.abs() / 4) - logarithm(6));
    let slope = tunables::futility_slope() - tunables::futility_slope_per_ply() * plies.min(8);
    ((slope * doublings) >> LOGARITHM_BITS) + tunables::futility_deficit() * deficit.max(0)
        - tunables::futility_per_ply() * plies
        - tunables::futility_base()
}

/// Late move pruning (LMP): what a move's number adds to that score.
#[inline(always)]
pub(super) fn late_move(depth: Depth, move_number: i32) -> i32 {
    let slope = tunables::lmp_slope() - tunables::lmp_slope_per_ply() * (depth - 1).min(8);
    ((slope * logarithm(move_number)) >> LOGARITHM_BITS) + tunables::lmp_per_move() * move_number
}

/// So much for each doubling of the number of the opponent's last move. The later that came in its
/// order, the likelier it is to be refuted.
#[inline(always)]
pub(super) fn refutation(per_doubling: i32, their_move_number: i32) -> i32 {
    (per_doubling * logarithm(their_move_number)) >> LOGARITHM_BITS
}

/// Capture futility margin: the most that a capture of `material` is expected to gain. One that SEE
/// says is answered keeps little of it.
#[inline(always)]
pub(super) fn capture_futility(depth: Depth, material: i32, history: i32, is_bad: bool) -> i32 {
    let if_kept = tunables::capture_futility_base() + material * 3 / 2 + history / 128;
    tunables::capture_futility_per_ply() * depth + if is_bad { material / 8 } else { if_kept }
}

/// The depth for a quiet move's SEE pruning: about that which LMR would leave it.
#[inline(always)]
pub(super) fn pruning_depth(depth: Depth, move_number: i32, history: i32) -> Depth {
    let reduction =
        lmr_base_reduction(depth, move_number) - history * tunables::history_pruning_depth() / PLY;
    (depth - reduction / PLY).max(0)
}

/// SEE pruning: the most material that a quiet move may give away and still be searched.
#[inline(always)]
pub(super) fn quiet_see(depth: Depth) -> i32 {
    tunables::see_quiet_base() + tunables::see_quiet_per_square_ply() * depth * depth
}

/// The same, for a capture or promotion.
#[inline(always)]
pub(super) fn noisy_see(depth: Depth, history: i32) -> i32 {
    (tunables::see_noisy_per_ply() * depth + history / tunables::see_noisy_history_divisor()).max(0)
}

/// Singular margin: how far below the TT score all other moves must stay. `was_pv` is for a former
/// PV node that is not one now.
#[inline(always)]
pub(super) fn singular(depth: Depth, was_pv: bool) -> i32 {
    (tunables::singular_per_ply() + tunables::singular_former_pv() * i32::from(was_pv)) * depth / 16
}

/// The LMR reduction by depth and move number alone, in [`PLY`] units.
#[inline(always)]
pub(super) fn lmr_base_reduction(depth: Depth, move_number: i32) -> i32 {
    let product = logarithm(depth) * logarithm(move_number);
    tunables::lmr_base() + ((tunables::lmr_slope() * product) >> (2 * LOGARITHM_BITS))
}

#[inline(always)]
pub(super) fn history_bonus(depth: Depth) -> i32 {
    (tunables::history_bonus_per_ply() * (2 * depth - 1) / 2).min(tunables::history_bonus_max())
}

#[inline(always)]
pub(super) fn history_malus(depth: Depth) -> i32 {
    (tunables::history_malus_per_ply() * (2 * depth - 1) / 2).min(tunables::history_malus_max())
}

const LOGARITHM_BITS: u32 = 6;

#[inline(always)]
fn logarithm(number: i32) -> i32 {
    LOGARITHMS[number.min(255) as u8 as usize]
}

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
            let reduction = lmr_base_reduction(depth, number);
            assert!(reduction >= 0);
            assert!(lmr_base_reduction(depth + 1, number) >= reduction);
            assert!(lmr_base_reduction(depth, number + 1) >= reduction);
        }
    }
}
