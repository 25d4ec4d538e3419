//! A file that only grows, such as a log.

use std::fs::{self, File};
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use super::input::{extension_of, is_packed};
use super::write::{Cause, Replace, WriteError, is_stream, open_stream, write_file};

/// Each append is one write at the file's end, so threads and programs may share a file.
#[derive(Debug)]
pub(crate) struct AppendFile {
    path: PathBuf,
    file: File,
}

impl AppendFile {
    /// Makes the file and its folder if need be, and ends a last line that was left open. With
    /// `is_emptied`, which the user must have asked for, it drops what the file holds.
    pub fn open(path: &Path, is_emptied: bool) -> Result<Self, WriteError> {
        let failure = |error| Cause::Io(error).at(path);
        if is_packed(path) || extension_of(path) == "xz" {
            return Err(failure(io::Error::other("text cannot be added to a compressed file")));
        }
        if is_stream(path) {
            return Ok(Self { path: path.to_owned(), file: open_stream(path).map_err(failure)? });
        }
        path.parent().map_or(Ok(()), fs::create_dir_all).map_err(failure)?;
        if is_emptied {
            write_file(path, b"", Replace::Anything)?;
        }
        let file = File::options().append(true).create(true).open(path).map_err(failure)?;
        let appender = Self { path: path.to_owned(), file };
        if last_byte(path).is_ok_and(|byte| byte != b'\n') {
            appender.append("\n\n")?;
        }
        Ok(appender)
    }

    pub fn append(&self, text: &str) -> Result<(), WriteError> {
        (&self.file).write_all(text.as_bytes()).map_err(|error| Cause::Io(error).at(&self.path))
    }

    pub fn path(&self) -> &Path {
        &self.path
    }
}

fn last_byte(path: &Path) -> io::Result<u8> {
    let (mut file, mut byte) = (File::open(path)?, [0]);
    file.seek(SeekFrom::End(-1))?;
    file.read_exact(&mut byte).map(|()| byte[0])
}
