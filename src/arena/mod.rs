//! Matches and tournaments between any players of any game.
//!
//! A [`Plan`] says who plays what. [`Match`] hands its [`schedule`] to workers, each of which
//! [`referee`]s one game at a time, and passes every finished game to the [`store`] and the
//! [`standings`]. All output is drawn from one [`Summary`] of those.

mod adjudication;
mod book;
mod clock;
mod fingerprint;
mod openings;
mod progress;
mod referee;
mod report;
mod runner;
mod schedule;
mod standings;
mod store;
mod summary;
mod suspension;
mod text;
mod worker;

use std::time::Duration;

pub(crate) use adjudication::{Adjudication, DrawRule, ResignRule};
pub(crate) use book::Book;
pub(crate) use clock::{EngineLimits, TimeControl};
pub(crate) use fingerprint::{Build, Fingerprint};
pub(crate) use openings::Openings;
pub(crate) use progress::Progress;
pub(crate) use runner::Match;
pub(crate) use schedule::Schedule;
pub(crate) use summary::Summary;

use crate::game::{Control, Fault, Game, Limits, RecordFormat, Seat, Termination};
use crate::protocol::client::Started;
use crate::statistics::Sprt;
use crate::view::printable;

/// Everything that decides a match.
pub(crate) struct Plan<G: Game> {
    /// The game's name for people.
    pub title: &'static str,
    pub entrants: Vec<Entrant<G>>,
    pub schedule: Schedule,
    pub openings: Openings<G>,
    /// This build of Matchbox, if any built-in player takes part.
    pub build: Option<Build>,
    /// Decides whether a flag fall loses.
    pub can_win: fn(&G, Seat) -> bool,
    pub adjudication: Adjudication,
    /// How far a player may overdraw its time.
    pub margin: Duration,
    pub sprt: Option<Sprt>,
    pub seed: u64,
    pub records: RecordFormat<G>,
    /// The conditions of play, each with a label. A match continues only under the same ones.
    pub conditions: Vec<(String, String)>,
}

/// One side in a match.
pub(crate) struct Entrant<G: Game> {
    /// The name that the user gave it.
    pub name: Option<String>,
    /// The program or built-in player, for messages.
    pub source: String,
    pub limits: EngineLimits,
    /// Whether its option `Seed`, if it has one, is set afresh for each game.
    pub takes_seed: bool,
    /// Whether a move costs only the time in its player's report, which leaves out the time taken
    /// to show an engine the board.
    pub reports_time: bool,
    /// The files that must stay as they are for the whole match.
    pub files: Vec<Fingerprint>,
    /// What the user should know about it, worded to follow its name.
    pub notes: Vec<String>,
    pub start: Box<Starter<G>>,
}

/// Makes a fresh player. An outside engine must pass a trial search if limits are given for one.
/// The handle interrupts any wait for it.
pub(crate) type Starter<G> =
    dyn Fn(Option<Limits>, &Control) -> Result<Started<G>, Fault> + Send + Sync;

/// Why a match could not go on.
#[derive(Debug, thiserror::Error)]
pub(crate) enum ArenaError {
    #[error("{entrant} {fault}{}", text::quoted(&fault.last_lines))]
    Start { entrant: String, fault: Fault },
    #[error(
        "the stored games were played by another build of Matchbox, whose built-in players may \
         differ; continue with that build, or use another --out folder"
    )]
    Rebuilt,
    #[error("cannot start a thread: {0}")]
    Thread(std::io::Error),
    #[error(transparent)]
    Store(#[from] store::StoreError),
}

impl<G: Game> Plan<G> {
    /// Starts an entrant, unless one of its files has changed since the match began.
    fn start(
        &self,
        index: usize,
        with_trial: bool,
        halt: &Control,
    ) -> Result<Started<G>, ArenaError> {
        let Entrant { name, source, start, files, limits, .. } = &self.entrants[index];
        let changed = files.iter().find(|file| file.has_changed()).map(|file| {
            Fault::new(
                Termination::Crash,
                format!("is another engine now: {} has changed", file.name),
            )
        });
        let trial = with_trial.then(|| limits.for_first_move());
        changed.map_or_else(|| start(trial, halt), Err).map_err(|fault| {
            let name = name.as_ref().map(|name| format!("{name}, ")).unwrap_or_default();
            let entrant = format!("engine {} ({name}{source})", index + 1);
            ArenaError::Start { entrant: printable(&entrant), fault }
        })
    }
}
