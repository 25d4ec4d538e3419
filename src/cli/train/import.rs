//! `CHESS train import`: turns PGN with scores into self-play games.

use std::fs::{self, File};
use std::io::BufReader;
use std::path::{Path, PathBuf};

use anyhow::{Context, ensure};
use clap::Args;

use super::{remark, say};
use crate::chess::train::import::{ImportError, Importer, Skip};
use crate::storage::{Input, ReadError, TextFile};

/// Further unreadable games are only counted.
const MOST_NAMED_GAMES: usize = 10;

#[derive(Args)]
pub(super) struct Import {
    /// PGN from OpenBench, fastchess, cutechess-cli or `CHESS match`: plain, compressed, or a .tar of such files
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    /// Add the games to this file, which is created if need be. Those that it has are skipped
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
}

impl Import {
    pub fn run(&self) -> anyhow::Result<()> {
        for path in self.files.iter().filter(|&path| path != "-") {
            path.metadata().with_context(|| path.display().to_string())?;
        }
        let is_new = !self.out.exists();
        let mut run = Run { importer: Importer::open(&self.out)?, named_games: 0, bad_files: 0 };
        let result = self.import(&mut run);
        if is_new && run.importer.games == 0 {
            drop(run);
            // The import's own error says more than a failure to tidy up.
            let _ = fs::remove_file(&self.out);
        }
        result
    }

    fn import(&self, run: &mut Run) -> anyhow::Result<()> {
        for path in &self.files {
            let is_tar = path.extension().is_some_and(|end| end.eq_ignore_ascii_case("tar"));
            let name = path.display().to_string();
            let read =
                if is_tar { run.add_tar(path) } else { run.add(&name, TextFile::open(path)) };
            run.go_on_after(&name, read)?;
        }

        let Importer { games, kept_positions, skipped, .. } = &run.importer;
        say(format!("Games added to {}: {games}", self.out.display()));
        say(format!("Kept positions: {kept_positions}"));
        skipped.iter().for_each(|(reason, count)| say(format!("Games skipped, {reason}: {count}")));
        ensure!(run.bad_files == 0, "files that could not be read to the end: {}", run.bad_files);
        let found_any = *games > 0 || skipped.contains_key(&Skip::Duplicate);
        ensure!(found_any, "no finished game has scores in comments such as {{+0.31/12}}");
        Ok(())
    }
}

struct Run {
    importer: Importer,
    named_games: usize,
    bad_files: usize,
}

impl Run {
    fn add(
        &mut self,
        name: &str,
        file: Result<TextFile<'_>, ReadError>,
    ) -> Result<(), ImportError> {
        self.importer.add_file(&mut file?, |fault| {
            self.named_games += 1;
            if self.named_games <= MOST_NAMED_GAMES {
                remark(format!("Skipped a game in {name}: {fault}"));
            }
        })
    }

    /// OpenBench's server gathers its workers' uploads in a tar archive.
    fn add_tar(&mut self, path: &Path) -> Result<(), ImportError> {
        let file = File::open(path).map_err(ReadError::from)?;
        let mut archive = tar::Archive::new(BufReader::new(file));
        for member in archive.entries().map_err(ReadError::from)? {
            let member = member.map_err(ReadError::from)?;
            let inner = member.path().map_err(ReadError::from)?.into_owned();
            // macOS adds a hidden `._NAME` for each file.
            let is_hidden = inner.file_name().is_none_or(|it| it.as_encoded_bytes()[0] == b'.');
            if member.header().entry_type().is_file() && !is_hidden {
                let name = format!("{} in {}", inner.display(), path.display());
                let file = Input::new(member, &inner).and_then(|input| TextFile::new(input, "pgn"));
                let read = self.add(&name, file);
                self.go_on_after(&name, read)?;
            }
        }
        Ok(())
    }

    /// One worker's damaged upload must not cost the games of the others.
    fn go_on_after(
        &mut self,
        name: &str,
        read: Result<(), ImportError>,
    ) -> Result<(), ImportError> {
        let Err(ImportError::Read(error)) = read else { return read };
        remark(format!("Cannot read {name}: {error}"));
        self.bad_files += 1;
        Ok(())
    }
}
