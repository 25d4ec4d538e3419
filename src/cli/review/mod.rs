//! `CHESS review`: judges every move of every game in a file.

mod output;
mod progress;

use std::collections::BTreeSet;
use std::num::{NonZeroU32, NonZeroU64, NonZeroUsize};
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};
use std::thread;
use std::time::Duration;

use anyhow::{anyhow, bail, ensure};
use clap::{Args, value_parser};

use super::failure::bad_usage;
use super::game::{GameArgument, GameVerb};
use super::interrupt::stopped_by_interrupt;
use super::options::{
    LanguageOption, SettingsOptions, name_and_value, option_failure, print_notices,
};
use crate::game::{Control, Game, GameEntry, GameTree, Heading, Limits, Seat, Settings};
use crate::review::{Habits, Pool, Reviewer};
use crate::storage::{ReadError, TextFile, input_name};
use crate::view::{Language, excerpt};
use output::Output;

/// How many of a file's players are named when the one that was asked for is not among them.
const MOST_NAMES: usize = 12;

const EXAMPLES: &str = "\
Examples:
  CHESS review game.pgn                        The graph, and the moves that mattered
  CHESS review game.pgn --out review.html      The same as a page, with diagrams
  CHESS review lichess.pgn --player ann        One player's recurring kinds of error
  CHESS review hex game.sgf --out notes.sgf    The game, with marks and better lines added";

#[derive(Args)]
#[command(override_usage = "CHESS review [OPTIONS] [GAME] <FILE>", after_help = EXAMPLES)]
pub(super) struct Review {
    /// The game (chess, hexapawn, tictactoe or hex), then the file: PGN, SGF, or what 'save' wrote.
    /// It may be compressed; - is standard input [default game: hex for SGF, or else chess]
    #[arg(value_name = "FILE", required = true)]
    words: Vec<PathBuf>,
    /// Also write the review to this file. Its name picks HTML, or the game's own PGN or SGF
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
    /// Let --out replace a file
    #[arg(long, requires = "out")]
    force: bool,
    /// Print one JSON object in place of the text
    #[arg(long)]
    json: bool,
    /// Review only this person's games, and sum up their recurring kinds of error
    #[arg(long, value_name = "NAME")]
    player: Option<String>,
    /// Review only the file's Nth game
    #[arg(long, value_name = "N")]
    number: Option<NonZeroUsize>,
    #[command(flatten)]
    reasons: LanguageOption,
    #[command(flatten)]
    effort: EffortOptions,
    #[command(flatten)]
    settings: SettingsOptions,
}

#[derive(Args)]
#[command(next_help_heading = "Effort")]
struct EffortOptions {
    /// Search each position for this many nodes, and a suspected error for four times as many
    /// [default: the game's own, if no other limit is given]
    #[arg(long, value_name = "N")]
    nodes: Option<NonZeroU64>,
    /// Likewise, in milliseconds
    #[arg(long, value_name = "MS")]
    movetime: Option<NonZeroU64>,
    /// Search each position this many plies deep, and a suspected error three more
    #[arg(long, value_name = "N")]
    depth: Option<NonZeroU32>,
    /// Judge this many moves at once [default: all cores]
    #[arg(long, value_name = "N", value_parser = value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
    /// Seed the search's random choices
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    /// Set an option of the engine, such as SyzygyPath=DIR (repeatable)
    #[arg(long = "option", value_name = "NAME=VALUE", value_parser = name_and_value)]
    options: Vec<(String, String)>,
}

impl EffortOptions {
    /// One for each thread.
    fn reviewers<G: Game>(&self, entry: &GameEntry<G>) -> anyhow::Result<Vec<Reviewer<G>>> {
        let limits = Limits {
            nodes: self.nodes.map(NonZeroU64::get),
            move_time: self.movetime.map(|time| Duration::from_millis(time.get())),
            depth: self.depth.map(NonZeroU32::get),
            ..Limits::default()
        };
        let cores = || thread::available_parallelism().map_or(1, NonZeroUsize::get);
        let (mut reviewers, mut notices) = (Vec::new(), Vec::new());
        for _ in 0..self.threads.map_or_else(cores, usize::from) {
            let mut reviewer =
                Reviewer::new(entry, Some(limits).filter(|&it| it != Limits::default()));
            reviewer.seed = self.seed;
            for (name, value) in &self.options {
                reviewer.player.set_option(name, value).map_err(option_failure)?;
            }
            notices.extend(reviewer.player.take_notices());
            reviewers.push(reviewer);
        }
        print_notices(notices)?;
        Ok(reviewers)
    }
}

/// Which games of a file are wanted.
#[derive(Clone)]
struct Selection {
    settings: Settings,
    number: Option<usize>,
    player: Option<String>,
}

impl Selection {
    fn has_number(&self, number: usize) -> bool {
        self.number.is_none_or(|wanted| wanted == number)
    }

    fn has_player(&self, heading: &Heading) -> bool {
        self.player.as_ref().is_none_or(|name| !Habits::seats(name, heading).is_empty())
    }
}

impl Review {
    pub fn run(&self) -> anyhow::Result<()> {
        let game = match &self.words[..] {
            [file] if is_sgf(file) => GameArgument::named("hex"),
            [_] => GameArgument::default(),
            [game, _] if !game.is_file() => GameArgument::named(&game.to_string_lossy()),
            _ => {
                return Err(bad_usage(
                    "give one file; to review several, join them and pipe them to -",
                ));
            }
        };
        if self.player.as_ref().is_some_and(|name| name.trim_matches([' ', ',']).is_empty()) {
            return Err(bad_usage("--player needs a name"));
        }
        game.dispatch(self)
    }

    fn path(&self) -> &Path {
        self.words.last().expect("the file is required")
    }

    fn file_name(&self) -> String {
        input_name(self.path())
    }
}

impl GameVerb for Review {
    fn run_with<G: Game>(&self, entry: GameEntry<G>) -> anyhow::Result<()> {
        let (name, settings) = (self.file_name(), self.settings.settings(&entry)?);
        if is_sgf(self.path()) && entry.records.extension != "sgf" {
            return Err(bad_usage(format!("{name} is SGF, which is for Hex, not {}", entry.title)));
        }
        let selection = Selection {
            settings,
            number: self.number.map(NonZeroUsize::get),
            player: self.player.clone(),
        };
        let reviewers = self.effort.reviewers(&entry)?;
        let mut file = TextFile::open(self.path()).map_err(|error| anyhow!("{name}: {error}"))?;
        let control = stopped_by_interrupt()?;
        let bar = progress::bar(&entry, self.path(), &selection);
        let output = Output::new(self, &entry, bar.clone())?;
        let pool = Pool::new(reviewers, control.clone(), move || bar.inc(1))
            .map_err(|error| anyhow!(error))?;
        let mut run = Run {
            entry: &entry,
            selection,
            language: self.reasons.language,
            control,
            pool,
            output,
            count: 0,
            names: BTreeSet::new(),
        };

        let mut failure = None;
        let read = (entry.openings.scan)(&mut file, &settings, &mut |_, game| {
            run.take(game).unwrap_or_else(|error| {
                failure = Some(error);
                ControlFlow::Break(())
            })
        });
        failure.map_or(Ok(()), Err)?;
        while run.pass_on_next()? {}
        run.finish(&name, read)
    }
}

/// A review in progress. It holds only the games that the threads are working on.
struct Run<'a, G: Game> {
    entry: &'a GameEntry<G>,
    selection: Selection,
    language: Language,
    control: Control,
    pool: Pool<G>,
    output: Output<'a, G>,
    /// The games that were read, good and bad.
    count: usize,
    /// Some players of the games that were passed over.
    names: BTreeSet<String>,
}

impl<G: Game> Run<'_, G> {
    fn take(&mut self, game: Result<GameTree<G>, ReadError>) -> anyhow::Result<ControlFlow<()>> {
        self.count += 1;
        match game {
            _ if !self.selection.has_number(self.count) => {}
            Err(fault) => self.output.skip(self.count, &fault),
            Ok(tree) => {
                let heading = (self.entry.records.heading)(&tree);
                if self.selection.has_player(&heading) {
                    self.pool.submit(self.entry, tree, self.count, self.language);
                } else if self.names.len() < MOST_NAMES {
                    let names =
                        Seat::ALL.into_iter().filter_map(|seat| heading.players[seat].as_deref());
                    self.names.extend(names.map(|name| format!("'{}'", excerpt(name))));
                }
            }
        }
        while self.pool.is_full() && self.pass_on_next()? {}
        let is_done = self.control.is_stopped() || self.selection.number == Some(self.count);
        Ok(if is_done { ControlFlow::Break(()) } else { ControlFlow::Continue(()) })
    }

    /// Says whether there was another game.
    fn pass_on_next(&mut self) -> anyhow::Result<bool> {
        let finished = self.pool.next_finished().map_err(|error| anyhow!(error))?;
        finished.map_or(Ok(false), |(tree, review)| self.output.add(tree, &review).map(|()| true))
    }

    /// Keeps the finished games, whatever ended the run.
    fn finish(self, name: &str, read: Result<(), ReadError>) -> anyhow::Result<()> {
        let (reviewed, skipped) = (self.output.reviewed(), self.output.skipped());
        self.output.finish()?;
        read.map_err(|error| anyhow!("{name}: {error}"))?;
        ensure!(
            !self.control.is_stopped(),
            "the review was stopped; games finished and kept: {reviewed}"
        );
        let names = Vec::from_iter(self.names).join(", ");
        match self.selection {
            _ if reviewed > 0 => Ok(()),
            _ if self.count == 0 => bail!("{name}: there is no game in it"),
            Selection { number: Some(number), .. } if number > self.count => {
                bail!("{name}: its games are numbered from 1 to {}", self.count)
            }
            Selection { player: Some(player), .. } if !names.is_empty() => {
                bail!("{name}: no game has the player '{player}'; among its players are {names}")
            }
            _ if skipped == 0 => bail!("{name}: its games do not name their players"),
            _ => bail!("{name}: no game of {} could be read", self.entry.title),
        }
    }
}

/// Also under another extension, as in `games.sgf.gz`.
fn is_sgf(path: &Path) -> bool {
    let name = path.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
    name.split('.')
        .skip(1)
        .filter(|part| matches!(*part, "sgf" | "hsgf" | "pgn" | "txt"))
        .last()
        .is_some_and(|kind| kind.ends_with("sgf"))
}
