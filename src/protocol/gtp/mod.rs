//! Hex over GTP, the Go Text Protocol, as HexGui speaks it.
//!
//! Each command gets one reply, in order. A second thread reads ahead into the [`Inbox`], so that
//! `# interrupt` can reach a search.

mod analysis;
mod arguments;
mod board;
mod clock;
mod commands;
mod inbox;
mod knowledge;
mod parameters;
mod play;
mod solve;

use std::io::{self, BufRead, Write};

use arguments::Arguments;
pub(super) use arguments::colour_name;
use board::Board;
use clock::Clocks;
use inbox::Inbox;
use solve::SolverLimits;

use super::Options;
use super::input::InputLine;
use crate::game::{Control, Game, Limits, PlayerError};
use crate::hex::Hex;
use crate::view::{Explanation, excerpt, is_unprintable};

/// The text of an answer, or the cause of a refusal.
type Reply = Result<String, PlayerError>;

/// The refusals whose text GTP lays down. Controllers compare the whole of it.
const STANDARD_ERRORS: [&str; 6] = [
    "unknown command",
    "unacceptable size",
    "illegal move",
    "cannot undo",
    "cannot score",
    "cannot load file",
];

struct Engine {
    options: Options<Hex>,
    board: Board,
    clocks: Clocks,
    /// The limits on each move, whatever the clocks say.
    limits: Limits,
    solver: SolverLimits,
    may_ponder: bool,
    /// The reasons for the last move that was generated.
    reasons: Option<Explanation>,
    /// They take some milliseconds, so they wait until the move is sent.
    owes_reasons: bool,
    /// The position on which the solver last gave up, and why.
    unsolved: Option<(Hex, String)>,
    /// The whole cause of the last refusal.
    last_refusal: String,
    /// Stops the command in hand, and times it.
    control: Control,
    afterwards: Afterwards,
}

/// What follows the reply to the command in hand.
#[derive(Clone, Copy)]
enum Afterwards {
    Wait,
    Ponder,
    Quit,
}

/// Answers commands until `quit` or the end of `input`.
pub(crate) fn serve(
    options: Options<Hex>,
    limits: Limits,
    input: impl BufRead + Send + 'static,
    mut output: impl Write,
) -> io::Result<()> {
    let mut engine = Engine {
        board: Board::new(Hex::start(&options.settings).map_err(io::Error::other)?),
        options,
        clocks: Clocks::default(),
        limits,
        solver: SolverLimits::default(),
        may_ponder: false,
        reasons: None,
        owes_reasons: false,
        unsolved: None,
        last_refusal: String::new(),
        control: Control::new(),
        afterwards: Afterwards::Wait,
    };
    let mut inbox = Inbox::open(input)?;
    while let Some((line, control)) = inbox.next() {
        (engine.control, engine.afterwards) = (control, Afterwards::Wait);
        output.write_all(engine.answer(&line).as_bytes())?;
        output.flush()?;
        if std::mem::take(&mut engine.owes_reasons) {
            engine.reasons = engine.options.player.explain();
        }
        match engine.afterwards {
            Afterwards::Wait => {}
            Afterwards::Ponder => engine.ponder(inbox.until_next_command()),
            Afterwards::Quit => break,
        }
    }
    Ok(())
}

impl Engine {
    fn answer(&mut self, line: &InputLine) -> String {
        let mut arguments = Arguments::new(&line.text);
        let id = arguments.id();
        let reply =
            if line.is_cut { Err("the line is too long".into()) } else { self.run(arguments) };
        frame(id, reply.map_err(|cause| self.refusal(cause.to_string())))
    }

    /// A standard error goes out bare, except to HexGui, which shows it to a person.
    fn refusal(&mut self, cause: String) -> PlayerError {
        let standard = STANDARD_ERRORS.into_iter().find(|&text| cause.starts_with(text));
        self.last_refusal = cause;
        standard.filter(|_| !self.board.controller.is_hexgui).unwrap_or(&self.last_refusal).into()
    }

    fn run(&mut self, mut arguments: Arguments<'_>) -> Reply {
        let name = arguments.word("a command")?;
        let Some(command) = commands::find(name) else {
            return Err(format!("unknown command '{}'", excerpt(name)).into());
        };
        let reply = (command.run)(self, arguments);
        self.clocks.follow_players(self.board.has_swapped_sides());
        reply
    }
}

/// A reply as it is sent. One HexGui needs the space after `=` even when nothing follows, and a
/// blank line may come only at the end.
fn frame(id: &str, reply: Reply) -> String {
    let (sign, text) = reply.map_or_else(|cause| ('?', cause.to_string()), |text| ('=', text));
    let mut lines = text.lines().map(|line| line.trim_end().replace(is_unprintable, " "));
    let mut framed = format!("{sign}{id} {}\n", lines.next().unwrap_or_default());
    framed.extend(lines.filter(|line| !line.trim().is_empty()).map(|line| line + "\n"));
    log::debug!("-> {}", framed.trim_end());
    framed + "\n"
}

/// Items with a space between them.
fn spaced(items: impl IntoIterator<Item = impl ToString>) -> String {
    items.into_iter().map(|item| item.to_string()).collect::<Vec<_>>().join(" ")
}
