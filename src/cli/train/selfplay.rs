//! `CHESS train selfplay`: plays games to learn from.

use std::path::PathBuf;
use std::sync::Arc;
use std::time::{Duration, Instant};

use anyhow::bail;
use clap::{Args, ValueEnum, value_parser};
use indicatif::ProgressBar;

use super::{ThreadsOption, remark, say, self_play_book};
use crate::chess::Network;
use crate::chess::train::data::Writer;
use crate::chess::train::selfplay::{Recipe, SelfPlay};
use crate::cli::failure::bad_usage;
use crate::cli::interrupt::stopped_by_interrupt;
use crate::host::bar_style;

/// How often progress is written where there is no bar, as in a log.
const LOG_INTERVAL: Duration = Duration::from_secs(10);

#[derive(Args)]
pub(super) struct Selfplay {
    /// Add the games to this file, which is created if need be
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
    /// Play this many games [default: until Ctrl-C]
    #[arg(long, value_name = "N")]
    games: Option<u64>,
    /// Soft node limit: start no deeper search for a move after about this many
    #[arg(long, value_name = "N", default_value_t = Recipe::DEFAULT.soft_nodes, value_parser = value_parser!(u64).range(1..=10_000_000))]
    nodes: u64,
    /// The evaluation to play with [default: nnue]
    #[arg(long, value_name = "NAME")]
    player: Option<PlayerName>,
    /// Play with the network in this file [default: the built-in one]
    #[arg(long, value_name = "FILE")]
    network: Option<PathBuf>,
    /// Decides the openings; give each run its own [default: a random one]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    #[command(flatten)]
    threads: ThreadsOption,
    /// The moves of a random opening, or one more; a natural one has half as many again
    #[arg(long, value_name = "N", default_value_t = Recipe::DEFAULT.opening_plies, value_parser = value_parser!(u8).range(..=100))]
    opening_plies: u8,
    /// Drop openings that leave a side more centipawns ahead than this
    #[arg(long, value_name = "CP", default_value_t = Recipe::DEFAULT.opening_limit, value_parser = value_parser!(u16).range(10..=10_000))]
    opening_limit: u16,
    /// Start this share of the games that are not from the book from a Chess960 position
    #[arg(long, value_name = "PERCENT", default_value_t = Recipe::DEFAULT.chess960_percent, value_parser = value_parser!(u8).range(..=100))]
    chess960: u8,
    /// Open this share of the games with natural moves, each the best of a random few
    #[arg(long, value_name = "PERCENT", default_value_t = Recipe::DEFAULT.natural_percent, value_parser = value_parser!(u8).range(..=100))]
    natural: u8,
    /// Begin the natural openings from this book's positions (EPD, FEN or PGN)
    #[arg(long, value_name = "FILE")]
    openings: Option<PathBuf>,
    /// Adjudicate most games early, for more middlegames; their results are then only guesses
    #[arg(long)]
    short: bool,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
enum PlayerName {
    Nnue,
    Classical,
}

impl Selfplay {
    pub fn run(&self) -> anyhow::Result<()> {
        let network = self.network()?;
        if self.openings.is_some() && self.natural == 0 {
            return Err(bad_usage(
                "--openings is for the natural openings, so leave out --natural 0",
            ));
        }
        let book = self_play_book(self.openings.as_deref())?;
        let mut writer = Writer::open(&self.out)?;
        let control = stopped_by_interrupt()?;
        let seed = self.seed.unwrap_or_else(|| fastrand::u64(..));
        let first = writer.first_unused_number(seed);
        let numbers = first..first.saturating_add(self.games.unwrap_or(u64::MAX));
        let (recipe, threads) = (self.recipe(), self.threads.count());

        if writer.removed_bytes() > 0 {
            say("Removed an unfinished game from the end of the file.");
        }
        let (bar, mut games, mut kept) = (self.progress_bar(), 0_u64, 0);
        let rate = |kept: usize| kept as f64 / bar.elapsed().as_secs_f64().max(1e-3);
        let mut last_logged = Instant::now();
        let run = SelfPlay { recipe, network, book, seed, numbers, threads };
        let outcome = run.run(&control, |game| {
            writer.append(game)?;
            games += 1;
            kept += game.kept_samples().count();
            let yield_text = format!("{kept} kept positions, {:.0} a second", rate(kept));
            if bar.is_hidden() && last_logged.elapsed() >= LOG_INTERVAL {
                last_logged = Instant::now();
                let goal = self.games.map(|goal| format!("/{goal}")).unwrap_or_default();
                remark(format!("{games}{goal} games, {yield_text}"));
            }
            bar.set_message(yield_text);
            bar.set_position(games);
            Ok(())
        });
        bar.finish_and_clear();
        outcome?;
        let (path, rate) = (self.out.display(), rate(kept));
        say(format!("Games added to {path}: {games} (seed {seed})"));
        say(format!("Kept positions: {kept} ({rate:.0} a second)"));
        match self.games {
            Some(goal) if games < goal => bail!("stopped after {games} of {goal} games"),
            _ => Ok(()),
        }
    }

    fn recipe(&self) -> Recipe {
        Recipe {
            soft_nodes: self.nodes,
            opening_plies: self.opening_plies,
            opening_limit: self.opening_limit,
            chess960_percent: self.chess960,
            natural_percent: self.natural,
            is_short: self.short,
        }
    }

    fn network(&self) -> anyhow::Result<Option<Arc<Network>>> {
        match (self.player, &self.network) {
            (Some(PlayerName::Classical), Some(_)) => {
                Err(bad_usage("--network does not apply to the classical player"))
            }
            (_, Some(path)) => Ok(Some(Arc::new(Network::load(path)?))),
            (Some(PlayerName::Classical), None) => Ok(None),
            (_, None) => Ok(Some(Network::built_in())),
        }
    }

    fn progress_bar(&self) -> ProgressBar {
        let (bar, template) = match self.games {
            Some(games) => {
                (ProgressBar::new(games), "{wide_bar} {pos}/{len} games, {msg}, {eta} left")
            }
            None => (ProgressBar::no_length(), "{elapsed} {pos} games, {msg}; Ctrl-C stops"),
        };
        bar.with_style(bar_style(template))
    }
}
