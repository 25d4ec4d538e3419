//! `CHESS engine`, and `CHESS` alone: a game on standard input and output.

use std::io::{self, BufReader, IsTerminal, Write};

use clap::Args;

use super::failure::bad_usage;
use super::game::{GameArgument, GameVerb, players_help};
use super::options::{PlayerOptions, SettingsOptions, option_failure};
use crate::game::{Game, GameEntry};
use crate::protocol::{self, Dialect, Options};

#[derive(Args, Default)]
#[command(after_long_help = players_help())]
pub(super) struct Engine {
    #[command(flatten)]
    game: GameArgument,
    /// The player that chooses the moves [default: the game's first]
    #[arg(long, value_name = "NAME")]
    player: Option<String>,
    #[command(flatten)]
    settings: SettingsOptions,
    #[command(flatten)]
    options: PlayerOptions,
    #[arg(skip = Dialect::Ugi)]
    dialect: Dialect,
}

impl Engine {
    pub fn run(&self) -> anyhow::Result<()> {
        if io::stdin().is_terminal() {
            let hint = "Waiting for engine commands. To play, quit and run 'CHESS play'; \
                        for everything else, 'CHESS --help'.";
            writeln!(io::stderr(), "{hint}")?;
        }
        self.game.dispatch(self)
    }
}

impl GameVerb for Engine {
    fn run_with<G: Game>(&self, entry: GameEntry<G>) -> anyhow::Result<()> {
        let settings = self.settings.settings(&entry)?;
        let mut options =
            Options::new(entry, settings, self.player.as_deref()).map_err(bad_usage)?;
        for (name, value) in self.options.values_among(&options.declared(Dialect::Ugi))? {
            options.set(&name, &value).map_err(option_failure)?;
        }
        Ok(protocol::serve(options, self.dialect, BufReader::new(io::stdin()), io::stdout())?)
    }
}
