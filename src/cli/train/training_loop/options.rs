//! The loop's options. Each game has its own defaults.

use std::path::PathBuf;

use clap::{Args, value_parser};

use crate::chess::train::network::ChessPipeline;
use crate::cli::failure::bad_usage;
use crate::cli::train::self_play_book;
use crate::cli::train::{help, within};
use crate::hex::Weights;
use crate::hex::train::HexPipeline;
use crate::training::{FEWEST_PAIRS, Pipeline, Schedule};

const MOST_POSITIONS: u64 = 10_000_000_000;

#[derive(Args)]
#[command(next_help_heading = "Schedule")]
pub(super) struct ScheduleOptions {
    #[arg(long, value_name = "N", value_parser = value_parser!(u64).range(1..=MOST_POSITIONS))]
    #[arg(help = by_schedule("New positions for each generation", |it| it.positions))]
    positions: Option<u64>,
    #[arg(long, value_name = "N", value_parser = value_parser!(u64).range(1..=MOST_POSITIONS))]
    #[arg(help = by_schedule("Train on this many of the latest positions, and delete the loop's older games", |it| it.window))]
    window: Option<u64>,
    #[arg(long, value_name = "N", value_parser = value_parser!(u64).range(1..=100))]
    #[arg(help = by_schedule("Examples to train on for each new position", |it| it.reuse))]
    reuse: Option<u64>,
    #[arg(long, value_name = "N", value_parser = value_parser!(u16).range(1..))]
    #[arg(help = by_schedule("Generations between gating matches", |it| it.test_every as u64))]
    test_every: Option<u16>,
    #[arg(long, value_name = "N", value_parser = value_parser!(u64).range(2 * FEWEST_PAIRS..=1_000_000))]
    #[arg(help = by_schedule("The most games in a gating match, 40 or more", |it| 2 * it.test_pairs))]
    test_games: Option<u64>,
}

impl ScheduleOptions {
    pub fn over(&self, default: Schedule) -> Schedule {
        Schedule {
            positions: self.positions.unwrap_or(default.positions),
            window: self.window.unwrap_or(default.window),
            reuse: self.reuse.unwrap_or(default.reuse),
            test_every: self.test_every.map_or(default.test_every, usize::from),
            test_pairs: self.test_games.map_or(default.test_pairs, |games| games.div_ceil(2)),
        }
    }
}

#[derive(Args)]
#[command(next_help_heading = "Recipe")]
pub(super) struct RecipeOptions {
    #[arg(long, value_name = "N", value_parser = value_parser!(u64).range(10..=10_000_000))]
    #[arg(help = by_game("Nodes for each move of self-play", chess().games.soft_nodes, hex().simulations))]
    nodes: Option<u64>,
    #[arg(long, value_name = "N", value_parser = value_parser!(u64).range(10..=10_000_000))]
    #[arg(help = by_game("Nodes for each move of a match", chess().test_nodes, hex().test_simulations))]
    test_nodes: Option<u64>,
    #[arg(long, value_name = "X", value_parser = within(1e-7..=0.1))]
    #[arg(help = by_game("The highest learning rate, which a small window lowers", chess().recipe.rate, hex().rate))]
    rate: Option<f32>,
    #[arg(long, value_name = "N")]
    #[arg(help = help("Chess: widen the network to this many hidden units", chess().recipe.hidden))]
    hidden: Option<usize>,
    #[arg(long, value_name = "N")]
    #[arg(help = help("Chess: give it at least this many king buckets", chess().recipe.king_buckets))]
    king_buckets: Option<usize>,
    #[arg(long, value_name = "BOOL")]
    #[arg(help = help("Chess: give it threat inputs, if it lacks them", chess().recipe.threats))]
    threats: Option<bool>,
    #[arg(long, value_name = "X", value_parser = within(0.0..=1.0))]
    #[arg(help = help("Chess: the weight of the game's result in each target", chess().recipe.result_share))]
    result_share: Option<f32>,
    #[arg(long, value_name = "X", value_parser = within(0.0..=1.0))]
    #[arg(help = help("Chess: the λ of TD(λ)", chess().recipe.hindsight))]
    hindsight: Option<f32>,
    #[arg(long, value_name = "BOOL")]
    #[arg(help = help("Chess: adjudicate most games early, for more middlegames, unless --result-share needs their results", chess().games.is_short))]
    short: Option<bool>,
    /// Chess: begin three games in four from this book's positions (EPD, FEN or PGN)
    #[arg(long, value_name = "FILE")]
    openings: Option<PathBuf>,
    #[arg(long, value_name = "N,…", value_delimiter = ',', value_parser = value_parser!(u8).range(4..=19))]
    #[arg(help = help("Hex: play on square boards of these sizes in turn", default_sizes()))]
    sizes: Option<Vec<u8>>,
    #[arg(long, value_name = "N", value_parser = value_parser!(u8).range(..=Weights::MOST_BLOCKS as i64))]
    #[arg(help = help("Hex: deepen the network to this many residual blocks, as the window fills", hex().blocks))]
    blocks: Option<u8>,
}

impl RecipeOptions {
    pub fn chess(&self) -> anyhow::Result<ChessPipeline> {
        refuse("chess", [("--sizes", self.sizes.is_some()), ("--blocks", self.blocks.is_some())])?;
        let mut pipeline = chess();
        set(&mut pipeline.games.soft_nodes, self.nodes);
        set(&mut pipeline.test_nodes, self.test_nodes);
        set(&mut pipeline.recipe.rate, self.rate);
        set(&mut pipeline.recipe.hidden, self.hidden);
        set(&mut pipeline.recipe.king_buckets, self.king_buckets);
        set(&mut pipeline.recipe.threats, self.threats);
        set(&mut pipeline.recipe.result_share, self.result_share);
        set(&mut pipeline.recipe.hindsight, self.hindsight);
        let needs_results = pipeline.recipe.result_share > 0.0;
        pipeline.games.is_short = self.short.unwrap_or(pipeline.games.is_short && !needs_results);
        if needs_results && pipeline.games.is_short {
            return Err(bad_usage("--result-share needs whole games, so leave out --short true"));
        }
        pipeline.recipe.shape().map_err(bad_usage)?;
        pipeline.book = self_play_book(self.openings.as_deref())?;
        Ok(pipeline)
    }

    pub fn hex(&self) -> anyhow::Result<HexPipeline> {
        let for_chess = [
            ("--hidden", self.hidden.is_some()),
            ("--king-buckets", self.king_buckets.is_some()),
            ("--threats", self.threats.is_some()),
            ("--result-share", self.result_share.is_some()),
            ("--hindsight", self.hindsight.is_some()),
            ("--short", self.short.is_some()),
            ("--openings", self.openings.is_some()),
        ];
        refuse("Hex", for_chess)?;
        let mut pipeline = hex();
        set(&mut pipeline.simulations, self.nodes);
        set(&mut pipeline.test_simulations, self.test_nodes);
        set(&mut pipeline.rate, self.rate);
        set(&mut pipeline.sides, self.sizes.clone());
        set(&mut pipeline.blocks, self.blocks.map(usize::from));
        Ok(pipeline)
    }
}

fn chess() -> ChessPipeline {
    ChessPipeline::default()
}

fn hex() -> HexPipeline {
    HexPipeline::default()
}

fn set<T>(setting: &mut T, given: Option<T>) {
    if let Some(value) = given {
        *setting = value;
    }
}

/// Refuses the first of another game's options that was given.
fn refuse<const N: usize>(game: &str, options: [(&str, bool); N]) -> anyhow::Result<()> {
    match options.into_iter().find(|&(_, is_given)| is_given) {
        Some((name, _)) => Err(bad_usage(format!("{name} does not apply to {game}"))),
        None => Ok(()),
    }
}

fn default_sizes() -> String {
    hex().sides.iter().map(u8::to_string).collect::<Vec<_>>().join(",")
}

fn by_game<T: std::fmt::Display>(meaning: &str, chess: T, hex: T) -> String {
    help(meaning, format!("{chess}; for Hex {hex}"))
}

fn by_schedule(meaning: &str, figure: fn(Schedule) -> u64) -> String {
    by_game(meaning, figure(ChessPipeline::SCHEDULE), figure(HexPipeline::SCHEDULE))
}
