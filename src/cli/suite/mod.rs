//! `CHESS suite`: runs an EPD test suite on any chess engine.

mod attempt;
mod problem;

use std::io::{self, Write};
use std::path::PathBuf;
use std::time::Duration;

use anyhow::anyhow;
use clap::{Args, value_parser};

use self::attempt::{Attempt, Score};
use super::failure::bad_usage;
use super::matches::{Engine, EngineLists, Shared};
use crate::arena::{EngineLimits, Entrant, numbered};
use crate::chess::{self, Chess};
use crate::game::{Control, GameEntry, Settings};
use crate::protocol::client::{Started, Timeouts};
use crate::view::excerpt;

/// A suite tests the answers, and not the timekeeping.
const MARGIN: Duration = Duration::from_secs(10);

const ENGINE_HELP: &str = "\
An engine, with the keys of 'match': cmd=PROGRAM or player=NAME, name=, arg=, dir=, \
option.NAME= and so on. Repeat it to compare several [default: Matchbox]";

const EXAMPLES: &str = "\
Examples:
  CHESS suite wac.epd --movetime 100
  CHESS suite sts.epd --nodes 100000 --engine cmd=./new --engine cmd=./old";

#[derive(Args)]
#[command(after_help = EXAMPLES, mut_arg("engine", |option| option.help(ENGINE_HELP)))]
pub(super) struct Suite {
    /// EPD with bm, am, dm or the points of STS. It may be compressed; - is standard input
    file: PathBuf,
    #[command(flatten)]
    engines: EngineLists,
    /// Milliseconds for each position [default: 1000, if no other limit is given]
    #[arg(long, value_name = "MS", value_parser = value_parser!(u32).range(1..))]
    movetime: Option<u32>,
    /// Nodes to search in each position
    #[arg(long, value_name = "N", value_parser = value_parser!(u64).range(1..))]
    nodes: Option<u64>,
    /// Plies to search in each position
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..))]
    depth: Option<u32>,
    /// Threads for each engine that has the option
    #[arg(long, value_name = "N", value_parser = value_parser!(u16).range(1..))]
    threads: Option<u16>,
    /// How many seconds to wait for an outside engine where no time limits it
    #[arg(long, value_name = "SECONDS", default_value_t = 300, value_parser = value_parser!(u32).range(1..))]
    timeout: u32,
    /// The positions are Chess960
    #[arg(long)]
    chess960: bool,
    /// Print the results as JSON
    #[arg(long)]
    json: bool,
}

impl Suite {
    pub fn run(&self) -> anyhow::Result<()> {
        let (entry, settings) =
            (chess::entry(), Settings { chess960: self.chess960, ..Settings::default() });
        let entrants = self.entrants(&entry, settings)?;
        let problems = problem::read(&self.file, &entry, &settings)
            .map_err(|error| anyhow!("{}: {error}", self.file.display()))?;
        let mut engines = entrants.iter().map(start).collect::<anyhow::Result<Vec<_>>>()?;
        let name = |(entrant, engine): (&Entrant<Chess>, &Started<Chess>)| {
            excerpt(entrant.name.as_ref().or(engine.name.as_ref()).unwrap_or(&entrant.source))
        };
        let names = numbered(&entrants.iter().zip(&engines).map(name).collect::<Vec<_>>());

        // The engines take turns, so that a change in the machine's load falls on all alike.
        let mut attempts: Vec<Vec<Attempt>> = names.iter().map(|_| Vec::new()).collect();
        let mut output = io::stdout();
        for problem in &problems {
            for (index, (entrant, engine)) in entrants.iter().zip(&mut engines).enumerate() {
                let attempt =
                    Attempt::make(problem, engine.player.as_mut(), entrant.limits.fixed_limits());
                if !self.json {
                    let who = (names.len() > 1).then(|| format!("{}, ", names[index]));
                    writeln!(output, "{}{}", who.unwrap_or_default(), attempt.text())?;
                }
                if attempt.fault.is_some() {
                    *engine = start(entrant)?;
                }
                attempts[index].push(attempt);
            }
        }
        let scores: Vec<Score> =
            names.into_iter().zip(attempts).map(|(name, all)| Score::new(name, all)).collect();
        if self.json {
            return Ok(writeln!(
                output,
                "{:#}",
                serde_json::json!({ "version": 1, "engines": scores })
            )?);
        }
        let lines = scores.iter().filter_map(Score::failures).chain(scores.iter().map(Score::text));
        Ok(writeln!(output, "\n{}", lines.collect::<Vec<_>>().join("\n"))?)
    }

    fn entrants(
        &self,
        entry: &GameEntry<Chess>,
        settings: Settings,
    ) -> anyhow::Result<Vec<Entrant<Chess>>> {
        let fallback = (self.nodes.is_none() && self.depth.is_none()).then_some(1000);
        let move_time = self.movetime.or(fallback).map(|time| Duration::from_millis(time.into()));
        let limits =
            EngineLimits { time_control: None, move_time, nodes: self.nodes, depth: self.depth };
        let timeouts = Timeouts::new(MARGIN, Duration::from_secs(self.timeout.into()));
        let shared = Shared::new(limits, self.threads, timeouts);
        let own = format!("player={}", entry.players[0].name);
        let own = [own.parse(), "name=Matchbox".parse()].into_iter().flatten().collect();
        let lists = if self.engines.0.is_empty() { &vec![own] } else { &self.engines.0 };
        let entrant = |(keys, number): (&Vec<_>, usize)| {
            let refusal = |cause: &str| bad_usage(format!("engine {number}: {cause}"));
            let engine =
                Engine::read(&[], keys, &shared, entry).map_err(|cause| refusal(&cause))?;
            let entrant = engine.entrant(settings)?;
            match entrant.limits.time_control {
                Some(_) => Err(refusal("a suite has no clock; use movetime=")),
                None => Ok(entrant),
            }
        };
        lists.iter().zip(1..).map(entrant).collect()
    }
}

fn start(entrant: &Entrant<Chess>) -> anyhow::Result<Started<Chess>> {
    (entrant.start)(Some(entrant.limits.fixed_limits()), &Control::new(), "").map_err(|fault| {
        let lines: String = fault.last_lines.iter().flat_map(|line| ["\n    ", line]).collect();
        anyhow!("the engine ({}) {fault}{lines}", entrant.source)
    })
}
