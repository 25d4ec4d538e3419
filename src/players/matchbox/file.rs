//! A file that several programs replace in turn.

use std::fs;
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

use crate::storage::{FileLock, Replace, Stamp, WriteError, resolve, unused_name, write_file};

/// Far more than the fullest shelf takes.
const MOST_BYTES: u64 = 64 << 20;

pub(super) struct SharedFile {
    path: PathBuf,
}

impl SharedFile {
    /// The file need not exist, but its folder must.
    pub fn new(path: &Path) -> io::Result<Self> {
        Ok(Self { path: resolve(path)? })
    }

    /// The contents, which are empty if there is no file yet.
    pub fn read(&self) -> io::Result<Vec<u8>> {
        match fs::metadata(&self.path) {
            Err(error) if error.kind() == ErrorKind::NotFound => Ok(Vec::new()),
            Ok(found) if !found.is_file() => Err(io::Error::other("it is not a regular file")),
            Ok(found) if found.len() > MOST_BYTES => {
                Err(io::Error::other(format!("it is larger than {} MiB", MOST_BYTES >> 20)))
            }
            _ => fs::read(&self.path),
        }
    }

    /// Waits for other writers.
    pub fn lock(&self) -> io::Result<FileLock> {
        FileLock::wait_for(&self.path).map_err(without_path)
    }

    /// Writes `NAME.bak` beside the file, or `NAME-2.bak` and so on.
    pub fn keep_copy(&self, contents: &[u8]) -> io::Result<PathBuf> {
        let copy = unused_name(&self.path, "bak");
        write_file(&copy, contents, Replace::Nothing).map_err(io::Error::other)?;
        Ok(copy)
    }

    /// Replaces the contents that were `seen` under the lock.
    pub fn replace(&self, _: &FileLock, seen: &[u8], contents: &[u8]) -> io::Result<()> {
        let replace = Replace::Unchanged(Stamp::of(seen));
        write_file(&self.path, contents, replace).map(drop).map_err(without_path)
    }
}

/// Messages name the file as the user gave it.
fn without_path(error: WriteError) -> io::Error {
    io::Error::other(error.cause)
}
