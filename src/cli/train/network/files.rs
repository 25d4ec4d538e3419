//! The files that a run writes.

use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, bail, ensure};

use crate::chess::Network;
use crate::chess::train::network::{Checkpoint, loss_curve};

pub(super) struct Files {
    network: PathBuf,
    checkpoint: PathBuf,
    pub curve: PathBuf,
}

impl Files {
    /// Finds out now, and not after hours of work, whether the network can be written.
    pub fn new(network: &Path) -> anyhow::Result<Self> {
        let name = network.display();
        let is_folder = name.to_string().ends_with(std::path::is_separator);
        ensure!(
            !is_folder && (network.is_file() || !network.exists()),
            "{name} is not an ordinary file"
        );
        tempfile::tempfile_in(folder_of(network))
            .with_context(|| format!("cannot write {name}"))?;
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
        Checkpoint::load(&self.checkpoint)
            .with_context(|| format!("cannot resume from {}", self.checkpoint.display()))
    }

    pub fn save_progress(&self, checkpoint: &Checkpoint) -> anyhow::Result<()> {
        replace(&self.checkpoint, &checkpoint.to_bytes())?;
        replace(&self.curve, loss_curve(checkpoint).as_bytes())
    }

    pub fn finish(&self, network: &Network) -> anyhow::Result<()> {
        replace(&self.network, &network.to_bytes())?;
        fs::remove_file(&self.checkpoint)
            .with_context(|| format!("cannot remove {}", self.checkpoint.display()))
    }
}

/// A kill leaves either the old file or the new one.
fn replace(path: &Path, bytes: &[u8]) -> anyhow::Result<()> {
    let write = || -> io::Result<()> {
        let create = |path: &Path| fs::File::create_new(path);
        let mut file = tempfile::Builder::new().make_in(folder_of(path), create)?;
        file.write_all(bytes)?;
        file.as_file().sync_all()?;
        file.persist(path)?;
        Ok(())
    };
    write().with_context(|| format!("cannot write {}", path.display()))
}

fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|parent| *parent != Path::new("")).unwrap_or(Path::new("."))
}
