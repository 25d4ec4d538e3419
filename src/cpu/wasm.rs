//! The tier of WebAssembly.

use std::arch::wasm32::*;
use std::mem::transmute;

use super::Cpu;
use super::vector::{BytePairs, Floats, Shorts, Sums, Vectors, by_register};

/// 128-bit SIMD, with magic multiplication. A browser that lacks it refuses the whole module, so
/// there is nothing to detect, and `make site` turns it on for every function.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Simd128;

impl Cpu for Simd128 {
    #[inline]
    fn enter<R>(self, work: impl FnOnce() -> R) -> R {
        work()
    }
}

/// The portable forms of the other operations already compile to SIMD.
impl Vectors for Simd128 {
    #[inline(always)]
    fn differences(self, left: &[u8; 64], right: &[u8; 64]) -> u64 {
        // SAFETY: any 64 bytes are four registers.
        let [left, right] = unsafe { transmute::<[[u8; 64]; 2], [[v128; 4]; 2]>([*left, *right]) };
        let mut bits = 0;
        for index in 0..4 {
            bits |= u64::from(u8x16_bitmask(u8x16_ne(left[index], right[index]))) << (16 * index);
        }
        bits
    }

    #[inline(always)]
    fn add_shorts(self, left: Shorts, right: Shorts) -> Shorts {
        by_register!([v128; 4], |left, right| i16x8_add(left, right))
    }

    #[inline(always)]
    fn saturating_add_shorts(self, left: Shorts, right: Shorts) -> Shorts {
        by_register!([v128; 4], |left, right| i16x8_add_sat(left, right))
    }

    #[inline(always)]
    fn subtract_shorts(self, left: Shorts, right: Shorts) -> Shorts {
        by_register!([v128; 4], |left, right| i16x8_sub(left, right))
    }

    #[inline(always)]
    fn add_weighted_squares(
        self,
        sums: Sums,
        values: Shorts,
        weights: Shorts,
        ceiling: i16,
    ) -> Sums {
        by_register!([v128; 4], |sums, values, weights| {
            let clipped = i16x8_min(i16x8_max(values, i16x8_splat(0)), i16x8_splat(ceiling));
            i32x4_add(sums, i32x4_dot_i16x8(i16x8_mul(clipped, weights), clipped))
        })
    }

    #[inline(always)]
    fn add_weighted_pair(self, sums: Shorts, weights: BytePairs, inputs: [u8; 2]) -> Shorts {
        by_register!([v128; 4], |sums, weights| {
            let first =
                i16x8_mul(i16x8_shr(i16x8_shl(weights, 8), 8), i16x8_splat(inputs[0].into()));
            let second = i16x8_mul(i16x8_shr(weights, 8), i16x8_splat(inputs[1].into()));
            i16x8_add_sat(sums, i16x8_add(first, second))
        })
    }

    #[inline(always)]
    fn clip(self, values: Floats, floor: f32, ceiling: f32) -> Floats {
        by_register!([v128; 4], |values| {
            f32x4_pmin(f32x4_pmax(values, f32x4_splat(floor)), f32x4_splat(ceiling))
        })
    }
}
