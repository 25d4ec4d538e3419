//! The folder's files of games: finding, following, reading and deleting them.

use std::fs;
use std::path::PathBuf;

use anyhow::{Context, Result};
use indicatif::HumanCount;

use super::file_part::{Change, FilePart, Fingerprint};
use super::folder::{Folder, GAMES};
use super::history::History;
use super::window::Window;
use super::{Event, Pipeline, Schedule};

impl<L: Pipeline> Folder<L> {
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
    ///
    /// Games from elsewhere that would push untrained ones out of the window are left unread.
    pub fn read_games(
        &mut self,
        pipeline: &L,
        window: &mut Window<L::Example>,
        schedule: &Schedule,
        listener: &dyn Fn(Event),
    ) -> Result<()> {
        self.list_games(window)?;
        let (capacity, mut rest) = (schedule.window, None);
        let mut room =
            capacity.max(schedule.positions).saturating_sub(self.history.fresh_positions());
        let History { files, positions, .. } = &mut self.history;
        let mut later: u64 = files.iter().map(|part| part.positions).sum();
        for part in files.iter_mut() {
            later -= part.positions;
            let (path, is_new) = (self.files.join(&part.name), part.seen.is_none());
            let most = if is_new && !part.is_own { room } else { u64::MAX };
            if most == 0 || !is_new && (later >= capacity || window.holds(&part.key())) {
                continue;
            }
            part.seen.get_or_insert_with(|| Fingerprint::of(&path));
            let wanted = part.games.start..if is_new { u64::MAX } else { part.games.end };
            let (mut games, mut found) = (0, 0);
            window.begin(&part.key());
            let mut on_game = |side, examples: Vec<_>| {
                (games, found) = (games + 1, found + examples.len() as u64);
                window.add(side, examples);
                found < most
            };
            if let Err(fault) = pipeline.read(&path, wanted, &mut on_game) {
                listener(Event::Fault(fault));
            }
            if is_new {
                (part.games.end, part.positions) = (part.games.start + games, found);
                *positions += found;
                room = room.saturating_sub(found);
            }
            if found >= most {
                rest = Some(FilePart::unread(part.name.clone(), false, part.games.end));
            }
            if is_new && !part.is_own {
                let (found, name) = (HumanCount(found), &part.name);
                listener(Event::Result(format!("Read {found} new positions from {name}")));
            }
        }
        // The parts stay in the order in which they are read.
        files.sort_by_key(|part| part.seen.is_none());
        if let Some(rest) = rest {
            files.insert(files.partition_point(|part| part.seen.is_some()), rest);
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
    /// the shorter of two copies is taken out of `names`, which are sorted.
    fn follow_moves(&mut self, names: &mut Vec<String>, window: &mut Window<L::Example>) {
        let (mut fresh, mut copies) = (Vec::new(), Vec::new());
        for name in names.iter() {
            if self.history.files.iter().any(|part| part.name == *name) {
                continue;
            }
            let path = self.files.join(name);
            let found = Fingerprint::of(&path);
            let is_twin = |part: &&FilePart| {
                let is_kept = |seen: Fingerprint| seen.change_in(&path) != Change::Replaced;
                part.positions > 0 && part.seen.is_some_and(is_kept)
            };
            match self.history.files.iter().find(is_twin).map(|part| part.name.clone()) {
                Some(old) if names.binary_search(&old).is_err() => self.rename(&old, name, window),
                Some(old) if found.is_longer_than(&self.files.join(&old)) => {
                    self.rename(&old, name, window);
                    copies.push(old);
                }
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
        if parts.iter().all(|part| part.name != name) {
            return parts.push(FilePart::unread(name, false, 0));
        }
        let mut own_parts = parts.iter().rev().filter(|part| part.name == name);
        let Some((seen, end)) = own_parts.find_map(|it| Some((it.seen?, it.games.end))) else {
            return;
        };
        let first_game = match seen.change_in(&path) {
            Change::None => return,
            Change::Grown => end,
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
