//! Tells whether an engine's files, or Matchbox itself, are still those that a match began with.

use std::path::{Path, PathBuf};
use std::time::SystemTime;

use crate::storage::Stamp;

pub(crate) struct Fingerprint {
    /// The file as the user named it.
    pub(super) name: String,
    pub(super) checksum: u32,
    path: PathBuf,
    modified: Option<SystemTime>,
}

impl Fingerprint {
    /// `None` for a file that cannot be read.
    pub fn of(name: String, path: PathBuf) -> Option<Self> {
        Some(Self { name, modified: modified(&path), checksum: checksum(&path)?, path })
    }

    pub(super) fn has_changed(&self) -> bool {
        modified(&self.path) != self.modified && checksum(&self.path) != Some(self.checksum)
    }
}

/// The running program, which the built-in players are part of.
#[derive(Clone, Copy)]
pub(crate) struct Build {
    pub(super) checksum: u32,
    has_searcher: bool,
}

impl Build {
    /// `has_searcher` says whether any built-in player of the match searches. `None` if the
    /// program cannot read its own file.
    pub fn current(has_searcher: bool) -> Option<Self> {
        Some(Self { checksum: checksum(&std::env::current_exe().ok()?)?, has_searcher })
    }

    /// Whether a game that was stored with this checksum had the same players. A game with none is
    /// from an earlier release, where only the players that do not search were the same.
    pub(super) fn could_have_played(self, stored: Option<u32>) -> bool {
        stored.map_or(!self.has_searcher, |stored| stored == self.checksum)
    }
}

fn modified(path: &Path) -> Option<SystemTime> {
    path.metadata().and_then(|file| file.modified()).ok()
}

fn checksum(path: &Path) -> Option<u32> {
    Some(Stamp::of_file(path).ok()??.checksum())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn files_that_end_in_their_own_crc_are_told_apart() {
        let folder = tempfile::tempdir().unwrap();
        let checksum_of = |bytes: &[u8]| {
            std::fs::write(folder.path().join("file"), bytes).unwrap();
            checksum(&folder.path().join("file")).unwrap()
        };
        let sealed = |text: &[u8]| [text, &crc32fast::hash(text).to_le_bytes()].concat();
        assert_ne!(checksum_of(&sealed(b"one")), checksum_of(&sealed(b"two")));
        assert_eq!(checksum_of(b"123456789"), 0xcbf4_3926);
    }
}
