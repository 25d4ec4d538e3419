//! What the general players need from a game beyond its rules.

use std::hash::Hash;
use std::ops::{Not, RangeInclusive};

use super::{Game, Outcome, Seat};

/// A result as one side sees it, from worst to best.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[expect(missing_docs, reason = "each is what its name says")]
pub enum Verdict {
    Loss,
    Draw,
    Win,
}

impl Verdict {
    /// What `outcome` means to `seat`.
    pub(crate) fn of(outcome: Outcome, seat: Seat) -> Self {
        match outcome {
            Outcome::Win(winner) if winner == seat => Self::Win,
            Outcome::Win(_) => Self::Loss,
            Outcome::Draw => Self::Draw,
        }
    }

    /// The outcome that means this to `seat`.
    pub(crate) fn outcome(self, seat: Seat) -> Outcome {
        match self {
            Self::Loss => Outcome::Win(!seat),
            Self::Draw => Outcome::Draw,
            Self::Win => Outcome::Win(seat),
        }
    }
}

impl Not for Verdict {
    type Output = Self;

    fn not(self) -> Self {
        match self {
            Self::Loss => Self::Win,
            Self::Draw => Self::Draw,
            Self::Win => Self::Loss,
        }
    }
}

/// A game that `minimax` and the solver can search: the seats alternate, and play always ends.
///
/// Only the key is required. The rest makes searches faster, and is asked only of unfinished
/// positions.
pub trait Searchable: Game {
    /// The transposition key, unique among positions under the same settings. Those that are the same to the side to
    /// move, such as mirror images, may share a key.
    fn key(&self) -> u128;

    /// Move ordering and pruning: adds moves to `moves`, likeliest first. They must include a
    /// best one, which is the quickest win or the slowest loss.
    fn extend_with_best_tries(&self, moves: &mut Vec<Self::Move>) {
        self.extend_with_moves(moves);
    }

    /// Bounds on the result for the side to move, as far as they can be proved without a search.
    fn possible_verdicts(&self) -> RangeInclusive<Verdict> {
        Verdict::Loss..=Verdict::Win
    }

    /// The static evaluation for the side to move, used at a search's horizon.
    fn estimate(&self) -> i16 {
        0
    }
}

/// A game that `matchbox` can learn. One with no symmetry needs none of the methods.
pub(crate) trait Symmetric: Game + Eq + Hash {
    /// In how many ways the board maps onto itself. Symmetry 0 leaves it as it is.
    fn symmetries(&self) -> u8 {
        1
    }

    /// The position under a symmetry.
    fn image(&self, _symmetry: u8) -> Self {
        self.clone()
    }

    /// The move in that image that matches a move here.
    fn move_image(&self, _symmetry: u8, legal_move: Self::Move) -> Self::Move {
        legal_move
    }
}
