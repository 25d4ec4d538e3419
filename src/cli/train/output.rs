//! What a training task may replace.

use std::path::Path;

use anyhow::ensure;
use clap::Args;

use crate::chess::train::data::holds_games;
use crate::storage::{Replace, check_writable};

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
}

/// Finds out before long work whether its result can be written. Self-play games are never
/// replaced, since they take days to make and stand beside `--out` on the command line.
pub(super) fn check_output(path: &Path, replace: Replace) -> anyhow::Result<()> {
    let is_games = path.is_file() && holds_games(path);
    ensure!(!is_games, "{} holds self-play games, so it will not be overwritten", path.display());
    Ok(check_writable(path, replace)?)
}
