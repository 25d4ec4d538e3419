//! The options that say where a match's games start.

use std::path::PathBuf;

use anyhow::anyhow;
use clap::{Args, value_parser};

use crate::arena::{Book, Convention, Openings};
use crate::cli::failure::bad_usage;
use crate::cli::options::PositionOptions;
use crate::game::{Game, GameEntry};

#[derive(Args)]
#[command(next_help_heading = "Openings")]
pub(super) struct OpeningOptions {
    /// A file of openings: EPD, FEN, PGN or SGF, or for any game a position or moves on each line
    #[arg(long, value_name = "FILE", conflicts_with_all = ["position", "file", "moves"])]
    pub openings: Option<PathBuf>,
    /// Take the file's openings in random order
    #[arg(long, requires = "openings")]
    shuffle: bool,
    /// Play only this many plies of each opening in the file
    #[arg(long, value_name = "N", requires = "openings")]
    opening_plies: Option<usize>,
    /// Begin with the file's Nth opening, after any shuffling
    #[arg(long, value_name = "N", requires = "openings", value_parser = value_parser!(u64).range(1..))]
    opening_start: Option<u64>,
    /// With no file, start each pair of games with this many random plies, checked for balance
    /// [default: 1 to 4, by game]
    #[arg(long, value_name = "N", conflicts_with_all = ["openings", "position", "file", "moves"], value_parser = value_parser!(u8).range(0..=40))]
    random_plies: Option<u8>,
    #[command(flatten)]
    position: PositionOptions,
}

impl OpeningOptions {
    /// The openings, and words that tell them from any others.
    pub fn read<G: Game>(
        &self,
        entry: &GameEntry<G>,
        seed: u64,
        convention: Option<Convention>,
    ) -> anyhow::Result<(Openings<G>, String)> {
        let record = self.position.record(entry)?;
        if self.position.is_given() {
            let text = format!("always {}", record.current().position_text());
            return Ok((Openings::from_book(Book::single(record).map_err(bad_usage)?), text));
        }
        let Some(path) = &self.openings else {
            let usual = (entry.openings.random_plies)(record.start());
            let plies = self.random_plies.map_or(usual, usize::from);
            let openings = Openings::random(entry, record.start(), plies, seed)?;
            return Ok((openings, format!("random, to ply {plies}")));
        };
        let settings = self.position.settings.settings(entry)?;
        let (mut book, checksum) = Book::read(path, &entry.openings, &settings, self.opening_plies)
            .map_err(|error| anyhow!("{}: {error}", path.display()))?;
        let name = path.file_name().unwrap_or_default().display();
        let mut text = format!("{name} (checksum {checksum:08x})");
        text.extend(self.opening_plies.map(|plies| format!(", to ply {plies}")));
        if self.shuffle {
            match convention {
                Some(Convention::Fastchess) => book.shuffle_as_fastchess(seed),
                _ => book.shuffle(seed),
            }
            text.push_str(", shuffled");
        }
        if let Some(start) = self.opening_start.filter(|&start| start > 1) {
            book.skip(start - 1);
            text += &format!(", from number {start}");
        }
        Ok((Openings::from_book(book), text))
    }
}
