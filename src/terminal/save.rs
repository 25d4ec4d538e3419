//! Saves a game in a file, never at the cost of another one.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

/// Saves one game, as often as it is asked to.
#[derive(Default)]
pub(super) struct Saver {
    /// The files that hold an earlier state of this game, and so may be replaced.
    written: Vec<PathBuf>,
}

#[derive(Debug, thiserror::Error)]
pub(super) enum SaveError {
    #[error("{} already exists; give another name, as in 'save NAME'", .0.display())]
    Exists(PathBuf),
    #[error("cannot write {}: {}", .0.display(), .1)]
    Write(PathBuf, io::Error),
}

impl Saver {
    /// Saves `text` under the name that was typed. With none, it uses the last one, or makes up
    /// an unused one from `stem` and `extension`.
    pub fn save(
        &mut self,
        typed: &str,
        (stem, extension): (&str, &str),
        text: &str,
    ) -> Result<PathBuf, SaveError> {
        let path = match (typed, self.written.last()) {
            ("", Some(last)) => last.clone(),
            ("", None) => unused_name(stem, extension),
            (typed, _) => typed_path(typed),
        };
        let result = if self.written.contains(&path) {
            fs::write(&path, text)
        } else {
            File::create_new(&path).and_then(|mut file| file.write_all(text.as_bytes()))
        };
        match result {
            Ok(()) => {
                self.written.push(path.clone());
                Ok(path)
            }
            Err(error) if error.kind() == io::ErrorKind::AlreadyExists => {
                Err(SaveError::Exists(path))
            }
            Err(error) => Err(SaveError::Write(path, error)),
        }
    }
}

fn unused_name(stem: &str, extension: &str) -> PathBuf {
    let mut path = PathBuf::from(format!("{stem}.{extension}"));
    let mut number = 1;
    while path.exists() {
        number += 1;
        path = format!("{stem}-{number}.{extension}").into();
    }
    path
}

/// People type a path as they would for a shell, with quotes around it or `~` in front.
fn typed_path(typed: &str) -> PathBuf {
    let unquoted = |quote| typed.strip_prefix(quote)?.strip_suffix(quote);
    let path = Path::new(unquoted('"').or_else(|| unquoted('\'')).unwrap_or(typed));
    match (path.strip_prefix("~"), etcetera::home_dir()) {
        (Ok(rest), Ok(home)) => home.join(rest),
        _ => path.to_owned(),
    }
}
