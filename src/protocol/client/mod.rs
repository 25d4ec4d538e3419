//! Drives outside engines. Behind its pipes, each is one more [`Contestant`].

mod contestant;
mod files;
mod gtp;
mod info;
mod pipes;
mod process;
mod process_group;
mod traffic;
mod uci;

use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

pub(crate) use contestant::{Claims, Contestant, InProcess};
use regex_lite::Regex;
pub(crate) use traffic::TrafficLog;

use crate::game::{Control, Fault, Game, Limits, Request, Settings};
use crate::storage::AppendFile;

/// The protocols that outside engines speak.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Protocol {
    Uci,
    Ugi,
    Gtp,
}

/// How to start an engine and set it up.
#[derive(Clone, Debug)]
pub(crate) struct Program {
    pub command: PathBuf,
    pub arguments: Vec<String>,
    /// Its working folder.
    pub folder: Option<PathBuf>,
    pub protocol: Protocol,
    /// Lines that it is sent at start-up: before `uci` or `ugi`, or once a GTP board is set up.
    pub first_lines: Vec<String>,
    /// Options that it must declare, with their values.
    pub options: Vec<(String, String)>,
    /// The value for its option `Threads`, if it has one.
    pub threads: Option<u16>,
    pub timeouts: Timeouts,
    /// Whether an option that it lacks or would refuse is skipped with a note.
    pub skips_bad_options: bool,
    /// Whether it thinks on its opponent's time. Only for UCI.
    pub ponders: bool,
    /// Whether its scores are from the first seat's side, and not the mover's.
    pub scores_for_first_seat: bool,
    /// Picks the lines of a search that go into its [`Claims`].
    pub kept_lines: Vec<Regex>,
    /// The log of its traffic, and its name there.
    pub log: Option<(TrafficLog, String)>,
    /// Gets a copy of its standard error.
    pub errors_file: Option<Arc<AppendFile>>,
}

/// How long an engine is waited for.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Timeouts {
    /// For a move, beyond the time that it was given.
    pub margin: Duration,
    /// For a move that no clock limits.
    pub untimed_move: Duration,
    /// For any other answer.
    pub reply: Duration,
}

impl Timeouts {
    pub const fn new(margin: Duration, reply: Duration) -> Self {
        Self { margin, untimed_move: reply, reply }
    }

    fn for_move<G: Game>(self, request: &Request<'_, G>) -> Duration {
        let clock = request.limits.clocks[request.record.current().seat_to_move()];
        let limits = [clock.map(|clock| clock.remaining), request.limits.move_time];
        limits.into_iter().flatten().min().map_or(self.untimed_move, |time| time + self.margin)
    }
}

/// An engine that is ready to play.
pub(crate) struct Started<G: Game> {
    pub player: Box<dyn Contestant<G>>,
    /// What it calls itself.
    pub name: Option<String>,
    /// What it could not be told, worded to follow its name.
    pub notes: Vec<String>,
}

impl Program {
    /// A program whose command is still to be named.
    pub fn new(protocol: Protocol, timeouts: Timeouts) -> Self {
        let (command, arguments, folder, first_lines, options, threads) = Default::default();
        let (skips_bad_options, ponders, scores_for_first_seat) = Default::default();
        let (kept_lines, log, errors_file) = Default::default();
        Self {
            command,
            arguments,
            folder,
            protocol,
            first_lines,
            options,
            threads,
            timeouts,
            skips_bad_options,
            ponders,
            scores_for_first_seat,
            kept_lines,
            log,
            errors_file,
        }
    }

    /// Starts the engine, without a shell, for games under `settings`. Dropping the player ends
    /// the engine and whatever it started. A stop of `halt` ends any wait for it.
    ///
    /// Given `trial`, its limits for a game's first move, it must also pass a trial search of the
    /// starting position. Many engines load a network, or check a value, only when they search.
    pub fn start<G: Game>(
        &self,
        settings: &Settings,
        trial: Option<Limits>,
        halt: &Control,
    ) -> Result<Started<G>, Fault> {
        let process = process::Process::spawn(self, halt.clone())?;
        match self.protocol {
            Protocol::Uci | Protocol::Ugi => uci::start(process, self, settings, trial),
            Protocol::Gtp => gtp::start(process, self, settings, trial),
        }
    }
}

/// Limits of the same kinds for a trial search, which take next to no time.
fn trial_limits(mut limits: Limits) -> Limits {
    for clock in [&mut limits.clocks.first, &mut limits.clocks.second].into_iter().flatten() {
        clock.remaining = clock.remaining.min(Duration::from_secs(1));
        (clock.increment, clock.moves_to_go) = (Duration::ZERO, None);
    }
    Limits {
        move_time: limits.move_time.map(|time| time.min(Duration::from_millis(100))),
        nodes: limits.nodes.map(|nodes| nodes.min(100)),
        depth: limits.depth.map(|depth| depth.min(2)),
        ..limits
    }
}

fn failed_trial(fault: Fault) -> Fault {
    Fault { cause: format!("failed its trial search: it {}", fault.cause), ..fault }
}
