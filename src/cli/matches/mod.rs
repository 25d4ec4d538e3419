//! `CHESS match`: a match or tournament between any engines.

mod engines;
mod keys;
mod openings;
mod stopping;

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{bail, ensure};
use clap::{Args, value_parser};
use indicatif::ProgressBar;

use self::engines::{Engine, EngineOptions};
use self::openings::OpeningOptions;
use self::stopping::StoppingOptions;
use super::failure::bad_usage;
use super::game::{GameArgument, GameVerb};
use super::interrupt::stopped_by_interrupt;
use crate::arena::{self, ArenaError, Build, Plan, Progress, Schedule};
use crate::game::{Game, GameEntry, Settings};
use crate::view::printable;

const DEFAULT_GAMES: u64 = 100;
const DEFAULT_GAMES_WITH_SPRT: u64 = 100_000;

const EXAMPLES: &str = "\
Examples:
  CHESS match --engine cmd=./my-engine --engine player=classical \\
      --tc 5+0.05 --games 200 --concurrency 2 --out results
  CHESS match --engine cmd=./new name=New --engine cmd=./old name=Old \\
      --tc 10+0.1 --openings book.epd --sprt elo0=0 elo1=5 --out test
  CHESS match hex --size 9 --engine cmd=./my-hex proto=gtp --engine player=bridges \\
      --movetime 1000 --out hex

After an interruption, the same command continues the match in its --out folder.";

const CHESS960_HELP: &str =
    "Play Chess960: unless openings are given, each pair of games has a random one of its starts";

#[derive(Args)]
#[command(after_help = EXAMPLES, mut_arg("chess960", |flag| flag.help(CHESS960_HELP)))]
pub(super) struct Match {
    #[command(flatten)]
    game: GameArgument,
    /// How many games each pair of engines plays [default: 100, or 100000 with --sprt]
    #[arg(long, value_name = "N", value_parser = value_parser!(u64).range(1..=100_000_000))]
    games: Option<u64>,
    /// Only the first engine plays the others
    #[arg(long)]
    gauntlet: bool,
    /// How many games are played at once
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = value_parser!(u16).range(1..=1024))]
    concurrency: u16,
    /// Keep the games, report.html and summary.json in this folder
    /// [default: a new one, match-DATE]
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// Print the summary as JSON
    #[arg(long)]
    json: bool,
    /// Decides random openings, and the random choices of built-in players
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,
    #[command(flatten)]
    engines: EngineOptions,
    #[command(flatten)]
    stopping: StoppingOptions,
    #[command(flatten)]
    openings: OpeningOptions,
}

impl Match {
    pub fn run(&self) -> anyhow::Result<()> {
        self.game.dispatch(self)
    }

    fn plan<G: Game>(&self, entry: GameEntry<G>) -> anyhow::Result<Plan<G>> {
        let engines = self.engines.read(&entry)?;
        let (adjudication, sprt) = (self.stopping.adjudication()?, self.stopping.sprt()?);
        if sprt.is_some() && engines.len() > 2 {
            return Err(bad_usage("--sprt compares two engines, and no more"));
        }
        let games = if sprt.is_some() { DEFAULT_GAMES_WITH_SPRT } else { DEFAULT_GAMES };
        let schedule = Schedule::new(engines.len(), self.gauntlet, self.games.unwrap_or(games));
        let (openings, openings_text) = self.openings.read(&entry, self.seed)?;
        let settings = openings.settings();
        let margin = Duration::from_millis(self.engines.margin);

        // These labels and texts are stored, and compared when a match is continued.
        let mut conditions = vec![("Game".to_owned(), rules_text::<G>(settings))];
        let numbered = engines.iter().zip(1..);
        conditions
            .extend(numbered.map(|(engine, number)| (format!("Engine {number}"), engine.text())));
        let others = [
            ("Pairings", self.gauntlet.then(|| "gauntlet".to_owned())),
            ("Openings", Some(openings_text)),
            ("Seed", Some(self.seed.to_string())),
            ("Time margin", Some(format!("{} ms", margin.as_millis()))),
            ("Draw", adjudication.draw.map(|rule| rule.to_string())),
            ("Resign", adjudication.resign.map(|rule| rule.to_string())),
            ("Move limit", adjudication.most_moves.map(|moves| moves.to_string())),
            ("SPRT", sprt.map(|sprt| sprt.to_string())),
        ];
        conditions
            .extend(others.into_iter().filter_map(|(label, text)| Some((label.to_owned(), text?))));

        let searches = engines.iter().filter_map(Engine::built_in_searches).max();
        let build = searches.and_then(Build::current);
        let entrants = engines.into_iter().map(|engine| engine.entrant(settings)).collect();
        let GameEntry { title, records, can_win, .. } = entry;
        let seed = self.seed;
        Ok(Plan {
            title,
            entrants,
            schedule,
            openings,
            build,
            can_win,
            adjudication,
            margin,
            sprt,
            seed,
            records,
            conditions,
        })
    }
}

impl GameVerb for Match {
    fn run_with<G: Game>(&self, entry: GameEntry<G>) -> anyhow::Result<()> {
        let plan = self.plan(entry)?;
        let mut tournament =
            arena::Match::prepare(&plan, self.out.as_deref(), stopped_by_interrupt()?)?;
        let mut log = io::stderr();
        let played = tournament
            .run(self.concurrency.into(), &mut Progress::new(ProgressBar::no_length(), &mut log));

        let summary = tournament.summary();
        let mut text = if self.json { summary.json() } else { summary.text() };
        let games = tournament.games_path();
        let shown = |path: &Path| printable(&path.to_string_lossy());
        if !self.json && played.is_ok() {
            let report = games.with_file_name("report.html");
            text += &format!("Games: {}\nReport: {}\n", shown(games), shown(&report));
        }
        let printed = io::stdout().write_all(text.as_bytes());
        if let Err(error @ ArenaError::Rebuilt) = played {
            bail!("{}: {error}", shown(&games.with_file_name("state.jsonl")));
        }
        let mut stopped =
            format!("stopped after {} games; the same command continues", summary.games);
        if let (None, Some(folder)) = (&self.out, games.parent()) {
            stopped += &format!(" if --out {} is added", shown(folder));
        }
        played.map_err(|error| anyhow::anyhow!("{error}\nThe match {stopped}."))?;
        ensure!(summary.complete, "the match was {stopped}");
        Ok(printed?)
    }
}

fn rules_text<G: Game>(Settings { size, line, swap, chess960 }: Settings) -> String {
    let parts = [
        Some(G::NAME.to_owned()),
        size.map(|size| size.to_string()),
        line.map(|line| format!("{line} in a line")),
        swap.then(|| "with swap".to_owned()),
        chess960.then(|| "Chess960".to_owned()),
    ];
    parts.into_iter().flatten().collect::<Vec<_>>().join(", ")
}
