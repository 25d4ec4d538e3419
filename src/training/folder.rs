//! The loop's folder: its networks, its games and its history.

use std::fs;
use std::marker::PhantomData;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, Result, ensure};
use indicatif::HumanCount;

use super::file_part::{Change, FilePart, Fingerprint};
use super::history::History;
use super::window::Window;
use super::{Event, Pipeline, report};
use crate::storage::{OutputFolder, read_ordinary_file};

const STATE: &str = "loop.json";
const REPORT: &str = "report.html";
const GAMES: &str = "games";
const MOST_STATE_BYTES: u64 = 64 << 20;

/// The networks that a folder keeps.
#[derive(Clone, Copy)]
pub(super) enum Role {
    /// The one that the loop began with.
    Start,
    /// The last one that was promoted.
    Best,
    /// The last one that was trained.
    Candidate,
}

pub(super) struct Folder<L> {
    files: OutputFolder,
    pub history: History,
    pipeline: PhantomData<L>,
}

impl<L: Pipeline> Folder<L> {
    /// Locks the folder, and sets it up if it is new. It then starts from `from`, or else from a
    /// best network that was copied into it, or else from the built-in one.
    pub fn open(path: &Path, from: Option<&Path>) -> Result<Self> {
        let from = from.map(L::load).transpose()?.map(Arc::new);
        let files = OutputFolder::open(path, "loop")?;
        let mut folder = Self { files, history: History::new(L::GAME), pipeline: PhantomData };
        if folder.files.join(STATE).exists() {
            folder.resume(from.as_deref())?;
        } else {
            folder.set_up(from)?;
        }
        for name in [Self::name(Role::Best), Self::name(Role::Candidate), REPORT.to_owned()] {
            folder.files.check(&name)?;
        }
        let games = folder.files.join(GAMES);
        fs::create_dir_all(&games).with_context(|| format!("cannot make {}", games.display()))?;
        folder.save()?;
        Ok(folder)
    }

    fn resume(&mut self, from: Option<&L::Network>) -> Result<()> {
        let path = self.files.join(STATE);
        let read = || {
            History::from_bytes(&read_ordinary_file(&path, MOST_STATE_BYTES)?.unwrap_or_default())
        };
        self.history = read().with_context(|| format!("cannot go on from {}", path.display()))?;
        let game = &self.history.game;
        ensure!(game == L::GAME, "{} is of a loop for {game}, not {}", path.display(), L::GAME);
        let start = L::to_bytes(&*self.load(Role::Start)?);
        ensure!(
            from.is_none_or(|from| L::to_bytes(from) == start),
            "this folder's loop started from another network; leave out --from, or use a new folder"
        );
        let [best, candidate] = [Role::Best, Role::Candidate].map(Self::name);
        Ok(self.files.adopt(&[STATE, REPORT, &best, &candidate])?)
    }

    fn set_up(&mut self, from: Option<Arc<L::Network>>) -> Result<()> {
        self.files.check(REPORT)?;
        let has_own_start = from.is_none() && self.path(Role::Best).exists();
        let start = match from {
            Some(network) => network,
            None if has_own_start => self.load(Role::Best)?,
            None => L::built_in(),
        };
        if has_own_start {
            // It may be replaced, since it is about to be kept as the start.
            self.files.check(&Self::name(Role::Start))?;
            self.files.adopt(&[&Self::name(Role::Best)])?;
        }
        let roles = [Role::Start, Role::Best, Role::Candidate];
        roles.into_iter().try_for_each(|role| self.store(role, &start))
    }

    fn name(role: Role) -> String {
        let stem = match role {
            Role::Start => "start",
            Role::Best => "best",
            Role::Candidate => "candidate",
        };
        format!("{stem}.{}", L::NETWORK_EXTENSION)
    }

    pub fn path(&self, role: Role) -> PathBuf {
        self.files.join(&Self::name(role))
    }

    pub fn load(&self, role: Role) -> Result<Arc<L::Network>> {
        L::load(&self.path(role)).map(Arc::new)
    }

    pub fn store(&mut self, role: Role, network: &L::Network) -> Result<()> {
        Ok(self.files.write(&Self::name(role), &L::to_bytes(network))?)
    }

    /// Writes the history and the report.
    pub fn save(&mut self) -> Result<()> {
        self.files.write(STATE, &self.history.to_bytes())?;
        Ok(self.files.write(REPORT, report::page(&self.history).as_bytes())?)
    }

    /// A new file for the loop's own games. With the seed in its name, folders can be merged.
    pub fn new_games_file(&mut self, seed: u64) -> Result<PathBuf> {
        let generation = self.history.generations.len() + 1;
        let name = format!("{GAMES}/{generation:05}-{seed:016x}.{}", L::GAMES_EXTENSION);
        let path = self.files.join(&name);
        self.history.files.push(FilePart::unread(name, true, 0));
        self.save().map(|()| path)
    }

    /// Brings `window` up to date with the files of games, and deletes those of the loop's own that
    /// have left it. A faulty file is used as far as it is sound.
    pub fn read_games(
        &mut self,
        pipeline: &L,
        window: &mut Window<L::Example>,
        capacity: u64,
        listener: &dyn Fn(Event),
    ) -> Result<()> {
        self.list_games(window)?;
        let History { files, positions, .. } = &mut self.history;
        let mut later: u64 = files.iter().map(|part| part.positions).sum();
        for part in files {
            later -= part.positions;
            let (path, is_new) = (self.files.join(&part.name), part.seen.is_none());
            if !is_new && (later >= capacity || window.holds(&part.key())) {
                continue;
            }
            part.seen.get_or_insert_with(|| Fingerprint::of(&path));
            let wanted = part.games.start..if is_new { u64::MAX } else { part.games.end };
            let (mut games, mut found) = (0, 0);
            window.begin(&part.key());
            let mut on_game = |side, examples: Vec<_>| {
                (games, found) = (games + 1, found + examples.len() as u64);
                window.add(side, examples);
            };
            if let Err(fault) = pipeline.read(&path, wanted, &mut on_game) {
                listener(Event::Fault(fault));
            }
            if is_new {
                (part.games.end, part.positions) = (part.games.start + games, found);
                *positions += found;
            }
            if is_new && !part.is_own {
                let (found, name) = (HumanCount(found), &part.name);
                listener(Event::Result(format!("Read {found} new positions from {name}")));
            }
        }
        self.history.largest_window = self.history.largest_window.max(capacity);
        self.delete_old_games()?;
        self.save()
    }

    /// Forgets the files that are gone, and notes new games in the folder or among its own.
    fn list_games(&mut self, window: &mut Window<L::Example>) -> Result<()> {
        let mut names = Vec::new();
        for prefix in [String::new(), format!("{GAMES}/")] {
            let folder = self.files.join(&prefix);
            let cannot_list = || format!("cannot list {}", folder.display());
            for entry in fs::read_dir(&folder).with_context(cannot_list)? {
                let path = entry.with_context(cannot_list)?.path();
                let is_games = path.extension().is_some_and(|extension| {
                    extension.eq_ignore_ascii_case(L::GAMES_EXTENSION) && path.is_file()
                });
                let name = path.file_name().filter(|_| is_games);
                names.extend(name.map(|name| format!("{prefix}{}", name.display())));
            }
        }
        names.sort();
        self.follow_moves(&mut names, window);
        self.history.files.retain(|part| names.binary_search(&part.name).is_ok());
        names.into_iter().for_each(|name| self.note_new_games(name));
        Ok(())
    }

    /// Keeps games from counting again under a new name. A file that was moved keeps its parts, and
    /// a copy is taken out of `names`, which are sorted.
    fn follow_moves(&mut self, names: &mut Vec<String>, window: &mut Window<L::Example>) {
        let (mut fresh, mut copies) = (Vec::new(), Vec::new());
        for name in names.iter() {
            if self.history.files.iter().any(|part| part.name == *name) {
                continue;
            }
            let found = Fingerprint::of(&self.files.join(name));
            let twin = self.history.files.iter().find(|part| part.seen == Some(found));
            match twin.map(|part| part.name.clone()) {
                Some(old) if names.binary_search(&old).is_err() => self.rename(&old, name, window),
                None if !fresh.contains(&found) => fresh.push(found),
                _ => copies.push(name.clone()),
            }
        }
        names.retain(|name| !copies.contains(name));
    }

    /// A file that someone has moved is no longer the loop's to delete.
    fn rename(&mut self, old: &str, new: &str, window: &mut Window<L::Example>) {
        for part in self.history.files.iter_mut().filter(|part| part.name == old) {
            let old_key = part.key();
            (part.name, part.is_own) = (new.to_owned(), false);
            window.rename(&old_key, &part.key());
        }
    }

    /// Adds a part for whatever a file has gained since it was last read.
    fn note_new_games(&mut self, name: String) {
        let (path, parts) = (self.files.join(&name), &mut self.history.files);
        let Some(last) = parts.iter().rfind(|part| part.name == name) else {
            return parts.push(FilePart::unread(name, false, 0));
        };
        let first_game = match last.seen.map_or(Change::None, |seen| seen.change_in(&path)) {
            Change::None => return,
            Change::Grown => last.games.end,
            Change::Replaced => 0,
        };
        parts.retain(|part| part.name != name || part.games.start < first_game);
        // Someone else has written to it, so it is no longer the loop's to delete.
        parts.iter_mut().for_each(|part| part.is_own &= part.name != name);
        parts.push(FilePart::unread(name, false, first_game));
    }

    fn delete_old_games(&mut self) -> Result<()> {
        let mut later = 0;
        for file in self.history.files.iter().rev() {
            if file.is_own && later >= self.history.largest_window {
                let path = self.files.join(&file.name);
                fs::remove_file(&path)
                    .with_context(|| format!("cannot remove {}", path.display()))?;
            }
            later += file.positions;
        }
        Ok(())
    }
}
