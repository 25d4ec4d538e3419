//! Portable Game Notation.

mod read;
mod syntax;
#[cfg(test)]
mod tests;
mod write;

pub(super) use read::read;

use crate::chess::Chess;
use crate::game::RecordFormat;

pub(crate) fn record_format() -> RecordFormat<Chess> {
    RecordFormat { extension: "pgn", write: write::write }
}
