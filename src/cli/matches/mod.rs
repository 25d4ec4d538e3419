//! `CHESS match`: a match or tournament between any engines.

mod engines;
mod foreign;
mod keys;
mod openings;
mod output;
mod pairings;
mod running;
mod stopping;
mod watch;

use std::io::{self, Write};
use std::path::Path;

use anyhow::{bail, ensure};
use clap::Args;
use indicatif::ProgressBar;

use self::engines::EngineOptions;
pub(super) use self::engines::{Engine, EngineLists, EngineSearchOptions, Shared};
pub(super) use self::foreign::translate;
use self::openings::OpeningOptions;
use self::output::OutputOptions;
use self::pairings::PairingOptions;
use self::running::RunningOptions;
use self::stopping::StoppingOptions;
use self::watch::WatchOptions;
use super::failure::bad_usage;
use super::game::{GameArgument, GameVerb};
use super::interrupt::stopped_by_interrupt;
use crate::arena::{self, ArenaError, Build, Convention, Plan, Progress, Summary};
use crate::game::{Game, GameEntry, Settings};
use crate::protocol::client::TrafficLog;
use crate::view::printable;

const EXAMPLES: &str = "\
Examples:
  CHESS match --engine cmd=./my-engine --engine player=classical \\
      --tc 5+0.05 --games 200 --concurrency 2 --out results
  CHESS match --engine cmd=./new name=New --engine cmd=./old name=Old \\
      --tc 10+0.1 --openings book.epd --sprt elo0=0 elo1=5 --out test
  CHESS match hex --size 9 --engine cmd=./my-hex proto=gtp --engine player=bridges \\
      --movetime 1000 --out hex
  CHESS match -engine cmd=./new -engine cmd=./old -each tc=10+0.1 -rounds 100 -repeat

After an interruption, the same command continues the match in its --out folder. With one more
--engine at the end, it plays only that engine's games.
Options with one dash are those of fastchess and cutechess-cli.";

const CHESS960_HELP: &str =
    "Play Chess960: unless openings are given, each pair of games has a random one of its starts";

#[derive(Args)]
#[command(after_help = EXAMPLES, mut_arg("chess960", |flag| flag.help(CHESS960_HELP)))]
pub(super) struct Match {
    #[command(flatten)]
    game: GameArgument,
    /// Decides random openings, and the random choices of built-in players
    /// [default: 1, or with --like a random one]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Keep clocks, adjudicate and shuffle as this runner does, and read one-dash options as its own
    #[arg(long, value_name = "RUNNER")]
    like: Option<Convention>,
    #[command(flatten)]
    engines: EngineOptions,
    #[command(flatten)]
    pairings: PairingOptions,
    #[command(flatten)]
    running: RunningOptions,
    #[command(flatten)]
    stopping: StoppingOptions,
    #[command(flatten)]
    output: OutputOptions,
    #[command(flatten)]
    watching: WatchOptions,
    #[command(flatten)]
    openings: OpeningOptions,
}

impl Match {
    pub fn run(&self) -> anyhow::Result<()> {
        self.game.dispatch(self)
    }

    fn seed(&self) -> u64 {
        let drawn = || self.output.stored_seed().unwrap_or_else(|| fastrand::u32(..).into());
        self.seed.unwrap_or_else(|| if self.like.is_some() { drawn() } else { 1 })
    }

    /// The log is opened only once all has been checked, since that may empty it.
    fn plan<G: Game>(
        &self,
        entry: GameEntry<G>,
        mut engines: Vec<Engine<G>>,
        is_continued: bool,
    ) -> anyhow::Result<(Plan<G>, Option<TrafficLog>)> {
        let (adjudication, test) = (self.stopping.adjudication()?, self.stopping.test()?);
        if test.is_some() && engines.len() > 2 {
            return Err(bad_usage("--sprt compares two engines, and no more"));
        }
        let (seed, convention) = (self.seed(), self.like);
        let schedule = self.pairings.schedule(engines.len(), test.is_some(), convention)?;
        let (tablebase, mut notes) = self.stopping.tablebase(&entry)?;
        let (openings, openings_text) = self.openings.read(&entry, seed, convention)?;
        let settings = openings.settings();
        notes.extend(convention.map(|runner| {
            format!(
                "Clocks, adjudication and any one-dash options follow {}; --like names the other runner.",
                runner.name()
            )
        }));

        // These labels and texts are stored, and compared when a match is continued.
        let mut conditions = vec![("Game".to_owned(), rules_text::<G>(settings))];
        let numbered = engines.iter().zip(1..);
        conditions
            .extend(numbered.map(|(engine, number)| (format!("Engine {number}"), engine.text())));
        let trials = if self.stopping.trinomial { ", trinomial" } else { "" };
        let others = [
            ("Pairings", self.pairings.text()),
            ("Openings", Some(openings_text)),
            ("Seed", Some(seed.to_string())),
            ("Time margin", Some(format!("{} ms", self.engines.margin))),
            ("Draw", adjudication.draw.map(|rule| rule.to_string())),
            ("Resign", adjudication.resign.map(|rule| rule.to_string())),
            ("Move limit", adjudication.most_moves.map(|moves| moves.to_string())),
            ("Tablebases", tablebase.as_ref().map(|(_, rule)| rule.to_string())),
            ("SPRT", test.map(|test| format!("{}{trials}", test.sprt))),
            ("Like", convention.map(|runner| runner.name().to_owned())),
        ];
        conditions
            .extend(others.into_iter().filter_map(|(label, text)| Some((label.to_owned(), text?))));

        let [log, traffic] = self.output.open_log(is_continued)?;
        for Engine { program, .. } in &mut engines {
            program.log = traffic.clone().map(|log| (log, String::new()));
            program.kept_lines.clone_from(&self.output.comment_lines);
        }
        let searches = engines.iter().filter_map(Engine::built_in_searches).max();
        let entrants = engines.into_iter().map(|engine| engine.entrant(settings));
        let GameEntry { title, records, can_win, was_zeroing, move_number, .. } = entry;
        let plan = Plan {
            title,
            entrants: entrants.collect::<Result<_, _>>()?,
            schedule,
            openings,
            build: searches.and_then(Build::current),
            can_win,
            was_zeroing,
            move_number,
            adjudication,
            tablebase,
            convention,
            test,
            seed,
            records,
            style: self.output.style(),
            notes,
            conditions,
        };
        Ok((plan, log))
    }

    /// Prints the results, and says how a match that was stopped goes on.
    fn conclude(
        &self,
        summary: &Summary,
        games: &Path,
        played: Result<(), ArenaError>,
    ) -> anyhow::Result<()> {
        let OutputOptions { json, out, output, .. } = &self.output;
        let shown = |path: &Path| printable(&path.to_string_lossy());
        let report = shown(&games.with_file_name(arena::REPORT_FILE));
        let places = played.is_ok().then(|| format!("Games: {}\nReport: {report}\n", shown(games)));
        let printed = match (output, places.unwrap_or_default()) {
            (Some(_), places) => io::stderr().write_all(places.as_bytes()),
            _ if *json => io::stdout().write_all(summary.json().as_bytes()),
            (None, places) => io::stdout().write_all((summary.text() + &places).as_bytes()),
        };
        if let Err(error @ ArenaError::Rebuilt) = played {
            bail!("{}: {error}", shown(&games.with_file_name(arena::STATE_FILE)));
        }
        let mut stopped =
            format!("stopped after {} games; the same command continues", summary.games);
        if let (None, Some(folder)) = (out, games.parent()) {
            stopped += &format!(" if --out {} is added", shown(folder));
        }
        played.map_err(|error| anyhow::anyhow!("{error}\nThe match {stopped}."))?;
        ensure!(summary.complete, "the match was {stopped}");
        Ok(printed?)
    }
}

impl GameVerb for Match {
    fn run_with<G: Game>(&self, entry: GameEntry<G>) -> anyhow::Result<()> {
        let (output, book) = (&self.output, self.openings.openings.as_deref());
        let engines = self.engines.read(&entry)?;
        let threads = engines.iter().map(Engine::threads).max().unwrap_or(1);
        let ponders = engines.iter().any(|engine| engine.program.ponders);
        let slots = self.running.slots(if ponders { 2 * threads } else { threads })?;
        output.check(book, engines.iter().filter_map(|engine| engine.errors_path.as_deref()))?;
        let watcher = self.watching.observer(&entry)?;
        let is_continued = output.stored_seed().is_some();
        let (plan, log) = self.plan(entry, engines, is_continued)?;
        let mut tournament =
            arena::Match::prepare(&plan, output.out.as_deref(), stopped_by_interrupt()?)?;
        let mut observers = output.observers(&plan, book, self.stopping.trinomial, is_continued)?;
        if let Some(log) = &log {
            observers.push(Box::new(log.clone()));
        }
        observers.extend(watcher);
        let (session, mut errors) = (self.running.session(slots, observers), io::stderr());
        let mut progress = match output.output {
            Some(_) => Progress::only_notes(&mut errors),
            None => Progress::new(ProgressBar::no_length(), &mut errors),
        };
        let played = tournament.run(&session, &mut progress);
        if let Some(failure) = log.as_ref().and_then(TrafficLog::failure) {
            progress.note(&printable(&format!("Note: the log has gaps: {failure}.")));
        }
        let summary = tournament.summary();
        session.observers.iter().for_each(|observer| observer.match_ended(&summary));
        self.conclude(&summary, tournament.games_path(), played)?;
        drop(tournament);
        session.observers.iter().for_each(|observer| observer.linger());
        Ok(())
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
