//! A file that several programs replace in turn, and that a kill never leaves half written.

use std::ffi::OsString;
use std::fs::{self, File};
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};

/// Far more than the fullest shelf takes.
const MOST_BYTES: u64 = 64 << 20;
/// How many symbolic links in a row are followed.
const MOST_LINKS: usize = 40;

pub(super) struct SharedFile {
    /// With links followed, so that a link is not replaced and every name shares one lock.
    path: PathBuf,
}

/// The right to replace a file. It ends on being dropped, or with the process.
pub(super) struct Lock<'a> {
    file: &'a SharedFile,
    _held: File,
}

impl SharedFile {
    /// The file need not exist, but its folder must.
    pub fn new(path: &Path) -> io::Result<Self> {
        let mut path = std::path::absolute(path)?;
        for _ in 0..MOST_LINKS {
            let Ok(target) = fs::read_link(&path) else { break };
            path.pop();
            path.push(target);
        }
        if !path.parent().is_some_and(Path::is_dir) {
            return Err(io::Error::other("its folder does not exist"));
        }
        Ok(Self { path })
    }

    /// The contents, which are empty if there is no file yet.
    pub fn read(&self) -> io::Result<Vec<u8>> {
        match fs::metadata(&self.path) {
            Err(error) if error.kind() == ErrorKind::NotFound => Ok(Vec::new()),
            Ok(found) if !found.is_file() => Err(io::Error::other("it is not a regular file")),
            Ok(found) if found.len() > MOST_BYTES => {
                Err(io::Error::other(format!("it is larger than {} MiB", MOST_BYTES >> 20)))
            }
            _ => fs::read(&self.path),
        }
    }

    /// Waits for other writers. The lock is on a file beside this one, which is never replaced.
    pub fn lock(&self) -> io::Result<Lock<'_>> {
        let held =
            File::options().create(true).append(true).read(true).open(self.beside("lock"))?;
        held.lock()?;
        Ok(Lock { file: self, _held: held })
    }

    fn beside(&self, extension: &str) -> PathBuf {
        let mut name = OsString::from(".");
        name.extend([self.path.file_name().unwrap_or_default(), ".".as_ref(), extension.as_ref()]);
        self.path.with_file_name(name)
    }
}

impl Lock<'_> {
    /// Replaces the contents in one step.
    pub fn replace(&self, contents: &[u8]) -> io::Result<()> {
        let path = &self.file.path;
        let permissions = fs::metadata(path).ok().map(|metadata| metadata.permissions());
        if permissions.as_ref().is_some_and(fs::Permissions::readonly) {
            return Err(io::Error::new(ErrorKind::PermissionDenied, "it is read-only"));
        }
        // The lock makes a fixed name safe, so a draft left by a kill is cleared, not piled up.
        let draft_path = self.file.beside("new");
        let _ = fs::remove_file(&draft_path);
        let mut draft = File::create_new(&draft_path)?;
        if let Some(permissions) = permissions {
            draft.set_permissions(permissions)?;
        }
        draft.write_all(contents)?;
        draft.sync_all()?;
        drop(draft);
        fs::rename(draft_path, path)
    }
}
