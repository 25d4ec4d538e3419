//! A place in a game as players name it, such as `23b`.

use std::str::FromStr;

use crate::game::{Game, GameEntry, Seat};

/// A move's number, and the first letter of the side that makes it. With none it is the first seat.
#[derive(Clone, Copy)]
pub(super) struct MoveNumber {
    number: u32,
    side: Side,
}

#[derive(Clone, Copy)]
enum Side {
    Seat(Seat),
    Initial(char),
}

impl FromStr for MoveNumber {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let advice = "write a move's number and its side, such as 23w or 23b";
        let digits = text.find(|next: char| !next.is_ascii_digit()).unwrap_or(text.len());
        let side = match text[digits..].to_lowercase().as_str() {
            "" | "." => Side::Seat(Seat::First),
            "..." | "…" => Side::Seat(Seat::Second),
            letter => Side::Initial(letter.parse().map_err(|_| advice)?),
        };
        Ok(Self { number: text[..digits].parse().map_err(|_| advice)?, side })
    }
}

impl MoveNumber {
    /// The plies that come before this move in a game of `plies` from `start`.
    pub fn ply<G: Game>(
        self,
        entry: &GameEntry<G>,
        start: &G,
        plies: usize,
    ) -> Result<usize, String> {
        let sides = start.view().sides;
        let initial = |seat: Seat| sides[seat].to_string().to_lowercase().remove(0);
        let seat = match self.side {
            Side::Seat(seat) => seat,
            Side::Initial(letter) => {
                let [first, second] = Seat::ALL.map(initial);
                let found = Seat::ALL.into_iter().find(|&seat| initial(seat) == letter);
                found.ok_or(format!("the side in --move is {first} or {second}"))?
            }
        };
        let index = |number: u32, seat| 2 * u64::from(number) + u64::from(seat == Seat::Second);
        let name = |index: u64| format!("{}{}", index / 2, initial(Seat::ALL[index as usize % 2]));
        let (first, wanted) =
            (index((entry.move_number)(start), start.seat_to_move()), index(self.number, seat));
        let last = first + plies as u64;
        match (first..=last).contains(&wanted) {
            true => Ok((wanted - first) as usize),
            false => Err(format!(
                "--move is {}, but this game has the positions from {} to {}",
                name(wanted),
                name(first),
                name(last)
            )),
        }
    }
}
