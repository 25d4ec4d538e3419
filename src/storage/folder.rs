//! A folder that one command fills over many runs.
//!
//! A hidden manifest, `.matchbox-COMMAND.json`, has the stamps of the files that the command wrote.
//! It is written before each file and names both the old and the new contents, so a kill between
//! the two writes is harmless.

use std::collections::BTreeMap;
use std::fs;
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use super::lock::{HeldFile, IfHeld};
use super::read_ordinary_file;
use super::write::{Cause, Replace, Stamp, WriteError, check_writable, write_file};

const FORMAT: &str = "matchbox-files";
const VERSION: u32 = 1;
const MOST_MANIFEST_BYTES: u64 = 64 << 20;

/// A locked output folder. The lock ends on being dropped, or with the process.
pub(crate) struct OutputFolder {
    path: PathBuf,
    manifest: Manifest,
    manifest_path: PathBuf,
    /// `None` while the folder has no manifest.
    manifest_stamp: Option<Stamp>,
    _lock: HeldFile,
}

#[derive(Serialize, Deserialize)]
struct Manifest {
    format: String,
    version: u32,
    /// For each name, the contents that are this command's.
    files: BTreeMap<String, Vec<Stamp>>,
}

impl OutputFolder {
    /// Makes the folder if need be, locks it, and clears the drafts that a kill left.
    ///
    /// `command` is a word such as `match`. One command never replaces the files of another.
    pub fn open(path: &Path, command: &str) -> Result<Self, WriteError> {
        let lock = (fs::create_dir_all(path).map_err(Cause::Io))
            .and_then(|()| HeldFile::create(path.join(".matchbox.lock"), IfHeld::Fail))
            .map_err(|cause| cause.at(path))?;
        let manifest_path = path.join(format!(".matchbox-{command}.json"));
        let (manifest, manifest_stamp) =
            Manifest::read(&manifest_path).map_err(|error| Cause::Io(error).at(&manifest_path))?;
        for file in manifest.files.keys().map(|name| path.join(name)).chain([manifest_path.clone()])
        {
            // Only the clearing matters here. A write reports its own errors.
            let _ = check_writable(&file, Replace::Anything);
        }
        Ok(Self { path: path.to_owned(), manifest, manifest_path, manifest_stamp, _lock: lock })
    }

    /// The path of a file in the folder.
    pub fn join(&self, name: &str) -> PathBuf {
        self.path.join(name)
    }

    /// Takes these files as the command's own, if the folder has no manifest. The caller must have
    /// recognised the folder by its contents. A copy of a folder may lack its hidden files.
    pub fn adopt(&mut self, names: &[&str]) -> Result<(), WriteError> {
        if self.manifest_stamp.is_some() { Ok(()) } else { self.take_over(names) }
    }

    /// Takes these files as the command's own in any case, as `--force` asks.
    pub fn take_over(&mut self, names: &[&str]) -> Result<(), WriteError> {
        for &name in names {
            let found = self.stamp_of(name)?;
            self.manifest.files.insert(name.to_owned(), found.into_iter().collect());
        }
        self.save_manifest()
    }

    /// Tells before long work whether [`OutputFolder::write`] would refuse this name.
    pub fn check(&self, name: &str) -> Result<(), WriteError> {
        check_writable(&self.join(name), self.rule_for(name)?)
    }

    /// Writes a file, if it is absent or as this command left it. Its folder must exist.
    pub fn write(&mut self, name: &str, bytes: &[u8]) -> Result<(), WriteError> {
        let replace = self.rule_for(name)?;
        let mut stamps = vec![Stamp::of(bytes)];
        match replace {
            Replace::Unchanged(old) if old == stamps[0] => return Ok(()),
            Replace::Unchanged(old) => stamps.push(old),
            _ => {}
        }
        self.manifest.files.insert(name.to_owned(), stamps);
        self.save_manifest()?;
        write_file(&self.join(name), bytes, replace).map(drop)
    }

    fn rule_for(&self, name: &str) -> Result<Replace, WriteError> {
        let own = self.manifest.files.get(name).map_or(&[][..], Vec::as_slice);
        match self.stamp_of(name)? {
            Some(found) if own.contains(&found) => Ok(Replace::Unchanged(found)),
            Some(found) if found != Stamp::of(&[]) => Err(Cause::Foreign.at(&self.join(name))),
            _ => Ok(Replace::Nothing),
        }
    }

    fn stamp_of(&self, name: &str) -> Result<Option<Stamp>, WriteError> {
        let path = self.join(name);
        Stamp::of_file(&path).map_err(|error| Cause::Io(error).at(&path))
    }

    fn save_manifest(&mut self) -> Result<(), WriteError> {
        let bytes = serde_json::to_vec(&self.manifest).expect("the manifest is plain data");
        let replace = self.manifest_stamp.map_or(Replace::Nothing, Replace::Unchanged);
        self.manifest_stamp = Some(write_file(&self.manifest_path, &bytes, replace)?);
        Ok(())
    }
}

impl Manifest {
    /// The manifest and the stamp of its file, or an empty one.
    fn read(path: &Path) -> io::Result<(Self, Option<Stamp>)> {
        let bytes = match read_ordinary_file(path, MOST_MANIFEST_BYTES) {
            Err(error) if error.kind() == ErrorKind::NotFound => {
                let (format, files) = (FORMAT.to_owned(), BTreeMap::new());
                return Ok((Self { format, version: VERSION, files }, None));
            }
            bytes => bytes?.unwrap_or_default(),
        };
        let value: serde_json::Value = serde_json::from_slice(&bytes).unwrap_or_default();
        if let Some(version) = value["version"].as_u64().filter(|&it| it > VERSION.into()) {
            let cause = format!("it has format version {version}, which needs a newer Matchbox");
            return Err(io::Error::other(cause));
        }
        let manifest = Self::deserialize(value).ok().filter(|manifest| manifest.format == FORMAT);
        let damaged = || io::Error::other("it is damaged; remove it, and run the command again");
        Ok((manifest.ok_or_else(damaged)?, Some(Stamp::of(&bytes))))
    }
}
