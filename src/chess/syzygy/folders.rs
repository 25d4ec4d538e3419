//! Finding the files in a list of folders, and telling the user what was found.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::{env, fs};

use super::material::Material;
use super::reader::Damage;
use super::table::{Metric, SMALL_FILE_BYTES};
use super::{Source, Tablebases};
use crate::game::{Notice, unquoted};

/// How many files a message names.
const MOST_NAMED: usize = 5;

impl Tablebases {
    /// The tables in `folders`, which are listed as in the system's `PATH`. Whatever cannot be used
    /// is left out, with a notice.
    pub fn open(folders: &str) -> Self {
        let mut tablebases = Self::default();
        for folder in env::split_paths(folders) {
            let folder = folder.to_string_lossy();
            let folder = unquoted(&folder);
            if !folder.is_empty() {
                tablebases.add_folder(folder);
            }
        }
        if !folders.is_empty() {
            tablebases.take_stock();
        }
        tablebases
    }

    fn add_folder(&mut self, folder: &str) {
        match fs::read_dir(folder) {
            Ok(entries) => {
                let paths: BTreeSet<_> = entries.flatten().map(|entry| entry.path()).collect();
                paths.into_iter().for_each(|path| self.add_file(path));
            }
            // Some clients name a folder by default, whether or not there is one.
            Err(cause) => self
                .tell(Notice::Remark(format!("Syzygy: skipping the folder '{folder}': {cause}"))),
        }
    }

    /// Of several files for one ending, the first sound one is used.
    fn add_file(&mut self, path: PathBuf) {
        let Some(key @ (material, metric)) = contents(&path) else { return };
        if self.sources.contains_key(&key) {
            return;
        }
        let source = Source::new(path);
        let checked = length(&source.path).and_then(|length| match length {
            ..=SMALL_FILE_BYTES => source.open(metric, material).map(drop),
            _ => Ok(()),
        });
        match checked {
            Ok(()) => drop(self.sources.insert(key, source)),
            Err(damage) => self.give_up(&source, &damage),
        }
    }

    fn take_stock(&mut self) {
        let endings = |wanted| {
            self.sources
                .keys()
                .filter(move |(_, metric)| *metric == wanted)
                .map(|&(material, _)| material)
        };
        let most_pieces = endings(Metric::Wdl).map(Material::total).max().unwrap_or(0);
        let [wdl, dtz] = Metric::ALL.map(|metric| endings(metric).count());
        let reach =
            if wdl > 0 { format!(", for up to {most_pieces} pieces") } else { String::new() };
        self.tell(Notice::Remark(format!("Syzygy: found {wdl} WDL and {dtz} DTZ tables{reach}")));

        let needed = self.sources.keys().flat_map(|&(material, _)| {
            let successors = material.successors().into_iter().map(Material::as_filed);
            successors
                .chain([material])
                .flat_map(|material| Metric::ALL.map(|metric| (material, metric)))
        });
        let missing: BTreeSet<_> = needed.filter(|key| !self.sources.contains_key(key)).collect();
        if !missing.is_empty() {
            let names = missing
                .iter()
                .map(|(material, metric)| format!("{material}.{}", metric.extension()));
            let mut names = names.take(MOST_NAMED).collect::<Vec<_>>().join(", ");
            if missing.len() > MOST_NAMED {
                names += &format!(" and {} more", missing.len() - MOST_NAMED);
            }
            self.tell(Notice::Remark(format!(
                "Syzygy: perfect play also needs the missing {names}"
            )));
        }
        self.most_pieces = most_pieces as u32;
    }
}

/// What a file's name says that it holds.
fn contents(path: &Path) -> Option<(Material, Metric)> {
    let extension = path.extension()?;
    let metric = Metric::ALL
        .into_iter()
        .find(|metric| extension.eq_ignore_ascii_case(metric.extension()))?;
    Some((Material::from_name(path.file_stem()?.to_str()?)?, metric))
}

/// A whole file is blocks of 64 bytes and a checksum of 16, which few unfinished downloads are.
fn length(path: &Path) -> Result<u64, Damage> {
    let metadata = fs::metadata(path)?;
    match metadata.len() {
        _ if !metadata.is_file() => Err(Damage::Foreign),
        length if length % 64 == 16 => Ok(length),
        _ => Err(Damage::CutOff),
    }
}
