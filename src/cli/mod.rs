//! The command line: one file per verb.

use std::process::ExitCode;

use clap::Parser;

/// A fast chess engine that also plays Hexapawn, Tic-Tac-Toe and Hex.
#[derive(Parser)]
#[command(name = "CHESS", version)]
struct Arguments {}

/// Runs the `CHESS` program on the process's arguments.
pub fn run() -> ExitCode {
    env_logger::init();
    Arguments::parse();
    ExitCode::SUCCESS
}
