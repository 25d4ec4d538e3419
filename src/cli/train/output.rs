//! The file that a training task writes, and what it may replace.

use std::fmt::Display;
use std::path::Path;

use anyhow::ensure;
use clap::Args;

use super::{remark, say};
use crate::chess::train::data::holds_games;
use crate::storage::{Replace, check_writable, write_file};

#[derive(Args)]
pub(super) struct ForceOption {
    /// Replace the file that --out names, if there is one
    #[arg(long)]
    force: bool,
}

impl ForceOption {
    /// See [`check_output`].
    pub fn check(&self, path: &Path) -> anyhow::Result<Replace> {
        let replace = Replace::if_forced(self.force);
        check_output(path, replace).map(|()| replace)
    }

    pub fn output<'a>(&self, path: &'a Path) -> anyhow::Result<Output<'a>> {
        Ok(Output { path, replace: self.check(path)? })
    }
}

/// The `--out` of a task that prints a report and then writes one file.
pub(super) struct Output<'a> {
    path: &'a Path,
    replace: Replace,
}

impl Output<'_> {
    /// Prints a line of the report, on standard error if the file itself goes to standard output.
    pub fn say(&self, line: impl Display) {
        let is_stdout = ["/dev/stdout", "/dev/fd/1"].map(Path::new).contains(&self.path);
        if is_stdout { remark(line) } else { say(line) }
    }

    pub fn write(&self, contents: impl AsRef<[u8]>) -> anyhow::Result<()> {
        write_file(self.path, contents.as_ref(), self.replace)?;
        self.say(format!("Wrote {}", self.path.display()));
        Ok(())
    }
}

/// Finds out before long work whether its result can be written. Self-play games are never
/// replaced, since they take days to make and stand beside `--out` on the command line.
pub(super) fn check_output(path: &Path, replace: Replace) -> anyhow::Result<()> {
    let is_games = path.is_file() && holds_games(path);
    ensure!(!is_games, "{} holds self-play games, so it will not be overwritten", path.display());
    Ok(check_writable(path, replace)?)
}
