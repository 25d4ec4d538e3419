//! `CHESS completions` and `CHESS manual`: what `make install` puts beside the binary.

use std::fs;
use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::Context;
use clap::{Args, CommandFactory};
use clap_complete::Shell;

use super::Arguments;

#[derive(Args)]
pub(super) struct Completions {
    /// The shell
    shell: Shell,
}

impl Completions {
    pub fn run(&self) -> anyhow::Result<()> {
        // The generator panics if its writer fails, which a buffer cannot.
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut Arguments::command(), "CHESS", &mut script);
        Ok(io::stdout().write_all(&script)?)
    }
}

#[derive(Args)]
pub(super) struct Manual {
    /// Where to write CHESS.1 and a page for each command
    folder: PathBuf,
}

impl Manual {
    pub fn run(&self) -> anyhow::Result<()> {
        fs::create_dir_all(&self.folder)
            .and_then(|()| clap_mangen::generate_to(Arguments::command(), &self.folder))
            .with_context(|| format!("cannot write man pages into {}", self.folder.display()))
    }
}
