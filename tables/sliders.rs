//! Bishop and rook attacks for every pattern of blockers.

use std::array;

use crate::geometry::{self, BISHOP_STEPS, ROOK_STEPS, Step};
use crate::magics;
use crate::random::Random;
use crate::slider_index::SliderIndex;

/// The same attacks in two orders, which share their offsets.
pub struct Sliders {
    /// For each square, the bishop's index and the rook's.
    pub indexes: [[SliderIndex; 2]; 64],
    pub by_pext: Vec<u64>,
    pub by_magic: Vec<u64>,
}

pub fn generate() -> Sliders {
    let (mut by_pext, mut by_magic) = (Vec::new(), Vec::new());
    let mut random = Random::new(2);
    let mut add = |square: usize, steps: &[Step]| {
        let mask = geometry::blocking_squares(square, steps);
        let patterns: Vec<(u64, u64)> = subsets(mask)
            .map(|blockers| (blockers, geometry::slides(square, steps, blockers)))
            .collect();
        let index = SliderIndex {
            mask,
            magic: magics::find(mask, &patterns, &mut random),
            offset: by_pext.len() as u32,
            shift: mask.count_zeros(),
        };
        by_pext.extend(patterns.iter().map(|&(_, attacks)| attacks));
        by_magic.resize(by_pext.len(), 0);
        for (blockers, attacks) in patterns {
            by_magic[index.by_magic(blockers)] = attacks;
        }
        index
    };
    let indexes = array::from_fn(|square| [add(square, &BISHOP_STEPS), add(square, &ROOK_STEPS)]);
    Sliders { indexes, by_pext, by_magic }
}

/// Every subset of `mask` in rising order. That is also the order of their PEXT values, so the
/// machine that builds needs no such instruction.
fn subsets(mask: u64) -> impl Iterator<Item = u64> {
    let next = move |&subset: &u64| (subset != mask).then(|| subset.wrapping_sub(mask) & mask);
    std::iter::successors(Some(0), next)
}
