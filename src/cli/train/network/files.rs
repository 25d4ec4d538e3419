//! The files that a run writes.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, bail, ensure};

use crate::chess::Network;
use crate::chess::train::network::{Checkpoint, loss_curve};
use crate::cli::train::output::Output;

pub(super) struct Files {
    network: PathBuf,
    checkpoint: PathBuf,
    pub curve: PathBuf,
}

impl Files {
    /// Finds out now, and not after hours of work, whether the network can be written.
    pub fn new(network: &Path) -> anyhow::Result<Self> {
        let name = network.display();
        let is_folder = network.is_dir() || name.to_string().ends_with(std::path::is_separator);
        ensure!(!is_folder, "{name} is a folder; --out names the network's file");
        Output::check(network)?;
        let beside = |extension| network.with_added_extension(extension);
        Ok(Self { network: network.into(), checkpoint: beside("checkpoint"), curve: beside("svg") })
    }

    /// Refuses to destroy the work of an earlier run.
    pub fn check_unused(&self) -> anyhow::Result<()> {
        if self.checkpoint.exists() {
            let name = self.checkpoint.display();
            bail!(
                "{name} holds an unfinished run; add --resume to go on, or --force to start again"
            );
        }
        let name = self.network.display();
        ensure!(!self.network.exists(), "{name} exists; choose another --out, or add --force");
        Ok(())
    }

    pub fn load_checkpoint(&self) -> anyhow::Result<Checkpoint> {
        let (network, checkpoint) = (self.network.display(), self.checkpoint.display());
        if !self.checkpoint.exists() {
            ensure!(!self.network.exists(), "there is nothing to resume: {network} is finished");
            bail!("there is no {checkpoint} to resume from; leave out --resume to start a run");
        }
        Checkpoint::load(&self.checkpoint)
            .with_context(|| format!("cannot resume from {checkpoint}"))
    }

    pub fn save_progress(&self, checkpoint: &Checkpoint) -> anyhow::Result<()> {
        Output::replace(&self.checkpoint, &checkpoint.to_bytes())?;
        Output::replace(&self.curve, loss_curve(checkpoint).as_bytes())
    }

    pub fn finish(&self, network: &Network) -> anyhow::Result<()> {
        Output::replace(&self.network, &network.to_bytes())?;
        fs::remove_file(&self.checkpoint)
            .with_context(|| format!("cannot remove {}", self.checkpoint.display()))
    }
}
