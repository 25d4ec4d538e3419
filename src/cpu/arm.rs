//! The tier of 64-bit ARM.

use std::arch::aarch64::*;

use super::Cpu;
use super::vector::{BytePairs, Floats, Shorts, Sums, Vectors, by_register};

/// NEON vectors, with magic multiplication.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Neon(());

impl Neon {
    pub fn detect() -> Option<Self> {
        std::arch::is_aarch64_feature_detected!("neon").then_some(Self(()))
    }
}

impl Cpu for Neon {
    #[inline(always)]
    fn enter<R>(self, work: impl FnOnce() -> R) -> R {
        #[target_feature(enable = "neon")]
        #[inline]
        fn with_neon<R>(work: impl FnOnce() -> R) -> R {
            work()
        }
        // SAFETY: the token exists only where `detect` found NEON.
        unsafe { with_neon(work) }
    }
}

/// The portable forms of the other operations already compile to NEON.
impl Vectors for Neon {
    #[inline(always)]
    fn add_shorts(self, left: Shorts, right: Shorts) -> Shorts {
        by_register!([int16x8_t; 4], |left, right| vaddq_s16(left, right))
    }

    #[inline(always)]
    fn saturating_add_shorts(self, left: Shorts, right: Shorts) -> Shorts {
        by_register!([int16x8_t; 4], |left, right| vqaddq_s16(left, right))
    }

    #[inline(always)]
    fn subtract_shorts(self, left: Shorts, right: Shorts) -> Shorts {
        by_register!([int16x8_t; 4], |left, right| vsubq_s16(left, right))
    }

    #[inline(always)]
    fn add_weighted_squares(
        self,
        sums: Sums,
        values: Shorts,
        weights: Shorts,
        ceiling: i16,
    ) -> Sums {
        by_register!([int16x8_t; 4], |sums, values, weights| {
            let clipped = vminq_s16(vmaxq_s16(values, vdupq_n_s16(0)), vdupq_n_s16(ceiling));
            let weighted = vmulq_s16(clipped, weights);
            let sums = vreinterpretq_s32_s16(sums);
            let sums = vmlal_s16(sums, vget_low_s16(weighted), vget_low_s16(clipped));
            vreinterpretq_s16_s32(vmlal_high_s16(sums, weighted, clipped))
        })
    }

    #[inline(always)]
    fn add_weighted_pair(self, sums: Shorts, weights: BytePairs, inputs: [u8; 2]) -> Shorts {
        by_register!([int16x8_t; 4], |sums, weights| {
            let inputs = vreinterpretq_s8_s16(vdupq_n_s16(i16::from_le_bytes(inputs)));
            let weights = vreinterpretq_s8_s16(weights);
            let low = vmull_s8(vget_low_s8(weights), vget_low_s8(inputs));
            vqaddq_s16(sums, vpaddq_s16(low, vmull_high_s8(weights, inputs)))
        })
    }

    #[inline(always)]
    fn multiply_add(self, left: Floats, right: Floats, addend: Floats) -> Floats {
        by_register!([float32x4_t; 4], |left, right, addend| vfmaq_f32(addend, left, right))
    }
}
