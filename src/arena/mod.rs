//! Matches and tournaments between any players of any game.
//!
//! A [`Plan`] says who plays what. [`Match`] hands its [`schedule`] to workers, each of which
//! [`referee`]s one game at a time, and passes every finished game to the [`store`] and the
//! [`standings`]. All output is drawn from one [`Summary`] of those, and an [`Observer`] may follow
//! each move.

mod adjudication;
mod affinity;
mod book;
mod clock;
mod convention;
mod fingerprint;
mod names;
mod observers;
mod openings;
mod progress;
mod referee;
mod replay;
mod report;
mod runner;
mod schedule;
mod search_notes;
mod standings;
mod store;
mod summary;
mod suspension;
mod swiss;
mod tally;
mod text;
mod worker;

use std::time::Duration;

pub(crate) use adjudication::{
    Adjudication, DrawRule, ResignRule, TablebaseResults, TablebaseRule,
};
pub(crate) use affinity::usable_cpus;
pub(crate) use book::Book;
pub(crate) use clock::{EngineLimits, TimeControl};
pub(crate) use convention::Convention;
pub(crate) use fingerprint::{Build, Fingerprint};
pub(crate) use names::numbered;
pub(crate) use observers::{Console, GamesCopy, Observer, PositionsCopy};
#[cfg(feature = "web")]
pub(crate) use observers::{GameLabel, StoredGame};
pub(crate) use openings::Openings;
pub(crate) use progress::Progress;
pub(crate) use runner::{Match, Session};
pub(crate) use schedule::{Format, Rotation, Schedule};
pub(crate) use search_notes::Detail;
pub(crate) use store::{
    GAMES_FILES, REPORT_FILE, STATE_FILE, SUMMARY_FILE, is_kept_name, stored_condition,
};
pub(crate) use summary::Summary;
pub(crate) use tally::Test;
pub(crate) use text::quoted;

use crate::game::{Control, Fault, Game, Limits, RecordFormat, Seat, Tablebase, Termination};
use crate::protocol::client::Started;
use crate::storage::WriteError;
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
    /// See [`GameEntry`](crate::game::GameEntry) for these three.
    pub can_win: fn(&G, Seat) -> bool,
    pub was_zeroing: fn(&G) -> bool,
    pub move_number: fn(&G) -> u32,
    pub adjudication: Adjudication,
    pub tablebase: Option<(Box<dyn Tablebase<G>>, TablebaseRule)>,
    pub convention: Option<Convention>,
    pub test: Option<Test>,
    pub seed: u64,
    pub records: RecordFormat<G>,
    pub style: RecordStyle,
    /// What the user should know before the first game.
    pub notes: Vec<String>,
    /// The conditions of play, each with a label. A match continues only under the same ones.
    pub conditions: Vec<(String, String)>,
}

/// What the games' records say.
pub(crate) struct RecordStyle {
    pub event: String,
    pub site: Option<String>,
    /// The figures in each move's comment, or `None` for no comments.
    pub details: Option<Vec<Detail>>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum EntrantKind {
    /// A move costs it only the time in its report, which leaves out showing it the board.
    Outside,
    Searcher,
    /// A built-in player that answers at once, and so has no depth or speed to speak of.
    Instant,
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
    pub kind: EntrantKind,
    /// How far it may overdraw its time.
    pub margin: Duration,
    /// Whether it is started afresh for each game.
    pub restarts: bool,
    /// The files that must stay as they are for the whole match.
    pub files: Vec<Fingerprint>,
    /// What the user should know about it, worded to follow its name.
    pub notes: Vec<String>,
    pub start: Box<Starter<G>>,
}

/// Makes a fresh player. An outside engine must pass a trial search if limits are given for one.
/// The handle interrupts any wait for it, and the name is for the traffic log.
pub(crate) type Starter<G> =
    dyn Fn(Option<Limits>, &Control, &str) -> Result<Started<G>, Fault> + Send + Sync;

/// Why a match could not go on.
#[derive(Debug, thiserror::Error)]
pub(crate) enum ArenaError {
    #[error("{entrant} {fault}{}", quoted(&fault.last_lines))]
    Start { entrant: String, fault: Fault },
    #[error(
        "the stored games were played by another build of Matchbox, whose built-in players may \
         differ; continue with that build, or use another --out folder"
    )]
    Rebuilt,
    #[error("cannot start a thread: {0}")]
    Thread(std::io::Error),
    #[error("cannot pin a thread to its CPUs: {0}")]
    Pin(std::io::Error),
    #[error(
        "{0} crashed or stalled; to restart such engines, add -recover or drop --stop-on-crash"
    )]
    Crashed(String),
    #[error(transparent)]
    Write(#[from] WriteError),
    #[error(transparent)]
    Store(#[from] store::StoreError),
}

impl<G: Game> Plan<G> {
    /// Starts an entrant, unless one of its files has changed since the match began.
    fn start(
        &self,
        index: usize,
        logged_name: &str,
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
        changed.map_or_else(|| start(trial, halt, logged_name), Err).map_err(|fault| {
            let name = name.as_ref().map(|name| format!("{name}, ")).unwrap_or_default();
            let entrant = format!("engine {} ({name}{source})", index + 1);
            ArenaError::Start { entrant: printable(&entrant), fault }
        })
    }
}
