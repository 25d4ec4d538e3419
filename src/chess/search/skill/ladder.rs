//! The rating ladder: a handicap for each rating, interpolated from `tables/levels.txt`.

use std::fmt;
use std::ops::RangeInclusive;

use once_cell::sync::Lazy;

use crate::chess::eval::interpolation::InterpolatedTable;

const PREFACE: &str = "\
# The limited levels, and the ratings that they earned. See docs/levels.md.
# `CHESS train levels` measures the first column, and the next build reads this file.
#       rating         nodes     oversight  misjudgement
";

static BUILT_IN: Lazy<Ladder> = Lazy::new(|| {
    Ladder(InterpolatedTable::built_in(include_str!("../../../../tables/levels.txt")))
});

/// What holds a level back.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Handicap {
    /// The nodes for each line of a move.
    pub nodes: u64,
    /// The chance of overlooking an ordinary reply, in thousandths.
    pub oversight: i32,
    /// The most centipawns by which a piece's square is misjudged.
    pub misjudgement: i32,
}

/// Handicaps by their ratings. It prints as `tables/levels.txt`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Ladder(InterpolatedTable<4>);

#[derive(Debug, thiserror::Error)]
#[error("{0} must be from {low} to {high}, not {2}", low = .1.start(), high = .1.end())]
pub(crate) struct RungError(&'static str, RangeInclusive<i32>, i32);

impl Ladder {
    pub fn built_in() -> &'static Self {
        &BUILT_IN
    }

    pub fn new(table: InterpolatedTable<4>) -> Result<Self, RungError> {
        let columns = [
            ("a rating", -10_000..=10_000),
            ("nodes", 1..=10_000_000),
            ("oversight", 0..=10_000),
            ("misjudgement", 0..=1_000),
        ];
        for (&value, (name, range)) in table.rows().iter().flatten().zip(columns.iter().cycle()) {
            if !range.contains(&value) {
                return Err(RungError(name, range.clone(), value));
            }
        }
        Ok(Self(table))
    }

    /// The rating of each rung, the lowest first.
    pub fn ratings(&self) -> Vec<i32> {
        self.0.rows().iter().map(|&[rating, ..]| rating).collect()
    }

    pub fn handicap(&self, rating: i32) -> Handicap {
        let [_, nodes, oversight, misjudgement] = self.0.at(rating);
        Handicap { nodes: nodes as u64, oversight, misjudgement }
    }

    /// The same rungs with other ratings, if those rise.
    pub fn rated(&self, ratings: &[i32]) -> Option<Self> {
        let mut rows = self.0.rows().to_vec();
        rows.iter_mut().zip(ratings).for_each(|(row, &rating)| row[0] = rating);
        InterpolatedTable::new(rows).map(Self)
    }
}

impl fmt::Display for Ladder {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{PREFACE}{}", self.0)
    }
}
