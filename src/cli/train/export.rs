//! `CHESS train export`: self-play positions as the text that other trainers read.

use std::io::{self, BufWriter, Write};
use std::path::PathBuf;

use anyhow::ensure;
use clap::Args;

use super::output::ForceOption;
use super::remark_on;
use crate::chess::train::data::{Audit, Sample, read_games};
use crate::cli::interrupt::stopped_by_interrupt;
use crate::storage::Draft;

#[derive(Args)]
#[command(after_help = "The score is in centipawns for White, and the result is White's points: \
                        1.0, 0.5 or 0.0.")]
pub(super) struct Export {
    /// Files of self-play games
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    /// Write to this file [default: standard output]
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
    #[command(flatten)]
    force: ForceOption,
    /// Also write the positions that are not kept: checks, captures, promotions and mates
    #[arg(long)]
    all: bool,
}

impl Export {
    pub fn run(&self) -> anyhow::Result<()> {
        if let Some(path) = &self.out {
            // Ctrl-C must end this as an error does, which removes the draft.
            let control = stopped_by_interrupt()?;
            let mut output = Draft::create(path, self.force.check(path)?)?;
            self.for_each_line(|line| {
                ensure!(!control.is_stopped(), "stopped before {} was written", path.display());
                Ok(output.write(line)?)
            })?;
            Ok(output.finish().map(drop)?)
        } else {
            let mut output = BufWriter::new(io::stdout().lock());
            self.for_each_line(|line| Ok(output.write_all(line.as_bytes())?))?;
            Ok(output.flush()?)
        }
    }

    fn for_each_line(
        &self,
        mut write: impl FnMut(&str) -> anyhow::Result<()>,
    ) -> anyhow::Result<()> {
        let mut audit = Audit::default();
        for game in read_games(&self.files, &mut audit) {
            let game = game?;
            let samples = game.samples().filter(|sample| self.all || sample.is_kept());
            for Sample { position, score, .. } in samples {
                write(&format!("{position} | {score} | {:.1}\n", game.result.white_points()))?;
            }
        }
        remark_on(&audit);
        Ok(())
    }
}
