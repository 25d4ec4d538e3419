//! Opening books in the Polyglot format: entries of 16 bytes, sorted by the position's key.

mod key;
#[cfg(test)]
mod tests;

use std::fs::{self, File};
use std::io::{self, Read, Seek, SeekFrom};
use std::path::{Path, PathBuf};

use super::Chess;
use super::board::{Move, Position, Square};
use crate::game::Record;
use crate::storage::{Input, ReadError};

const ENTRY_BYTES: u64 = 16;
/// How many entries, spread over a file, must be in order for it to pass as a book.
const SAMPLE_SIZE: u64 = 256;
/// Several times as many as any position has moves.
const MOST_ENTRIES_PER_POSITION: usize = 1024;

#[derive(Debug, thiserror::Error)]
#[error("cannot use the book '{}': {cause}", path.display())]
pub(crate) struct BookError {
    path: PathBuf,
    cause: Cause,
}

#[derive(Debug, thiserror::Error)]
enum Cause {
    #[error("{0}")]
    Io(#[from] io::Error),
    #[error("{0}")]
    Read(#[from] ReadError),
    #[error("it is not a file")]
    NotAFile,
    #[error("it is empty")]
    Empty,
    #[error("it is not a Polyglot book (.bin), or it is damaged")]
    Foreign,
    #[error("it is cut off")]
    CutOff,
}

/// A book of any size. It stays on the disk, where a few reads find any position. A compressed
/// one is first unpacked into a temporary file.
pub(crate) struct Book {
    path: PathBuf,
    file: File,
    entry_count: u64,
}

/// Its last four bytes are for programs that learn, and are not read.
struct Entry {
    key: u64,
    packed_move: u16,
    weight: u16,
}

impl Book {
    pub fn open(path: &Path) -> Result<Self, BookError> {
        Self::checked(path).map_err(|cause| BookError { path: path.to_owned(), cause })
    }

    /// The format has no signature, so a book is known by the order of its entries.
    fn checked(path: &Path) -> Result<Self, Cause> {
        if !fs::metadata(path)?.is_file() {
            return Err(Cause::NotAFile);
        }
        let mut input = Input::open(&std::path::absolute(path)?)?;
        let file = if input.is_compressed() {
            let mut unpacked = tempfile::tempfile()?;
            io::copy(&mut input, &mut unpacked)?;
            unpacked
        } else {
            File::open(path)?
        };
        let metadata = file.metadata()?;
        let entry_count = metadata.len() / ENTRY_BYTES;
        let book = Self { path: path.to_owned(), file, entry_count };
        let count = entry_count.min(SAMPLE_SIZE);
        let sample = (1..=count).map(|step| book.entry(entry_count * step / count - 1));
        let sample = sample.collect::<io::Result<Vec<_>>>()?;
        let is_ordered = sample.is_sorted_by_key(|entry| entry.key);
        // A download that has been given its room, and no more, is all zeros.
        let is_blank = sample.last().is_some_and(|last| last.key == 0);
        match metadata.len() {
            0 => Err(Cause::Empty),
            _ if !is_ordered || is_blank => Err(Cause::Foreign),
            length if length % ENTRY_BYTES != 0 => Err(Cause::CutOff),
            _ => Ok(book),
        }
    }

    /// The legal moves that it has for a game's last position, each with a weight above zero.
    pub fn moves(&self, record: &Record<Chess>) -> Result<Vec<(Move, u16)>, BookError> {
        let entries = (self.entries(key::key(record.current())))
            .map_err(|cause| BookError { path: self.path.clone(), cause: cause.into() })?;
        let position = record.current().position();
        let playable = entries.iter().filter(|entry| entry.weight > 0);
        Ok(playable.filter_map(|entry| Some((entry.legal_move(position)?, entry.weight))).collect())
    }

    fn entries(&self, key: u64) -> io::Result<Vec<Entry>> {
        let (mut low, mut high) = (0, self.entry_count);
        while low < high {
            let middle = low.midpoint(high);
            if self.entry(middle)?.key < key { low = middle + 1 } else { high = middle }
        }
        (low..self.entry_count)
            .take(MOST_ENTRIES_PER_POSITION)
            .map(|index| self.entry(index))
            .take_while(|entry| !entry.as_ref().is_ok_and(|entry| entry.key != key))
            .collect()
    }

    fn entry(&self, index: u64) -> io::Result<Entry> {
        let (mut file, mut bytes) = (&self.file, [0; ENTRY_BYTES as usize]);
        file.seek(SeekFrom::Start(index * ENTRY_BYTES))?;
        file.read_exact(&mut bytes)?;
        let bits = u128::from_be_bytes(bytes);
        Ok(Entry {
            key: (bits >> 64) as u64,
            packed_move: (bits >> 48) as u16,
            weight: (bits >> 32) as u16,
        })
    }
}

impl Entry {
    /// From the lowest bit: the target (6 bits), the origin (6) and the promotion (3). Castling
    /// should be the king taking its rook, but some books have the king's two steps.
    fn legal_move(&self, position: &Position) -> Option<Move> {
        let square = |shift: u32| Square::from_low_bits((self.packed_move >> shift) as u8);
        let promotion = ["", "n", "b", "r", "q"].get(usize::from(self.packed_move >> 12 & 7))?;
        position.parse_move(&format!("{}{}{promotion}", square(6), square(0))).ok()
    }
}
