//! `CHESS engine`, and `CHESS` alone: a game on standard input and output.

use std::io::{self, BufReader, IsTerminal, Write};
use std::path::PathBuf;
use std::time::Duration;

use clap::Args;

use super::failure::bad_usage;
use super::game::{GameArgument, GameVerb, players_help};
use super::options::{PlayerOptions, SettingsOptions, option_failure};
use crate::game::{Game, GameEntry, Limits};
use crate::hex::{self, Hex};
use crate::protocol::{self, Dialect, Options, gtp};

#[derive(Args, Default)]
#[command(after_long_help = players_help())]
pub(super) struct Engine {
    #[command(flatten)]
    game: GameArgument,
    /// The player that chooses the moves [default: the game's first]
    #[arg(long, value_name = "NAME")]
    player: Option<String>,
    /// Speak GTP, as HexGui does, in place of UGI (Hex only)
    #[arg(long)]
    gtp: bool,
    /// With --gtp, think for at most this many milliseconds a move [default: 1000, if no clock
    /// or other limit is given]
    #[arg(long, value_name = "MS", requires = "gtp")]
    movetime: Option<u64>,
    /// With --gtp, search at most this many nodes a move
    #[arg(long, value_name = "N", requires = "gtp")]
    nodes: Option<u64>,
    /// With --gtp, taken and ignored, since Benzene's tournament scripts give it to every engine
    #[arg(long, value_name = "FILE", requires = "gtp")]
    logfile_name: Option<PathBuf>,
    #[command(flatten)]
    settings: SettingsOptions,
    #[command(flatten)]
    options: PlayerOptions,
    /// UGI for `CHESS engine`. `CHESS` alone takes the default, which is UCI.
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

    fn options<G: Game>(&self, entry: GameEntry<G>) -> anyhow::Result<Options<G>> {
        let settings = self.settings.settings(&entry)?;
        let mut options =
            Options::new(entry, settings, self.player.as_deref()).map_err(bad_usage)?;
        for (name, value) in self.options.values_among(&options.declared(Dialect::Ugi))? {
            options.set(&name, &value).map_err(option_failure)?;
        }
        Ok(options)
    }
}

impl GameVerb for Engine {
    fn run_with<G: Game>(&self, entry: GameEntry<G>) -> anyhow::Result<()> {
        let (input, output) = (BufReader::new(io::stdin()), io::stdout());
        if !self.gtp {
            return Ok(protocol::serve(self.options(entry)?, self.dialect, input, output)?);
        }
        if G::NAME != Hex::NAME {
            return Err(bad_usage("GTP is only for Hex; run 'CHESS engine hex --gtp'"));
        }
        let move_time = self.movetime.map(Duration::from_millis);
        let limits = Limits { move_time, nodes: self.nodes, ..Limits::default() };
        Ok(gtp::serve(self.options(hex::entry())?, limits, input, output)?)
    }
}
