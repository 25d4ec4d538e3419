//! The search for the multipliers of magic bitboards.

use crate::random::Random;
use crate::slider_index::SliderIndex;

/// Tries multipliers until one keeps apart all patterns of blockers whose attacks differ.
///
/// `patterns` holds each set of blockers with its attacks.
pub fn find(mask: u64, patterns: &[(u64, u64)], random: &mut Random) -> u64 {
    let mut index = SliderIndex { mask, magic: 0, offset: 0, shift: mask.count_zeros() };
    // Neighbouring patterns seldom collide, so a bad multiplier fails sooner in a random order.
    let mut patterns = patterns.to_vec();
    patterns.sort_by_cached_key(|_| random.next());
    // Stamping each slot with its attempt saves clearing them all between attempts.
    let mut slots = vec![(0_u32, 0_u64); patterns.len()];
    let (patterns, slots) = (patterns.as_slice(), slots.as_mut_slice());

    'attempts: for attempt in 1.. {
        // Good multipliers have few bits, yet carry many of the mask's to the top.
        index.magic = random.next() & random.next() & random.next();
        if (mask.wrapping_mul(index.magic) >> 56).count_ones() < 6 {
            continue;
        }
        for &(blockers, attacks) in patterns {
            let slot = &mut slots[index.by_magic(blockers)];
            if slot.0 == attempt && slot.1 != attacks {
                continue 'attempts;
            }
            *slot = (attempt, attacks);
        }
        break;
    }
    index.magic
}
