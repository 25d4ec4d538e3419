//! `CHESS train levels`: rates the limited levels.

use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Context, anyhow};
use clap::{Args, value_parser};
use rayon::prelude::*;

use super::output::ForceOption;
use super::{ThreadsOption, remark};
use crate::chess::train::ladder::{
    self, Entrant, Mover, Pairing, PairingResult, Ratings, limited_mover,
};
use crate::chess::{Chess, Ladder};
use crate::game::{Control, Limits, Request, Settings};
use crate::protocol::client::{Program, Protocol, Started, Timeouts};
use crate::view::printable;

const REFERENCE: &str = "Stockfish 15.1";
const PATIENCE: Timeouts = Timeouts::new(Duration::ZERO, Duration::from_secs(120));

#[derive(Args)]
#[command(
    after_help = "To play by the new ratings, write them to tables/levels.txt and build again."
)]
pub(super) struct Levels {
    /// The program Stockfish 15.1, whose UCI_Elo gives the scale
    #[arg(long, value_name = "PROGRAM")]
    stockfish: PathBuf,
    /// Write the table of levels to this file
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
    #[command(flatten)]
    force: ForceOption,
    /// Rate the levels in this table [default: the built-in ones]
    #[arg(long, value_name = "FILE")]
    from: Option<PathBuf>,
    /// The values of UCI_Elo at which Stockfish plays
    #[arg(long, value_name = "ELO,…", value_delimiter = ',', default_value = "1350,1600,1850", value_parser = value_parser!(i32).range(1350..=2850))]
    anchors: Vec<i32>,
    /// Games between neighbouring levels; the slow levels and Stockfish play fewer
    #[arg(long, value_name = "N", default_value_t = 200, value_parser = value_parser!(u32).range(2..=1_000_000))]
    games: u32,
    /// Decides the mistakes of the levels; Stockfish's differ in each run
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,
    #[command(flatten)]
    threads: ThreadsOption,
}

impl Levels {
    pub fn run(&self) -> anyhow::Result<()> {
        let output = self.force.output(&self.out)?;
        let ladder = match &self.from {
            None => Ladder::built_in().clone(),
            Some(path) => {
                ladder::read(path).map_err(|error| anyhow!("{}: {error}", path.display()))?
            }
        };
        let name = self.start_stockfish(self.anchors[0])?.name.unwrap_or_default();
        if name != REFERENCE {
            let name = printable(&name);
            remark(format!("Note: this is '{name}', and the scale is meant to be {REFERENCE}'s."));
        }

        let mut rng = fastrand::Rng::with_seed(self.seed);
        let pairings = ladder::pairings(&ladder, &self.anchors, self.games).into_iter();
        let seeded: Vec<_> = pairings.map(|pairing| (pairing, rng.u64(..))).collect();
        let results: Vec<_> = self.threads.pool()?.install(|| {
            (seeded.par_iter().with_max_len(1))
                .map(|&(pairing, seed)| {
                    self.play(&ladder, pairing, seed).inspect(|played| output.say(played))
                })
                .collect::<anyhow::Result<_>>()
        })?;
        let ratings = Ratings::of(&results);
        output.say(format!("\n{ratings}"));
        let rated = (ladder.rated(&ratings.of_rungs()))
            .context("the ratings do not rise; play more games, or set the levels further apart")?;

        output.write(rated.to_string())
    }

    fn play(&self, ladder: &Ladder, pairing: Pairing, seed: u64) -> anyhow::Result<PairingResult> {
        let mut rung = limited_mover(ladder.handicap(pairing.rung), seed);
        let mut opponent = match pairing.opponent {
            Entrant::Rung(rating) => limited_mover(ladder.handicap(rating), !seed),
            Entrant::Anchor(rating) => self.stockfish_mover(rating)?,
        };
        (pairing.play(&mut *rung, &mut *opponent))
            .map_err(|error| anyhow!("{} cannot go on: {error}", pairing.opponent))
    }

    fn stockfish_mover(&self, rating: i32) -> anyhow::Result<Box<Mover<'static>>> {
        let mut player = self.start_stockfish(rating)?.player;
        let limits = Limits { depth: Some(deciding_depth(rating)), ..Limits::default() };
        Ok(Box::new(move |record| {
            if record.moves().len() < 2 {
                player.new_game()?;
            }
            Ok(player.choose(&Request::new(record, limits), &mut |_| {})?.best)
        }))
    }

    fn start_stockfish(&self, rating: i32) -> anyhow::Result<Started<Chess>> {
        let options = [("UCI_LimitStrength", true.to_string()), ("UCI_Elo", rating.to_string())];
        let program = Program {
            command: self.stockfish.clone(),
            options: options.map(|(name, value)| (name.to_owned(), value)).into(),
            ..Program::new(Protocol::Uci, PATIENCE)
        };
        (program.start(&Settings::default(), None, &Control::new()))
            .with_context(|| format!("cannot use {}", self.stockfish.display()))
    }
}

/// The depth at which Stockfish 15.1 picks its move at this `UCI_Elo`, however long it then goes on
/// searching. These are the lowest ratings at which it searches two plies, three, and so on.
fn deciding_depth(rating: i32) -> u32 {
    const STEPS: [i32; 18] = [
        1490, 1598, 1695, 1785, 1872, 1955, 2035, 2113, 2190, 2264, 2338, 2410, 2481, 2550, 2619,
        2687, 2754, 2820,
    ];
    1 + STEPS.partition_point(|&step| step <= rating) as u32
}
