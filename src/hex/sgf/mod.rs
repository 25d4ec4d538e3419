//! SGF, the format in which games of Hex are saved.

mod read;
mod replay;
mod syntax;
#[cfg(test)]
mod tests;
mod transcript;
mod write;

use super::{FreePlay, Hex, hexworld};
use crate::game::{OpeningSource, Picked, RecordFormat, Settings, is_comment, read_plain_list};
use crate::storage::{ReadError, TextFile};

pub(super) fn record_format() -> RecordFormat<Hex> {
    RecordFormat {
        extension: "sgf",
        tree: transcript::tree,
        write_tree: write::write,
        heading: read::heading,
    }
}

/// Reads SGF, HexWorld's links, and the lists of positions and moves that every game reads.
pub(super) fn opening_source() -> OpeningSource<Hex> {
    OpeningSource {
        scan: |file, settings, sink| {
            if is_sgf(file)? {
                return read::read(file, settings, sink);
            }
            read_plain_list(file, settings, hexworld::read, sink)
        },
        ..OpeningSource::plain()
    }
}

/// The board of a file's first game before each of its moves, and at its end. Unlike a record, it
/// keeps passes, edits and a swap of sides. A file with no game has no stages.
pub(crate) fn stages_of_first_game(file: &mut TextFile<'_>) -> Result<Vec<FreePlay>, ReadError> {
    if is_sgf(file)? {
        return replay::stages(file);
    }
    Ok(match opening_source().pick(file, &Settings::default(), 1)? {
        Picked::Found(game) => {
            (0..=game.plies()).map(|plies| FreePlay::after(game.record_at(plies))).collect()
        }
        Picked::Missing { .. } => Vec::new(),
    })
}

/// Files are often misnamed, so the first line decides where it can.
fn is_sgf(file: &mut TextFile<'_>) -> Result<bool, ReadError> {
    while let Some((_, line)) = file.next_line()? {
        // A game that has lost its first bracket starts as a remark does.
        let is_root =
            line.starts_with(';') && syntax::ROOT_MARKS.iter().any(|it| line[1..].starts_with(it));
        if is_root || !is_comment(line) {
            let is_open = line.starts_with('(') && !hexworld::has_link(line);
            let opens_game = is_root || is_open || line.contains("(;");
            file.put_back();
            return Ok(opens_game || matches!(file.extension(), "sgf" | "hsgf"));
        }
    }
    Ok(false)
}
