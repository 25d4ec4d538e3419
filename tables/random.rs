//! Random words that are the same in every build, whatever the versions of our libraries.

/// A linear congruential generator of 128 bits, of which only the good upper half is used.
pub struct Random(u128);

impl Random {
    /// A sequence of its own for each seed.
    pub fn new(seed: u64) -> Self {
        Self(u128::from(seed))
    }

    /// The next word.
    pub fn next(&mut self) -> u64 {
        // The first digits of pi. The full period needs only a remainder of 1 modulo 4.
        const MULTIPLIER: u128 = 314_159_265_358_979_323_846_264_338_327_950_288_421;
        self.0 = self.0.wrapping_add(1).wrapping_mul(MULTIPLIER);
        (self.0 >> 64) as u64
    }
}
