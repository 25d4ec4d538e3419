//! Tells whether a file of an engine is still the one that a match began with.

use std::fs::File;
use std::io::{BufRead, BufReader};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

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

fn modified(path: &Path) -> Option<SystemTime> {
    path.metadata().and_then(|file| file.modified()).ok()
}

fn checksum(path: &Path) -> Option<u32> {
    let mut file = BufReader::with_capacity(1 << 16, File::open(path).ok()?);
    let mut hasher = crc32fast::Hasher::new();
    while let bytes @ [_, ..] = file.fill_buf().ok()? {
        hasher.update(bytes);
        let length = bytes.len();
        file.consume(length);
    }
    Some(hasher.finalize())
}
