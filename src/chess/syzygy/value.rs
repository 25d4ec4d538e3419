//! What the tables say about a position, for the side to move.

use std::ops::Neg;

use crate::chess::board::FIFTY_MOVE_PLIES;

/// The result of best play, from a fifty-move count of zero.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Wdl {
    Loss = -2,
    /// A loss, but for the fifty-move rule.
    BlessedLoss = -1,
    Draw = 0,
    /// A win, but for the fifty-move rule.
    CursedWin = 1,
    Win = 2,
}

impl Wdl {
    /// In the order of their codes in a file.
    pub const ALL: [Self; 5] =
        [Self::Loss, Self::BlessedLoss, Self::Draw, Self::CursedWin, Self::Win];
}

impl Neg for Wdl {
    type Output = Self;

    fn neg(self) -> Self {
        Self::ALL[(2 - self as i32) as usize]
    }
}

/// The plies to the next capture, pawn's move or mate: positive for the winner, and zero in a draw.
/// Most files count whole moves, so the truth may be one ply further.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Dtz(pub i32);

impl Dtz {
    /// A result that the fifty-move rule spoils, now or in a later ending, lies beyond its limit.
    pub fn new(wdl: Wdl, plies: i32) -> Self {
        let is_spoiled = matches!(wdl, Wdl::CursedWin | Wdl::BlessedLoss);
        Self((wdl as i32).signum() * (plies + i32::from(is_spoiled) * i32::from(FIFTY_MOVE_PLIES)))
    }

    /// The same, for the opponent on the ply before.
    pub fn a_ply_earlier(self) -> Self {
        Self(-self.0 - self.0.signum())
    }
}
