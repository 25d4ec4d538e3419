//! The command line: one file or folder per verb, beside what the verbs share.

mod bench;
mod cpu;
mod engine;
mod explain;
mod failure;
mod game;
mod genfens;
mod interrupt;
mod learn;
mod manual;
mod matches;
mod message;
mod options;
mod perft;
mod play;
mod rate;
mod review;
#[cfg(feature = "web")]
mod serve;
mod solve;
#[cfg(feature = "tune")]
mod spsa;
mod suite;
mod train;

use std::process::ExitCode;
use std::{env, panic, thread};

use anyhow::Context;
use clap::{Parser, Subcommand};

use crate::cpu::Tier;
use crate::game::PLAYER_STACK_BYTES;

const EXAMPLES: &str = "\
Examples:
  CHESS play                          Play White against the engine
  CHESS play hex --size 7             Play Hex on a small board
  CHESS explain --moves \"e4 c5\"       See which move it would play, and why
  CHESS review game.pgn               See where a game went wrong
  CHESS learn hexapawn --games 100    Watch the matchbox player learn

Environment:
  MATCHBOX_CPU    Forces a code path: baseline, avx2-magic, avx2, avx512 or neon
  NO_COLOR        Turns colour off
  RUST_LOG        Logs to standard error; 'debug' shows every protocol line

The exit status is 0 for success, 1 for failure and 2 for bad usage.";

/// A fast chess engine that also plays Hexapawn, Tic-Tac-Toe and Hex.
///
/// With no command it is a UCI chess engine on standard input and output, ready for a GUI.
#[derive(Parser)]
#[command(name = "CHESS", version, verbatim_doc_comment, after_help = EXAMPLES)]
struct Arguments {
    #[command(subcommand)]
    verb: Option<Verb>,
}

#[derive(Subcommand)]
enum Verb {
    /// Play a game in the terminal
    Play(play::Play),
    /// Play in the browser, and watch each player think
    #[cfg(feature = "web")]
    Serve(serve::Serve),
    /// Show the move that a player picks, and why
    Explain(explain::Explain),
    /// Judge every move of saved games, and show where they went wrong
    Review(review::Review),
    /// Be an engine for any game, speaking UGI (or GTP, for Hex) on standard input and output
    Engine(engine::Engine),
    /// Play a match or tournament between any engines, and rate them
    Match(Box<matches::Match>),
    /// Fit one rating list to match folders, PGN and SGF
    Rate(rate::Rate),
    /// Run an EPD test suite on any chess engine
    Suite(suite::Suite),
    /// Find the result of a small game with best play
    Solve(solve::Solve),
    /// Train the matchbox player, and draw its learning curve
    Learn(learn::Learn),
    /// Make self-play games, and learn an evaluation from them
    Train(train::Train),
    /// Count the leaves of the game tree at a depth, to test move generation
    Perft(perft::Perft),
    /// Time a fixed chess search, whose node count identifies the build
    Bench(bench::Bench),
    /// Print random chess openings, as OpenBench asks for them
    Genfens(genfens::Genfens),
    /// Print the search's parameters as OpenBench's SPSA input
    #[cfg(feature = "tune")]
    Spsa,
    /// Name the code path in use, and those that this CPU can run
    Cpu,
    /// Print a shell's completion script
    Completions(manual::Completions),
    /// Write the man pages into a folder
    Manual(manual::Manual),
}

impl Verb {
    fn run(self) -> anyhow::Result<()> {
        // A bad MATCHBOX_CPU is refused before any work starts.
        Tier::select().map_err(failure::bad_usage)?;
        match self {
            Self::Play(verb) => verb.run(),
            #[cfg(feature = "web")]
            Self::Serve(verb) => verb.run(),
            Self::Explain(verb) => verb.run(),
            Self::Review(verb) => verb.run(),
            Self::Engine(verb) => verb.run(),
            Self::Match(verb) => verb.run(),
            Self::Rate(verb) => verb.run(),
            Self::Suite(verb) => verb.run(),
            Self::Solve(verb) => verb.run(),
            Self::Learn(verb) => verb.run(),
            Self::Train(verb) => verb.run(),
            Self::Perft(verb) => verb.run(),
            Self::Bench(verb) => verb.run(),
            Self::Genfens(verb) => verb.run(),
            #[cfg(feature = "tune")]
            Self::Spsa => spsa::run(),
            Self::Cpu => cpu::run(),
            Self::Completions(verb) => verb.run(),
            Self::Manual(verb) => verb.run(),
        }
    }
}

/// Runs the `CHESS` program on the process's arguments.
pub fn run() -> ExitCode {
    message::start_log();
    let words = match matches::translate(genfens::split_command(env::args_os().collect())) {
        Ok(words) => words,
        Err(cause) => return failure::exit_status(Err(failure::bad_usage(cause))),
    };
    let arguments =
        Arguments::try_parse_from(words).unwrap_or_else(|error| message::exit_with(&error));
    let verb = arguments.verb.unwrap_or(Verb::Engine(engine::Engine::default()));
    // Some systems give the main thread very little stack.
    let worker = thread::Builder::new().stack_size(PLAYER_STACK_BYTES).spawn(|| verb.run());
    failure::exit_status(
        worker
            .context("cannot start a thread")
            .and_then(|worker| worker.join().unwrap_or_else(|cause| panic::resume_unwind(cause))),
    )
}
