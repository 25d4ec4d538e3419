//! Keeps control and direction characters in names and input from reaching the terminal.

use std::env;
use std::fmt::Display;
use std::io::{self, Write};
use std::process;

use crate::view::{is_unprintable, printable};

/// A message of any number of lines. A line break that came from the command line is replaced too.
pub(super) fn printable_message(message: impl Display) -> String {
    let mut text = message.to_string();
    for argument in arguments() {
        for part in argument.split(['=', '/']).filter(|part| part.contains('\n')) {
            text = text.replace(part, &printable(part));
        }
    }
    text.split('\n').map(printable).collect::<Vec<_>>().join("\n")
}

/// Ends the program with clap's help or error, which may quote an argument.
pub(super) fn exit_with(error: &clap::Error) -> ! {
    if !error.use_stderr() || !arguments().any(|argument| argument.contains(is_unprintable)) {
        error.exit();
    }
    let _ = write!(io::stderr(), "{}", printable_message(error.render()));
    process::exit(error.exit_code())
}

/// Starts the log that `RUST_LOG` asks for.
pub(super) fn start_log() {
    env_logger::Builder::from_default_env()
        .format(|output, record| {
            let text = printable_message(record.args());
            writeln!(output, "[{:5} {}] {text}", record.level(), record.target())
        })
        .init();
}

fn arguments() -> impl Iterator<Item = String> {
    env::args_os().skip(1).map(|argument| argument.to_string_lossy().into_owned())
}
