//! The positions that openings start from: a sample of a book.

use std::io;
use std::path::{Path, PathBuf};

use fastrand::Rng;

use crate::chess::board::Position;
use crate::chess::notation::{has_board, opening_source};
use crate::game::{Game, Settings, is_comment};
use crate::storage::{ReadError, TextFile};

/// The most openings of a book that self-play holds in memory.
const SELF_PLAY_STARTS: usize = 1_000_000;
/// A book may hold whole games, whose last positions are no openings.
const MOST_OPENING_PLIES: usize = 30;

#[derive(Debug, thiserror::Error)]
#[error("cannot read the book {}: {cause}", path.display())]
pub(crate) struct BookError {
    path: PathBuf,
    cause: ReadError,
}

/// At least one position.
pub(crate) struct Starts(Vec<Position>);

impl Starts {
    pub fn usual() -> Self {
        Self(vec![Position::start()])
    }

    /// Every run takes the same sample, so that a game still depends only on its origin.
    pub fn for_self_play(book: &Path) -> Result<Self, BookError> {
        Self::sample(book, SELF_PLAY_STARTS, &mut Rng::with_seed(0))
    }

    /// Up to `size` openings of a book in any format of a match's.
    pub fn sample(book: &Path, size: usize, rng: &mut Rng) -> Result<Self, BookError> {
        let cause = match starts_of(book, size, rng) {
            Ok(starts) if starts.is_empty() => {
                io::Error::other("it has no openings that leave a game to play").into()
            }
            Ok(starts) => return Ok(Self(starts)),
            Err(cause) => cause,
        };
        Err(BookError { path: book.to_owned(), cause })
    }

    pub fn count(&self) -> usize {
        self.0.len()
    }

    pub fn draw(&self, rng: &mut Rng) -> Position {
        self.0[rng.u32(..self.0.len() as u32) as usize]
    }
}

/// `KQkq` means other rights in Chess960, and no setting says which rules a book has. It is
/// Chess960 if its name says so, which is OpenBench's rule, or if it cannot be ordinary chess.
fn starts_of(book: &Path, size: usize, rng: &mut Rng) -> Result<Vec<Position>, ReadError> {
    let name = book.file_name().unwrap_or_default().to_string_lossy().to_uppercase();
    let is_named_chess960 = ["FRC", "960", "FISCHER"].iter().any(|word| name.contains(word));
    let mut read = |chess960| {
        let settings = Settings { chess960, ..Settings::default() };
        sample_book(&mut TextFile::open(book)?, &settings, size, rng)
    };
    match read(is_named_chess960) {
        // A pipe cannot be read again.
        Err(ReadError::Line { .. }) if !is_named_chess960 && book.is_file() => read(true),
        starts => starts,
    }
}

/// A list of positions may have millions of lines, and the first opening is due within seconds.
/// So its lines are drawn first, and only those are read.
fn sample_book(
    file: &mut TextFile<'_>,
    settings: &Settings,
    size: usize,
    rng: &mut Rng,
) -> Result<Vec<Position>, ReadError> {
    let Some((_, first)) = file.next_line()? else { return Ok(Vec::new()) };
    let is_list = has_board(first) && !first.starts_with(['[', '{']) && !is_comment(first);
    file.put_back();
    if !is_list {
        return read_book(file, settings, size, rng);
    }
    let mut lines = Sample::new(size);
    while let Some((number, line)) = file.next_line()? {
        lines.offer(rng, || (number, line.to_owned()));
    }
    let mut starts = Vec::new();
    for (number, line) in lines.kept {
        match read_book(&mut TextFile::new(line.as_bytes(), "epd")?, settings, size, rng) {
            Err(ReadError::Line { cause, .. }) => return Err(ReadError::at(number, cause)),
            read => starts.extend(read?),
        }
    }
    Ok(starts)
}

fn read_book(
    file: &mut TextFile<'_>,
    settings: &Settings,
    size: usize,
    rng: &mut Rng,
) -> Result<Vec<Position>, ReadError> {
    let mut starts = Sample::new(size);
    opening_source().read(file, settings, |opening| {
        let record = opening.record_at(MOST_OPENING_PLIES);
        if record.current().outcome().is_none() {
            starts.offer(rng, || *record.current().position());
        }
        Ok(())
    })?;
    Ok(starts.kept)
}

/// Reservoir sampling: a uniform sample of a stream of unknown length.
struct Sample<T> {
    size: usize,
    kept: Vec<T>,
    offered: u64,
}

impl<T> Sample<T> {
    fn new(size: usize) -> Self {
        Self { size, kept: Vec::new(), offered: 0 }
    }

    fn offer(&mut self, rng: &mut Rng, item: impl FnOnce() -> T) {
        self.offered += 1;
        if self.kept.len() < self.size {
            self.kept.push(item());
        } else if let Some(slot) = self.kept.get_mut(rng.u64(..self.offered) as usize) {
            *slot = item();
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn whole_games_give_their_openings_and_finished_ones_give_none() {
        let pushes = "a3 a6 b3 b6 c3 c6 d3 d6 e3 e6 f3 f6 g3 g6 h3 h6 \
                      a4 a5 b4 b5 c4 c5 d4 d5 e4 e5 f4 f5 g4 g5 h4 h5";
        let book = format!("1. f3 e5 2. g4 Qh4# 0-1\n\n1. {pushes} 1/2-1/2\n");
        let mut file = TextFile::new(book.as_bytes(), "pgn").unwrap();
        let starts = sample_book(&mut file, &Settings::default(), 9, &mut Rng::with_seed(1));
        let fens: Vec<_> = starts.unwrap().iter().map(Position::to_string).collect();
        assert_eq!(fens, ["rnbqkbnr/8/7p/ppppppp1/PPPPPPP1/7P/8/RNBQKBNR w KQkq - 0 16"]);
    }

    #[test]
    fn a_sample_draws_evenly_on_the_whole_stream() {
        const SIZE: usize = 20_000;
        let (mut sample, mut rng) = (Sample::new(SIZE), Rng::with_seed(1));
        (0..4 * SIZE).for_each(|item| sample.offer(&mut rng, || item));
        for quarter in 0..4 {
            let count = sample.kept.iter().filter(|&&item| item / SIZE == quarter).count();
            assert!(count.abs_diff(SIZE / 4) < SIZE / 50, "{count}");
        }
    }
}
