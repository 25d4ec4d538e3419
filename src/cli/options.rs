//! The groups of options that several verbs share.

use std::collections::HashSet;
use std::io::{self, Write};
use std::path::PathBuf;
use std::time::Duration;

use anyhow::anyhow;
use clap::{Args, value_parser};

use super::failure::bad_usage;
use super::game_file::FileOptions;
use crate::game::{
    Game, GameEntry, Limits, Notice, OptionError, OptionSpec, Player, PlayerError, Record, Setting,
    Settings, Size, printable,
};

#[derive(Args, Default)]
#[command(next_help_heading = "Rules")]
pub(super) struct SettingsOptions {
    /// The board's size: 11, or 4x3 for columns by rows
    #[arg(long)]
    size: Option<Size>,
    /// How many marks in a line win Tic-Tac-Toe
    #[arg(long, value_name = "K")]
    line: Option<u8>,
    /// Allow a swap as Hex's second move
    #[arg(long)]
    swap: bool,
    /// Write castling the Chess960 way, as the king taking its rook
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

#[derive(Args)]
#[command(next_help_heading = "Position")]
pub(super) struct PositionOptions {
    /// The position to start from: a FEN, or rows and the side to move, such as "3/1x1/3 o"
    #[arg(long, value_name = "TEXT")]
    position: Option<String>,
    #[command(flatten)]
    file: FileOptions,
    /// Moves to play first, such as "e2e4 e7e5" or "1. e4 e5"
    #[arg(long, value_name = "M M …")]
    moves: Option<String>,
    #[command(flatten)]
    pub settings: SettingsOptions,
}

impl PositionOptions {
    /// Whether a position, a file or moves were given.
    pub fn is_given(&self) -> bool {
        self.position.is_some() || self.file.is_given() || self.moves.is_some()
    }

    /// The game that these options describe.
    pub fn record<G: Game>(&self, entry: &GameEntry<G>) -> anyhow::Result<Record<G>> {
        let mut record = match self.file.record(entry, &self.settings.settings(entry)?)? {
            Some(record) => record,
            None => Record::new(self.start(entry)?),
        };
        let words = self.moves.as_deref().unwrap_or_default().split([' ', '\t', '\r', '\n', ',']);
        for (index, text) in words.filter_map(without_move_number).enumerate() {
            let game = record.current();
            let played = (game.parse_move(text).or_else(|_| (entry.notation.read)(game, text)))
                .map_err(|error| bad_usage(format!("move {} of --moves: {error}", index + 1)))?;
            record.play(played);
        }
        Ok(record)
    }

    /// For a game from a file, how to see the position before its last move.
    pub fn way_back<G: Game>(&self, record: &Record<G>) -> String {
        match record.moves().len().checked_sub(1) {
            Some(ply) if self.file.is_given() && self.moves.is_none() => {
                format!("; --ply {ply} stops before its last move")
            }
            _ => String::new(),
        }
    }

    fn start<G: Game>(&self, entry: &GameEntry<G>) -> anyhow::Result<G> {
        let text = match self.position.as_deref().map(str::trim) {
            None | Some("startpos") => return self.settings.start(entry),
            Some(text) => text,
        };
        let settings = self.settings.settings(entry)?;
        let start = G::from_position_text(text, &settings).map_err(bad_usage)?;
        match (settings.size, start.settings().size) {
            (Some(asked), Some(found)) if asked != found => {
                Err(bad_usage(format!("--size is {asked}, but --position is {found}")))
            }
            _ => Ok(start),
        }
    }
}

/// The move in a word such as `e4`, `1.e4` or `3...Nf6`, if there is one.
fn without_move_number(word: &str) -> Option<&str> {
    let after_digits = word.trim_start_matches(|character: char| character.is_ascii_digit());
    let text =
        if after_digits.starts_with('.') { after_digits.trim_start_matches('.') } else { word };
    (!text.is_empty()).then_some(text)
}

#[derive(Args)]
#[command(next_help_heading = "Limits on each move")]
pub(super) struct LimitOptions {
    /// Search this many plies deep
    #[arg(long, value_name = "N")]
    depth: Option<u32>,
    /// Search this many positions
    #[arg(long, value_name = "N")]
    nodes: Option<u64>,
    /// Think for this many milliseconds [default: 1000, if no other limit is given]
    #[arg(long, value_name = "MS")]
    movetime: Option<u64>,
}

impl LimitOptions {
    pub fn is_given(&self) -> bool {
        self.depth.is_some() || self.nodes.is_some() || self.movetime.is_some()
    }

    /// The limits that were given, or else one second a move.
    pub fn limits(&self) -> Limits {
        let fallback = (self.depth.is_none() && self.nodes.is_none()).then_some(1000);
        let move_time = self.movetime.or(fallback).map(Duration::from_millis);
        Limits { depth: self.depth, nodes: self.nodes, move_time, ..Limits::default() }
    }
}

#[derive(Args, Default)]
#[command(next_help_heading = "Player")]
pub(super) struct PlayerOptions {
    /// Search with this many threads [default: 1]
    #[arg(long, value_name = "N", value_parser = value_parser!(u16).range(1..))]
    pub threads: Option<u16>,
    /// Make the player's random choices repeatable
    #[arg(long, value_name = "N")]
    pub seed: Option<u64>,
    /// Keep what the matchbox player learns in this file
    #[arg(long, value_name = "FILE")]
    pub memory: Option<PathBuf>,
    /// Set any option that the player declares, such as Hash=256 (repeatable)
    #[arg(long = "option", value_name = "NAME=VALUE", value_parser = name_and_value)]
    options: Vec<(String, String)>,
}

impl PlayerOptions {
    /// The named player, or the game's default, with these options set.
    pub fn create<G: Game>(
        &self,
        entry: &GameEntry<G>,
        name: Option<&str>,
    ) -> anyhow::Result<Box<dyn Player<G>>> {
        let mut player = (entry.player(name).map_err(bad_usage)?.create)();
        for (name, value) in self.values_among(&player.options())? {
            player.set_option(&name, &value).map_err(option_failure)?;
        }
        print_notices(player.take_notices())?;
        Ok(player)
    }

    /// Whether `--option` names this option.
    pub fn sets(&self, option: &str) -> bool {
        self.options.iter().any(|(name, _)| name.eq_ignore_ascii_case(option))
    }

    /// The options to set, by name. Threads, seed and memory go only to a player that has them.
    pub fn values_among(&self, declared: &[OptionSpec]) -> anyhow::Result<Vec<(String, String)>> {
        let memory = self.memory.as_deref().map(|path| {
            let not_text = || bad_usage(format!("{} is not a Unicode path", path.display()));
            path.to_str().map(str::to_owned).ok_or_else(not_text)
        });
        let shared = [
            ("Threads", self.threads.map(|threads| threads.to_string())),
            ("Seed", self.seed.map(|seed| seed.to_string())),
            ("Memory", memory.transpose()?),
        ];
        Ok(shared
            .into_iter()
            .filter(|(name, _)| declared.iter().any(|option| option.name == *name))
            .filter_map(|(name, value)| Some((name.to_owned(), value?)))
            .chain(self.options.iter().cloned())
            .collect())
    }
}

/// Passes on what players have to say, each thing once, apart from the command's own output.
pub(super) fn print_notices(notices: Vec<Notice>) -> io::Result<()> {
    let mut told = HashSet::new();
    let mut news = notices.iter().map(Notice::text).filter(|&text| told.insert(text));
    news.try_for_each(|text| writeln!(io::stderr(), "{}", printable(text)))
}

/// A value that an option never takes is bad usage; a file that cannot be read is a failure.
pub(super) fn option_failure(error: PlayerError) -> anyhow::Error {
    if error.is::<OptionError>() { bad_usage(error) } else { anyhow!(error) }
}

fn name_and_value(text: &str) -> Result<(String, String), &'static str> {
    let (name, value) = text.split_once('=').ok_or("write it as NAME=VALUE")?;
    Ok((name.trim().to_owned(), value.to_owned()))
}
