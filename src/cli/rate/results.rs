//! The results that have been read, counted by who played whom.

use std::collections::HashMap;

use crate::game::{Outcome, Seat};
use crate::statistics::Encounter;
use crate::view::{excerpt, printable};

#[derive(Default)]
pub(super) struct Results {
    players: HashMap<String, u32>,
    /// By the players in their seats, the first one's wins, draws and losses.
    counts: HashMap<[u32; 2], [u32; 3]>,
    pub games: u64,
    /// The games that are left out.
    pub unfinished: u64,
    pub unnamed: u64,
    pub against_itself: u64,
}

/// What a file says of one game.
#[derive(Default)]
pub(super) struct Heading {
    /// The first player, then the second.
    pub names: [String; 2],
    pub outcome: Option<Outcome>,
}

impl Results {
    /// Counts a game, and clears `heading` for the next.
    pub fn take(&mut self, heading: &mut Heading) {
        let names = [heading.names[0].trim(), heading.names[1].trim()];
        match heading.outcome.take() {
            None => self.unfinished += 1,
            _ if names.iter().any(|name| matches!(*name, "" | "?")) => self.unnamed += 1,
            _ if names[0] == names[1] => self.against_itself += 1,
            Some(outcome) => {
                let players = names.map(|name| self.number(name));
                let result = match outcome {
                    Outcome::Win(Seat::First) => 0,
                    Outcome::Draw => 1,
                    Outcome::Win(Seat::Second) => 2,
                };
                self.counts.entry(players).or_default()[result] += 1;
                self.games += 1;
            }
        }
        heading.names.iter_mut().for_each(String::clear);
    }

    fn number(&mut self, name: &str) -> u32 {
        self.players.get(name).copied().unwrap_or_else(|| {
            let number = self.players.len() as u32;
            self.players.insert(name.to_owned(), number);
            number
        })
    }

    /// All games so far, counted or not.
    pub fn seen(&self) -> u64 {
        self.games + self.unfinished + self.unnamed + self.against_itself
    }

    pub fn find(&self, name: &str) -> Option<usize> {
        let shown =
            || self.players.iter().find(|(other, _)| printable(other) == name).map(|it| it.1);
        self.players.get(name).or_else(shown).map(|&number| number as usize)
    }

    /// The names by number, safe to print, and the encounters in a fixed order.
    pub fn into_parts(self) -> (Vec<String>, Vec<Encounter>) {
        let mut names = vec![String::new(); self.players.len()];
        self.players.into_iter().for_each(|(name, number)| names[number as usize] = excerpt(&name));
        let encounters =
            self.counts.into_iter().map(|(players, results)| Encounter { players, results });
        let mut encounters: Vec<Encounter> = encounters.collect();
        encounters.sort_unstable_by_key(|encounter| encounter.players);
        (names, encounters)
    }
}
