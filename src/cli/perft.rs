//! `CHESS perft`: counts the leaves of the game tree.

use std::io::{self, Write};

use anyhow::Context;
use clap::{Args, value_parser};
use rayon::ThreadPoolBuilder;

use super::failure::bad_usage;
use super::game::{GameArgument, GameVerb};
use super::options::PositionOptions;
use crate::game::{self, Game, GameEntry};

#[derive(Args)]
pub(super) struct Perft {
    #[command(flatten)]
    game: GameArgument,
    /// The depth, in plies
    #[arg(long, value_name = "N")]
    depth: u32,
    /// Count with this many threads
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = value_parser!(u16).range(1..=1024))]
    threads: u16,
    #[command(flatten)]
    position: PositionOptions,
}

impl Perft {
    pub fn run(&self) -> anyhow::Result<()> {
        self.game.dispatch(self)
    }
}

impl GameVerb for Perft {
    fn run_with<G: Game>(&self, entry: GameEntry<G>) -> anyhow::Result<()> {
        let record = self.position.record(&entry)?;
        let perft = game::Perft::new(&entry).parallel();
        let pool = ThreadPoolBuilder::new().num_threads(self.threads.into()).build();
        let count = pool
            .with_context(|| format!("cannot start {} threads", self.threads))?
            .install(|| perft.divide(record.current(), self.depth))
            .map_err(bad_usage)?;
        Ok(writeln!(io::stdout(), "{}", count.lines().join("\n"))?)
    }
}
