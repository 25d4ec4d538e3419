//! Keeps the boxes, in a file if there is one.
//!
//! The file is the truth. To save, the learner locks it, reads what other programs have put
//! there, makes its own changes to that, and replaces it.

use std::io;
use std::path::{Path, PathBuf};

use super::boxes::{Boxes, Change};
use super::file::SharedFile;
use super::format::{self, Fault};
use crate::game::{Settings, Symmetric};

/// Why a memory file cannot be used.
#[derive(Debug, thiserror::Error)]
pub(super) enum MemoryError {
    #[error("cannot use the memory file {}: {cause}", path.display())]
    Io { path: PathBuf, cause: io::Error },
    #[error("the memory file {} {fault}; it was left untouched", path.display())]
    Contents { path: PathBuf, fault: Fault },
}

pub(super) struct Memory<G: Symmetric> {
    /// `None` until a file or a position says which rules are in force.
    boxes: Option<Boxes<G>>,
    store: Option<Store<G>>,
}

struct Store<G: Symmetric> {
    /// The file's name as it was given, for messages.
    name: PathBuf,
    file: SharedFile,
    /// What the file last held, so that it is parsed only if another program has changed it.
    seen: Vec<u8>,
    unsaved: Vec<Change<G>>,
}

impl<G: Symmetric> Store<G> {
    fn failure(&self, cause: io::Error) -> MemoryError {
        MemoryError::Io { path: self.name.clone(), cause }
    }

    fn refusal(&self, fault: Fault) -> MemoryError {
        MemoryError::Contents { path: self.name.clone(), fault }
    }

    fn other_rules(&self, found: Settings, wanted: Settings) -> MemoryError {
        let [found, wanted] = [found, wanted].map(format::describe::<G>);
        self.refusal(Fault::OtherGame { found, wanted })
    }

    /// Makes `boxes` the file's contents plus the unsaved changes, and returns the file's bytes.
    fn merge(&self, boxes: &mut Option<Boxes<G>>) -> Result<Vec<u8>, MemoryError> {
        let bytes = self.file.read().map_err(|cause| self.failure(cause))?;
        if bytes == self.seen {
            return Ok(bytes);
        }
        let mut stored = format::read(&bytes).map_err(|fault| self.refusal(fault))?;
        if let Some(own) = boxes.as_ref().filter(|_| !self.unsaved.is_empty()) {
            let merged = stored.get_or_insert_with(|| Boxes::new(own.settings));
            if merged.settings != own.settings {
                return Err(self.other_rules(merged.settings, own.settings));
            }
            self.unsaved.iter().for_each(|change| merged.apply(change));
        }
        *boxes = stored;
        Ok(bytes)
    }
}

impl<G: Symmetric> Memory<G> {
    /// A memory that lasts as long as the player.
    pub fn without_file() -> Self {
        Self::holding(None)
    }

    /// The same, starting with these boxes.
    pub fn holding(boxes: Option<Boxes<G>>) -> Self {
        Self { boxes, store: None }
    }

    /// The memory in a file, which is made when there is first something to keep.
    pub fn in_file(path: &Path) -> Result<Self, MemoryError> {
        let name = path.to_owned();
        let file = match SharedFile::new(path) {
            Ok(file) => file,
            Err(cause) => return Err(MemoryError::Io { path: name, cause }),
        };
        let store = Store { name, file, seen: Vec::new(), unsaved: Vec::new() };
        let mut memory = Self { boxes: None, store: Some(store) };
        memory.refresh()?;
        Ok(memory)
    }

    pub fn boxes(&self) -> Option<&Boxes<G>> {
        self.boxes.as_ref()
    }

    /// The boxes for a game under `settings`. Other rules start an empty shelf, but never in a
    /// file that holds one.
    pub fn boxes_for(&mut self, settings: Settings) -> Result<&Boxes<G>, MemoryError> {
        if let Some(found) = self.boxes().map(|boxes| boxes.settings).filter(|&it| it != settings) {
            match &mut self.store {
                Some(store) if !store.seen.is_empty() => {
                    return Err(store.other_rules(found, settings));
                }
                Some(store) => store.unsaved.clear(),
                None => {}
            }
            self.boxes = None;
        }
        Ok(self.boxes.get_or_insert_with(|| Boxes::new(settings)))
    }

    /// Changes the boxes that [`Memory::boxes_for`] last gave.
    pub fn change(&mut self, change: Change<G>) {
        if let Some(boxes) = &mut self.boxes {
            boxes.apply(&change);
        }
        if let Some(store) = &mut self.store {
            store.unsaved.push(change);
        }
    }

    /// Takes in what other programs have learned.
    pub fn refresh(&mut self) -> Result<(), MemoryError> {
        if let Some(store) = &mut self.store {
            store.seen = store.merge(&mut self.boxes)?;
        }
        Ok(())
    }

    /// Adds the changes to the file. After an error they are kept for the next try.
    pub fn save(&mut self) -> Result<(), MemoryError> {
        self.rewrite(false).map(drop)
    }

    /// Empties the shelf, and the file with it. Returns a copy of the file, unless it was blank.
    pub fn clear(&mut self) -> Result<Option<PathBuf>, MemoryError> {
        self.rewrite(true)
    }

    fn rewrite(&mut self, clears: bool) -> Result<Option<PathBuf>, MemoryError> {
        let Some(store) = &mut self.store else {
            if let Some(boxes) = self.boxes.as_mut().filter(|_| clears) {
                *boxes = Boxes::new(boxes.settings);
            }
            return Ok(None);
        };
        let lock = store.file.lock().map_err(|cause| store.failure(cause))?;
        store.seen = store.merge(&mut self.boxes)?;
        let Some(boxes) = &mut self.boxes else { return Ok(None) };
        let mut text = format::write(boxes).map_err(|cause| store.failure(cause.into()))?;
        let mut copy = None;
        if clears {
            let blank = format::write(&Boxes::<G>::new(boxes.settings));
            let old =
                std::mem::replace(&mut text, blank.map_err(|cause| store.failure(cause.into()))?);
            if old != text {
                copy = Some(
                    store.file.keep_copy(old.as_bytes()).map_err(|cause| store.failure(cause))?,
                );
            }
        }
        (store.file.replace(&lock, &store.seen, text.as_bytes()))
            .map_err(|cause| store.failure(cause))?;
        if clears {
            *boxes = Boxes::new(boxes.settings);
        }
        store.seen = text.into_bytes();
        store.unsaved.clear();
        Ok(copy)
    }
}
