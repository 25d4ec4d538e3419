//! The options that say who plays whom, and how often.

use clap::{Args, value_parser};

use crate::arena::{Convention, Format, Rotation, Schedule};
use crate::cli::failure::bad_usage;

const DEFAULT_GAMES: u64 = 100;
const DEFAULT_GAMES_WITH_SPRT: u64 = 100_000;
const MOST_GAMES: u64 = 100_000_000;

#[derive(Args)]
#[command(next_help_heading = "Pairings")]
pub(super) struct PairingOptions {
    /// How many games each pair of engines plays [default: 100, or 100000 with --sprt, or 2 with
    /// --swiss]
    #[arg(long, value_name = "N", value_parser = value_parser!(u64).range(1..=MOST_GAMES))]
    games: Option<u64>,
    /// Only the first engine plays the others
    #[arg(long)]
    gauntlet: bool,
    /// The first N engines run the gauntlet
    #[arg(long, value_name = "N", requires = "gauntlet", value_parser = value_parser!(u16).range(1..))]
    seeds: Option<u16>,
    /// Play a Swiss of this many rounds: in each, an engine meets one with a similar score
    #[arg(long, value_name = "ROUNDS", conflicts_with_all = ["gauntlet", "sprt"], value_parser = value_parser!(u64).range(1..=1000))]
    swiss: Option<u64>,
    /// How many games in a row start from the same opening
    #[arg(long, value_name = "N", default_value_t = 2, value_parser = value_parser!(u64).range(1..=MOST_GAMES))]
    repeat: u64,
    /// Give each pair of engines openings of its own
    #[arg(long)]
    own_openings: bool,
    /// Do not change sides between games
    #[arg(long)]
    same_sides: bool,
    /// Let the later engine of a pair move first in their first game
    #[arg(long)]
    reverse: bool,
}

impl PairingOptions {
    pub fn schedule(
        &self,
        engines: usize,
        has_sprt: bool,
        convention: Option<Convention>,
    ) -> anyhow::Result<Schedule> {
        let seeds = self.seeds.map_or(1, usize::from);
        if seeds >= engines {
            return Err(bad_usage(format!("--seeds must be less than the {engines} engines")));
        }
        let format = match self.swiss {
            Some(rounds) => Format::Swiss { rounds },
            None if self.gauntlet => {
                Format::Gauntlet { seeds, seeds_meet: convention == Some(Convention::Fastchess) }
            }
            None => Format::RoundRobin,
        };
        if self.swiss.is_some() && engines < 3 {
            return Err(bad_usage("--swiss needs three engines or more"));
        }
        let rotation = Rotation {
            games_per_opening: self.repeat,
            has_own_openings: self.own_openings,
            keeps_sides: self.same_sides,
            is_reversed: self.reverse,
        };
        Ok(Schedule::new(engines, format, rotation, self.games(has_sprt)))
    }

    fn games(&self, has_sprt: bool) -> u64 {
        let usual = if has_sprt { DEFAULT_GAMES_WITH_SPRT } else { DEFAULT_GAMES };
        self.games.unwrap_or(if self.swiss.is_some() { 2 } else { usual })
    }

    /// How they differ from a plain round robin, if they do. A match is stored with this text.
    pub fn text(&self) -> Option<String> {
        let parts = [
            self.gauntlet.then(|| "gauntlet".to_owned()),
            self.seeds.filter(|&seeds| seeds > 1).map(|seeds| format!("{seeds} seeds")),
            self.swiss.map(|_| format!("Swiss, games in each round: {}", self.games(false))),
            (self.repeat != 2).then(|| format!("games from each opening: {}", self.repeat)),
            self.own_openings.then(|| "own openings".to_owned()),
            self.same_sides.then(|| "same sides".to_owned()),
            self.reverse.then(|| "reversed".to_owned()),
        ];
        Some(parts.into_iter().flatten().collect::<Vec<_>>().join(", ")).filter(|it| !it.is_empty())
    }
}
