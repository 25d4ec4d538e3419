//! `CHESS genfens`: openings for OpenBench's data generation.

use std::ffi::OsString;
use std::fmt::Display;
use std::io::{self, Write};
use std::path::Path;
use std::str::FromStr;

use clap::Args;

use super::failure::bad_usage;
use crate::chess::train::openings::OpeningMaker;

const KEYS: [&str; 4] = ["seed", "book", "plies", "limit"];

const DETAILS: &str = "\
Settings:
  seed N       Seeds the random generator [default: random]
  book FILE    Start from its openings (EPD, FEN or PGN), or with 'None' from the usual position
  plies N      Play this many random moves, or one more [default: 8, or 2 with a book]
  limit CP     Drop an opening that leaves a side further ahead, in the search's own
               centipawns and not those of 'info' [default: 300]

Example:
  CHESS genfens 10 seed 1 book None";

#[derive(Args)]
#[command(after_help = DETAILS)]
pub(super) struct Genfens {
    /// How many openings to print
    count: u64,
    /// Pairs of a name and a value
    #[arg(value_name = "SETTING VALUE")]
    settings: Vec<String>,
}

/// OpenBench gives the whole command as one argument, and `quit` as another.
pub(super) fn split_command(mut arguments: Vec<OsString>) -> Vec<OsString> {
    let command = arguments.get(1).and_then(|first| first.to_str()).unwrap_or_default();
    let words: Vec<OsString> = command.split_whitespace().map(Into::into).collect();
    if words.first().is_some_and(|verb| verb == "genfens") {
        arguments.pop_if(|last| last == "quit");
        arguments.splice(1..2, words);
    }
    arguments
}

impl Genfens {
    pub fn run(&self) -> anyhow::Result<()> {
        self.check_names()?;
        let book = self.value::<String>("book")?.filter(|name| !name.eq_ignore_ascii_case("None"));
        let seed = self.value("seed")?.unwrap_or_else(|| fastrand::u64(..));
        let plies = self.value("plies")?.unwrap_or(if book.is_some() { 2 } else { 8 });
        let limit = self.value("limit")?.unwrap_or(300);
        let mut maker = OpeningMaker::new(seed, book.as_ref().map(Path::new))?;
        let mut output = io::stdout();
        for _ in 0..self.count {
            writeln!(output, "info string genfens {}", maker.make(plies, limit)?)?;
            output.flush()?;
        }
        Ok(())
    }

    fn check_names(&self) -> anyhow::Result<()> {
        self.settings.chunks(2).try_for_each(|pair| match pair {
            [name, ..] if !KEYS.contains(&name.as_str()) => Err(bad_usage(format!(
                "there is no setting '{name}'; choose from {}",
                KEYS.join(", ")
            ))),
            [name] => Err(bad_usage(format!("'{name}' needs a value"))),
            _ => Ok(()),
        })
    }

    /// The last value that was given for a setting.
    fn value<T: FromStr<Err: Display>>(&self, name: &str) -> anyhow::Result<Option<T>> {
        let pair = self.settings.as_chunks().0.iter().rfind(|[key, _]| key == name);
        let parsed = pair.map(|[_, text]| {
            text.parse()
                .map_err(|error| bad_usage(format!("'{text}' will not do for {name}: {error}")))
        });
        parsed.transpose()
    }
}
