//! What the loop knows of a file of games, which may grow or be replaced while it runs.

use std::ops::Range;
use std::path::Path;

use serde::{Deserialize, Serialize};

use crate::storage::read_ordinary_file;

/// Enough of a file's start to tell it from another.
const HEAD_BYTES: u64 = 4096;

/// The games that one reading found in a file. A file that grows gets a part for each reading, so
/// that only its new games count as the newest.
#[derive(Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct FilePart {
    /// From the loop's folder.
    pub name: String,
    /// The loop played these games, and may delete them.
    pub is_own: bool,
    /// By their places in the file.
    pub games: Range<u64>,
    pub positions: u64,
    /// The file as that reading found it, or `None` until then.
    pub seen: Option<Fingerprint>,
}

impl FilePart {
    pub fn unread(name: String, is_own: bool, first_game: u64) -> Self {
        Self { name, is_own, games: first_game..first_game, positions: 0, seen: None }
    }

    /// Its name in the window.
    pub fn key(&self) -> String {
        format!("{} from {}", self.name, self.games.start)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Fingerprint {
    bytes: u64,
    /// The CRC-32 of the file's start.
    head: u32,
}

#[derive(PartialEq, Eq)]
pub(super) enum Change {
    None,
    Grown,
    Replaced,
}

impl Fingerprint {
    pub fn of(path: &Path) -> Self {
        let bytes = length(path);
        Self { bytes, head: head_checksum(path, bytes) }
    }

    pub fn is_longer_than(self, path: &Path) -> bool {
        self.bytes > length(path)
    }

    pub fn change_in(self, path: &Path) -> Change {
        if head_checksum(path, self.bytes) != self.head {
            Change::Replaced
        } else if length(path) > self.bytes {
            Change::Grown
        } else {
            Change::None
        }
    }
}

/// A file that cannot be read counts as empty here. Reading its games will name the cause.
fn length(path: &Path) -> u64 {
    path.metadata().map_or(0, |it| it.len())
}

fn head_checksum(path: &Path, bytes: u64) -> u32 {
    let head = read_ordinary_file(path, bytes.min(HEAD_BYTES)).ok().flatten();
    crc32fast::hash(&head.unwrap_or_default())
}
