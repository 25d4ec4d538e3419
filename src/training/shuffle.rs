//! A full shuffle that takes no memory, so any thread can ask for any part of it.

use std::array::from_fn;

use fastrand::Rng;

/// A random order of `0..length`.
///
/// The numbers are laid out in a square. Each round slides every row by a random amount and then
/// transposes the square (a Feistel network), which can be undone and so loses no number.
pub(crate) struct Shuffle {
    length: u64,
    side: u64,
    keys: [u64; 4],
}

impl Shuffle {
    pub fn new(length: usize, random: &mut Rng) -> Self {
        let length = length as u64;
        Self { length, side: length.isqrt() + 1, keys: from_fn(|_| random.u64(..)) }
    }

    /// The number at `place`, which is less than the length.
    #[inline(always)]
    pub fn at(&self, place: usize) -> usize {
        let (mut row, mut column) = (place as u64 / self.side, place as u64 % self.side);
        loop {
            for key in self.keys {
                let slid = column + (((scramble(row ^ key) >> 32) * self.side) >> 32);
                (row, column) = (slid.min(slid.wrapping_sub(self.side)), row);
            }
            // The square has a few cells too many. From one of those, go round again.
            let number = row * self.side + column;
            if number < self.length {
                return number as usize;
            }
        }
    }
}

#[inline(always)]
fn scramble(number: u64) -> u64 {
    /// 2⁶⁴ divided by the golden ratio.
    const GOLDEN: u64 = 0x9e37_79b9_7f4a_7c15;
    let product = number.wrapping_mul(GOLDEN);
    (product ^ product >> 32).wrapping_mul(GOLDEN)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn order(length: usize, seed: u64) -> Vec<usize> {
        let shuffle = Shuffle::new(length, &mut Rng::with_seed(seed));
        (0..length).map(|place| shuffle.at(place)).collect()
    }

    #[test]
    fn every_number_comes_once() {
        for length in (0..70).chain([1023, 1024, 1025, 50_000]) {
            let mut order = order(length, 1);
            order.sort_unstable();
            assert!(order.into_iter().eq(0..length), "{length}");
        }
    }

    #[test]
    fn a_number_says_nothing_about_the_next() {
        for seed in 0..5 {
            let mut pairs = [0.0_f64; 100];
            for pair in order(100_000, seed).windows(2) {
                pairs[pair[0] / 10_000 * 10 + pair[1] / 10_000] += 1.0;
            }
            // With 81 degrees of freedom, chance exceeds 140 less than once in 10,000 times.
            let chi_squared: f64 = pairs.iter().map(|count| (count - 1e3).powi(2) / 1e3).sum();
            assert!(chi_squared < 140.0, "{chi_squared}");
        }
        assert_ne!(order(100, 1), order(100, 2));
    }
}
