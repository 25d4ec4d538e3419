//! One scale for proved results and guesses.

use std::cmp::Ordering;

use crate::game::Evaluation;

/// A score for the side to move. Quicker wins and slower losses are higher, and every
/// guess lies between the losses and the wins.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Score(i32);

impl Score {
    pub const LOST: Self = Self(-Self::WON.0);
    pub const LEVEL: Self = Self(0);
    pub const WON: Self = Self(1_000_000);
    /// Wider than any score.
    pub const FULL_WINDOW: (Self, Self) = (Self(Self::LOST.0 - 1), Self(Self::WON.0 + 1));

    pub fn guess(estimate: i16) -> Self {
        Self(estimate.into())
    }

    /// Plies to the end of the game, if this is a forced win or loss.
    pub fn plies(self) -> Option<u32> {
        self.is_decisive().then(|| self.0.abs().abs_diff(Self::WON.0))
    }

    /// Greater for a forced win, less for a forced loss, and equal for the rest.
    pub fn winner(self) -> Ordering {
        self.step().cmp(&0)
    }

    /// The score of the move that led here: negated, with a forced result one ply further away.
    pub fn one_ply_up(self) -> Self {
        Self(self.step() - self.0)
    }

    /// The inverse of [`Score::one_ply_up`], for handing a window down.
    pub fn one_ply_down(self) -> Self {
        Self(-self.step() - self.0)
    }

    pub fn evaluation(self) -> Evaluation {
        match self.plies() {
            Some(plies) if self.0 > 0 => Evaluation::WinIn(plies),
            Some(plies) => Evaluation::LossIn(plies),
            None => Evaluation::Centipawns(self.0),
        }
    }

    fn is_decisive(self) -> bool {
        self.0.abs() > Self::WON.0 / 2
    }

    fn step(self) -> i32 {
        if self.is_decisive() { self.0.signum() } else { 0 }
    }
}
