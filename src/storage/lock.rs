//! Locks that keep two runs from writing the same files.

use std::ffi::OsString;
use std::fs::{self, File, TryLockError};
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

use same_file::Handle;

use super::write::{Cause, WriteError, is_stream, resolve};

/// The sole right to write a file, across many replacements of it. It ends on being dropped, or
/// with the process.
pub(crate) struct FileLock {
    /// `None` for a device or a pipe.
    _held: Option<HeldFile>,
}

impl FileLock {
    /// Fails if another run has the lock. The file need not exist, but its folder must.
    pub fn acquire(path: &Path) -> Result<Self, WriteError> {
        Self::new(path, IfHeld::Fail)
    }

    /// Waits for another run that has the lock.
    pub fn wait_for(path: &Path) -> Result<Self, WriteError> {
        Self::new(path, IfHeld::Wait)
    }

    fn new(path: &Path, if_held: IfHeld) -> Result<Self, WriteError> {
        let hold = || HeldFile::create(hidden_beside(&resolve(path)?, "lock"), if_held);
        let held = (!is_stream(path)).then(hold).transpose();
        Ok(Self { _held: held.map_err(|cause| cause.at(path))? })
    }
}

#[derive(Clone, Copy)]
pub(super) enum IfHeld {
    Fail,
    Wait,
}

/// A new file that is locked while this lives, and removed afterwards.
///
/// The system ends a lock with its process, so an unlocked file of that name was left by a kill.
pub(super) struct HeldFile {
    path: PathBuf,
    handle: Handle,
}

impl HeldFile {
    pub fn create(path: PathBuf, if_held: IfHeld) -> Result<Self, Cause> {
        loop {
            let (file, is_new) = match File::create_new(&path) {
                Ok(file) => (file, true),
                Err(error) if error.kind() != ErrorKind::AlreadyExists => return Err(error.into()),
                Err(_) => match open_existing(&path) {
                    Err(error) if error.kind() == ErrorKind::NotFound => continue,
                    file => (file?, false),
                },
            };
            // Where the file system has no locks, the work goes ahead without one.
            match (file.try_lock(), if_held) {
                (Err(TryLockError::WouldBlock), IfHeld::Fail) => return Err(Cause::InUse),
                (Err(TryLockError::WouldBlock), IfHeld::Wait) => file.lock()?,
                _ => {}
            }
            let handle = Handle::from_file(file)?;
            // Its last holder may have removed it in the meantime.
            if names(&path, &handle) {
                if is_new {
                    return Ok(Self { path, handle });
                }
                fs::remove_file(&path)?;
            }
        }
    }

    pub fn file(&self) -> &File {
        self.handle.as_file()
    }

    /// Keeps the file, under another name.
    pub fn rename(self, to: &Path) -> io::Result<()> {
        fs::rename(&self.path, to)
    }
}

impl Drop for HeldFile {
    fn drop(&mut self) {
        if names(&self.path, &self.handle) {
            let _ = fs::remove_file(&self.path);
        }
    }
}

fn open_existing(path: &Path) -> io::Result<File> {
    if !path.symlink_metadata()?.is_file() {
        return Err(io::Error::other(format!("{} is in the way", path.display())));
    }
    // NFS locks only a file that is open for writing, which a read-only draft cannot be.
    File::options().read(true).write(true).open(path).or_else(|_| File::open(path))
}

fn names(path: &Path, handle: &Handle) -> bool {
    Handle::from_path(path).is_ok_and(|named| named == *handle)
}

/// `.NAME.EXTENSION` in the same folder.
pub(super) fn hidden_beside(path: &Path, extension: &str) -> PathBuf {
    /// Leaves room for the additions within the usual limit of 255 bytes.
    const LONGEST_NAME: usize = 240;
    let name = path.file_name().unwrap_or_default();
    let mut hidden = OsString::from(".");
    if name.len() > LONGEST_NAME {
        hidden.push(format!("{:08x}", crc32fast::hash(name.as_encoded_bytes())));
    } else {
        hidden.push(name);
    }
    hidden.push(format!(".{extension}"));
    path.with_file_name(hidden)
}
