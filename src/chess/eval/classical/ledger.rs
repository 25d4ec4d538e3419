//! The seam between finding what a position has and doing something with it.
//!
//! The terms are found by one body of code, which reports to a [`Ledger`]. The search gives it
//! [`Totals`], which compiles to plain additions. `eval` and the fit give it a list.

use super::table::WEIGHTS;
use super::term::{Account, Term};
use super::weight::{Phase, Weight};
use crate::chess::board::{Bitboard, Color};

/// The middlegame pressure that is worth as many centipawns. Twice as much is worth four times that.
pub(crate) const ATTACK_PIVOT: i32 = 256;
/// The scale that leaves a lead as it is.
pub(crate) const FULL_SCALE: i32 = 100;

pub(super) trait Ledger {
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

impl Ledger for Totals {
    #[inline(always)]
    fn add(&mut self, side: Color, term: Term, cell: usize, times: i32) {
        let amount = WEIGHTS.0[term.slot(cell)] * times;
        match (term.account(), side) {
            (Account::Score, Color::White) => self.score += amount,
            (Account::Score, Color::Black) => self.score = self.score - amount,
            (Account::Attack, _) => self.attack[side] += amount,
            (Account::Scale, _) => self.scale += amount,
        }
    }
}

impl Totals {
    /// White's lead before scaling.
    #[inline(always)]
    pub fn lead(&self, phase: Phase) -> i32 {
        (self.score + self.attack_worth(Color::White) - self.attack_worth(Color::Black)).at(phase)
    }

    /// Attackers help each other, so in the middlegame the worth of pressure is its square.
    #[inline(always)]
    pub fn attack_worth(&self, side: Color) -> Weight {
        let pressure = self.attack[side].middlegame().clamp(0, i16::MAX.into());
        Weight::new(pressure * pressure / ATTACK_PIVOT, self.attack[side].endgame().max(0))
    }

    /// The percentage of the lead that counts.
    #[inline(always)]
    pub fn percent(&self, phase: Phase) -> i32 {
        (FULL_SCALE + self.scale.at(phase)).max(0)
    }
}

/// One line of a ledger that keeps them all.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Entry {
    pub side: Color,
    pub term: Term,
    pub cell: usize,
    pub times: i32,
}

impl Ledger for Vec<Entry> {
    #[inline(always)]
    fn add(&mut self, side: Color, term: Term, cell: usize, times: i32) {
        if times != 0 {
            self.push(Entry { side, term, cell, times });
        }
    }
}
