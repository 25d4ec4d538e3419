//! `CHESS train hex`: learns the weights of Hex's `mcts` from its own games.

use std::path::PathBuf;
use std::sync::Arc;

use anyhow::bail;
use clap::{Args, value_parser};
use indicatif::ProgressBar;

use super::{ThreadsOption, say, within};
use crate::cli::interrupt::stopped_by_interrupt;
use crate::hex::Weights;
use crate::hex::train::{Games, Losses, Recipe, Trainer};
use crate::host::bar_style;
use crate::storage::{OutputFolder, WriteCause, WriteError};

const WEIGHTS: &str = "hex.weights";

#[derive(Args)]
pub(super) struct TrainHex {
    /// Keep the games and the weights in this folder, and go on from those that it holds
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
    /// Start from the built-in weights, if the folder has none [default: from nothing]
    #[arg(long)]
    from_built_in: bool,
    /// Go on from, and replace, weights that something else put in the folder
    #[arg(long)]
    force: bool,
    /// Play and learn this many times
    #[arg(long, value_name = "N", default_value_t = 20, value_parser = value_parser!(u32).range(1..))]
    rounds: u32,
    /// Play this many games in each round
    #[arg(long, value_name = "N", default_value_t = 400, value_parser = value_parser!(u32).range(..=1_000_000))]
    games: u32,
    /// Play on square boards of these sizes in turn
    #[arg(long, value_name = "N,…", value_delimiter = ',', default_value = "8,9,10,11", value_parser = value_parser!(u8).range(4..=19))]
    sizes: Vec<u8>,
    /// MCTS simulations for each move
    #[arg(long, value_name = "N", default_value_t = 56, value_parser = value_parser!(u64).range(10..=100_000))]
    nodes: u64,
    /// Learn from this many of the latest games
    #[arg(long, value_name = "N", default_value_t = 3_000, value_parser = value_parser!(u32).range(1..))]
    window: u32,
    /// Train on this many positions in each round
    #[arg(long, value_name = "N", default_value_t = 100_000, value_parser = value_parser!(u32).range(..=1_000_000_000))]
    examples: u32,
    /// The network's learning rate at the start of each round
    #[arg(long, value_name = "RATE", default_value_t = 0.006, value_parser = within(1e-7..=0.1))]
    rate: f32,
    /// Deepen the network to this many residual blocks
    #[arg(long, value_name = "N", default_value_t = 3, value_parser = value_parser!(u8).range(..=Weights::MOST_BLOCKS as i64))]
    blocks: u8,
    /// Seeds the games and the shuffles; with one thread it repeats a run [default: a random one]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    #[command(flatten)]
    threads: ThreadsOption,
}

impl TrainHex {
    pub fn run(&self) -> anyhow::Result<()> {
        let mut folder = OutputFolder::open(&self.out, "train-hex")?;
        let path = folder.join(WEIGHTS);
        let weights = match path.exists() {
            true => Some(Arc::new(Weights::load(&path)?)),
            false => self.from_built_in.then(Weights::built_in),
        };
        let games = Games::open(&self.out.join("games.jsonl"))?;
        if self.games == 0 && games.len() == 0 {
            bail!("{} holds no games to learn from, and --games is 0", self.out.display());
        }
        if self.force {
            folder.take_over(&[WEIGHTS])?;
        } else if games.len() > 0 {
            folder.adopt(&[WEIGHTS])?;
        }
        folder.check(WEIGHTS).map_err(|error| match error.cause {
            WriteCause::Foreign => WriteError { cause: WriteCause::NeedsForce, ..error },
            _ => error,
        })?;
        let seed = self.seed.unwrap_or_else(|| fastrand::u64(..));
        let mut trainer = Trainer::new(weights, games, self.recipe(), seed);
        trainer.control = stopped_by_interrupt()?;
        let pool = self.threads.pool()?;
        for round in 1..=self.rounds {
            let validation = pool.install(|| self.run_round(&mut trainer))?;
            if trainer.control.is_stopped() {
                bail!("stopped in round {round}; the games and the last whole round are saved");
            }
            folder.write(WEIGHTS, &trainer.weights.to_bytes())?;
            let validation = validation.map(describe).unwrap_or_default();
            say(format!(
                "Round {round} of {}: {} games in all{validation}",
                self.rounds,
                trainer.games.len()
            ));
        }
        say(format!("The weights are in {}. The option EvalFile plays with them.", path.display()));
        Ok(())
    }

    fn run_round(&self, trainer: &mut Trainer) -> anyhow::Result<Option<Losses>> {
        let style = bar_style("{wide_bar} {pos}/{len} games{msg}");
        let bar = ProgressBar::new(self.games.into()).with_style(style);
        trainer.play(&|| bar.inc(1))?;
        bar.set_message(", learning");
        let validation = trainer.validate();
        trainer.train();
        bar.finish_and_clear();
        Ok(validation)
    }

    fn recipe(&self) -> Recipe {
        Recipe {
            games: self.games as usize,
            sides: self.sizes.clone(),
            simulations: self.nodes,
            window: self.window as usize,
            examples: self.examples as usize,
            rate: self.rate,
            blocks: self.blocks.into(),
        }
    }
}

fn describe(Losses { priors, value, chains }: Losses) -> String {
    format!("; errors on the new ones: priors {priors:.3}, value {value:.3}, chains {chains:.3}")
}
