//! The evaluation trace, which lets the search, `eval` and Texel tuning share one evaluation.
//!
//! The terms are found by one body of code, which reports to a [`Trace`]. The search gives it
//! [`Totals`], which compiles to plain additions. `eval` and the tuner give it a list.

use super::term::{Term, TermKind};
use super::weight::{Phase, Weight};
use super::weights_file::WEIGHTS;
use crate::chess::board::{Bitboard, Color};

/// The middlegame pressure that is worth as many centipawns. Twice as much is worth four times that.
pub(crate) const ATTACK_PIVOT: i32 = 256;
/// The scale that leaves a lead as it is.
pub(crate) const FULL_SCALE: i32 = 100;

pub(super) trait Trace {
    /// Notes that `side` earns one cell of a term's grid `times` times.
    fn add(&mut self, side: Color, term: Term, cell: usize, times: i32);

    #[inline(always)]
    fn add_one(&mut self, side: Color, term: Term, cell: usize) {
        self.add(side, term, cell, 1);
    }

    #[inline(always)]
    fn add_if(&mut self, side: Color, term: Term, cell: usize, condition: bool) {
        self.add(side, term, cell, condition.into());
    }

    #[inline(always)]
    fn add_each(&mut self, side: Color, term: Term, cell: usize, squares: Bitboard) {
        self.add(side, term, cell, squares.count() as i32);
    }
}

/// The sums of the built-in weights.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Totals {
    /// White's less Black's.
    pub score: Weight,
    pub attack: [Weight; 2],
    /// Only the leader's is to be added.
    pub scale: Weight,
}

impl Trace for Totals {
    #[inline(always)]
    fn add(&mut self, side: Color, term: Term, cell: usize, times: i32) {
        let amount = WEIGHTS.0[term.slot(cell)] * times;
        match (term.kind(), side) {
            (TermKind::Score, Color::White) => self.score += amount,
            (TermKind::Score, Color::Black) => self.score = self.score - amount,
            (TermKind::Attack, _) => self.attack[side] += amount,
            (TermKind::Scale, _) => self.scale += amount,
        }
    }
}

impl Totals {
    /// White's lead before scaling.
    #[inline(always)]
    pub fn lead(&self, phase: Phase) -> i32 {
        (self.score + self.attack_worth(Color::White) - self.attack_worth(Color::Black)).at(phase)
    }

    /// King safety is quadratic in the middlegame, since attackers help each other.
    #[inline(always)]
    pub fn attack_worth(&self, side: Color) -> Weight {
        let pressure = self.attack[side].middlegame().clamp(0, i16::MAX.into());
        Weight::new(pressure * pressure / ATTACK_PIVOT, self.attack[side].endgame().max(0))
    }

    /// The endgame scale factor, in percent.
    #[inline(always)]
    pub fn percent(&self, phase: Phase) -> i32 {
        (FULL_SCALE + self.scale.at(phase)).max(0)
    }
}

/// One term of a full trace, with its coefficient `times`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct TraceEntry {
    pub side: Color,
    pub term: Term,
    pub cell: usize,
    pub times: i32,
}

impl Trace for Vec<TraceEntry> {
    #[inline(always)]
    fn add(&mut self, side: Color, term: Term, cell: usize, times: i32) {
        if times != 0 {
            self.push(TraceEntry { side, term, cell, times });
        }
    }
}
