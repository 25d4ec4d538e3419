//! Random openings, for self-play and for matches.

use fastrand::Rng;

use crate::game::Size;
use crate::grid::Point;
use crate::hex::mcts::Worker;
use crate::hex::policy_value::Situation;

/// A balanced opening leaves neither side a greater chance than this, if so many tries find one.
const BALANCED: f32 = 0.65;
const ATTEMPTS: u32 = 30;

pub(super) struct Opening {
    pub cells: Vec<Point>,
    pub situation: Situation,
}

impl Opening {
    /// There must be too few `stones` to end the game.
    pub fn random(size: Size, stones: u8, random: &mut Rng) -> Self {
        let mut situation = Situation::empty_board(size);
        let mut cells: Vec<_> = situation.empty().points().collect();
        random.shuffle(&mut cells);
        cells.truncate(stones.into());
        cells.iter().for_each(|&cell| situation.play(cell));
        Self { cells, situation }
    }

    /// One that `judge` finds about even. A lopsided game teaches little, and tests nothing.
    pub fn balanced(judge: &mut Worker, size: Size, stones: u8, random: &mut Rng) -> Self {
        let is_even =
            |opening: &Self| (1.0 - BALANCED..=BALANCED).contains(&judge.value(&opening.situation));
        let found = (0..ATTEMPTS).map(|_| Self::random(size, stones, random)).find(is_even);
        found.unwrap_or_else(|| Self::random(size, stones, random))
    }
}
