//! `CHESS bench`: a fixed search, for its speed and its node count.

use std::io::{self, Write};
use std::time::Duration;

use anyhow::anyhow;
use clap::{Args, value_parser};

use super::options::PlayerOptions;
use crate::chess::{self, bench};

#[derive(Args)]
pub(super) struct Bench {
    /// Search each position this many plies deep
    #[arg(long, value_name = "N", default_value_t = bench::DEFAULT_DEPTH, value_parser = value_parser!(u32).range(1..))]
    depth: u32,
    /// The player to time [default: nnue]
    #[arg(long, value_name = "NAME")]
    player: Option<String>,
    #[command(flatten)]
    options: PlayerOptions,
}

impl Bench {
    pub fn run(&self) -> anyhow::Result<()> {
        let mut player = self.options.create(&chess::entry(), self.player.as_deref())?;
        let (mut nodes, mut time) = (0, Duration::ZERO);
        for lap in bench::laps(player.as_mut(), self.depth) {
            let lap = lap.map_err(|error| anyhow!(error))?;
            writeln!(io::stdout(), "{:>10}  {}", lap.nodes, lap.fen)?;
            (nodes, time) = (nodes + lap.nodes, time + lap.time);
        }
        let speed = (nodes as f64 / time.as_secs_f64().max(1e-6)) as u64;
        Ok(writeln!(io::stdout(), "{nodes} nodes {speed} nps")?)
    }
}
