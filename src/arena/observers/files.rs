//! Files outside the match's folder, to which each game is added.

use std::io::{self, Write};
use std::sync::{Mutex, PoisonError};

use super::{Observer, StoredGame};
use crate::game::Game;
use crate::storage::{AppendFile, Stamp, WriteError};
use crate::view::printable;

/// Gets each game's record.
pub(crate) struct GamesCopy {
    file: AppendFile,
    /// The whole file's, if its checksum is printed after each game.
    stamp: Option<Mutex<Stamp>>,
}

impl GamesCopy {
    pub fn new(file: AppendFile, prints_checksum: bool) -> io::Result<Self> {
        let stamp = prints_checksum.then(|| Stamp::of_file(file.path())).transpose()?;
        Ok(Self { file, stamp: stamp.map(|stamp| Mutex::new(stamp.unwrap_or_default())) })
    }
}

impl<G: Game> Observer<G> for GamesCopy {
    fn game_stored(&self, game: &StoredGame<'_>) -> Result<(), WriteError> {
        self.file.append(game.record)?;
        if let Some(stamp) = &self.stamp {
            let mut stamp = stamp.lock().unwrap_or_else(PoisonError::into_inner);
            *stamp = stamp.followed_by(game.record.as_bytes());
            let name = printable(&self.file.path().to_string_lossy());
            // A match matters more than its output.
            let _ = writeln!(io::stdout(), "File {name} has CRC32: {:#x}", stamp.crc32());
        }
        Ok(())
    }
}

/// Gets each game's last position.
pub(crate) struct PositionsCopy(pub AppendFile);

impl<G: Game> Observer<G> for PositionsCopy {
    fn game_stored(&self, game: &StoredGame<'_>) -> Result<(), WriteError> {
        self.0.append(&format!("{}\n", game.final_position))
    }
}
