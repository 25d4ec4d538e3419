//! The files that a run writes.

use std::cell::Cell;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, bail, ensure};

use crate::chess::Network;
use crate::chess::train::network::{Checkpoint, loss_curve};
use crate::cli::train::output::check_output;
use crate::cli::train::remark;
use crate::storage::{FileLock, Replace, Stamp, WriteCause, check_writable, is_stream, write_file};

/// The network, its checkpoint and its loss curve, locked against other runs.
pub(super) struct Files {
    network: PathBuf,
    checkpoint: PathBuf,
    curve: PathBuf,
    /// What the next write of each may replace. The curve has `None` once it is someone else's.
    replace_network: Replace,
    replace_checkpoint: Cell<Replace>,
    replace_curve: Cell<Option<Replace>>,
    _lock: FileLock,
}

impl Files {
    /// Finds out now, and not after hours of work, whether the network can be written.
    pub fn new(network: &Path, force: bool) -> anyhow::Result<Self> {
        let name = network.display();
        let is_folder = network.is_dir() || name.to_string().ends_with(std::path::is_separator);
        ensure!(!is_folder, "{name} is a folder; --out names the network's file");
        ensure!(
            !is_stream(network),
            "{name} is not a file; the curve and the checkpoint are kept beside --out"
        );
        let lock = FileLock::acquire(network)?;
        check_output(network, Replace::Anything)?;
        let [checkpoint, curve] = ["checkpoint", "svg"].map(|it| network.with_added_extension(it));
        for file in [&checkpoint, &curve] {
            // This clears the drafts that a kill left. A write reports its own errors.
            let _ = check_writable(file, Replace::Anything);
        }
        let replace = Replace::if_forced(force);
        Ok(Self {
            network: network.into(),
            checkpoint,
            curve,
            replace_network: replace,
            replace_checkpoint: Cell::new(replace),
            replace_curve: Cell::new(Some(replace)),
            _lock: lock,
        })
    }

    /// Refuses to destroy the work of an earlier run.
    pub fn check_unused(&self) -> anyhow::Result<()> {
        if self.checkpoint.exists() {
            let name = self.checkpoint.display();
            bail!(
                "{name} holds an unfinished run; add --resume to go on, or --force to start again"
            );
        }
        for file in [&self.network, &self.curve] {
            let name = file.display();
            ensure!(!file.is_file(), "{name} exists; choose another --out, or add --force");
        }
        Ok(())
    }

    /// Reads the checkpoint, and takes over the files of its run.
    pub fn load_checkpoint(&self) -> anyhow::Result<Checkpoint> {
        let (network, name) = (self.network.display(), self.checkpoint.display());
        if !self.checkpoint.exists() {
            ensure!(!self.network.exists(), "there is nothing to resume: {network} is finished");
            bail!("there is no {name} to resume from; leave out --resume to start a run");
        }
        let checkpoint = Checkpoint::load(&self.checkpoint)
            .with_context(|| format!("cannot resume from {name}"))?;
        check_writable(&self.network, self.replace_network)?;
        if self.replace_network != Replace::Anything {
            self.replace_checkpoint.set(
                Stamp::of_file(&self.checkpoint)?.map_or(Replace::Nothing, Replace::Unchanged),
            );
            self.replace_curve.set(Some(self.own_curve(checkpoint.clone())?));
        }
        Ok(checkpoint)
    }

    /// The curve is this run's if it shows the checkpoint's passes. A kill may leave it one behind.
    fn own_curve(&self, mut checkpoint: Checkpoint) -> anyhow::Result<Replace> {
        let stamp = |checkpoint: &Checkpoint| Stamp::of(loss_curve(checkpoint).as_bytes());
        if checkpoint.history.len() > 1 && Stamp::of_file(&self.curve)? != Some(stamp(&checkpoint))
        {
            checkpoint.history.pop();
        }
        Ok(Replace::Unchanged(stamp(&checkpoint)))
    }

    pub fn save_progress(&self, checkpoint: &Checkpoint) -> anyhow::Result<()> {
        let stamp =
            write_file(&self.checkpoint, &checkpoint.to_bytes(), self.replace_checkpoint.get())?;
        self.replace_checkpoint.set(Replace::Unchanged(stamp));
        let Some(replace) = self.replace_curve.take() else { return Ok(()) };
        match write_file(&self.curve, loss_curve(checkpoint).as_bytes(), replace) {
            Ok(stamp) => self.replace_curve.set(Some(Replace::Unchanged(stamp))),
            // An edited picture is no reason to give up the training.
            Err(error) if matches!(error.cause, WriteCause::Changed | WriteCause::ReadOnly) => {
                remark(format!("Note: {error}. The run goes on without its loss curve."));
            }
            Err(error) => return Err(error.into()),
        }
        Ok(())
    }

    pub fn finish(&self, network: &Network) -> anyhow::Result<()> {
        write_file(&self.network, &network.to_bytes(), self.replace_network)?;
        fs::remove_file(&self.checkpoint)
            .with_context(|| format!("cannot remove {}", self.checkpoint.display()))
    }

    /// The names of the files that the finished run has written.
    pub fn written(&self) -> String {
        let curve = self.replace_curve.get().map(|_| format!(" and {}", self.curve.display()));
        format!("{}{}", self.network.display(), curve.unwrap_or_default())
    }
}
