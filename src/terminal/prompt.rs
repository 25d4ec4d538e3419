//! The person's end: where their lines come from, and whether they see colour.

use std::io::{self, BufRead, Read, Write};

use anstream::{AutoStream, ColorChoice};
use rustyline::DefaultEditor;
use rustyline::error::ReadlineError;

use crate::view::excerpt;

/// Far longer than any move or path.
const LONGEST_LINE_BYTES: u64 = 1 << 16;

/// Whether standard output is a terminal whose user wants colour.
pub(crate) fn wants_colour() -> bool {
    AutoStream::choice(&io::stdout()) != ColorChoice::Never
}

pub(crate) trait Prompt {
    /// Asks for a line. `None` means that the person has left.
    fn ask(&mut self, question: &str, output: &mut dyn Write) -> io::Result<Option<String>>;
}

/// A terminal, with line editing and history.
pub(crate) struct Editor(DefaultEditor);

impl Editor {
    pub fn new() -> io::Result<Self> {
        let config = rustyline::Config::builder().auto_add_history(true).build();
        DefaultEditor::with_config(config).map(Self).map_err(io::Error::other)
    }
}

impl Prompt for Editor {
    fn ask(&mut self, question: &str, output: &mut dyn Write) -> io::Result<Option<String>> {
        output.flush()?;
        match self.0.readline(question) {
            Ok(line) => Ok(Some(line)),
            Err(ReadlineError::Eof | ReadlineError::Interrupted) => Ok(None),
            // Bytes that are not text cost the line, not the game.
            Err(ReadlineError::Io(error)) if error.kind() == io::ErrorKind::InvalidData => {
                Ok(Some(String::new()))
            }
            Err(error) => Err(io::Error::other(error)),
        }
    }
}

/// A pipe or a file. Each line is echoed, so that the output reads like a game at a terminal.
pub(crate) struct Piped<R>(pub R);

impl<R: BufRead> Prompt for Piped<R> {
    fn ask(&mut self, question: &str, output: &mut dyn Write) -> io::Result<Option<String>> {
        write!(output, "{question}")?;
        output.flush()?;
        let mut bytes = Vec::new();
        let length = (&mut self.0).take(LONGEST_LINE_BYTES).read_until(b'\n', &mut bytes)?;
        if length as u64 == LONGEST_LINE_BYTES && !bytes.ends_with(b"\n") {
            self.0.skip_until(b'\n')?;
        }
        let line = String::from_utf8_lossy(&bytes);
        let line = line.trim_start_matches('\u{feff}').trim();
        writeln!(output, "{}", excerpt(line))?;
        Ok((length > 0).then(|| line.to_owned()))
    }
}
