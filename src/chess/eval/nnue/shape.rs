//! The sizes in which networks differ.

use std::fmt;

use super::{FEATURES, NetworkError, THREAT_ROWS, THREAT_UNITS};
use crate::cpu::Shorts;

/// A hidden width, numbers of buckets and a set of inputs that inference supports.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Shape {
    hidden: usize,
    buckets: usize,
    king_buckets: usize,
    has_threats: bool,
}

impl Shape {
    pub const LARGEST: Self = Self { hidden: 1024, buckets: 8, king_buckets: 8, has_threats: true };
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
        Ok(Self { hidden, buckets, king_buckets, has_threats: false })
    }

    /// The same, with threat inputs or without. They need as many other units beside their own.
    pub fn with_threats(self, has_threats: bool) -> Result<Self, NetworkError> {
        if has_threats && self.hidden < 2 * THREAT_UNITS {
            return Err(NetworkError::NoRoomForThreats(self.hidden));
        }
        Ok(Self { has_threats, ..self })
    }

    #[inline(always)]
    pub const fn has_threats(self) -> bool {
        self.has_threats
    }

    #[inline(always)]
    pub const fn threat_rows(self) -> usize {
        if self.has_threats { THREAT_ROWS } else { 0 }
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

    /// How many input weights, hidden biases, output weights, output biases and threat weights there are.
    pub(super) const fn counts(self) -> [usize; 5] {
        let Self { hidden, buckets, .. } = self;
        [
            self.inputs() * hidden,
            hidden,
            buckets * 2 * hidden,
            buckets,
            self.threat_rows() * THREAT_UNITS,
        ]
    }
}

impl fmt::Display for Shape {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let plural = if self.buckets == 1 { "" } else { "s" };
        write!(formatter, "{} hidden units, {} output bucket{plural}", self.hidden, self.buckets)?;
        if self.king_buckets > 1 {
            write!(formatter, ", {} king buckets", self.king_buckets)?;
        }
        if self.has_threats {
            write!(formatter, ", threat inputs")?;
        }
        Ok(())
    }
}
