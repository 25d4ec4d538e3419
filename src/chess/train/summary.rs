//! What a set of self-play files holds.

use std::collections::HashSet;
use std::fmt;
use std::path::PathBuf;

use super::data::{Audit, DataError, GameResult, Reader, StoredGame};
use crate::chess::board::Key;

/// The lower ends of the ranges of scores that are counted apart, in centipawns either way.
const SCORE_BANDS: [u16; 7] = [0, 25, 50, 100, 200, 400, 800];
const PIECES_PER_BAND: usize = 4;

/// Counts over some files. It prints as a report.
#[derive(Debug, Default)]
pub(crate) struct Summary {
    bytes: u64,
    audit: Audit,
    /// By [`GameResult`].
    results: [u64; 3],
    starts: HashSet<Key>,
    positions: u64,
    /// Kept positions, by the number of pieces on the board.
    by_pieces: [u64; 32 / PIECES_PER_BAND],
    /// Kept positions by their score, and the points that the side ahead went on to get.
    by_score: [(u64, f64); SCORE_BANDS.len()],
}

impl Summary {
    pub fn of(paths: &[PathBuf]) -> Result<Self, DataError> {
        let mut summary = Self::default();
        for path in paths {
            let mut reader = Reader::open(path)?;
            while let Some(game) = reader.next_game()? {
                summary.add(&game);
            }
            summary.bytes += reader.sound_bytes();
            summary.audit.add_file(&reader);
        }
        Ok(summary)
    }

    fn add(&mut self, game: &StoredGame) {
        self.results[game.result as usize] += 1;
        self.audit.add_game(game);
        self.starts.insert(game.start.key());
        self.positions += game.moves.len() as u64;
        let white_points = f64::from(game.result.white_points());
        for sample in game.kept_samples() {
            let pieces = sample.position.occupied().count() as usize;
            self.by_pieces[(pieces - 1) / PIECES_PER_BAND] += 1;
            let band = SCORE_BANDS.partition_point(|&low| low <= sample.score.unsigned_abs()) - 1;
            self.by_score[band].0 += 1;
            self.by_score[band].1 += match sample.score.signum() {
                1 => white_points,
                0 => 0.5,
                _ => 1.0 - white_points,
            };
        }
    }

    fn write_spread(&self, formatter: &mut fmt::Formatter<'_>, kept: u64) -> fmt::Result {
        writeln!(formatter, "\n{:<12}{:>8}", "Pieces", "Kept")?;
        for (band, &count) in self.by_pieces.iter().enumerate() {
            let (fewest, most) = (band * PIECES_PER_BAND + 1, (band + 1) * PIECES_PER_BAND);
            let name = format!("{} to {most}", fewest.max(2));
            writeln!(formatter, "{name:<12}{:>8}", percent(count as f64, kept))?;
        }
        writeln!(formatter, "\n{:<12}{:>8}{:>18}", "Lead", "Kept", "Leader's points")?;
        for (band, &(count, points)) in self.by_score.iter().enumerate() {
            let name = match SCORE_BANDS.get(band + 1) {
                Some(next) => format!("{} to {}", SCORE_BANDS[band], next - 1),
                None => format!("{} or more", SCORE_BANDS[band]),
            };
            let (share, points) = (percent(count as f64, kept), percent(points, count));
            writeln!(formatter, "{name:<12}{share:>8}{points:>18}")?;
        }
        Ok(())
    }
}

impl fmt::Display for Summary {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (games, kept) = (self.results.iter().sum::<u64>(), self.by_pieces.iter().sum::<u64>());
        let share = |result: GameResult| percent(self.results[result as usize] as f64, games);
        for (name, value) in [
            ("Games", games.to_string()),
            ("White wins", share(GameResult::WhiteWins)),
            ("Draws", share(GameResult::Draw)),
            ("Black wins", share(GameResult::BlackWins)),
            ("Different openings", self.starts.len().to_string()),
            ("Seeds", self.audit.seeds().to_string()),
            ("Positions", self.positions.to_string()),
            ("Kept positions", kept.to_string()),
            ("Bytes", self.bytes.to_string()),
        ] {
            writeln!(formatter, "{name:<20}{value:>12}")?;
        }
        if kept > 0 {
            self.write_spread(formatter, kept)?;
        }
        self.audit.notes().iter().try_for_each(|note| writeln!(formatter, "\n{note}"))
    }
}

fn percent(part: f64, whole: u64) -> String {
    if whole == 0 { "-".to_owned() } else { format!("{:.1}%", 100.0 * part / whole as f64) }
}
