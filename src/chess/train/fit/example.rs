//! A position as its trace's sparse coefficients, and the evaluation over those in floating point.

use std::array;

use crate::chess::board::{Color, Position};
use crate::chess::eval::classical::{
    self, ATTACK_PIVOT, FULL_SCALE, Phase, TermKind, TraceEntry, WEIGHT_COUNT,
};
use crate::cpu::{self, Tier, with_cpu};

const CACHE_LINE_BYTES: usize = 64;

/// A middlegame and an endgame number.
pub(super) type Pair = [f32; 2];

/// One weight's coefficient in a position.
#[derive(Clone, Copy)]
pub(super) struct Use {
    pub slot: u16,
    pub times: i16,
}

/// The sums that an evaluation is made from: the score, then each side's attack and scale.
const SUMS: usize = 5;
const SCORE: usize = 0;
const ATTACK: [usize; 2] = [1, 2];
const SCALE: [usize; 2] = [3, 4];

pub(super) struct TexelPosition {
    /// Those of each sum in turn. In the score, Black's count as negative.
    pub uses: Box<[Use]>,
    /// Where the uses of each sum start, and lastly where they end.
    bounds: [u16; SUMS + 1],
    middlegame_share: f32,
    /// What the search found, in centipawns for White.
    pub score: f32,
    /// White's points from the game.
    pub result: f32,
}

/// An evaluation, and its derivative by each of its sums.
pub(super) struct Prediction {
    /// Centipawns for White.
    pub value: f32,
    slopes: [Pair; SUMS],
}

impl TexelPosition {
    pub fn new(position: &Position, score: i16, result: f32) -> Self {
        let entries = with_cpu!(Tier::current(), |cpu| classical::trace(cpu, position));
        let mut uses: [Vec<Use>; SUMS] = array::from_fn(|_| Vec::with_capacity(entries.len()));
        // Much of the score is the same for both sides, and cancels.
        let mut net = [0; WEIGHT_COUNT];
        for &TraceEntry { side, term, cell, times } in &entries {
            let found = Use { slot: term.slot(cell) as u16, times: times as i16 };
            match term.kind() {
                TermKind::Score => net[term.slot(cell)] += found.times * [1, -1][side],
                TermKind::Attack => uses[ATTACK[side]].push(found),
                TermKind::Scale => uses[SCALE[side]].push(found),
            }
        }
        for slot in entries.iter().map(|entry| entry.term.slot(entry.cell)) {
            match std::mem::take(&mut net[slot]) {
                0 => {}
                times => uses[SCORE].push(Use { slot: slot as u16, times }),
            }
        }
        Self {
            bounds: array::from_fn(|sum| uses[..sum].iter().map(|uses| uses.len() as u16).sum()),
            uses: uses.concat().into(),
            middlegame_share: Phase::of(position).middlegame_share(),
            score: score.into(),
            result,
        }
    }

    /// Prefetches its uses, which lie anywhere in memory once the examples are shuffled.
    pub fn prefetch(&self) {
        self.uses.iter().step_by(CACHE_LINE_BYTES / size_of::<Use>()).for_each(cpu::prefetch);
    }

    /// The same arithmetic as the engine's, without its rounding.
    pub fn predict(&self, weights: &[Pair]) -> Prediction {
        let blend = [self.middlegame_share, 1.0 - self.middlegame_share];
        let blended = |[middlegame, endgame]: Pair| middlegame * blend[0] + endgame * blend[1];
        let mut slopes = [[0.0; 2]; SUMS];

        let mut lead = blended(self.sum(SCORE, weights));
        slopes[SCORE] = blend;
        for (sum, sign) in ATTACK.into_iter().zip([1.0, -1.0]) {
            let [pressure, late] = self.sum(sum, weights).map(|value| value.max(0.0));
            let steepness = pressure / ATTACK_PIVOT as f32;
            lead += sign * blended([pressure * steepness, late]);
            slopes[sum] =
                [sign * blend[0] * 2.0 * steepness, sign * blend[1] * f32::from(late > 0.0)];
        }

        let scale = SCALE[if lead >= 0.0 { Color::White } else { Color::Black }];
        let factor = (1.0 + blended(self.sum(scale, weights)) / FULL_SCALE as f32).max(0.0);
        slopes = slopes.map(|pair| pair.map(|slope| slope * factor));
        if factor > 0.0 {
            slopes[scale] = blend.map(|share| share * lead / FULL_SCALE as f32);
        }
        Prediction { value: lead * factor, slopes }
    }

    /// Adds `factor` times the gradient of a prediction.
    pub fn add_gradient(&self, prediction: &Prediction, factor: f32, gradient: &mut [Pair]) {
        for (sum, slopes) in prediction.slopes.into_iter().enumerate() {
            for &Use { slot, times } in self.uses_of(sum) {
                add_multiple(&mut gradient[usize::from(slot)], slopes, factor * f32::from(times));
            }
        }
    }

    fn sum(&self, sum: usize, weights: &[Pair]) -> Pair {
        let mut total = [0.0; 2];
        for &Use { slot, times } in self.uses_of(sum) {
            add_multiple(&mut total, weights[usize::from(slot)], times.into());
        }
        total
    }

    fn uses_of(&self, sum: usize) -> &[Use] {
        &self.uses[self.bounds[sum].into()..self.bounds[sum + 1].into()]
    }
}

#[inline]
pub(super) fn add_multiple(total: &mut Pair, pair: Pair, times: f32) {
    *total = [total[0] + pair[0] * times, total[1] + pair[1] * times];
}
