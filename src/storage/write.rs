//! The one way to write a file: atomically, and never at the cost of someone's work.
//!
//! The contents go to a hidden draft, `.NAME.new`, which is synced and then renamed. A draft that a
//! kill leaves is removed by the next write of that file.

use std::fs::{self, File};
use std::io::{self, BufWriter, ErrorKind, Read, Write};
use std::path::{Path, PathBuf};

use adler2::Adler32;
use serde::{Deserialize, Serialize};

use super::lock::{HeldFile, IfHeld, hidden_beside};

/// What a write may replace. An empty file holds nobody's work, and counts as absent.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Replace {
    /// No file.
    Nothing,
    /// No file, and the refusal suggests `--force`.
    NothingUnforced,
    /// The file as it was last written or read, unless it is read-only.
    Unchanged(Stamp),
    /// Any file, since the user has named it with `--force`.
    Anything,
}

impl Replace {
    /// The rule for a command that has the option `--force`.
    pub fn if_forced(force: bool) -> Self {
        if force { Self::Anything } else { Self::NothingUnforced }
    }

    fn check(self, path: &Path) -> Result<(), Cause> {
        let found = match path.metadata() {
            Err(error) if error.kind() == ErrorKind::NotFound => return Ok(()),
            found => found?,
        };
        match self {
            _ if found.is_dir() => Err(Cause::Folder),
            Self::Anything => Ok(()),
            _ if found.permissions().readonly() && found.len() == 0 => Err(Cause::ReadOnly),
            _ if found.len() == 0 => Ok(()),
            Self::Nothing => Err(Cause::Exists),
            Self::NothingUnforced => Err(Cause::NeedsForce),
            Self::Unchanged(_) if found.permissions().readonly() => Err(Cause::ReadOnly),
            Self::Unchanged(stamp) if Stamp::of_file(path)? == Some(stamp) => Ok(()),
            Self::Unchanged(_) => Err(Cause::Changed),
        }
    }
}

/// The length and checksums of a file's contents, by which a change is noticed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Stamp {
    length: u64,
    crc32: u32,
    /// Needed too, since a network's CRC-32 is always [`Stamp::SEALED_CRC32`].
    adler32: u32,
}

impl Default for Stamp {
    fn default() -> Self {
        Self { length: 0, crc32: 0, adler32: Adler32::new().checksum() }
    }
}

impl Stamp {
    /// The CRC-32 of every file that ends in the CRC-32 of its other bytes.
    pub const SEALED_CRC32: u32 = 0x2144_df1c;

    pub fn of(bytes: &[u8]) -> Self {
        Self::default().followed_by(bytes)
    }

    pub fn crc32(self) -> u32 {
        self.crc32
    }

    /// One number for the contents: the CRC-32, unless that says nothing of them.
    pub fn checksum(self) -> u32 {
        if self.crc32 == Self::SEALED_CRC32 { self.adler32 } else { self.crc32 }
    }

    /// `None` if there is no ordinary file.
    pub fn of_file(path: &Path) -> io::Result<Option<Self>> {
        if !path.is_file() {
            return Ok(None);
        }
        let (mut file, mut stamp) = (File::open(path)?, Self::default());
        let mut buffer = vec![0; 1 << 16];
        while let length @ 1.. = file.read(&mut buffer)? {
            stamp = stamp.followed_by(&buffer[..length]);
        }
        Ok(Some(stamp))
    }

    pub fn followed_by(self, bytes: &[u8]) -> Self {
        let mut hasher = crc32fast::Hasher::new_with_initial(self.crc32);
        hasher.update(bytes);
        let mut adler = Adler32::from_checksum(self.adler32);
        adler.write_slice(bytes);
        let length = self.length + bytes.len() as u64;
        Self { length, crc32: hasher.finalize(), adler32: adler.checksum() }
    }
}

/// Why a file was not written. Any earlier file of its name is as it was.
#[derive(Debug, thiserror::Error)]
#[error("cannot write {}: {cause}", path.display())]
pub(crate) struct WriteError {
    pub path: PathBuf,
    pub cause: Cause,
}

#[derive(Debug, thiserror::Error)]
pub(crate) enum Cause {
    #[error("{0}")]
    Io(#[from] io::Error),
    #[error("another run is using it")]
    InUse,
    #[error("it is a folder")]
    Folder,
    #[error("it is read-only")]
    ReadOnly,
    #[error("it already exists")]
    Exists,
    #[error("it already exists, and will not be overwritten without --force")]
    NeedsForce,
    #[error("it has changed since Matchbox wrote it, so it will not be overwritten")]
    Changed,
    #[error(
        "it is not what this command wrote, so it will not be overwritten; \
         move it away, or use another folder"
    )]
    Foreign,
}

impl Cause {
    pub(super) fn at(self, path: &Path) -> WriteError {
        WriteError { path: path.to_owned(), cause: self }
    }
}

/// Writes a whole file. The stamp lets a later write replace it.
pub(crate) fn write_file(path: &Path, bytes: &[u8], replace: Replace) -> Result<Stamp, WriteError> {
    let mut draft = Draft::create(path, replace)?;
    draft.write(bytes)?;
    draft.finish()
}

/// Tells before long work whether its result can be written, and clears a stale draft.
pub(crate) fn check_writable(path: &Path, replace: Replace) -> Result<(), WriteError> {
    // Opening and closing a pipe would end it.
    if is_stream(path) { Ok(()) } else { Draft::create(path, replace).map(drop) }
}

/// The first of `STEM.EXTENSION`, `STEM-2.EXTENSION` and so on that nothing has as its name.
pub(crate) fn unused_name(stem: &Path, extension: &str) -> PathBuf {
    let numbered = |number| {
        let mut name = stem.as_os_str().to_owned();
        if number > 1 {
            name.push(format!("-{number}"));
        }
        PathBuf::from(name).with_added_extension(extension)
    };
    let mut names = (1_u64..).map(numbered);
    names.find(|name| name.symlink_metadata().is_err()).expect("the numbers do not run out")
}

/// A file being written piece by piece. Unless it is finished, it leaves nothing.
pub(crate) struct Draft {
    /// As the user gave it, for messages.
    name: PathBuf,
    writer: BufWriter<File>,
    stamp: Stamp,
    /// `None` for a device or a pipe, which is written directly.
    replacement: Option<Replacement>,
}

struct Replacement {
    draft: HeldFile,
    target: PathBuf,
    replace: Replace,
}

impl Draft {
    pub fn create(path: &Path, replace: Replace) -> Result<Self, WriteError> {
        let (file, replacement) = Self::open(path, replace).map_err(|cause| cause.at(path))?;
        let (name, writer) = (path.to_owned(), BufWriter::new(file));
        Ok(Self { name, writer, stamp: Stamp::default(), replacement })
    }

    fn open(path: &Path, replace: Replace) -> Result<(File, Option<Replacement>), Cause> {
        if is_stream(path) {
            return Ok((open_stream(path)?, None));
        }
        if path.to_string_lossy().ends_with(std::path::is_separator) {
            return Err(Cause::Folder);
        }
        let target = resolve(path)?;
        replace.check(&target)?;
        let draft = HeldFile::create(hidden_beside(&target, "new"), IfHeld::Fail)?;
        if let Ok(old) = target.metadata() {
            // Some file systems, such as FAT, have no permissions to set.
            let _ = draft.file().set_permissions(old.permissions());
        }
        Ok((draft.file().try_clone()?, Some(Replacement { draft, target, replace })))
    }

    pub fn write(&mut self, bytes: impl AsRef<[u8]>) -> Result<(), WriteError> {
        self.stamp = self.stamp.followed_by(bytes.as_ref());
        self.writer.write_all(bytes.as_ref()).map_err(|error| Cause::Io(error).at(&self.name))
    }

    /// Puts the file in place, and waits until it is on the disk.
    pub fn finish(self) -> Result<Stamp, WriteError> {
        let Self { name, mut writer, stamp, replacement } = self;
        let flushed = writer.flush().map_err(Cause::Io);
        let done = flushed.and_then(|()| replacement.map_or(Ok(()), Replacement::carry_out));
        done.map(|()| stamp).map_err(|cause| cause.at(&name))
    }
}

impl Replacement {
    fn carry_out(self) -> Result<(), Cause> {
        self.draft.file().sync_all()?;
        // The file may have been made or edited while the draft was written.
        self.replace.check(&self.target)?;
        self.draft.rename(&self.target)?;
        // This makes the rename survive a power cut. Not every system can sync a folder.
        let _ = self.target.parent().map(|folder| File::open(folder)?.sync_all());
        Ok(())
    }
}

/// Whether it is a device, a pipe, or a standard stream, which the shell may have sent to a file.
pub(crate) fn is_stream(path: &Path) -> bool {
    ["/dev/stdout", "/dev/stderr", "/dev/fd"].iter().any(|stream| path.starts_with(stream))
        || path.metadata().is_ok_and(|found| !found.is_file() && !found.is_dir())
}

/// Opens what [`is_stream`] accepts. Windows has no file name for standard output or standard
/// error, so the names that Unix gives them serve there too.
pub(super) fn open_stream(path: &Path) -> io::Result<File> {
    #[cfg(windows)]
    {
        use std::os::windows::io::AsHandle;
        if path == Path::new("/dev/stdout") {
            return Ok(io::stdout().as_handle().try_clone_to_owned()?.into());
        } else if path == Path::new("/dev/stderr") {
            return Ok(io::stderr().as_handle().try_clone_to_owned()?.into());
        }
    }
    File::options().append(true).open(path)
}

/// Follows symbolic links, even to a file that does not exist yet, so that a link is not replaced
/// and all names of a file share one lock.
pub(crate) fn resolve(path: &Path) -> io::Result<PathBuf> {
    const MOST_LINKS: usize = 40;
    let mut path = std::path::absolute(path)?;
    for _ in 0..MOST_LINKS {
        let Ok(target) = fs::read_link(&path) else { break };
        path.pop();
        path.push(target);
    }
    if path.parent().is_some_and(|folder| !folder.is_dir()) {
        return Err(io::Error::new(ErrorKind::NotFound, "its folder does not exist"));
    }
    Ok(path)
}
