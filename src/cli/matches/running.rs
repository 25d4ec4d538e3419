//! The options that say how one run plays its games. They may change when a match is continued.

use std::ops::RangeInclusive;
use std::time::Duration;

use clap::{Args, value_parser};

use crate::arena::{Observer, Session, usable_cpus};
use crate::cli::failure::bad_usage;
use crate::game::Game;

#[derive(Args)]
#[command(next_help_heading = "Running")]
pub(super) struct RunningOptions {
    /// How many games are played at once
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = value_parser!(u16).range(1..=1024))]
    concurrency: u16,
    /// Pin each game's engines to CPUs of their own, out of all or of a list such as 2,4-7 (Linux)
    #[arg(long, value_name = "CPUS", num_args = 0.., value_delimiter = ',', value_parser = cpu_range)]
    pin: Option<Vec<RangeInclusive<u16>>>,
    /// Pause for this many milliseconds between games
    #[arg(long, value_name = "MS", default_value_t = 0, value_parser = value_parser!(u64).range(0..=600_000))]
    wait: u64,
    /// Stop the match when an engine crashes or stalls, and do not restart it
    #[arg(long)]
    stop_on_crash: bool,
}

fn cpu_range(text: &str) -> Result<RangeInclusive<u16>, &'static str> {
    let (first, last) = text.split_once('-').unwrap_or((text, text));
    let range = first.trim().parse().ok().zip(last.trim().parse().ok());
    let range = range.map(|(first, last)| first..=last).filter(|range| !range.is_empty());
    range.ok_or("write CPUs as numbers and ranges, such as 2,4-7")
}

impl RunningOptions {
    /// For each game at a time, its CPUs if it is pinned.
    pub fn slots(&self, cpus_per_game: usize) -> anyhow::Result<Vec<Option<Vec<usize>>>> {
        let games = usize::from(self.concurrency);
        let Some(ranges) = &self.pin else { return Ok(vec![None; games]) };
        let mut cpus = usable_cpus().map_err(|error| bad_usage(format!("--pin: {error}")))?;
        let named: Vec<usize> = ranges.iter().cloned().flatten().map(usize::from).collect();
        if let Some(cpu) = named.iter().find(|cpu| !cpus.contains(cpu)) {
            return Err(bad_usage(format!(
                "--pin: there is no CPU {cpu} that this process may use"
            )));
        }
        cpus.retain(|cpu| named.is_empty() || named.contains(cpu));
        if cpus.len() < games * cpus_per_game {
            return Err(bad_usage(format!(
                "--pin needs {} CPUs, {cpus_per_game} for each game at a time, and has {}",
                games * cpus_per_game,
                cpus.len()
            )));
        }
        Ok(cpus.chunks(cpus_per_game).take(games).map(|cpus| Some(cpus.to_vec())).collect())
    }

    pub fn session<G: Game>(
        &self,
        slots: Vec<Option<Vec<usize>>>,
        observers: Vec<Box<dyn Observer<G>>>,
    ) -> Session<G> {
        let wait = Duration::from_millis(self.wait);
        Session { slots, wait, stops_on_crash: self.stop_on_crash, observers }
    }
}
