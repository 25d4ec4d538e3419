//! Portable Game Notation.

mod read;
mod syntax;
pub(crate) mod tags;
#[cfg(test)]
mod tests;
mod transcript;
mod tree;
mod word;
mod write;

use std::io::Read;
use std::path::Path;

pub(crate) use read::PgnReader;
pub(super) use read::read;

use crate::chess::Chess;
use crate::game::{BySeat, GameTree, Heading, RecordFormat, Settings};
use crate::storage::{Input, ReadError, TextFile};

/// Why PGN, or one of its games, could not be read. It prints the line and the cause.
#[derive(Debug, thiserror::Error)]
#[error(transparent)]
pub struct PgnError(ReadError);

/// Reads the games of PGN one at a time, as `CHESS --file` does: in any usual encoding and language,
/// plain or as gzip, Zstandard, bzip2 or zip.
///
/// The games after a faulty one are still read. An error in the stream itself is the last item.
///
/// ```
/// use matchbox::game::Game;
///
/// let pgn = r#"[White "A"] 1. e4 {best by test} e5 (1... c5) 1-0 [White "B"] 1. e5 *"#;
/// let games: Vec<_> = matchbox::chess::read_pgn(pgn.as_bytes())?.collect();
/// let [Ok(game), Err(fault)] = &games[..] else { panic!("one good game, and one bad") };
/// assert_eq!((game.tag("White"), game.plies()), (Some("A"), 2));
/// assert!(game.record_at(1).current().position_text().contains("/4P3/"));
/// assert!(fault.to_string().starts_with("line 1: White's move 1: cannot play 'e5'"));
/// # Ok::<(), matchbox::chess::PgnError>(())
/// ```
pub fn read_pgn<'a>(
    source: impl Read + 'a,
) -> Result<impl Iterator<Item = Result<GameTree<Chess>, PgnError>> + 'a, PgnError> {
    let file = Input::new(source, Path::new("")).and_then(|input| TextFile::new(input, "pgn"));
    let (mut file, mut reader) =
        (Some(file.map_err(PgnError)?), PgnReader::new(Settings::default()));
    Ok(std::iter::from_fn(move || {
        let next = reader.next_game(file.as_mut()?).inspect_err(|_| file = None).transpose()?;
        Some(next.and_then(|(_, game)| game).map_err(PgnError))
    }))
}

pub(crate) fn record_format() -> RecordFormat<Chess> {
    RecordFormat { extension: "pgn", tree: transcript::tree, write_tree: write::write, heading }
}

fn heading(tree: &GameTree<Chess>) -> Heading {
    let tag = |name| Heading::known(tree.tag(name));
    Heading {
        players: BySeat { first: tag("White"), second: tag("Black") },
        outcome: tree.tag("Result").and_then(tags::outcome),
        event: tag("Event"),
        date: tag("Date").or_else(|| tag("UTCDate")).map(|date| date.replace(".??", "")),
    }
}
