//! The options that take a game from a file.

use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};

use anyhow::{anyhow, bail};
use clap::Args;
use once_cell::sync::OnceCell;

use super::move_number::MoveNumber;
use crate::cli::failure::bad_usage;
use crate::game::{Game, GameEntry, GameTree, Picked, Record, Settings};
use crate::storage::{TextFile, input_name};

#[derive(Args)]
pub(super) struct FileOptions {
    /// Go on from a saved game: PGN for chess, SGF for Hex, or a position and moves on a line.
    /// It may be compressed; - is standard input
    #[arg(long, visible_aliases = ["pgn", "sgf"], value_name = "FILE", conflicts_with = "position")]
    file: Option<PathBuf>,
    /// Which of the file's games to take [default: 1]
    #[arg(long, value_name = "N", requires = "file")]
    number: Option<NonZeroUsize>,
    /// Take only the first N plies of that game
    #[arg(long, value_name = "N", requires = "file")]
    ply: Option<usize>,
    /// Stop before this move of that game, such as 23w or 23b
    #[arg(long = "move", value_name = "NUMBER", requires = "file", conflicts_with = "ply")]
    move_number: Option<MoveNumber>,
    #[arg(skip)]
    taken: OnceCell<Taken>,
}

/// What was taken from the file. A record does not tell, since it starts afresh at a null move.
#[derive(Clone)]
pub(super) struct Taken {
    pub plies: usize,
    /// Those up to and including the last null move.
    pub plies_before_record: usize,
    /// The move that the game went on with, as the protocols spell it.
    pub next_move: Option<String>,
}

impl FileOptions {
    pub fn is_given(&self) -> bool {
        self.file.is_some()
    }

    /// What [`FileOptions::record`] took from the file.
    pub fn taken(&self) -> Option<&Taken> {
        self.taken.get()
    }

    /// The game that these options describe, if they name a file.
    pub fn record<G: Game>(
        &self,
        entry: &GameEntry<G>,
        settings: &Settings,
    ) -> anyhow::Result<Option<Record<G>>> {
        let Some(path) = &self.file else { return Ok(None) };
        let name = input_name(path);
        let game = self.read(path, entry, settings).map_err(|error| anyhow!("{name}: {error}"))?;
        if let (Some(asked), Some(found)) = (settings.size, game.start.settings().size)
            && asked != found
        {
            return Err(bad_usage(format!("--size is {asked}, but {name} is {found}")));
        }
        let last = game.plies();
        let ply = match self.move_number {
            Some(number) => number.ply(entry, &game.start, last).map_err(bad_usage)?,
            None => self.ply.unwrap_or(last),
        };
        if ply > last {
            return Err(bad_usage(format!("--ply is {ply}, but {name} ends at ply {last}")));
        }
        let record = game.record_at(ply);
        let next_move = game.record_at(ply + 1).moves().get(record.moves().len()).copied();
        self.taken.get_or_init(|| Taken {
            next_move: next_move.map(|played| record.current().move_text(played)),
            plies: ply,
            plies_before_record: game.plies_before_record(ply),
        });
        Ok(Some(record))
    }

    fn read<G: Game>(
        &self,
        path: &Path,
        entry: &GameEntry<G>,
        settings: &Settings,
    ) -> anyhow::Result<GameTree<G>> {
        let mut file = TextFile::open(path)?;
        if G::NAME != "hex" && matches!(file.extension(), "sgf" | "hsgf") {
            bail!("SGF is for Hex, not {}; put 'hex' after the command", entry.title);
        }
        let number = self.number.map_or(1, NonZeroUsize::get);
        match entry.openings.pick(&mut file, settings, number)? {
            Picked::Found(game) => Ok(game),
            Picked::Missing { count: 0 } => bail!("there is no game or position in it"),
            Picked::Missing { count } => bail!("its games are numbered from 1 to {count}"),
        }
    }
}
