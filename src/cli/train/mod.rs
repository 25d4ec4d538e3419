//! `CHESS train`: self-play, and learning from it. One file per task.

mod export;
mod fit;
mod hex;
mod import;
mod levels;
mod network;
mod output;
mod selfplay;
mod summary;
mod training_loop;
mod wdl;

use std::fmt::Display;
use std::io::{self, Write};
use std::num::NonZero;
use std::ops::RangeInclusive;
use std::path::Path;
use std::sync::Arc;
use std::thread;

use anyhow::Context;
use clap::{Args, Subcommand, value_parser};
use rayon::{ThreadPool, ThreadPoolBuilder};

use super::message::printable_message;
use crate::chess::train::data::Audit;
use crate::chess::train::starts::Starts;
use crate::game::PLAYER_STACK_BYTES;

#[derive(Args)]
pub(super) struct Train {
    #[command(subcommand)]
    task: Task,
}

#[derive(Subcommand)]
enum Task {
    /// Play, train and promote until stopped: the one command for a stronger network
    Loop(Box<training_loop::TrainLoop>),
    /// Play games against itself, and add them to a file
    Selfplay(selfplay::Selfplay),
    /// Turn PGN with scores into self-play games, and add them to a file
    Import(import::Import),
    /// Count what files of self-play games hold
    Summary(summary::Summary),
    /// Write self-play positions as lines of `FEN | score | result`
    Export(export::Export),
    /// Texel-tune the classical evaluation on self-play games
    Fit(fit::Fit),
    /// Train an NNUE network on self-play games
    Network(network::TrainNetwork),
    /// Learn the weights of Hex's mcts player from its own games
    Hex(hex::TrainHex),
    /// Fit the win-draw-loss (WDL) model to the scores of self-play games
    Wdl(wdl::Wdl),
    /// Rate the limited levels, by games among them and against Stockfish 15.1
    Levels(levels::Levels),
}

impl Train {
    pub fn run(&self) -> anyhow::Result<()> {
        match &self.task {
            Task::Loop(task) => task.run(),
            Task::Selfplay(task) => task.run(),
            Task::Import(task) => task.run(),
            Task::Summary(task) => task.run(),
            Task::Export(task) => task.run(),
            Task::Fit(task) => task.run(),
            Task::Network(task) => task.run(),
            Task::Hex(task) => task.run(),
            Task::Wdl(task) => task.run(),
            Task::Levels(task) => task.run(),
        }
    }
}

#[derive(Args)]
struct ThreadsOption {
    /// Work with this many threads [default: one for each core]
    #[arg(long, value_name = "N", value_parser = value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
}

impl ThreadsOption {
    fn count(&self) -> usize {
        let cores = || thread::available_parallelism().map_or(1, NonZero::get);
        self.threads.map_or_else(cores, usize::from)
    }

    fn pool(&self) -> anyhow::Result<ThreadPool> {
        let pool = ThreadPoolBuilder::new()
            .num_threads(self.count())
            .stack_size(PLAYER_STACK_BYTES)
            .build();
        pool.with_context(|| format!("cannot start {} threads", self.count()))
    }
}

/// Prints a line of progress. The work is for its files, so it goes on even if nobody reads this.
fn say(line: impl Display) {
    let _ = writeln!(io::stdout(), "{}", printable_message(line));
}

/// The same on standard error.
fn remark(line: impl Display) {
    let _ = writeln!(io::stderr(), "{}", printable_message(line));
}

/// The book that `--openings` names, if any.
fn self_play_book(path: Option<&Path>) -> anyhow::Result<Option<Arc<Starts>>> {
    let Some(path) = path else { return Ok(None) };
    let book = Starts::for_self_play(path)?;
    say(format!("Openings from {}: {}", path.display(), book.count()));
    Ok(Some(Arc::new(book)))
}

fn remark_on(audit: &Audit) {
    audit.notes().iter().for_each(|note| remark(format!("Note: {note}")));
}

/// An option's help, where clap does not know its default.
fn help(meaning: &str, default: impl Display) -> String {
    format!("{meaning} [default: {default}]")
}

/// Parses a number within a range.
fn within(range: RangeInclusive<f32>) -> impl Fn(&str) -> Result<f32, String> + Clone {
    move |text| {
        let number = text.trim().parse().ok().filter(|number| range.contains(number));
        number.ok_or_else(|| format!("give a number from {} to {}", range.start(), range.end()))
    }
}
