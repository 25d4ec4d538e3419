//! `CHESS rate`: one rating list from match folders and game files.

mod list;
mod pgn;
mod results;
mod sgf;
mod sources;

use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::ensure;
use clap::Args;

use self::list::List;
use self::results::Results;
use super::failure::bad_usage;
use crate::statistics::Givens;
use crate::view::excerpt;

const MOST_ELO: f64 = 10_000.0;

const EXAMPLES: &str = "\
Examples:
  CHESS rate results
  CHESS rate monday tuesday old.pgn.zst --anchor \"Stockfish 15.1=3500\"";

#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Rate {
    /// Match folders, and files of PGN or SGF, which may be compressed; - is standard input
    #[arg(value_name = "PATH", required = true)]
    paths: Vec<PathBuf>,
    /// Fix a player's rating; repeat it for more. With none, the mean rating is zero
    #[arg(long, value_name = "NAME=ELO", value_parser = anchor)]
    anchor: Vec<(String, f64)>,
    /// The first player's advantage [default: fitted to the games]
    #[arg(long, value_name = "ELO", allow_negative_numbers = true, value_parser = elo)]
    advantage: Option<f64>,
    /// Print the list as JSON
    #[arg(long)]
    json: bool,
}

fn elo(text: &str) -> Result<f64, String> {
    let elo = text.trim().parse().ok().filter(|elo: &f64| elo.abs() <= MOST_ELO);
    elo.ok_or_else(|| format!("an Elo is a number from -{MOST_ELO} to {MOST_ELO}"))
}

fn anchor(text: &str) -> Result<(String, f64), String> {
    let (name, value) = text.rsplit_once('=').ok_or("write it as NAME=ELO")?;
    Ok((name.trim().to_owned(), elo(value)?))
}

impl Rate {
    pub fn run(&self) -> anyhow::Result<()> {
        let mut results = Results::default();
        let notes = sources::read(&self.paths, &mut results)?;
        ensure!(results.games > 0, "there is no game with two named players and a result");
        let mut anchors: Vec<(usize, f64)> = Vec::new();
        for (name, elo) in &self.anchor {
            let refusal = |cause| bad_usage(format!("--anchor: '{}' {cause}", excerpt(name)));
            let player = results.find(name).ok_or_else(|| refusal("is in none of the games"))?;
            if anchors.iter().any(|&(other, _)| other == player) {
                return Err(refusal("is given twice"));
            }
            anchors.push((player, *elo));
        }
        let list = List::new(results, &Givens { anchors, advantage: self.advantage }, notes);
        let mut output = io::BufWriter::new(io::stdout().lock());
        if self.json {
            serde_json::to_writer_pretty(&mut output, &list).map_err(io::Error::from)?;
            writeln!(output)?;
        } else {
            list.lines().iter().try_for_each(|line| writeln!(output, "{line}"))?;
        }
        Ok(output.flush()?)
    }
}
