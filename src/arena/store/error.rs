//! Why a match's folder cannot be used.

use std::io;
use std::path::{Path, PathBuf};

use crate::storage::{WriteCause, WriteError};
use crate::view::printable;

#[derive(Debug, thiserror::Error)]
#[error("{}: {cause}", printable(&path.to_string_lossy()))]
pub(crate) struct StoreError {
    path: PathBuf,
    cause: Cause,
}

#[derive(Debug, thiserror::Error)]
pub(super) enum Cause {
    #[error("{0}")]
    Io(#[from] io::Error),
    #[error("another match is using this folder")]
    InUse,
    #[error("line {0} is damaged, so the file was left as it is")]
    Damaged(usize),
    #[error("it has format version {0}, which needs a newer Matchbox")]
    Newer(u32),
    #[error("it holds a match with other settings; use those, or another --out folder{0}")]
    Different(String),
    #[error(
        "{0} has changed since this match began; put the old file back, or use another --out folder"
    )]
    Changed(String),
    #[error("it holds a match of {0} games, and --games may only grow")]
    Longer(u64),
    #[error("it holds a Swiss of {0} rounds, and --swiss may only grow")]
    MoreRounds(u64),
    #[error("it is not what this match wrote; move it away, or use another --out folder")]
    Foreign,
    #[error("cannot make this folder for the games: {0}; name another with --out")]
    NoFolder(io::Error),
    #[error(transparent)]
    Write(WriteCause),
}

impl From<WriteError> for StoreError {
    fn from(WriteError { path, cause, .. }: WriteError) -> Self {
        let cause = match cause {
            WriteCause::InUse => Cause::InUse,
            WriteCause::Foreign => Cause::Foreign,
            other => Cause::Write(other),
        };
        Self { path, cause }
    }
}

/// Names the file that an error is about.
pub(super) trait At<T> {
    fn at(self, path: &Path) -> Result<T, StoreError>;
}

impl<T, E: Into<Cause>> At<T> for Result<T, E> {
    fn at(self, path: &Path) -> Result<T, StoreError> {
        self.map_err(|cause| StoreError { path: path.to_owned(), cause: cause.into() })
    }
}
