//! Writing a file so that a failure or a slip of the hand loses nothing.

use std::fs::{self, File};
use std::io::{self, BufWriter, Read, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, bail, ensure};
use tempfile::TempPath;

use crate::chess::train::data::holds_games;

/// A file that takes the place of `path` only once it is whole.
pub(super) struct Output {
    path: PathBuf,
    file: BufWriter<File>,
    /// `None` for a device or a pipe, which cannot be replaced and is written directly.
    draft: Option<TempPath>,
}

impl Output {
    /// Finds out a bad path before long work. A pipe is left unopened, since closing it would end it.
    pub fn check(path: &Path) -> anyhow::Result<()> {
        let is_special = path.exists() && !path.is_file() && !path.is_dir();
        if is_special { Ok(()) } else { Self::create(path).map(drop) }
    }

    /// The same for text, which may take the place only of other text.
    pub fn check_for_text(path: &Path) -> anyhow::Result<()> {
        Self::check(path)?;
        ensure!(
            !(path.is_file() && holds_data(path)),
            "{} holds a network, a checkpoint or other data, so it will not be overwritten",
            path.display()
        );
        Ok(())
    }

    pub fn for_text(path: &Path) -> anyhow::Result<Self> {
        Self::check_for_text(path)?;
        Self::create(path)
    }

    /// Writes a whole file that took long to make, and waits until it is on the disk.
    pub fn replace(path: &Path, bytes: &[u8]) -> anyhow::Result<()> {
        let mut output = Self::create(path)?;
        let file = output.file.get_mut();
        let is_draft = output.draft.is_some();
        (file.write_all(bytes).and_then(|()| if is_draft { file.sync_all() } else { Ok(()) }))
            .with_context(|| cannot_write(path))?;
        output.finish()
    }

    fn create(path: &Path) -> anyhow::Result<Self> {
        if path.is_file() && holds_games(path) {
            bail!("{} holds self-play games, so it will not be overwritten", path.display());
        }
        Self::open(path).with_context(|| cannot_write(path))
    }

    fn open(path: &Path) -> io::Result<Self> {
        if path.exists() && !path.is_file() {
            let file = BufWriter::new(File::create(path)?);
            return Ok(Self { path: path.to_owned(), file, draft: None });
        }
        // Through a link, it is the linked file that is replaced.
        let path = fs::canonicalize(path).or_else(|_| std::path::absolute(path))?;
        let folder = path.parent().unwrap_or(&path);
        let draft = tempfile::Builder::new().make_in(folder, |draft| File::create_new(draft))?;
        let (file, draft) = draft.into_parts();
        Ok(Self { path, file: BufWriter::new(file), draft: Some(draft) })
    }

    pub fn write(&mut self, text: impl std::fmt::Display) -> anyhow::Result<()> {
        write!(self.file, "{text}").with_context(|| cannot_write(&self.path))
    }

    pub fn finish(self) -> anyhow::Result<()> {
        let Self { path, mut file, draft } = self;
        file.flush().with_context(|| cannot_write(&path))?;
        drop(file);
        draft.map_or(Ok(()), |draft| draft.persist(&path)).with_context(|| cannot_write(&path))
    }
}

/// Whether a file is binary, or JSON as matches and the learner's memory are.
fn holds_data(path: &Path) -> bool {
    let mut start = Vec::new();
    let is_read = File::open(path).and_then(|file| file.take(1024).read_to_end(&mut start)).is_ok();
    is_read && (start.contains(&0) || start.starts_with(b"{"))
}

fn cannot_write(path: &Path) -> String {
    format!("cannot write {}", path.display())
}
