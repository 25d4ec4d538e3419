//! One command loop for UCI and UGI, for any game.
//!
//! Two threads share the work. One reads lines into the [`Inbox`], which acts at once on those
//! that steer a running search. The other takes commands out in order and has the [`Engine`]
//! carry them out, searches included, so no two answers can overtake each other.
//!
//! [`gtp`] is a second loop, for Hex. [`client`] is the other end of all three protocols.

pub(crate) mod client;
mod command;
mod engine;
mod go;
pub(crate) mod gtp;
mod inbox;
mod input;
mod options;
mod output;
mod think;

use std::io::{self, BufRead, Write};
use std::sync::Arc;
use std::thread;

use command::Command;
use engine::Engine;
use inbox::Inbox;
pub(crate) use options::Options;
use output::Output;

use crate::game::Game;

/// The two protocols, which differ in a few words.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Dialect {
    /// The Universal Chess Interface.
    #[default]
    Uci,
    /// The Universal Game Interface.
    Ugi,
}

/// Answers commands until `quit` or the end of `input`, in `dialect` until a handshake names one.
pub(crate) fn serve<G: Game>(
    options: Options<G>,
    dialect: Dialect,
    input: impl BufRead + Send + 'static,
    output: impl Write + Send + 'static,
) -> io::Result<()> {
    let output = Arc::new(Output::new(output));
    let inbox = Arc::new(Inbox::new(Arc::clone(&output)));

    // Never joined: if the output closes first, this thread may wait on its input for ever.
    let reader_inbox = Arc::clone(&inbox);
    thread::Builder::new().name("input".into()).spawn(move || read(input, &reader_inbox))?;

    Engine::new(options, dialect, &inbox, &output).run()
}

fn read(mut input: impl BufRead, inbox: &Inbox) {
    loop {
        let command = match input::read_line(&mut input) {
            Ok(Some(line)) => {
                log::debug!("<- {}", line.text);
                if line.is_cut { Command::too_long(&line.text) } else { Command::parse(&line.text) }
            }
            Ok(None) => Command::EndOfInput,
            Err(error) => {
                log::warn!("cannot read commands: {error}");
                Command::EndOfInput
            }
        };
        let is_last = matches!(command, Command::Quit | Command::EndOfInput);
        inbox.deliver(command);
        if is_last {
            return;
        }
    }
}
