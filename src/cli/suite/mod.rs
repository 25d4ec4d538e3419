//! `CHESS suite`: runs an EPD test suite on any chess engine.

mod attempt;
mod problem;

use std::io::{self, Write};
use std::path::PathBuf;
use std::time::Duration;

use anyhow::{anyhow, ensure};
use clap::{Args, value_parser};

use self::attempt::{Attempt, Score};
use super::failure::bad_usage;
use super::interrupt::stopped_by_interrupt;
use super::matches::{Engine, EngineLists, EngineSearchOptions, Shared};
use crate::arena::{EngineLimits, Entrant, numbered, quoted};
use crate::chess::{self, Chess};
use crate::game::{Control, GameEntry, Settings};
use crate::protocol::client::{Started, Timeouts};
use crate::storage::input_name;
use crate::view::{excerpt, printable};

/// A suite tests the answers, and not the timekeeping.
const MARGIN: Duration = Duration::from_secs(10);

const ENGINE_HELP: &str = "\
An engine, with the keys of 'match': cmd=PROGRAM or player=NAME, name=, arg=, dir=, \
option.NAME= and so on. Repeat it to compare several [default: Matchbox]";

const TIME_HELP: &str = "Milliseconds for each move [default: 1000, if no other limit is given]";

const EXAMPLES: &str = "\
Examples:
  CHESS suite wac.epd --movetime 100
  CHESS suite sts.epd --nodes 100000 --engine cmd=./new --engine cmd=./old";

#[derive(Args)]
#[command(after_help = EXAMPLES, mut_arg("engine", |option| option.help(ENGINE_HELP)))]
#[command(mut_arg("movetime", |option| option.help(TIME_HELP)))]
pub(super) struct Suite {
    /// EPD with bm, am, dm or the points of STS. It may be compressed; - is standard input
    file: PathBuf,
    #[command(flatten)]
    engines: EngineLists,
    #[command(flatten)]
    search: EngineSearchOptions,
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
            .map_err(|error| anyhow!("{}: {error}", input_name(&self.file)))?;
        let halt = stopped_by_interrupt()?;
        let start = |entrant| start(entrant, &halt);
        let mut engines = entrants.iter().map(start).collect::<anyhow::Result<Vec<_>>>()?;
        let name = |(entrant, engine): (&Entrant<Chess>, &Started<Chess>)| {
            excerpt(entrant.name.as_ref().or(engine.name.as_ref()).unwrap_or(&entrant.source))
        };
        let names = numbered(&entrants.iter().zip(&engines).map(name).collect::<Vec<_>>());
        for ((entrant, engine), name) in entrants.iter().zip(&engines).zip(&names) {
            for note in entrant.notes.iter().chain(&engine.notes) {
                writeln!(io::stderr(), "Note: {name} {}.", printable(note))?;
            }
        }

        // The engines take turns, so that a change in the machine's load falls on all alike.
        let mut attempts: Vec<Vec<Attempt>> = names.iter().map(|_| Vec::new()).collect();
        let mut output = io::stdout();
        let mut done = 0;
        'problems: for problem in &problems {
            for (index, (entrant, engine)) in entrants.iter().zip(&mut engines).enumerate() {
                let (player, limits) = (engine.player.as_mut(), entrant.limits.fixed_limits());
                let attempt = Attempt::make(problem, player, limits, &halt);
                if halt.is_stopped() {
                    break 'problems;
                }
                if !self.json {
                    let who = (names.len() > 1).then(|| format!("{}, ", names[index]));
                    writeln!(output, "{}{}", who.unwrap_or_default(), attempt.text())?;
                }
                if attempt.fault.is_some() || entrant.restarts {
                    *engine = start(entrant)?;
                }
                attempts[index].push(attempt);
            }
            done += 1;
        }
        attempts.iter_mut().for_each(|attempts| attempts.truncate(done));
        let scores: Vec<Score> =
            names.into_iter().zip(attempts).map(|(name, all)| Score::new(name, all)).collect();
        if self.json {
            writeln!(output, "{:#}", serde_json::json!({ "version": 1, "engines": scores }))?;
        } else {
            let failures = scores.iter().filter_map(Score::failures);
            let lines: Vec<String> = failures.chain(scores.iter().map(Score::text)).collect();
            writeln!(output, "\n{}", lines.join("\n"))?;
        }
        ensure!(done == problems.len(), "stopped after {done} of {} positions", problems.len());
        Ok(())
    }

    fn entrants(
        &self,
        entry: &GameEntry<Chess>,
        settings: Settings,
    ) -> anyhow::Result<Vec<Entrant<Chess>>> {
        let mut limits = self.search.limits();
        if limits == EngineLimits::default() {
            limits.move_time = Some(Duration::from_secs(1));
        }
        let timeouts = Timeouts::new(MARGIN, Duration::from_secs(self.timeout.into()));
        let shared = Shared::new(limits, self.search.threads, timeouts);
        let own = format!("player={}", entry.players[0].name);
        let own = [own.parse(), "name=Matchbox".parse()].into_iter().flatten().collect();
        let lists = if self.engines.0.is_empty() { &vec![own] } else { &self.engines.0 };
        let entrant = |(keys, number): (&Vec<_>, usize)| {
            let refusal = |cause: &str| bad_usage(format!("engine {number}: {cause}"));
            let engine =
                Engine::read(&[], keys, &shared, entry).map_err(|cause| refusal(&cause))?;
            if engine.program.ponders {
                return Err(refusal("a suite has no opponent to ponder against"));
            }
            let entrant = engine.entrant(settings)?;
            match entrant.limits.time_control {
                Some(_) => Err(refusal("a suite has no clock; use movetime=")),
                None => Ok(entrant),
            }
        };
        lists.iter().zip(1..).map(entrant).collect()
    }
}

fn start(entrant: &Entrant<Chess>, halt: &Control) -> anyhow::Result<Started<Chess>> {
    (entrant.start)(Some(entrant.limits.fixed_limits()), halt, "").map_err(|fault| {
        anyhow!("the engine ({}) {fault}{}", entrant.source, quoted(&fault.last_lines))
    })
}
