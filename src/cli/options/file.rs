//! The options that take a game from a file.

use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};

use anyhow::{anyhow, bail};
use clap::Args;

use crate::cli::failure::bad_usage;
use crate::game::{Game, GameEntry, Picked, Record, Settings};
use crate::storage::TextFile;

#[derive(Args)]
pub(super) struct FileOptions {
    /// Go on from a saved game: PGN for chess, SGF for Hex, or a position and moves on a line
    #[arg(long, visible_aliases = ["pgn", "sgf"], value_name = "FILE", conflicts_with = "position")]
    file: Option<PathBuf>,
    /// Which of the file's games to take [default: 1]
    #[arg(long, value_name = "N", requires = "file")]
    number: Option<NonZeroUsize>,
    /// Take only the first N plies of that game
    #[arg(long, value_name = "N", requires = "file")]
    ply: Option<usize>,
}

impl FileOptions {
    pub fn is_given(&self) -> bool {
        self.file.is_some()
    }

    /// The game that these options describe, if they name a file.
    pub fn record<G: Game>(
        &self,
        entry: &GameEntry<G>,
        settings: &Settings,
    ) -> anyhow::Result<Option<Record<G>>> {
        let Some(path) = &self.file else { return Ok(None) };
        let name = path.display();
        let mut record =
            self.read(path, entry, settings).map_err(|error| anyhow!("{name}: {error}"))?;
        if let (Some(asked), Some(found)) = (settings.size, record.start().settings().size)
            && asked != found
        {
            return Err(bad_usage(format!("--size is {asked}, but {name} is {found}")));
        }
        match (self.ply, record.moves().len()) {
            (Some(ply), last) if ply > last => {
                return Err(bad_usage(format!("--ply is {ply}, but {name} ends at ply {last}")));
            }
            (Some(ply), _) => record.truncate(ply),
            (None, _) => {}
        }
        Ok(Some(record))
    }

    fn read<G: Game>(
        &self,
        path: &Path,
        entry: &GameEntry<G>,
        settings: &Settings,
    ) -> anyhow::Result<Record<G>> {
        let mut file = TextFile::open(path)?;
        if G::NAME != "hex" && matches!(file.extension(), "sgf" | "hsgf") {
            bail!("SGF is for Hex, not {}; put 'hex' after the command", entry.title);
        }
        let number = self.number.map_or(1, NonZeroUsize::get);
        match entry.openings.pick(&mut file, settings, number)? {
            Picked::Found(record) => Ok(record),
            Picked::Missing { count: 0 } => bail!("there is no game or position in it"),
            Picked::Missing { count } => bail!("its games are numbered from 1 to {count}"),
        }
    }
}
