//! Vector arithmetic in SSE2, AVX2 and AVX-512.

use std::arch::x86_64::*;
use std::mem::{MaybeUninit, transmute};

use super::Baseline;
use super::vector::{BytePairs, Floats, Halves, Shorts, Sums, Vectors, by_register};
use super::x86::{Avx2, Avx512};

/// Every x86-64 CPU has SSE2. The portable forms of the other operations already compile to it.
impl Vectors for Baseline {
    #[inline(always)]
    fn differences(self, left: &[u8; 64], right: &[u8; 64]) -> u64 {
        // SAFETY: any 64 bytes are four registers, and SSE2 is always there.
        unsafe {
            let left = transmute::<[u8; 64], [__m128i; 4]>(*left);
            let right = transmute::<[u8; 64], [__m128i; 4]>(*right);
            let mut equal = 0;
            for index in 0..4 {
                let bits = _mm_movemask_epi8(_mm_cmpeq_epi8(left[index], right[index]));
                equal |= (bits as u64) << (16 * index);
            }
            !equal
        }
    }

    #[inline(always)]
    fn larger_bytes(self, left: [u8; 32], right: [u8; 32]) -> [u8; 32] {
        by_register!([__m128i; 2], |left, right| _mm_max_epu8(left, right))
    }

    #[inline(always)]
    fn add_shorts(self, left: Shorts, right: Shorts) -> Shorts {
        by_register!([__m128i; 4], |left, right| _mm_add_epi16(left, right))
    }

    #[inline(always)]
    fn saturating_add_shorts(self, left: Shorts, right: Shorts) -> Shorts {
        by_register!([__m128i; 4], |left, right| _mm_adds_epi16(left, right))
    }

    #[inline(always)]
    fn subtract_shorts(self, left: Shorts, right: Shorts) -> Shorts {
        by_register!([__m128i; 4], |left, right| _mm_sub_epi16(left, right))
    }

    #[inline(always)]
    fn add_weighted_squares(
        self,
        sums: Sums,
        values: Shorts,
        weights: Shorts,
        ceiling: i16,
    ) -> Sums {
        by_register!([__m128i; 4], |sums, values, weights| {
            let positive = _mm_max_epi16(values, _mm_setzero_si128());
            let clipped = _mm_min_epi16(positive, _mm_set1_epi16(ceiling));
            _mm_add_epi32(sums, _mm_madd_epi16(_mm_mullo_epi16(clipped, weights), clipped))
        })
    }

    #[inline(always)]
    fn add_weighted_pair(self, sums: Shorts, weights: BytePairs, inputs: [u8; 2]) -> Shorts {
        by_register!([__m128i; 4], |sums, weights| {
            let first = _mm_srai_epi16::<8>(_mm_slli_epi16::<8>(weights));
            let first = _mm_mullo_epi16(first, _mm_set1_epi16(inputs[0].into()));
            let second = _mm_srai_epi16::<8>(weights);
            let second = _mm_mullo_epi16(second, _mm_set1_epi16(inputs[1].into()));
            _mm_adds_epi16(sums, _mm_add_epi16(first, second))
        })
    }
}

impl<const PEXT: bool> Vectors for Avx2<PEXT> {
    #[inline(always)]
    fn differences(self, left: &[u8; 64], right: &[u8; 64]) -> u64 {
        // SAFETY: any 64 bytes are two registers, and the token proves AVX2.
        unsafe {
            let left = transmute::<[u8; 64], [__m256i; 2]>(*left);
            let right = transmute::<[u8; 64], [__m256i; 2]>(*right);
            let low = _mm256_movemask_epi8(_mm256_cmpeq_epi8(left[0], right[0])) as u32;
            let high = _mm256_movemask_epi8(_mm256_cmpeq_epi8(left[1], right[1])) as u32;
            !(u64::from(high) << 32 | u64::from(low))
        }
    }

    #[inline(always)]
    fn larger_bytes(self, left: [u8; 32], right: [u8; 32]) -> [u8; 32] {
        by_register!([__m256i; 1], |left, right| _mm256_max_epu8(left, right))
    }

    #[inline(always)]
    fn add_shorts(self, left: Shorts, right: Shorts) -> Shorts {
        by_register!([__m256i; 2], |left, right| _mm256_add_epi16(left, right))
    }

    #[inline(always)]
    fn saturating_add_shorts(self, left: Shorts, right: Shorts) -> Shorts {
        by_register!([__m256i; 2], |left, right| _mm256_adds_epi16(left, right))
    }

    #[inline(always)]
    fn subtract_shorts(self, left: Shorts, right: Shorts) -> Shorts {
        by_register!([__m256i; 2], |left, right| _mm256_sub_epi16(left, right))
    }

    #[inline(always)]
    fn add_weighted_squares(
        self,
        sums: Sums,
        values: Shorts,
        weights: Shorts,
        ceiling: i16,
    ) -> Sums {
        by_register!([__m256i; 2], |sums, values, weights| {
            let positive = _mm256_max_epi16(values, _mm256_setzero_si256());
            let clipped = _mm256_min_epi16(positive, _mm256_set1_epi16(ceiling));
            _mm256_add_epi32(sums, _mm256_madd_epi16(_mm256_mullo_epi16(clipped, weights), clipped))
        })
    }

    #[inline(always)]
    fn add_weighted_pair(self, sums: Shorts, weights: BytePairs, inputs: [u8; 2]) -> Shorts {
        by_register!([__m256i; 2], |sums, weights| {
            let inputs = _mm256_set1_epi16(i16::from_le_bytes(inputs));
            _mm256_adds_epi16(sums, _mm256_maddubs_epi16(inputs, weights))
        })
    }

    #[inline(always)]
    fn total(self, sums: Sums) -> i32 {
        // SAFETY: any 64 bytes are two registers, and the token proves AVX2.
        unsafe {
            let [low, high] = transmute::<Sums, [__m256i; 2]>(sums);
            let eight = _mm256_add_epi32(low, high);
            let four =
                _mm_add_epi32(_mm256_castsi256_si128(eight), _mm256_extracti128_si256::<1>(eight));
            let two = _mm_add_epi32(four, _mm_unpackhi_epi64(four, four));
            _mm_cvtsi128_si32(_mm_add_epi32(two, _mm_shuffle_epi32::<1>(two)))
        }
    }

    #[inline(always)]
    fn widen(self, values: Shorts) -> [Floats; 2] {
        let even = by_register!([__m256i; 2], |values| {
            let even = _mm256_srai_epi32::<16>(_mm256_slli_epi32::<16>(values));
            _mm256_castps_si256(_mm256_cvtepi32_ps(even))
        });
        let odd = by_register!([__m256i; 2], |values| {
            _mm256_castps_si256(_mm256_cvtepi32_ps(_mm256_srai_epi32::<16>(values)))
        });
        [even, odd]
    }

    #[inline(always)]
    fn narrow(self, [even, odd]: [Floats; 2]) -> Shorts {
        by_register!([__m256; 2], |even, odd| {
            let odd = _mm256_slli_epi32::<16>(_mm256_cvtps_epi32(odd));
            _mm256_castsi256_ps(_mm256_blend_epi16::<0xaa>(_mm256_cvtps_epi32(even), odd))
        })
    }

    #[inline(always)]
    fn pack(self, [first, second]: [Floats; 2]) -> Halves {
        by_register!([__m256i; 2], |first, second| {
            let rounding = _mm256_set1_epi32(Halves::ROUNDING as i32);
            let lower = _mm256_srli_epi32::<16>(_mm256_add_epi32(first, rounding));
            let upper = _mm256_set1_epi32(Halves::UPPER as i32);
            _mm256_or_si256(lower, _mm256_and_si256(_mm256_add_epi32(second, rounding), upper))
        })
    }

    #[inline(always)]
    fn unpack(self, halves: Halves) -> [Floats; 2] {
        let first = by_register!([__m256i; 2], |halves| _mm256_slli_epi32::<16>(halves));
        let second = by_register!([__m256i; 2], |halves| {
            _mm256_and_si256(halves, _mm256_set1_epi32(Halves::UPPER as i32))
        });
        [first, second]
    }

    #[inline(always)]
    fn float_total(self, values: Floats) -> f32 {
        // SAFETY: any 64 bytes are two registers, and the token proves AVX2.
        unsafe {
            let [low, high] = transmute::<Floats, [__m256; 2]>(values);
            let eight = _mm256_add_ps(low, high);
            let four = _mm_add_ps(_mm256_castps256_ps128(eight), _mm256_extractf128_ps::<1>(eight));
            let two = _mm_add_ps(four, _mm_movehl_ps(four, four));
            _mm_cvtss_f32(_mm_add_ss(two, _mm_movehdup_ps(two)))
        }
    }

    #[inline(always)]
    fn add(self, left: Floats, right: Floats) -> Floats {
        by_register!([__m256; 2], |left, right| _mm256_add_ps(left, right))
    }

    #[inline(always)]
    fn multiply(self, left: Floats, right: Floats) -> Floats {
        by_register!([__m256; 2], |left, right| _mm256_mul_ps(left, right))
    }

    #[inline(always)]
    fn multiply_add(self, left: Floats, right: Floats, addend: Floats) -> Floats {
        by_register!([__m256; 2], |left, right, addend| _mm256_fmadd_ps(left, right, addend))
    }

    #[inline(always)]
    fn clip(self, values: Floats, floor: f32, ceiling: f32) -> Floats {
        by_register!([__m256; 2], |values| {
            _mm256_min_ps(_mm256_max_ps(values, _mm256_set1_ps(floor)), _mm256_set1_ps(ceiling))
        })
    }

    #[inline(always)]
    fn keep_below(self, values: Floats, limit: f32) -> Floats {
        by_register!([__m256; 2], |values| {
            _mm256_and_ps(_mm256_cmp_ps::<_CMP_LT_OQ>(values, _mm256_set1_ps(limit)), values)
        })
    }
}

impl Vectors for Avx512 {
    #[inline(always)]
    fn differences(self, left: &[u8; 64], right: &[u8; 64]) -> u64 {
        // SAFETY: any 64 bytes are a register, and the token proves AVX-512.
        unsafe {
            let left = transmute::<[u8; 64], __m512i>(*left);
            _mm512_cmpneq_epi8_mask(left, transmute::<[u8; 64], __m512i>(*right))
        }
    }

    #[inline(always)]
    fn larger_bytes(self, left: [u8; 32], right: [u8; 32]) -> [u8; 32] {
        by_register!([__m256i; 1], |left, right| _mm256_max_epu8(left, right))
    }

    #[inline(always)]
    fn add_shorts(self, left: Shorts, right: Shorts) -> Shorts {
        by_register!([__m512i; 1], |left, right| _mm512_add_epi16(left, right))
    }

    #[inline(always)]
    fn saturating_add_shorts(self, left: Shorts, right: Shorts) -> Shorts {
        by_register!([__m512i; 1], |left, right| _mm512_adds_epi16(left, right))
    }

    #[inline(always)]
    fn subtract_shorts(self, left: Shorts, right: Shorts) -> Shorts {
        by_register!([__m512i; 1], |left, right| _mm512_sub_epi16(left, right))
    }

    #[inline(always)]
    fn shift_shorts_right(self, values: Shorts, bits: u32) -> Shorts {
        by_register!([__m512i; 1], |values| _mm512_sra_epi16(
            values,
            _mm_cvtsi32_si128(bits as i32)
        ))
    }

    #[inline(always)]
    fn select_shorts(self, mask: u32, chosen: Shorts, others: Shorts) -> Shorts {
        by_register!([__m512i; 1], |chosen, others| _mm512_mask_mov_epi16(others, mask, chosen))
    }

    #[inline(always)]
    fn compress_pairs(
        self,
        mask: u32,
        high: Shorts,
        low: Shorts,
        words: &mut [MaybeUninit<u32>; Shorts::LANES],
    ) {
        /// Unpacking takes the lanes four at a time, by turns.
        const LOWER_FOURS: u32 = 0x0f0f_0f0f;
        // SAFETY: any 64 bytes are a register, and the token proves AVX-512 and BMI2. Each store is
        // of 16 words, and the second begins no more than 16 into the 32.
        unsafe {
            let (high, low) =
                (transmute::<Shorts, __m512i>(high), transmute::<Shorts, __m512i>(low));
            let (first, second) = (_pext_u32(mask, LOWER_FOURS), _pext_u32(mask, !LOWER_FOURS));
            let packed =
                _mm512_maskz_compress_epi32(first as u16, _mm512_unpacklo_epi16(low, high));
            _mm512_storeu_si512(words.as_mut_ptr().cast(), packed);
            let packed =
                _mm512_maskz_compress_epi32(second as u16, _mm512_unpackhi_epi16(low, high));
            _mm512_storeu_si512(words.as_mut_ptr().add(first.count_ones() as usize).cast(), packed);
        }
    }

    #[inline(always)]
    fn add_weighted_squares(
        self,
        sums: Sums,
        values: Shorts,
        weights: Shorts,
        ceiling: i16,
    ) -> Sums {
        by_register!([__m512i; 1], |sums, values, weights| {
            let positive = _mm512_max_epi16(values, _mm512_setzero_si512());
            let clipped = _mm512_min_epi16(positive, _mm512_set1_epi16(ceiling));
            _mm512_add_epi32(sums, _mm512_madd_epi16(_mm512_mullo_epi16(clipped, weights), clipped))
        })
    }

    #[inline(always)]
    fn add_weighted_pair(self, sums: Shorts, weights: BytePairs, inputs: [u8; 2]) -> Shorts {
        by_register!([__m512i; 1], |sums, weights| {
            let inputs = _mm512_set1_epi16(i16::from_le_bytes(inputs));
            _mm512_adds_epi16(sums, _mm512_maddubs_epi16(inputs, weights))
        })
    }

    #[inline(always)]
    fn total(self, sums: Sums) -> i32 {
        // SAFETY: any 64 bytes are a register, and the token proves AVX-512.
        unsafe { _mm512_reduce_add_epi32(transmute::<Sums, __m512i>(sums)) }
    }

    #[inline(always)]
    fn widen(self, values: Shorts) -> [Floats; 2] {
        let even = by_register!([__m512i; 1], |values| {
            let even = _mm512_srai_epi32::<16>(_mm512_slli_epi32::<16>(values));
            _mm512_castps_si512(_mm512_cvtepi32_ps(even))
        });
        let odd = by_register!([__m512i; 1], |values| {
            _mm512_castps_si512(_mm512_cvtepi32_ps(_mm512_srai_epi32::<16>(values)))
        });
        [even, odd]
    }

    #[inline(always)]
    fn narrow(self, [even, odd]: [Floats; 2]) -> Shorts {
        by_register!([__m512; 1], |even, odd| {
            let odd = _mm512_slli_epi32::<16>(_mm512_cvtps_epi32(odd));
            _mm512_castsi512_ps(_mm512_mask_blend_epi16(0xaaaa_aaaa, _mm512_cvtps_epi32(even), odd))
        })
    }

    #[inline(always)]
    fn pack(self, [first, second]: [Floats; 2]) -> Halves {
        by_register!([__m512i; 1], |first, second| {
            let rounding = _mm512_set1_epi32(Halves::ROUNDING as i32);
            let lower = _mm512_srli_epi32::<16>(_mm512_add_epi32(first, rounding));
            let upper = _mm512_set1_epi32(Halves::UPPER as i32);
            _mm512_or_si512(lower, _mm512_and_si512(_mm512_add_epi32(second, rounding), upper))
        })
    }

    #[inline(always)]
    fn unpack(self, halves: Halves) -> [Floats; 2] {
        let first = by_register!([__m512i; 1], |halves| _mm512_slli_epi32::<16>(halves));
        let second = by_register!([__m512i; 1], |halves| {
            _mm512_and_si512(halves, _mm512_set1_epi32(Halves::UPPER as i32))
        });
        [first, second]
    }

    #[inline(always)]
    fn float_total(self, values: Floats) -> f32 {
        // SAFETY: any 64 bytes are a register, and the token proves AVX-512.
        unsafe { _mm512_reduce_add_ps(transmute::<Floats, __m512>(values)) }
    }

    #[inline(always)]
    fn add(self, left: Floats, right: Floats) -> Floats {
        by_register!([__m512; 1], |left, right| _mm512_add_ps(left, right))
    }

    #[inline(always)]
    fn multiply(self, left: Floats, right: Floats) -> Floats {
        by_register!([__m512; 1], |left, right| _mm512_mul_ps(left, right))
    }

    #[inline(always)]
    fn multiply_add(self, left: Floats, right: Floats, addend: Floats) -> Floats {
        by_register!([__m512; 1], |left, right, addend| _mm512_fmadd_ps(left, right, addend))
    }

    #[inline(always)]
    fn clip(self, values: Floats, floor: f32, ceiling: f32) -> Floats {
        by_register!([__m512; 1], |values| {
            _mm512_min_ps(_mm512_max_ps(values, _mm512_set1_ps(floor)), _mm512_set1_ps(ceiling))
        })
    }

    #[inline(always)]
    fn keep_below(self, values: Floats, limit: f32) -> Floats {
        by_register!([__m512; 1], |values| {
            _mm512_maskz_mov_ps(
                _mm512_cmp_ps_mask::<_CMP_LT_OQ>(values, _mm512_set1_ps(limit)),
                values,
            )
        })
    }
}
