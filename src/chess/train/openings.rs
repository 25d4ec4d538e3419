//! Varied and roughly level openings, for games that another program runs.

use std::path::Path;

use fastrand::Rng;

use super::selfplay::SelfPlayError;
use super::selfplay::opening::{ATTEMPTS, wander};
use crate::chess::Chess;
use crate::chess::board::Position;
use crate::chess::eval::Evaluator;
use crate::chess::eval::nnue::{Accumulators, Network};
use crate::chess::notation::opening_source;
use crate::chess::search::Searcher;
use crate::game::{Settings, is_comment};
use crate::storage::{ReadError, TextFile};

/// How many of a book's openings one run starts from.
const SAMPLE_SIZE: usize = 20_000;
/// The soft node limit of the search that judges an opening.
const JUDGING_NODES: u64 = 1000;

/// Makes openings by playing random moves. They depend only on the seed, the book and the build.
pub(crate) struct OpeningMaker {
    starts: Vec<Position>,
    rng: Rng,
    searcher: Searcher,
}

impl OpeningMaker {
    /// Starts from the usual position, or from the openings of a book in any format of a match's.
    pub fn new(seed: u64, book: Option<&Path>) -> Result<Self, ReadError> {
        let mut rng = Rng::with_seed(seed);
        let starts = match book {
            Some(path) => starts_of(path, &mut rng)?,
            None => vec![Position::start()],
        };
        if starts.is_empty() {
            return Err(std::io::Error::other("it has no openings").into());
        }
        let searcher = Searcher::new(Evaluator::Network(Accumulators::new(Network::built_in())));
        Ok(Self { starts, rng, searcher })
    }

    /// A position after `plies` random moves or one more, within `limit` centipawns of level.
    pub fn make(&mut self, plies: u8, limit: u16) -> Result<Position, SelfPlayError> {
        for _ in 0..ATTEMPTS {
            let start = self.starts[self.rng.u32(..self.starts.len() as u32) as usize];
            let Some(position) = wander(start, plies, &mut self.rng) else { continue };
            let score = self.searcher.think(&Chess::new(position, false), JUDGING_NODES).score;
            if score.centipawns().abs() <= limit.into() {
                return Ok(position);
            }
        }
        Err(SelfPlayError::NoLevelOpening(limit))
    }
}

/// `KQkq` means other rights in Chess960, and no setting says which rules a book has. It is
/// Chess960 if its name says so, which is OpenBench's rule, or if it cannot be ordinary chess.
fn starts_of(book: &Path, rng: &mut Rng) -> Result<Vec<Position>, ReadError> {
    let name = book.file_name().unwrap_or_default().to_string_lossy().to_uppercase();
    let is_named_chess960 = ["FRC", "960", "FISCHER"].iter().any(|word| name.contains(word));
    let mut read = |chess960| {
        let settings = Settings { chess960, ..Settings::default() };
        sample_book(&mut TextFile::open(book)?, &settings, rng)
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
    rng: &mut Rng,
) -> Result<Vec<Position>, ReadError> {
    let Some((_, first)) = file.next_line()? else { return Ok(Vec::new()) };
    let is_list =
        first.matches('/').count() >= 7 && !first.starts_with(['[', '{']) && !is_comment(first);
    file.put_back();
    if !is_list {
        return read_book(file, settings, rng);
    }
    let mut lines = Sample::new();
    while let Some((number, line)) = file.next_line()? {
        lines.offer(rng, || (number, line.to_owned()));
    }
    let mut starts = Vec::new();
    for (number, line) in lines.kept {
        match read_book(&mut TextFile::new(line.as_bytes(), "epd")?, settings, rng) {
            Err(ReadError::Line { cause, .. }) => return Err(ReadError::at(number, cause)),
            read => starts.extend(read?),
        }
    }
    Ok(starts)
}

fn read_book(
    file: &mut TextFile<'_>,
    settings: &Settings,
    rng: &mut Rng,
) -> Result<Vec<Position>, ReadError> {
    let mut starts = Sample::new();
    opening_source().read(file, settings, |opening| {
        starts.offer(rng, || *opening.record().current().position());
        Ok(())
    })?;
    Ok(starts.kept)
}

/// Reservoir sampling: a uniform sample of a stream of unknown length.
struct Sample<T> {
    kept: Vec<T>,
    offered: u64,
}

impl<T> Sample<T> {
    fn new() -> Self {
        Self { kept: Vec::new(), offered: 0 }
    }

    fn offer(&mut self, rng: &mut Rng, item: impl FnOnce() -> T) {
        self.offered += 1;
        if self.kept.len() < SAMPLE_SIZE {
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
    fn a_sample_draws_evenly_on_the_whole_stream() {
        let (mut sample, mut rng) = (Sample::new(), Rng::with_seed(1));
        (0..4 * SAMPLE_SIZE).for_each(|item| sample.offer(&mut rng, || item));
        for quarter in 0..4 {
            let count = sample.kept.iter().filter(|&&item| item / SAMPLE_SIZE == quarter).count();
            assert!(count.abs_diff(SAMPLE_SIZE / 4) < SAMPLE_SIZE / 50, "{count}");
        }
    }
}
