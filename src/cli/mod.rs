//! The command line: one file per verb.

mod failure;
mod game;
mod options;

use std::process::ExitCode;

use clap::{Parser, Subcommand};

/// A fast chess engine that also plays Hexapawn, Tic-Tac-Toe and Hex.
///
/// With no command it is a UCI chess engine on standard input and output, ready for a GUI.
#[derive(Parser)]
#[command(name = "CHESS", version)]
struct Arguments {
    #[command(subcommand)]
    verb: Option<Verb>,
}

#[derive(Subcommand)]
enum Verb {}

impl Verb {
    fn run(self) -> anyhow::Result<()> {
        match self {}
    }
}

/// Runs the `CHESS` program on the process's arguments.
pub fn run() -> ExitCode {
    env_logger::init();
    let arguments = Arguments::parse();
    failure::exit_status(arguments.verb.map_or(Ok(()), Verb::run))
}
