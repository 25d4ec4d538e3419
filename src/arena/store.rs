//! The folder in which a match is kept, so that it survives any interruption.
//!
//! `state.jsonl` is the only truth: a header, then a line for each finished game with its whole
//! record. A game counts once its line is complete. The games file is only those records in a
//! row, so whatever an interruption leaves of it is a beginning that can be filled up.

use std::collections::BTreeMap;
use std::fs::{self, File, OpenOptions, TryLockError};
use std::io::{self, BufRead, BufReader, Read, Seek, Write};
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use crate::game::Ending;
use crate::view::printable;

const FORMAT: &str = "matchbox-match";
const VERSION: u32 = 1;
const STATE_FILE: &str = "state.jsonl";
const LONGEST_LINE: u64 = 64 << 20;

/// A game as it is stored.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct FinishedGame {
    /// Its place in the schedule, which tells who played it.
    pub number: u64,
    #[serde(flatten)]
    pub ending: Ending,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub last_lines: Vec<String>,
    /// Its text in the games file.
    pub record: String,
    /// What its players had to say, which is shown and not stored.
    #[serde(skip)]
    pub notices: Vec<String>,
}

#[derive(Serialize, Deserialize)]
struct Header {
    format: String,
    version: u32,
    #[serde(default)]
    conditions: serde_json::Value,
    #[serde(default)]
    checksums: BTreeMap<String, u32>,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Entry {
    GamesPerPairing(u64),
    Game(FinishedGame),
}

#[derive(Debug, thiserror::Error)]
#[error("{}: {cause}", path.display())]
pub(crate) struct StoreError {
    path: PathBuf,
    cause: Cause,
}

#[derive(Debug, thiserror::Error)]
enum Cause {
    #[error("{0}")]
    Io(#[from] io::Error),
    #[error("another match is using this folder")]
    InUse,
    #[error("line {0} is damaged, so the file was left as it is")]
    Damaged(usize),
    #[error("it has format version {0}, which needs a newer Matchbox")]
    Newer(u32),
    #[error("it holds a match with other settings; use those, or another --out folder{0}")]
    Different(String),
    #[error(
        "{0} has changed since this match began; put the old file back, or use another --out folder"
    )]
    Changed(String),
    #[error("it holds a match of {0} games, and --games may only grow")]
    Longer(u64),
    #[error("it is not what this match wrote; move it away, and the match will write its own")]
    Foreign,
}

/// Names the file that an error is about.
trait At<T> {
    fn at(self, path: &Path) -> Result<T, StoreError>;
}

impl<T, E: Into<Cause>> At<T> for Result<T, E> {
    fn at(self, path: &Path) -> Result<T, StoreError> {
        self.map_err(|cause| StoreError { path: path.to_owned(), cause: cause.into() })
    }
}

/// What a folder must have been made for.
pub(super) struct Identity<'a> {
    pub conditions: &'a [(String, String)],
    /// Of the engines' files, by their names.
    pub checksums: BTreeMap<String, u32>,
    pub games_per_pairing: u64,
    pub extension: &'a str,
}

pub(super) struct Store {
    folder: PathBuf,
    state: File,
    state_path: PathBuf,
    games: File,
    games_path: PathBuf,
}

impl Store {
    /// Opens or makes the folder, and passes each stored game to `replay`, which says whether the
    /// match can have had that game.
    pub fn open(
        folder: &Path,
        identity: &Identity<'_>,
        replay: impl FnMut(&FinishedGame) -> bool,
    ) -> Result<Self, StoreError> {
        fs::create_dir_all(folder).at(folder)?;
        let open = |path: &Path| OpenOptions::new().read(true).append(true).create(true).open(path);
        let state_path = folder.join(STATE_FILE);
        let state = open(&state_path).at(&state_path)?;
        // Where the file system has no locks, the match goes ahead without one.
        if let Err(TryLockError::WouldBlock) = state.try_lock() {
            return Err(Cause::InUse).at(folder);
        }
        let mut lines = Lines { reader: BufReader::new(&state), length: 0, count: 0 };
        // Settings under which no game was played bind nobody, and are written afresh.
        if !lines.ends_before_any_game() {
            lines.reader.rewind().at(&state_path)?;
        }
        (lines.length, lines.count) = (0, 0);
        let header = lines.next::<Header>().at(&state_path)?;
        if let Some(header) = &header {
            header.check(identity).at(&state_path)?;
        }
        let games_path = folder.join(format!("games.{}", identity.extension));
        let games = open(&games_path).at(&games_path)?;
        let paths = (state_path.as_path(), games_path.as_path());
        let planned = read_games(&mut lines, &games, paths, identity, replay)?;
        state.set_len(lines.length).at(&state_path)?;

        let mut store = Self { folder: folder.to_owned(), state, state_path, games, games_path };
        if header.is_none() {
            let conditions = serde_json::json!(identity.conditions);
            let (format, checksums) = (FORMAT.to_owned(), identity.checksums.clone());
            store.append(&Header { format, version: VERSION, conditions, checksums })?;
        }
        if planned != identity.games_per_pairing {
            store.append(&Entry::GamesPerPairing(identity.games_per_pairing))?;
        }
        Ok(store)
    }

    fn append(&mut self, entry: &impl Serialize) -> Result<(), StoreError> {
        let mut line = serde_json::to_vec(entry).map_err(io::Error::from).at(&self.state_path)?;
        line.push(b'\n');
        self.state.write_all(&line).at(&self.state_path)
    }

    pub fn add(&mut self, game: &FinishedGame) -> Result<(), StoreError> {
        self.append(&Entry::Game(game.clone()))?;
        self.games.write_all(game.record.as_bytes()).at(&self.games_path)
    }

    /// Makes the games so far safe from a power cut as well.
    pub fn sync(&self) -> Result<(), StoreError> {
        self.state.sync_data().at(&self.state_path)
    }

    /// Replaces a file in one step, so that a reader never sees half of it.
    pub fn replace(&self, name: &str, text: &str) -> Result<(), StoreError> {
        // The folder is locked, so a fixed name is safe, and a kill leaves no growing litter.
        let (draft, path) = (self.folder.join(format!(".{name}.new")), self.folder.join(name));
        fs::write(&draft, text).and_then(|()| fs::rename(&draft, &path)).at(&path)
    }

    pub fn games_path(&self) -> &Path {
        &self.games_path
    }
}

/// Replays the stored games and fills up the games file. Returns the stored length of the match.
fn read_games(
    lines: &mut Lines<'_>,
    mut games: &File,
    (state_path, games_path): (&Path, &Path),
    identity: &Identity<'_>,
    mut replay: impl FnMut(&FinishedGame) -> bool,
) -> Result<u64, StoreError> {
    let written = games.metadata().at(games_path)?.len();
    let mut written = BufReader::new(games.take(written));
    let (mut planned, mut found) = (0, Vec::new());
    while let Some(entry) = lines.next().at(state_path)? {
        match entry {
            Entry::GamesPerPairing(count) if count > identity.games_per_pairing => {
                let mut longest = count;
                while let Some(later) = lines.next().at(state_path)? {
                    if let Entry::GamesPerPairing(count) = later {
                        longest = count;
                    }
                }
                return Err(Cause::Longer(longest)).at(state_path);
            }
            Entry::GamesPerPairing(count) => planned = count,
            Entry::Game(game) if replay(&game) => {
                let record = game.record.as_bytes();
                found.clear();
                (&mut written).take(record.len() as u64).read_to_end(&mut found).at(games_path)?;
                let missing =
                    record.strip_prefix(&found[..]).ok_or(Cause::Foreign).at(games_path)?;
                games.write_all(missing).at(games_path)?;
            }
            Entry::Game(_) => return Err(Cause::Damaged(lines.count)).at(state_path),
        }
    }
    let has_more = !written.fill_buf().at(games_path)?.is_empty();
    if has_more { Err(Cause::Foreign).at(games_path) } else { Ok(planned) }
}

/// The complete lines of the state file.
struct Lines<'a> {
    reader: BufReader<&'a File>,
    /// Their length so far, in bytes.
    length: u64,
    count: usize,
}

impl Lines<'_> {
    /// Reads on to the first game, and says whether a sound file ended before it.
    fn ends_before_any_game(&mut self) -> bool {
        let is_known = |header: Header| header.format == FORMAT && header.version <= VERSION;
        if !self.next().is_ok_and(|header| header.is_some_and(is_known)) {
            return false;
        }
        loop {
            match self.next() {
                Ok(Some(Entry::GamesPerPairing(_))) => {}
                other => return matches!(other, Ok(None)),
            }
        }
    }

    fn next<T: serde::de::DeserializeOwned>(&mut self) -> Result<Option<T>, Cause> {
        let mut line = Vec::new();
        let length = (&mut self.reader).take(LONGEST_LINE).read_until(b'\n', &mut line)? as u64;
        // A line without its end was cut short by a kill, a full disk or a power cut.
        let is_ours = matches!(line.first(), None | Some(b'{' | 0));
        if !line.ends_with(b"\n") && length < LONGEST_LINE && is_ours {
            return Ok(None);
        }
        self.length += length;
        self.count += 1;
        serde_json::from_slice(&line).map(Some).map_err(|_| Cause::Damaged(self.count))
    }
}

impl Header {
    fn check(&self, identity: &Identity<'_>) -> Result<(), Cause> {
        if self.format == FORMAT && self.version > VERSION {
            return Err(Cause::Newer(self.version));
        }
        let stored = Vec::<(String, String)>::deserialize(&self.conditions).ok();
        let stored = stored.filter(|_| self.format == FORMAT).ok_or(Cause::Damaged(1))?;
        let value = |conditions: &[(String, String)], label: &str| {
            let found = conditions.iter().find(|(other, _)| other == label);
            found.map_or("not set".to_owned(), |(_, value)| format!("'{}'", printable(value)))
        };
        let added =
            identity.conditions.iter().filter(|(new, _)| stored.iter().all(|(old, _)| old != new));
        let mut differences = String::new();
        for (label, _) in stored.iter().chain(added) {
            let (old, new) = (value(&stored, label), value(identity.conditions, label));
            if old != new {
                differences += &format!("\n  {}: was {old}, now {new}", printable(label));
            }
        }
        if !differences.is_empty() {
            return Err(Cause::Different(differences));
        }
        let mut files = self.checksums.iter();
        let changed = files.find(|&(name, old)| identity.checksums.get(name) != Some(old));
        changed.map_or(Ok(()), |(name, _)| Err(Cause::Changed(printable(name))))
    }
}
