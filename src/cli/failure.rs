//! Turns a verb's result into a message and an exit status.

use std::fmt::Display;
use std::io::{self, Write};
use std::process::ExitCode;

use super::message::printable_message;

/// The command line asked for something that makes no sense.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
struct BadUsage(String);

/// An error that ends the program with status 2.
pub(super) fn bad_usage(cause: impl Display) -> anyhow::Error {
    BadUsage(cause.to_string()).into()
}

/// Reports any error. The status is 0 for success, 1 for failure and 2 for bad usage.
pub(super) fn exit_status(result: anyhow::Result<()>) -> ExitCode {
    match result {
        Err(error) if !is_reader_gone(&error) => {
            // With standard error closed too, the status is all that is left to report with.
            let _ = writeln!(io::stderr(), "error: {}", printable_message(format!("{error:#}")));
            if error.is::<BadUsage>() { ExitCode::from(2) } else { ExitCode::FAILURE }
        }
        _ => ExitCode::SUCCESS,
    }
}

/// A reader such as `head` may leave early, which is no failure. An error that was given a
/// context is about some other pipe.
fn is_reader_gone(error: &anyhow::Error) -> bool {
    let outermost = error.chain().next().and_then(|cause| cause.downcast_ref::<io::Error>());
    outermost.is_some_and(|cause| cause.kind() == io::ErrorKind::BrokenPipe)
}
