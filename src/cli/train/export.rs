//! `CHESS train export`: self-play positions as the text that other trainers read.

use std::io::{self, BufWriter, Write};
use std::path::PathBuf;

use clap::Args;

use super::output::Output;
use crate::chess::train::data::{Sample, read_games};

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
    /// Also write the positions that training skips: checks, captures, promotions and mates
    #[arg(long)]
    all: bool,
}

impl Export {
    pub fn run(&self) -> anyhow::Result<()> {
        if let Some(path) = &self.out {
            let mut output = Output::create(path)?;
            self.for_each_line(|line| output.write(line))?;
            output.finish()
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
        for game in read_games(&self.files) {
            let game = game?;
            let samples = game.samples().filter(|sample| self.all || sample.is_kept());
            for Sample { position, score, .. } in samples {
                write(&format!("{position} | {score} | {:.1}\n", game.result.white_points()))?;
            }
        }
        Ok(())
    }
}
