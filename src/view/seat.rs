//! Seats and results. A seat is a place in the order of play, whatever its colour.

use std::fmt;
use std::ops::{Index, IndexMut, Not};

use serde::{Deserialize, Serialize};

/// One of the two players. The first seat moves first from the game's own start.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Seat {
    /// White in chess and Hexapawn, X in Tic-Tac-Toe, Black in Hex.
    First,
    /// The other player.
    Second,
}

impl Seat {
    /// Both seats, in order.
    pub const ALL: [Self; 2] = [Self::First, Self::Second];
}

impl Not for Seat {
    type Output = Self;

    fn not(self) -> Self {
        match self {
            Self::First => Self::Second,
            Self::Second => Self::First,
        }
    }
}

/// A value for each seat.
///
/// ```
/// use matchbox::game::{BySeat, Seat};
///
/// let mut wins = BySeat { first: 0, second: 0 };
/// let loser = Seat::First;
/// wins[!loser] += 1;
/// assert_eq!(Seat::ALL.map(|seat| wins[seat]), [0, 1]);
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct BySeat<T> {
    /// The first seat's value.
    pub first: T,
    /// The second seat's value.
    pub second: T,
}

impl<T> BySeat<T> {
    /// Asks for the first seat's value, and then for the second's.
    pub fn from_fn(mut value: impl FnMut(Seat) -> T) -> Self {
        Self { first: value(Seat::First), second: value(Seat::Second) }
    }
}

impl<T> Index<Seat> for BySeat<T> {
    type Output = T;

    fn index(&self, seat: Seat) -> &T {
        match seat {
            Seat::First => &self.first,
            Seat::Second => &self.second,
        }
    }
}

impl<T> IndexMut<Seat> for BySeat<T> {
    fn index_mut(&mut self, seat: Seat) -> &mut T {
        match seat {
            Seat::First => &mut self.first,
            Seat::Second => &mut self.second,
        }
    }
}

/// How a game ended. It prints as `p1win`, `p2win` or `draw`.
///
/// ```
/// use matchbox::game::{Outcome, Seat};
///
/// assert_eq!(Outcome::Win(Seat::Second).to_string(), "p2win");
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Outcome {
    /// That seat won.
    Win(Seat),
    /// Neither did.
    Draw,
}

impl fmt::Display for Outcome {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(match self {
            Self::Win(Seat::First) => "p1win",
            Self::Win(Seat::Second) => "p2win",
            Self::Draw => "draw",
        })
    }
}
