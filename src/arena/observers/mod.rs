//! Whatever follows a match as it is played.

mod console;
mod files;

use std::time::Duration;

pub(crate) use console::Console;
pub(crate) use files::{GamesCopy, PositionsCopy};

use super::Summary;
use crate::game::{BySeat, Ending, Game, MoveNote, Outcome, Record};
use crate::protocol::client::TrafficLog;
use crate::storage::WriteError;

/// It is called while no clock of that game runs, but its next move waits. So it must not block,
/// and one with much to do should hand the work to a thread of its own.
pub(crate) trait Observer<G: Game>: Sync {
    /// Called first, with any games of earlier runs.
    fn match_started(&self, _summary: &Summary) {}

    /// Called by the game's worker. A game may start again, or never end.
    fn game_started(
        &self,
        _game: GameLabel<'_>,
        _opening: &Record<G>,
        _clocks: BySeat<Option<Duration>>,
    ) {
    }

    /// Called by the game's worker.
    fn move_played(&self, _number: u64, _played: G::Move, _note: &MoveNote) {}

    /// Called by the game's worker. Once an SPRT has decided, the game is not stored.
    fn game_ended(&self, _number: u64, _ending: &Ending) {}

    /// Called for one game at a time, once it is stored and counted. An error stops the match.
    fn game_stored(&self, _game: &StoredGame<'_>) -> Result<(), WriteError> {
        Ok(())
    }

    /// Asked a few times a second. If so, [`Observer::standings_changed`] follows.
    fn wants_standings(&self) -> bool {
        false
    }

    fn standings_changed(&self, _summary: &Summary) {}

    /// Called whether or not the match is complete.
    fn match_ended(&self, _summary: &Summary) {}

    /// Called once a complete match has printed its results, and let go of its engines and its
    /// folder. This one may block.
    fn linger(&self) {}
}

#[derive(Clone, Copy)]
pub(crate) struct GameLabel<'a> {
    /// Its place in the schedule, from 1.
    pub number: u64,
    pub names: BySeat<&'a str>,
}

pub(crate) struct StoredGame<'a> {
    pub label: GameLabel<'a>,
    pub outcome: Outcome,
    /// In the words of fastchess and cutechess-cli.
    pub reason: &'a str,
    /// Its text in the games file.
    pub record: &'a str,
    pub final_position: &'a str,
    /// How many games the match now has, and how many pairs if this game completed one.
    pub games: u64,
    pub pairs: Option<u64>,
    /// Works out the standings, which takes time in a large field.
    pub summary: &'a dyn Fn() -> Summary,
}

impl GameLabel<'_> {
    fn players(&self) -> String {
        format!("({} vs {})", self.names.first, self.names.second)
    }
}

impl StoredGame<'_> {
    fn line(&self) -> String {
        let result = match self.outcome {
            Outcome::Win(crate::game::Seat::First) => "1-0",
            Outcome::Win(_) => "0-1",
            Outcome::Draw => "1/2-1/2",
        };
        let (number, players) = (self.label.number, self.label.players());
        format!("Finished game {number} {players}: {result} {{{}}}", self.reason)
    }
}

impl<G: Game> Observer<G> for TrafficLog {
    fn game_started(&self, game: GameLabel<'_>, _: &Record<G>, _: BySeat<Option<Duration>>) {
        self.add(&format!("# Started game {} {}", game.number, game.players()));
    }

    fn game_stored(&self, game: &StoredGame<'_>) -> Result<(), WriteError> {
        self.add(&format!("# {}", game.line()));
        Ok(())
    }
}
