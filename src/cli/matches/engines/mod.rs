//! The options that name the engines of a match and set their limits.

mod engine;
mod entrant;
mod search;

use std::time::Duration;

use clap::{Arg, ArgAction, ArgMatches, Args, Command, FromArgMatches, value_parser};

pub(in crate::cli) use self::engine::{Engine, Shared};
pub(in crate::cli) use self::search::EngineSearchOptions;
use super::keys::KeyValue;
use crate::arena::{EngineLimits, TimeControl};
use crate::cli::failure::bad_usage;
use crate::game::{Game, GameEntry};
use crate::protocol::client::Timeouts;

const MOST_ENGINES: usize = 256;
const DAY_IN_SECONDS: u64 = 86_400;

const ENGINE_HELP: &str = "\
An engine; give two or more. Its keys:
cmd=PROGRAM, or player=NAME for a built-in player
name=NAME
arg=ARGUMENT (repeatable), dir=FOLDER
proto=uci|ugi|gtp [default: uci for chess, else ugi]
option.NAME=VALUE
init=LINE, sent at start-up (repeatable)
tc=, movetime=, nodes=, depth= in place of all the shared limits
margin=MS, in place of --margin
ponder=, restart=, whitepov= take true or false
stderr=FILE, to which its standard error is added";

#[derive(Args)]
#[command(next_help_heading = "Engines")]
pub(super) struct EngineOptions {
    #[command(flatten)]
    engines: EngineLists,
    /// Keys for every engine
    #[arg(long, value_name = "KEY=VALUE", num_args = 1..)]
    each: Vec<KeyValue>,
    /// The time control, as [MOVES/]SECONDS[+INCREMENT] [default: 10+0.1, if no other limit is given]
    #[arg(long, value_name = "CLOCK", conflicts_with = "movetime")]
    tc: Option<TimeControl>,
    #[command(flatten)]
    search: EngineSearchOptions,
    /// The time margin: by how many milliseconds an engine may overstep its time
    #[arg(long, value_name = "MS", default_value_t = 100, value_parser = value_parser!(u64).range(0..=1000 * DAY_IN_SECONDS))]
    pub margin: u64,
    /// How many seconds to wait for an outside engine where no clock limits it; built-in players
    /// are always waited for
    #[arg(long, value_name = "SECONDS", default_value_t = 30, value_parser = value_parser!(u64).range(1..=DAY_IN_SECONDS))]
    timeout: u64,
    /// The same for a move alone [default: as --timeout]
    #[arg(long, value_name = "SECONDS", value_parser = value_parser!(u64).range(1..=DAY_IN_SECONDS))]
    move_timeout: Option<u64>,
    /// Let every outside UCI engine think on its opponent's time
    #[arg(long)]
    ponder: bool,
    /// Skip, with a note, an option that an engine lacks or a value that it would refuse
    #[arg(long)]
    skip_bad_options: bool,
}

impl EngineOptions {
    pub fn read<G: Game>(&self, entry: &GameEntry<G>) -> anyhow::Result<Vec<Engine<G>>> {
        let lists = &self.engines.0;
        if !(2..=MOST_ENGINES).contains(&lists.len()) {
            return Err(bad_usage(format!(
                "a match takes from 2 to {MOST_ENGINES} engines, each given as \
                 --engine cmd=PROGRAM or --engine player=NAME"
            )));
        }
        let limits = EngineLimits { time_control: self.tc, ..self.search.limits() };
        let (margin, timeout) =
            (Duration::from_millis(self.margin), Duration::from_secs(self.timeout));
        let untimed_move = self.move_timeout.map_or(timeout, Duration::from_secs);
        let mut shared = Shared::new(
            limits,
            self.search.threads,
            Timeouts { margin, untimed_move, reply: timeout },
        );
        (shared.ponders, shared.skips_bad_options) = (self.ponder, self.skip_bad_options);
        let read = |(own, number): (&Vec<KeyValue>, usize)| {
            Engine::read(&self.each, own, &shared, entry)
                .map_err(|cause| bad_usage(format!("engine {number}: {cause}")))
        };
        lists.iter().zip(1..).map(read).collect()
    }
}

/// The keys after each `--engine`. A derived parser would run the lists together.
pub(in crate::cli) struct EngineLists(pub Vec<Vec<KeyValue>>);

impl Args for EngineLists {
    fn augment_args(command: Command) -> Command {
        let engine = Arg::new("engine").long("engine").value_name("KEY=VALUE").help(ENGINE_HELP);
        command.arg(
            engine.num_args(1..).action(ArgAction::Append).value_parser(value_parser!(KeyValue)),
        )
    }

    fn augment_args_for_update(command: Command) -> Command {
        Self::augment_args(command)
    }
}

impl FromArgMatches for EngineLists {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Self, clap::Error> {
        let lists = matches.get_occurrences::<KeyValue>("engine").into_iter().flatten();
        Ok(Self(lists.map(|list| list.cloned().collect()).collect()))
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        Self::from_arg_matches(matches).map(|lists| *self = lists)
    }
}
