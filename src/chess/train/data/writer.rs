//! Adding games to the end of a file.

use std::collections::HashMap;
use std::fs::{File, TryLockError};
use std::io::{Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use super::{DataError, Fault, Reader, StoredGame, record};

/// The one writer of a file. Nothing is buffered, so a kill loses no finished game.
pub(crate) struct Writer {
    path: PathBuf,
    file: File,
    /// For each seed in the file, a number greater than that of any of its games.
    unused_numbers: HashMap<u64, u64>,
    removed_bytes: u64,
}

impl Writer {
    /// Creates the file, or checks it and removes a cut-off tail. A file that is damaged or of
    /// another kind is left as it is.
    pub fn open(path: &Path) -> Result<Self, DataError> {
        Self::prepare(path).map_err(|fault| DataError::new(path, fault))
    }

    fn prepare(path: &Path) -> Result<Self, Fault> {
        let mut file =
            File::options().read(true).write(true).create(true).truncate(false).open(path)?;
        if !file.metadata()?.is_file() {
            return Err(Fault::Foreign);
        }
        match file.try_lock() {
            Err(TryLockError::WouldBlock) => return Err(Fault::InUse),
            Err(TryLockError::Error(error)) => {
                log::warn!("cannot lock {}: {error}", path.display())
            }
            Ok(()) => {}
        }
        let mut reader = Reader::new(path, file.try_clone()?);
        let mut unused_numbers = HashMap::new();
        while let Some(origin) = reader.next_origin()? {
            let unused = unused_numbers.entry(origin.seed).or_default();
            *unused = origin.number.saturating_add(1).max(*unused);
        }
        file.set_len(reader.sound_bytes())?;
        if file.seek(SeekFrom::End(0))? == 0 {
            file.write_all(&record::file_header())?;
        }
        let removed_bytes = reader.cut_off_bytes();
        Ok(Self { path: path.to_owned(), file, unused_numbers, removed_bytes })
    }

    /// The number at which games of `seed` can go on without repeating one that the file had.
    pub fn first_unused_number(&self, seed: u64) -> u64 {
        self.unused_numbers.get(&seed).copied().unwrap_or_default()
    }

    /// The length of the cut-off tail that opening the file removed.
    pub fn removed_bytes(&self) -> u64 {
        self.removed_bytes
    }

    /// Stores a game. After an error the file may end in part of it, so append no more.
    pub fn append(&mut self, game: &StoredGame) -> Result<(), DataError> {
        self.file
            .write_all(&record::encode(game))
            .map_err(|error| DataError::new(&self.path, error))
    }
}
