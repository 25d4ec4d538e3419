//! Eight 64-bit words in one AVX-512 register, for work on several bitboards at once.

use std::arch::x86_64::*;
use std::mem::transmute;
use std::ops::{Add, BitAnd, BitOr, BitXor, Not, Shl, Shr, Sub};

use super::x86::{Avx512, IceLake};

/// Eight words. Only an [`Avx512`] token makes one, so it proves that tier's instructions too.
/// The compiler fuses its operators, three operands at a time.
#[derive(Clone, Copy)]
pub(crate) struct Lanes(__m512i);

/// Calls intrinsics that a value in scope proves the CPU to have.
macro_rules! proved {
    ($work:expr) => {
        // SAFETY: `Lanes` and the tokens exist only where their instructions were detected, and
        // any 64 bytes are a register as well as an array of numbers.
        unsafe { $work }
    };
}

macro_rules! operators {
    ($($operator:ident $method:ident $intrinsic:ident,)*) => {$(
        impl $operator for Lanes {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                Self(proved!($intrinsic(self.0, other.0)))
            }
        }

        impl $operator<u64> for Lanes {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: u64) -> Self {
                self.$method([other; 8])
            }
        }

        impl $operator<[u64; 8]> for Lanes {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: [u64; 8]) -> Self {
                self.$method(self.another(other))
            }
        }
    )*};
}

// Sums wrap round, and a shift by 64 or more gives zero.
operators! {
    BitAnd bitand _mm512_and_si512,
    BitOr bitor _mm512_or_si512,
    BitXor bitxor _mm512_xor_si512,
    Add add _mm512_add_epi64,
    Sub sub _mm512_sub_epi64,
    Shl shl _mm512_sllv_epi64,
    Shr shr _mm512_srlv_epi64,
}

impl Not for Lanes {
    type Output = Self;

    #[inline(always)]
    fn not(self) -> Self {
        self ^ u64::MAX
    }
}

impl Avx512 {
    #[inline(always)]
    pub fn lanes(self, words: [u64; 8]) -> Lanes {
        Lanes(proved!(transmute::<[u64; 8], __m512i>(words)))
    }

    #[inline(always)]
    pub fn splat(self, word: u64) -> Lanes {
        self.lanes([word; 8])
    }
}

impl Lanes {
    /// Other words, made with this value as the proof.
    #[inline(always)]
    pub fn another(self, words: [u64; 8]) -> Self {
        Self(proved!(transmute::<[u64; 8], __m512i>(words)))
    }

    #[inline(always)]
    pub fn zero(self) -> Self {
        self.another([0; 8])
    }

    #[inline(always)]
    pub fn words(self) -> [u64; 8] {
        proved!(transmute::<__m512i, [u64; 8]>(self.0))
    }

    /// The lanes that `sources` name, by their lowest three bits.
    #[inline(always)]
    pub fn shuffle(self, sources: [u64; 8]) -> Self {
        Self(proved!(_mm512_permutexvar_epi64(self.another(sources).0, self.0)))
    }

    /// The entries that the lanes' lowest three bits name.
    #[inline(always)]
    pub fn look_up(self, table: [u64; 8]) -> Self {
        Self(proved!(_mm512_permutexvar_epi64(self.0, self.another(table).0)))
    }

    /// The same by the lowest four bits.
    #[inline(always)]
    pub fn look_up_twice_as_many(self, table: [u64; 16]) -> Self {
        Self(proved!({
            let [low, high] = transmute::<[u64; 16], [__m512i; 2]>(table);
            _mm512_permutex2var_epi64(low, self.0, high)
        }))
    }

    /// These lanes, but for those under `mask`, which come from `other`.
    #[inline(always)]
    pub fn blend(self, mask: u8, other: Self) -> Self {
        Self(proved!(_mm512_mask_mov_epi64(self.0, mask, other.0)))
    }

    /// These lanes where `condition` is not zero, and zero elsewhere.
    #[inline(always)]
    pub fn only_where(self, condition: Self) -> Self {
        Self(proved!(_mm512_maskz_mov_epi64(condition.nonzero(), self.0)))
    }

    /// A bit for each lane that is not zero.
    #[inline(always)]
    pub fn nonzero(self) -> u8 {
        proved!(_mm512_test_epi64_mask(self.0, self.0))
    }

    #[inline(always)]
    pub fn at_most(self, limit: u64) -> Self {
        Self(proved!(_mm512_min_epu64(self.0, self.another([limit; 8]).0)))
    }

    #[inline(always)]
    pub fn leading_zeros(self) -> Self {
        Self(proved!(_mm512_lzcnt_epi64(self.0)))
    }

    /// The highest set bit and all above it; every bit, if none is set.
    #[inline(always)]
    pub fn highest_and_above(self) -> Self {
        Self(proved!(_mm512_srav_epi64(self.another([1 << 63; 8]).0, self.leading_zeros().0)))
    }

    #[inline(always)]
    pub fn rotate_right(self, bits: Self) -> Self {
        Self(proved!(_mm512_rorv_epi64(self.0, bits.0)))
    }

    /// The union of all eight.
    #[inline(always)]
    pub fn union(self) -> u64 {
        proved!(_mm512_reduce_or_epi64(self.0)) as u64
    }
}

impl IceLake {
    #[inline(always)]
    pub fn count_ones(self, lanes: Lanes) -> Lanes {
        Lanes(proved!(_mm512_popcnt_epi64(lanes.0)))
    }

    /// Reads the first six lanes as bit planes: for each of the 64 places, their bits there make a
    /// number, whose entry in `table` is that byte of the result.
    #[inline(always)]
    pub fn look_up_planes(self, planes: Lanes, table: [u8; 64]) -> Lanes {
        /// Gathers the same byte of every lane into one word, the last lane's first.
        const TRANSPOSE_BYTES: [u8; 64] = {
            let (mut sources, mut index) = ([0; _], 0);
            while index < sources.len() {
                sources[index] = (8 * (7 - index % 8) + index / 8) as u8;
                index += 1;
            }
            sources
        };
        const EACH_BIT: i64 = i64::from_le_bytes([1, 2, 4, 8, 16, 32, 64, 128]);
        proved!({
            let rows =
                _mm512_permutexvar_epi8(transmute::<[u8; 64], __m512i>(TRANSPOSE_BYTES), planes.0);
            // Multiplying by a word as a matrix of bits transposes it.
            let numbers = _mm512_gf2p8affine_epi64_epi8::<0>(_mm512_set1_epi64(EACH_BIT), rows);
            Lanes(_mm512_permutexvar_epi8(numbers, transmute::<[u8; 64], __m512i>(table)))
        })
    }

    /// The first 32 of the bytes under `mask`, packed and widened to 16 bits. Junk follows.
    #[inline(always)]
    pub fn compress_bytes(self, mask: u64, Lanes(bytes): Lanes) -> Lanes {
        proved!({
            // Merging into the source avoids a false dependency that zeroing has on Zen.
            let packed = _mm512_mask_compress_epi8(bytes, mask, bytes);
            Lanes(_mm512_cvtepu8_epi16(_mm512_castsi512_si256(packed)))
        })
    }

    /// Packs the 16-bit quarters of `values` whose quarters in `keep` are not zero, and counts them.
    /// Junk follows.
    #[inline(always)]
    pub fn compress_quarters(self, values: Lanes, keep: Lanes) -> (Lanes, u32) {
        proved!({
            let mask = _mm512_test_epi16_mask(keep.0, keep.0);
            (Lanes(_mm512_mask_compress_epi16(values.0, mask, values.0)), mask.count_ones())
        })
    }
}
