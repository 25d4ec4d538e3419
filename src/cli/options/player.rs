//! The options that set up a built-in player.

use std::collections::HashSet;
use std::io::{self, Write};
use std::path::PathBuf;
use std::slice;

use anyhow::anyhow;
use clap::{Args, value_parser};

use crate::cli::failure::bad_usage;
use crate::game::{
    Game, GameEntry, Notice, OptionError, OptionKind, OptionSpec, OptionValue, Player, PlayerError,
};
use crate::view::printable;

/// The option that names a learner's file.
pub(in crate::cli) const MEMORY: &str = "Memory";

#[derive(Args, Default)]
#[command(next_help_heading = "Player")]
pub(in crate::cli) struct PlayerOptions {
    /// Search with this many threads [default: 1]
    #[arg(long, value_name = "N", value_parser = value_parser!(u16).range(1..))]
    threads: Option<u16>,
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

    /// The learner's file, from `--option` or else `--memory`. An empty name asks for no file.
    pub fn memory_file(&self) -> anyhow::Result<Option<String>> {
        let option = OptionSpec::new(MEMORY, OptionKind::Text(String::new()));
        let values = self.values_among(slice::from_ref(&option))?;
        let last = values.iter().rfind(|(name, _)| name.eq_ignore_ascii_case(MEMORY));
        Ok(match last.map(|(_, text)| option.parse(text)) {
            Some(Ok(OptionValue::Text(file))) => Some(file),
            _ => None,
        })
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
            (MEMORY, memory.transpose()?),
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
pub(in crate::cli) fn print_notices(notices: Vec<Notice>) -> io::Result<()> {
    let mut told = HashSet::new();
    let mut news = notices.iter().map(Notice::text).filter(|&text| told.insert(text));
    news.try_for_each(|text| writeln!(io::stderr(), "{}", printable(text)))
}

/// A value that an option never takes is bad usage; a file that cannot be read is a failure.
pub(in crate::cli) fn option_failure(error: PlayerError) -> anyhow::Error {
    if error.is::<OptionError>() { bad_usage(error) } else { anyhow!(error) }
}

pub(in crate::cli) fn name_and_value(text: &str) -> Result<(String, String), &'static str> {
    let (name, value) = text.split_once('=').ok_or("write it as NAME=VALUE")?;
    Ok((name.trim().to_owned(), value.to_owned()))
}
