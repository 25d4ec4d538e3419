//! Arithmetic on one cache line of numbers at a time, and its portable form.

use std::array::from_fn;
use std::mem::MaybeUninit;

use bytemuck::{Pod, Zeroable};

macro_rules! cache_lines {
    ($($(#[$doc:meta])* $name:ident: [$number:ty; $lanes:literal]),*) => {$(
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq)]
        #[repr(C, align(64))]
        pub(crate) struct $name(pub [$number; $lanes]);

        const _: () = assert!(size_of::<$name>() == size_of::<[$number; $lanes]>());
        // SAFETY: it holds only numbers, for which zero is a value.
        unsafe impl Zeroable for $name {}
        // SAFETY: it holds only numbers, and the assertion above rules out padding.
        unsafe impl Pod for $name {}
    )*};
}

cache_lines! {
    /// An aligned line of 16-bit integers.
    Shorts: [i16; 32],
    /// Two 8-bit weights for each lane of a [`Shorts`], side by side.
    BytePairs: [i8; 64],
    /// Parts of one sum. Tiers spread it over the lanes differently, and agree on the total.
    Sums: [i32; 16],
    /// An aligned line of floats.
    Floats: [f32; 16],
    /// Two lines of floats in the space of one, each cut to its upper 16 bits.
    Halves: [u32; 16]
}

impl Shorts {
    pub const LANES: usize = 32;
    pub const ZERO: Self = Self([0; _]);

    #[inline(always)]
    pub const fn splat(value: i16) -> Self {
        Self([value; Self::LANES])
    }
}

impl Sums {
    pub const ZERO: Self = Self([0; _]);
}

impl Floats {
    pub const LANES: usize = 16;
    pub const ZERO: Self = Self::splat(0.0);

    #[inline(always)]
    pub const fn splat(value: f32) -> Self {
        Self([value; Self::LANES])
    }
}

impl Halves {
    pub(super) const UPPER: u32 = 0xffff_0000;
    /// Half of the last bit that is kept.
    pub(super) const ROUNDING: u32 = 0x8000;
}

/// Operations on each lane of a line. All tiers agree exactly on integers; floats may
/// differ in their rounding.
pub(crate) trait Vectors: Copy {
    /// A bit for each place in which the bytes differ.
    #[inline(always)]
    fn differences(self, left: &[u8; 64], right: &[u8; 64]) -> u64 {
        (0..64).fold(0, |bits, lane| bits | u64::from(left[lane] != right[lane]) << lane)
    }

    /// The larger byte in each place, for half a line.
    #[inline(always)]
    fn larger_bytes(self, left: [u8; 32], right: [u8; 32]) -> [u8; 32] {
        from_fn(|lane| left[lane].max(right[lane]))
    }

    #[inline(always)]
    fn add_shorts(self, left: Shorts, right: Shorts) -> Shorts {
        Shorts(from_fn(|lane| left.0[lane].wrapping_add(right.0[lane])))
    }

    #[inline(always)]
    fn saturating_add_shorts(self, left: Shorts, right: Shorts) -> Shorts {
        Shorts(from_fn(|lane| left.0[lane].saturating_add(right.0[lane])))
    }

    #[inline(always)]
    fn subtract_shorts(self, left: Shorts, right: Shorts) -> Shorts {
        Shorts(from_fn(|lane| left.0[lane].wrapping_sub(right.0[lane])))
    }

    /// An arithmetic shift, which rounds down.
    #[inline(always)]
    fn shift_shorts_right(self, values: Shorts, bits: u32) -> Shorts {
        Shorts(from_fn(|lane| values.0[lane] >> bits))
    }

    /// `chosen` in the lanes whose bits are set in `mask`, and `others` in the rest.
    #[inline(always)]
    fn select_shorts(self, mask: u32, chosen: Shorts, others: Shorts) -> Shorts {
        Shorts(from_fn(|lane| if mask >> lane & 1 != 0 { chosen } else { others }.0[lane]))
    }

    /// Joins each lane under `mask` of `high` and `low` into a word, and packs those words at the
    /// start of `words`, in any order.
    #[inline(always)]
    fn compress_pairs(
        self,
        mask: u32,
        high: Shorts,
        low: Shorts,
        words: &mut [MaybeUninit<u32>; Shorts::LANES],
    ) {
        let lanes = (0..Shorts::LANES).filter(|lane| mask >> lane & 1 != 0);
        for (word, lane) in words.iter_mut().zip(lanes) {
            word.write((high.0[lane] as u32) << 16 | u32::from(low.0[lane] as u16));
        }
    }

    /// SCReLU: clips each value to `0..=ceiling`, and adds its square times its weight to `sums`.
    /// A clipped value is multiplied by its weight first, in 16 bits.
    #[inline(always)]
    fn add_weighted_squares(
        self,
        sums: Sums,
        values: Shorts,
        weights: Shorts,
        ceiling: i16,
    ) -> Sums {
        let mut total = sums.0[0];
        for (value, weight) in values.0.into_iter().zip(weights.0) {
            let clipped = value.max(0).min(ceiling);
            let weighted = clipped.wrapping_mul(weight);
            total = total.wrapping_add(i32::from(weighted) * i32::from(clipped));
        }
        let mut sums = sums;
        sums.0[0] = total;
        sums
    }

    /// Adds each lane's two weights, times the two `inputs`, with saturation. The inputs must be
    /// below 128, so that the two products together fit in 16 bits.
    #[inline(always)]
    fn add_weighted_pair(self, mut sums: Shorts, weights: BytePairs, inputs: [u8; 2]) -> Shorts {
        for (lane, sum) in sums.0.iter_mut().enumerate() {
            let product = |at: usize| i16::from(weights.0[2 * lane + at]) * i16::from(inputs[at]);
            *sum = sum.saturating_add(product(0) + product(1));
        }
        sums
    }

    #[inline(always)]
    fn total(self, sums: Sums) -> i32 {
        sums.0.into_iter().fold(0, i32::wrapping_add)
    }

    /// The even lanes and the odd lanes, as floats.
    #[inline(always)]
    fn widen(self, values: Shorts) -> [Floats; 2] {
        let even = Floats(from_fn(|lane| values.0[2 * lane].into()));
        [even, Floats(from_fn(|lane| values.0[2 * lane + 1].into()))]
    }

    /// Undoes `widen`, rounding to the nearest integers. They must fit in 16 bits.
    #[inline(always)]
    fn narrow(self, [even, odd]: [Floats; 2]) -> Shorts {
        /// A sum of this size has no bits left for a fraction, and ends in the rounded integer.
        const SHIFT: f32 = 1.5 * (1 << 23) as f32;
        Shorts(from_fn(|lane| ([&even, &odd][lane % 2].0[lane / 2] + SHIFT).to_bits() as i16))
    }

    /// Rounds finite floats to eight significant bits.
    #[inline(always)]
    fn pack(self, [first, second]: [Floats; 2]) -> Halves {
        let rounded = |value: f32| value.to_bits().wrapping_add(Halves::ROUNDING);
        Halves(from_fn(|lane| {
            rounded(first.0[lane]) >> 16 | rounded(second.0[lane]) & Halves::UPPER
        }))
    }

    #[inline(always)]
    fn unpack(self, halves: Halves) -> [Floats; 2] {
        let first = Floats(from_fn(|lane| f32::from_bits(halves.0[lane] << 16)));
        [first, Floats(from_fn(|lane| f32::from_bits(halves.0[lane] & Halves::UPPER)))]
    }

    #[inline(always)]
    fn float_total(self, values: Floats) -> f32 {
        let eight: [f32; 8] = from_fn(|lane| values.0[lane] + values.0[lane + 8]);
        let four: [f32; 4] = from_fn(|lane| eight[lane] + eight[lane + 4]);
        (four[0] + four[2]) + (four[1] + four[3])
    }

    #[inline(always)]
    fn add(self, left: Floats, right: Floats) -> Floats {
        Floats(from_fn(|lane| left.0[lane] + right.0[lane]))
    }

    #[inline(always)]
    fn multiply(self, left: Floats, right: Floats) -> Floats {
        Floats(from_fn(|lane| left.0[lane] * right.0[lane]))
    }

    /// `left * right + addend`, in one instruction where there is one.
    #[inline(always)]
    fn multiply_add(self, left: Floats, right: Floats, addend: Floats) -> Floats {
        self.add(self.multiply(left, right), addend)
    }

    #[inline(always)]
    fn clip(self, values: Floats, floor: f32, ceiling: f32) -> Floats {
        Floats(from_fn(|lane| values.0[lane].clamp(floor, ceiling)))
    }

    /// The values that are below `limit`, and zero in place of the others.
    #[inline(always)]
    fn keep_below(self, values: Floats, limit: f32) -> Floats {
        Floats(from_fn(|lane| if values.0[lane] < limit { values.0[lane] } else { 0.0 }))
    }
}

/// Evaluates an expression on each register's worth of some lines, and joins the results.
#[cfg(any(target_arch = "x86_64", target_arch = "aarch64", target_arch = "wasm32"))]
macro_rules! by_register {
    ($registers:ty, |$first:ident $(, $other:ident)*| $result:expr) => {
        // SAFETY: the values and their registers are as many bytes of plain numbers. The macro is
        // used only in a token's methods, with instructions that the token proves the CPU to have.
        unsafe {
            debug_assert_eq!(size_of_val(&$first), size_of::<$registers>());
            let mut results = std::mem::transmute_copy::<_, $registers>(&$first);
            $(let $other = std::mem::transmute_copy::<_, $registers>(&$other);)*
            let mut index = 0;
            while index < results.len() {
                let $first = results[index];
                $(let $other = $other[index];)*
                results[index] = $result;
                index += 1;
            }
            std::mem::transmute_copy(&results)
        }
    };
}
#[cfg(any(target_arch = "x86_64", target_arch = "aarch64", target_arch = "wasm32"))]
pub(super) use by_register;

#[cfg(test)]
mod tests {
    use fastrand::Rng;

    use super::*;
    use crate::cpu::{Tier, with_cpu};

    #[test]
    fn every_tier_does_exact_integer_arithmetic() {
        let mut random = Rng::with_seed(1);
        for tier in Tier::available().repeat(100) {
            let values = Shorts(from_fn(|_| random.i16(..) >> random.u8(..9)));
            let weights = Shorts(from_fn(|_| random.i16(-127..=127)));
            let square = |lane: usize| i32::from(values.0[lane].clamp(0, 255)).pow(2);
            let expected: i32 = (0..32).map(|lane| square(lane) * i32::from(weights.0[lane])).sum();
            with_cpu!(tier, |cpu| {
                let sum = cpu.add_shorts(values, weights);
                assert_eq!(sum.0, from_fn(|lane| values.0[lane].wrapping_add(weights.0[lane])));
                assert_eq!(cpu.subtract_shorts(sum, weights), values);
                let doubled = Shorts(values.0.map(|value| value.saturating_mul(2)));
                assert_eq!(cpu.saturating_add_shorts(values, values), doubled);
                let (before, after) = (bytemuck::cast(values), bytemuck::cast(sum));
                let differences = cpu.differences(&before, &after);
                assert!(
                    (0..64).all(|bit| (differences >> bit & 1 == 0) == (before[bit] == after[bit]))
                );
                let [left, right] = bytemuck::cast::<_, [[u8; 32]; 2]>(values);
                assert_eq!(cpu.larger_bytes(left, right), from_fn(|at| left[at].max(right[at])));
                let once = cpu.add_weighted_squares(Sums::ZERO, values, weights, 255);
                let twice = cpu.add_weighted_squares(once, values, weights, 255);
                assert_eq!(cpu.total(twice), 2 * expected, "{tier}");
            });
        }
    }

    #[test]
    fn every_tier_shifts_selects_and_compresses_lanes() {
        let mut random = Rng::with_seed(1);
        for tier in Tier::available().repeat(100) {
            let [high, low] = from_fn(|_| Shorts(from_fn(|_| random.i16(..))));
            let mask = [0, u32::MAX, random.u32(..)][random.usize(..3)];
            let is_set = |lane: usize| mask >> lane & 1 == 1;
            let mut words = [MaybeUninit::new(0); _];
            with_cpu!(tier, |cpu| {
                assert_eq!(cpu.shift_shorts_right(high, 3).0, high.0.map(|it| it.div_euclid(8)));
                let selected =
                    from_fn(|lane| if is_set(lane) { high.0[lane] } else { low.0[lane] });
                assert_eq!(cpu.select_shorts(mask, high, low).0, selected);
                cpu.compress_pairs(mask, high, low, &mut words);
            });
            // SAFETY: every word began as zero.
            let words = words.map(|word| unsafe { word.assume_init() });
            for lane in (0..Shorts::LANES).filter(|&lane| is_set(lane)) {
                let word = u32::from(high.0[lane] as u16) << 16 | u32::from(low.0[lane] as u16);
                assert!(words[..mask.count_ones() as usize].contains(&word), "{tier}");
            }
        }
    }

    #[test]
    fn every_tier_weighs_pairs_of_bytes_with_saturation() {
        let mut random = Rng::with_seed(1);
        for tier in Tier::available().repeat(100) {
            let (sums, weights) = (Shorts(from_fn(|_| random.i16(..))), from_fn(|_| random.i8(..)));
            let inputs = [random.u8(..128), random.u8(..128)];
            let expected = Shorts(from_fn(|lane| {
                let product = |at: usize| i32::from(weights[2 * lane + at]) * i32::from(inputs[at]);
                (i32::from(sums.0[lane]) + product(0) + product(1)).clamp(-32768, 32767) as i16
            }));
            let found =
                with_cpu!(tier, |cpu| cpu.add_weighted_pair(sums, BytePairs(weights), inputs));
            assert_eq!(found, expected, "{tier}");
        }
    }

    #[test]
    fn every_tier_does_float_arithmetic() {
        // Quarters multiply and add without rounding.
        let values = Floats(from_fn(|lane| lane as f32 / 4.0 - 2.0));
        let each = |result: fn(f32) -> f32| Floats(values.0.map(result));
        for tier in Tier::available() {
            with_cpu!(tier, |cpu| {
                assert_eq!(cpu.add(values, Floats::splat(1.0)), each(|x| x + 1.0));
                assert_eq!(cpu.multiply(values, values), each(|x| x * x));
                assert_eq!(cpu.multiply_add(values, Floats::splat(3.0), values), each(|x| 4.0 * x));
                assert_eq!(cpu.clip(values, 0.0, 1.0), each(|x| x.clamp(0.0, 1.0)));
                assert_eq!(cpu.keep_below(values, 1.0), each(|x| if x < 1.0 { x } else { 0.0 }));
                assert_eq!(cpu.float_total(values), -2.0);
                let shorts = Shorts(from_fn(|lane| lane as i16 - 16));
                assert_eq!(cpu.widen(shorts), [each(|x| 8.0 * x), each(|x| 8.0 * x + 1.0)]);
                assert_eq!(cpu.narrow([each(|x| 8.0 * x + 0.5), each(|x| 8.0 * x + 0.6)]), shorts);
                let near = [each(|x| x * 1.001), each(|x| x * -1.999)];
                assert_eq!(cpu.unpack(cpu.pack(near)), [values, each(|x| x * -2.0)]);
            });
        }
    }
}
