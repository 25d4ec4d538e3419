//! The loop's folder: its networks and its history.

use std::fs;
use std::marker::PhantomData;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, Result, ensure};

use super::history::History;
use super::{Pipeline, report};
use crate::storage::{OutputFolder, read_ordinary_file};

const STATE: &str = "loop.json";
const REPORT: &str = "report.html";
pub(super) const GAMES: &str = "games";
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
    pub files: OutputFolder,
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
}
