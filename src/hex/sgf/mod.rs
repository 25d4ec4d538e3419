//! SGF, the format in which games of Hex are saved.

mod read;
mod syntax;
#[cfg(test)]
mod tests;
mod write;

use super::Hex;
use crate::game::{OpeningSource, ReadError, RecordFormat, TextFile, is_comment};

pub(super) fn record_format() -> RecordFormat<Hex> {
    RecordFormat { extension: "sgf", write: write::write }
}

/// Reads SGF, and the lists of positions and moves that every game reads.
pub(super) fn opening_source() -> OpeningSource<Hex> {
    OpeningSource {
        read: |file, settings, sink| {
            let read = if is_sgf(file)? { read::read } else { OpeningSource::plain().read };
            read(file, settings, sink)
        },
        ..OpeningSource::plain()
    }
}

/// Files are often misnamed, so the first line decides where it can.
fn is_sgf(file: &mut TextFile<'_>) -> Result<bool, ReadError> {
    while let Some((_, line)) = file.next_line()? {
        if !is_comment(line) {
            let opens_game = line.starts_with('(') || line.contains("(;");
            file.put_back();
            return Ok(opens_game || matches!(file.extension(), "sgf" | "hsgf"));
        }
    }
    Ok(false)
}
