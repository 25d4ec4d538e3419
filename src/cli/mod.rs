//! The command line: one file per verb.

mod engine;
mod failure;
mod game;
mod manual;
mod options;
mod perft;

use std::process::ExitCode;

use clap::{Parser, Subcommand};

const EXAMPLES: &str = "\
Examples:
  CHESS play                          Play White against the engine
  CHESS play hex --size 7             Play Hex on a small board
  CHESS explain --moves \"e4 c5\"       See which move it would play, and why
  CHESS learn hexapawn --games 100    Watch the matchbox player learn

Environment:
  MATCHBOX_CPU    Forces a code path: baseline, avx2-magic, avx2, avx512 or neon
  NO_COLOR        Turns colour off
  RUST_LOG        Logs to standard error; 'debug' shows every protocol line

The exit status is 0 for success, 1 for failure and 2 for bad usage.";

/// A fast chess engine that also plays Hexapawn, Tic-Tac-Toe and Hex.
/// With no command it is a UCI chess engine on standard input and output, ready for a GUI.
#[derive(Parser)]
#[command(name = "CHESS", version, verbatim_doc_comment, after_help = EXAMPLES)]
struct Arguments {
    #[command(subcommand)]
    verb: Option<Verb>,
}

#[derive(Subcommand)]
enum Verb {
    /// Be an engine for any game, speaking UGI on standard input and output
    Engine(engine::Engine),
    /// Count the lines of play of a given length
    Perft(perft::Perft),
    /// Print a shell's completion script
    Completions(manual::Completions),
    /// Write the man pages into a folder
    Manual(manual::Manual),
}

impl Verb {
    fn run(self) -> anyhow::Result<()> {
        match self {
            Self::Engine(verb) => verb.run(),
            Self::Perft(verb) => verb.run(),
            Self::Completions(verb) => verb.run(),
            Self::Manual(verb) => verb.run(),
        }
    }
}

/// Runs the `CHESS` program on the process's arguments.
pub fn run() -> ExitCode {
    env_logger::init();
    let verb = Arguments::parse().verb.unwrap_or(Verb::Engine(engine::Engine::default()));
    failure::exit_status(verb.run())
}
