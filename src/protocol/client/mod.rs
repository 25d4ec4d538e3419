//! Drives outside engines. Behind its pipes, each is one more [`Player`].

mod files;
mod gtp;
mod info;
mod pipes;
mod process;
mod tether;
mod uci;

use std::path::PathBuf;
use std::time::Duration;

use crate::game::{Control, Fault, Game, Player, Request, Settings};

/// The languages that outside engines speak.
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
    pub patience: Patience,
}

/// How long an engine is waited for.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Patience {
    /// For a move, beyond the time that it was given.
    pub margin: Duration,
    /// For any answer that no clock limits.
    pub timeout: Duration,
}

impl Patience {
    fn for_move<G: Game>(self, request: &Request<'_, G>) -> Duration {
        let clock = request.limits.clocks[request.record.current().seat_to_move()];
        let limits = [clock.map(|clock| clock.remaining), request.limits.move_time];
        limits.into_iter().flatten().min().map_or(self.timeout, |time| time + self.margin)
    }
}

/// An engine that is ready to play.
pub(crate) struct Started<G: Game> {
    pub player: Box<dyn Player<G>>,
    /// What it calls itself.
    pub name: Option<String>,
    /// What it could not be told, worded to follow its name.
    pub notes: Vec<String>,
}

impl Program {
    /// A program whose command is still to be named.
    pub fn new(protocol: Protocol, patience: Patience) -> Self {
        let (command, arguments, folder, first_lines, options, threads) = Default::default();
        Self { command, arguments, folder, protocol, first_lines, options, threads, patience }
    }

    /// Starts the engine, without a shell, for games under `settings`. Dropping the player ends
    /// the engine and whatever it started. A stop of `halt` ends any wait for it.
    pub fn start<G: Game>(&self, settings: &Settings, halt: &Control) -> Result<Started<G>, Fault> {
        let process = process::Process::spawn(self, halt.clone())?;
        match self.protocol {
            Protocol::Uci | Protocol::Ugi => uci::start(process, self, settings),
            Protocol::Gtp => gtp::start(process, self, settings),
        }
    }
}
