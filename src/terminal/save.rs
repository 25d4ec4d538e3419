//! Saves a game in a file, never at the cost of another one.

use std::path::{Path, PathBuf};

use crate::storage::{Replace, Stamp, WriteError, resolve, unused_name, write_file};

/// Saves one game, as often as it is asked to.
#[derive(Default)]
pub(super) struct Saver {
    /// Each save of this game so far. Its file may be replaced while it is unchanged.
    written: Vec<(PathBuf, Stamp)>,
}

impl Saver {
    /// Saves `text` under the name that was typed. With none, it uses the last one, or makes up
    /// an unused one from `stem` and `extension`.
    pub fn save(
        &mut self,
        typed: &str,
        (stem, extension): (&str, &str),
        text: &str,
    ) -> Result<PathBuf, WriteError> {
        let path = match (typed, self.written.last()) {
            ("", Some((last, _))) => last.clone(),
            ("", None) => unused_name(stem.as_ref(), extension),
            (typed, _) => typed_path(typed),
        };
        let file = resolve(&path).ok();
        let earlier = self.written.iter().rfind(|(name, _)| resolve(name).ok() == file);
        let replace = earlier.map_or(Replace::Nothing, |&(_, stamp)| Replace::Unchanged(stamp));
        let stamp = write_file(&path, text.as_bytes(), replace)?;
        self.written.push((path.clone(), stamp));
        Ok(path)
    }
}

/// People type a path as they would for a shell, with quotes around it or `~` in front.
pub(super) fn typed_path(typed: &str) -> PathBuf {
    let unquoted = |quote| typed.strip_prefix(quote)?.strip_suffix(quote);
    let path = Path::new(unquoted('"').or_else(|| unquoted('\'')).unwrap_or(typed));
    match (path.strip_prefix("~"), etcetera::home_dir()) {
        (Ok(rest), Ok(home)) => home.join(rest),
        _ => path.to_owned(),
    }
}
