//! `CHESS completions` and `CHESS manual`: what `make install` puts beside the binary.

use std::fs;
use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::Context;
use clap::{Args, CommandFactory};
use clap_complete::Shell;

use super::Arguments;
use crate::storage::{Replace, check_writable, write_file};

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
    /// Replace pages that differ, such as those of another release
    #[arg(long)]
    force: bool,
}

impl Manual {
    pub fn run(&self) -> anyhow::Result<()> {
        fs::create_dir_all(&self.folder)
            .with_context(|| format!("cannot write man pages into {}", self.folder.display()))?;
        let mut root = Arguments::command().disable_help_subcommand(true);
        root.build();
        let (mut commands, mut pages) = (vec![root], Vec::new());
        while let Some(command) = commands.pop() {
            commands.extend(command.get_subcommands().filter(|it| !it.is_hide_set()).cloned());
            let (page, mut text) = (clap_mangen::Man::new(command), Vec::new());
            page.render(&mut text)?;
            let path = self.folder.join(page.get_filename());
            if !path.is_file() || fs::read(&path).ok().as_ref() != Some(&text) {
                pages.push((path, text));
            }
        }
        let replace = Replace::if_forced(self.force);
        pages.iter().try_for_each(|(path, _)| check_writable(path, replace))?;
        Ok(pages.iter().try_for_each(|(path, text)| write_file(path, text, replace).map(drop))?)
    }
}
