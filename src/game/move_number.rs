//! Move numbers, as books print them.

use std::fmt;

use super::Seat;

/// Where a move stands in a game. It prints as `23.` or `23...`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct MoveNumber {
    pub number: u32,
    pub seat: Seat,
}

impl MoveNumber {
    pub fn next(self) -> Self {
        let number = self.number.saturating_add(u32::from(self.seat == Seat::Second));
        Self { number, seat: !self.seat }
    }

    /// Moves from this one on, numbered as in a book: `23... Kg8`, `24. Qh7+`, `Kf8`.
    pub fn before_each<'a>(self, labels: impl IntoIterator<Item = &'a String>) -> Vec<String> {
        let places = std::iter::successors(Some(self), |place| Some(place.next()));
        let numbered = |(place, label): (Self, &String)| match place.seat {
            Seat::Second if place != self => label.clone(),
            _ => format!("{place} {label}"),
        };
        places.zip(labels).map(numbered).collect()
    }
}

impl fmt::Display for MoveNumber {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{}{}", self.number, if self.seat == Seat::First { "." } else { "..." })
    }
}
