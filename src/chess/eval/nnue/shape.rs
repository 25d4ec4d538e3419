//! The sizes in which networks differ.

use std::fmt;

use super::{FEATURES, NetworkError};
use crate::cpu::Shorts;

/// A hidden width, and numbers of output buckets and king buckets, which inference supports.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Shape {
    hidden: usize,
    buckets: usize,
    king_buckets: usize,
}

impl Shape {
    pub const LARGEST: Self = Self { hidden: 1024, buckets: 8, king_buckets: 8 };
    pub const MOST_PIECES: usize = 32;

    pub fn new(hidden: usize, buckets: usize, king_buckets: usize) -> Result<Self, NetworkError> {
        if !(1..=Self::LARGEST.hidden).contains(&hidden) || !hidden.is_multiple_of(Shorts::LANES) {
            return Err(NetworkError::Hidden(hidden));
        }
        if !(1..=Self::LARGEST.buckets).contains(&buckets) {
            return Err(NetworkError::Buckets(buckets));
        }
        if !king_buckets.is_power_of_two() || king_buckets > Self::LARGEST.king_buckets {
            return Err(NetworkError::KingBuckets(king_buckets));
        }
        Ok(Self { hidden, buckets, king_buckets })
    }

    /// The hidden units of one side.
    pub const fn hidden(self) -> usize {
        self.hidden
    }

    pub const fn buckets(self) -> usize {
        self.buckets
    }

    #[inline(always)]
    pub const fn king_buckets(self) -> usize {
        self.king_buckets
    }

    #[inline(always)]
    pub const fn inputs(self) -> usize {
        FEATURES * self.king_buckets
    }

    /// The cache lines in one side's accumulator.
    #[inline(always)]
    pub fn lines(self) -> usize {
        self.hidden / Shorts::LANES
    }

    /// The output that judges positions of so many pieces, kings included.
    #[inline(always)]
    pub fn bucket(self, pieces: usize) -> usize {
        (pieces - 1) * self.buckets / Self::MOST_PIECES
    }

    /// How many input weights, hidden biases, output weights and output biases there are.
    pub(super) const fn counts(self) -> [usize; 4] {
        [self.inputs() * self.hidden, self.hidden, self.buckets * 2 * self.hidden, self.buckets]
    }
}

impl fmt::Display for Shape {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let plural = if self.buckets == 1 { "" } else { "s" };
        write!(formatter, "{} hidden units, {} output bucket{plural}", self.hidden, self.buckets)?;
        if self.king_buckets > 1 {
            write!(formatter, ", {} king buckets", self.king_buckets)?;
        }
        Ok(())
    }
}
