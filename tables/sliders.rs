//! The tables behind bishop and rook attacks.

use std::array;

use crate::geometry::{self, BISHOP_STEPS, ROOK_STEPS, Step};
use crate::magics;
use crate::random::Random;
use crate::slider_index::SliderIndex;

/// Fancy magic bitboards.
pub struct Sliders {
    /// For each square, the bishop's index and the rook's.
    pub indexes: [[SliderIndex; 2]; 64],
    pub by_magic: Vec<u64>,
}

pub fn generate() -> Sliders {
    let mut by_magic = Vec::new();
    let mut random = Random::new(2);
    let mut add = |square: usize, steps: &[Step]| {
        let mask = geometry::blocking_squares(square, steps);
        let patterns: Vec<(u64, u64)> = subsets(mask)
            .map(|blockers| (blockers, geometry::slides(square, steps, blockers)))
            .collect();
        let index = SliderIndex {
            mask,
            magic: magics::find(mask, &patterns, &mut random),
            offset: by_magic.len() as u32,
            shift: mask.count_zeros(),
        };
        by_magic.resize(by_magic.len() + patterns.len(), 0);
        for (blockers, attacks) in patterns {
            by_magic[index.by_magic(blockers)] = attacks;
        }
        index
    };
    let indexes = array::from_fn(|square| [add(square, &BISHOP_STEPS), add(square, &ROOK_STEPS)]);
    Sliders { indexes, by_magic }
}

/// For each square, its two diagonals and then its rank and file: the line's squares, and 256 times
/// the number of them that come before this one.
pub fn lines_through() -> impl Iterator<Item = u64> {
    (0..64).flat_map(|square| {
        BISHOP_STEPS.chunks(2).chain(ROOK_STEPS.chunks(2)).flat_map(move |steps| {
            let line = geometry::rays(square, steps) | 1 << square;
            [line, 256 * u64::from((line & ((1 << square) - 1)).count_ones())]
        })
    })
}

/// Every subset of `mask`.
fn subsets(mask: u64) -> impl Iterator<Item = u64> {
    let next = move |&subset: &u64| (subset != mask).then(|| subset.wrapping_sub(mask) & mask);
    std::iter::successors(Some(0), next)
}
