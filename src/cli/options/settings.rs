//! The options that set a game's rules.

use clap::Args;

use crate::cli::failure::bad_usage;
use crate::game::{Game, GameEntry, Setting, Settings, Size};

#[derive(Args, Default)]
#[command(next_help_heading = "Rules")]
pub(in crate::cli) struct SettingsOptions {
    /// The board's size: 11, or 4x3 for columns by rows
    #[arg(long)]
    size: Option<Size>,
    /// How many marks in a line win Tic-Tac-Toe
    #[arg(long, value_name = "K")]
    line: Option<u8>,
    /// Allow a swap as Hex's second move
    #[arg(long)]
    swap: bool,
    /// Play Chess960: KQkq means the outermost rooks, and castling is the king taking its rook
    #[arg(long)]
    chess960: bool,
}

impl SettingsOptions {
    /// The settings, unless one of them is not this game's.
    pub fn settings<G: Game>(&self, entry: &GameEntry<G>) -> anyhow::Result<Settings> {
        for (setting, flag, is_given) in [
            (Setting::Size, "--size", self.size.is_some()),
            (Setting::Line, "--line", self.line.is_some()),
            (Setting::Swap, "--swap", self.swap),
            (Setting::Chess960, "--chess960", self.chess960),
        ] {
            if is_given && !entry.settings.contains(&setting) {
                return Err(bad_usage(format!("{flag} does not apply to {}", entry.title)));
            }
        }
        Ok(Settings { size: self.size, line: self.line, swap: self.swap, chess960: self.chess960 })
    }

    /// The game's starting position under these settings.
    pub fn start<G: Game>(&self, entry: &GameEntry<G>) -> anyhow::Result<G> {
        G::start(&self.settings(entry)?).map_err(bad_usage)
    }
}
