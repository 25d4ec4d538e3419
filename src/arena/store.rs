//! The folder in which a match is kept, so that it survives any interruption.
//!
//! `state.jsonl` is the only truth: a header, then a line for each finished game with its whole
//! record. A game counts once its line is complete. The games file is only those records in a
//! row, so whatever an interruption leaves of it is a beginning that can be filled up.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io::{self, BufRead, BufReader, ErrorKind, Read, Write};
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use super::openings::Pick;
use crate::game::{Ending, Seat, today};
use crate::storage::{OutputFolder, WriteCause, WriteError, read_ordinary_file};
use crate::view::printable;

const FORMAT: &str = "matchbox-match";
const VERSION: u32 = 1;
const STATE_FILE: &str = "state.jsonl";
const SUMMARY_FILE: &str = "summary.json";
const REPORT_FILE: &str = "report.html";
/// How every state file begins.
const SIGNATURE: &[u8] = br#"{"format":"matchbox-match""#;
const LONGEST_LINE: u64 = 64 << 20;

/// A game as it is stored.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct FinishedGame {
    /// Its place in the schedule, which tells who played it.
    pub number: u64,
    #[serde(flatten)]
    pub ending: Ending,
    /// The seat whose flag fell, if that made a draw.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub flagged: Option<Seat>,
    /// `None` unless its opening was random and checked for balance.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub opening: Option<Pick>,
    /// The checksum of Matchbox itself, in a match that has built-in players.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub build: Option<u32>,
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
#[error("{}: {cause}", printable(&path.to_string_lossy()))]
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
    #[error("it is not what this match wrote; move it away, or use another --out folder")]
    Foreign,
    #[error("cannot make this folder for the games: {0}; name another with --out")]
    NoFolder(io::Error),
    #[error(transparent)]
    Write(WriteCause),
}

impl From<WriteError> for StoreError {
    fn from(WriteError { path, cause, .. }: WriteError) -> Self {
        let cause = match cause {
            WriteCause::InUse => Cause::InUse,
            WriteCause::Foreign => Cause::Foreign,
            other => Cause::Write(other),
        };
        Self { path, cause }
    }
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
pub(super) struct Identity {
    pub conditions: Vec<(String, String)>,
    /// Of the engines' files, by their names.
    pub checksums: BTreeMap<String, u32>,
    pub games_per_pairing: u64,
    pub extension: &'static str,
}

/// Makes a folder in the working one, named for today, that did not exist before.
pub(super) fn new_folder() -> Result<PathBuf, StoreError> {
    let name = format!("match-{}", today());
    let mut path = PathBuf::from(&name);
    for number in 2.. {
        match fs::create_dir(&path) {
            Ok(()) => break,
            Err(error) if error.kind() == ErrorKind::AlreadyExists => {
                path = format!("{name}-{number}").into();
            }
            Err(error) => return Err(Cause::NoFolder(error)).at(&path),
        }
    }
    Ok(path)
}

pub(super) struct Store {
    folder: OutputFolder,
    identity: Identity,
    state: Log,
    games: Log,
    /// The length of the state that is kept, in bytes. Zero if it is written afresh.
    sound_length: u64,
    /// The stored length of the match.
    games_per_pairing: u64,
}

impl Store {
    /// Opens or makes the folder, and passes each stored game to `replay`, which says whether the
    /// match can have had that game. The state is left as it is until [`Store::begin`].
    pub fn open(
        path: &Path,
        identity: Identity,
        replay: impl FnMut(&FinishedGame) -> bool,
    ) -> Result<Self, StoreError> {
        let folder = OutputFolder::open(path, "match")?;
        let state = Log::new(folder.join(STATE_FILE));
        let games = Log::new(folder.join(&format!("games.{}", identity.extension)));
        let mut store =
            Self { folder, identity, state, games, sound_length: 0, games_per_pairing: 0 };
        let mut lines = Lines::new(store.state.reader()?);
        let header = lines.next::<Header>().at(&store.state.path)?;
        // Settings under which no game was played bind nobody, and are written afresh.
        let is_binding = !Lines::new(store.state.reader()?).ends_before_any_game();
        if let Some(header) = header.as_ref().filter(|_| is_binding) {
            header.check(&store.identity).at(&store.state.path)?;
            store.read_games(&mut lines, replay)?;
            store.sound_length = lines.length;
        } else if !store.games.reader()?.fill_buf().at(&store.games.path)?.is_empty() {
            return Err(Cause::Foreign).at(&store.games.path);
        }
        if header.is_some() {
            store.adopt_reports()?;
        }
        store.folder.check(SUMMARY_FILE)?;
        store.folder.check(REPORT_FILE)?;
        Ok(store)
    }

    /// Replays the stored games, and fills up the games file.
    fn read_games(
        &mut self,
        lines: &mut Lines,
        mut replay: impl FnMut(&FinishedGame) -> bool,
    ) -> Result<(), StoreError> {
        let (mut written, mut found) = (self.games.reader()?, Vec::new());
        while let Some(entry) = lines.next().at(&self.state.path)? {
            match entry {
                Entry::GamesPerPairing(count) => self.games_per_pairing = count,
                // This is refused below, once the stored length is known.
                Entry::Game(_) if self.games_per_pairing > self.identity.games_per_pairing => {}
                Entry::Game(game) if replay(&game) => {
                    let record = game.record.as_bytes();
                    found.clear();
                    let mut part = (&mut written).take(record.len() as u64);
                    part.read_to_end(&mut found).at(&self.games.path)?;
                    let missing = record.strip_prefix(&found[..]).ok_or(Cause::Foreign);
                    self.games.append(missing.at(&self.games.path)?)?;
                }
                Entry::Game(_) => return Err(Cause::Damaged(lines.count)).at(&self.state.path),
            }
        }
        if self.games_per_pairing > self.identity.games_per_pairing {
            return Err(Cause::Longer(self.games_per_pairing)).at(&self.state.path);
        }
        let has_more = !written.fill_buf().at(&self.games.path)?.is_empty();
        if has_more { Err(Cause::Foreign).at(&self.games.path) } else { Ok(()) }
    }

    /// A folder from an earlier release, or a copy without its hidden files, has no manifest. Its
    /// reports are then known by what they hold.
    fn adopt_reports(&mut self) -> Result<(), StoreError> {
        let marks = [(SUMMARY_FILE, "\"games_planned\""), (REPORT_FILE, "<h2>Crosstable</h2>")];
        let ours = marks.into_iter().filter(|(name, mark)| {
            let bytes = read_ordinary_file(&self.folder.join(name), LONGEST_LINE).ok().flatten();
            bytes.is_some_and(|bytes| str::from_utf8(&bytes).is_ok_and(|text| text.contains(mark)))
        });
        let names: Vec<&str> = ours.map(|(name, _)| name).collect();
        Ok(self.folder.adopt(&names)?)
    }

    /// Drops a line that was cut short, and stores the match's settings and length if they are new.
    pub fn begin(&mut self) -> Result<(), StoreError> {
        // Windows cannot shorten a file that is open for appending.
        let file = File::options().write(true).create(true).truncate(false).open(&self.state.path);
        file.and_then(|file| file.set_len(self.sound_length)).at(&self.state.path)?;
        self.games.file()?;
        if self.sound_length == 0 {
            let conditions = serde_json::json!(self.identity.conditions);
            let (format, checksums) = (FORMAT.to_owned(), self.identity.checksums.clone());
            self.append(&Header { format, version: VERSION, conditions, checksums })?;
        }
        if self.games_per_pairing != self.identity.games_per_pairing {
            self.append(&Entry::GamesPerPairing(self.identity.games_per_pairing))?;
        }
        Ok(())
    }

    fn append(&mut self, entry: &impl Serialize) -> Result<(), StoreError> {
        let mut line = serde_json::to_vec(entry).map_err(io::Error::from).at(&self.state.path)?;
        line.push(b'\n');
        self.state.append(&line)
    }

    pub fn add(&mut self, game: &FinishedGame) -> Result<(), StoreError> {
        self.append(&Entry::Game(game.clone()))?;
        self.games.append(game.record.as_bytes())
    }

    /// Also makes the games so far safe from a power cut.
    pub fn write_reports(&mut self, summary: &str, page: &str) -> Result<(), StoreError> {
        self.state.file()?.sync_data().at(&self.state.path)?;
        self.folder.write(SUMMARY_FILE, summary.as_bytes())?;
        Ok(self.folder.write(REPORT_FILE, page.as_bytes())?)
    }

    pub fn games_path(&self) -> &Path {
        &self.games.path
    }
}

/// A file that only grows. It is made on the first write, so that a refusal leaves nothing behind.
struct Log {
    path: PathBuf,
    file: Option<File>,
}

impl Log {
    fn new(path: PathBuf) -> Self {
        Self { path, file: None }
    }

    /// What it holds now.
    fn reader(&self) -> Result<Box<dyn BufRead>, StoreError> {
        let length = match self.path.metadata() {
            Err(error) if error.kind() == ErrorKind::NotFound => return Ok(Box::new(io::empty())),
            Ok(found) if !found.is_file() => return Err(Cause::Foreign).at(&self.path),
            found => found.at(&self.path)?.len(),
        };
        Ok(Box::new(BufReader::new(File::open(&self.path).at(&self.path)?.take(length))))
    }

    fn file(&mut self) -> Result<&File, StoreError> {
        let open = || File::options().append(true).create(true).open(&self.path);
        let file = self.file.take().map_or_else(open, Ok).at(&self.path)?;
        Ok(self.file.insert(file))
    }

    fn append(&mut self, bytes: &[u8]) -> Result<(), StoreError> {
        if bytes.is_empty() { Ok(()) } else { self.file()?.write_all(bytes).at(&self.path) }
    }
}

/// The complete lines of the state file.
struct Lines {
    reader: Box<dyn BufRead>,
    /// Their length so far, in bytes.
    length: u64,
    count: usize,
}

impl Lines {
    fn new(reader: Box<dyn BufRead>) -> Self {
        Self { reader, length: 0, count: 0 }
    }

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
        let start = if self.count == 0 { SIGNATURE } else { b"{" };
        // After a power cut, what was not written may read as zeros.
        let written = line.iter().rposition(|&byte| byte != 0).map_or(0, |last| last + 1);
        let is_ours = line[..written].iter().zip(start).all(|(found, wanted)| found == wanted)
            || (self.count > 0 && line[0] == 0);
        // A line without its end was cut short by a kill, a full disk or a power cut.
        if !line.ends_with(b"\n") && length < LONGEST_LINE && is_ours {
            return Ok(None);
        }
        self.length += length;
        self.count += 1;
        let cause =
            if self.count == 1 && !is_ours { Cause::Foreign } else { Cause::Damaged(self.count) };
        serde_json::from_slice(&line).map(Some).map_err(|_| cause)
    }
}

impl Header {
    fn check(&self, identity: &Identity) -> Result<(), Cause> {
        if self.format != FORMAT {
            return Err(Cause::Foreign);
        }
        if self.version > VERSION {
            return Err(Cause::Newer(self.version));
        }
        let stored = Vec::<(String, String)>::deserialize(&self.conditions);
        let stored = stored.map_err(|_| Cause::Damaged(1))?;
        let value = |conditions: &[(String, String)], label: &str| {
            let found = conditions.iter().find(|(other, _)| other == label);
            found.map_or("not set".to_owned(), |(_, value)| format!("'{}'", printable(value)))
        };
        let added =
            identity.conditions.iter().filter(|(new, _)| stored.iter().all(|(old, _)| old != new));
        let mut differences = String::new();
        for (label, _) in stored.iter().chain(added) {
            let (old, new) = (value(&stored, label), value(&identity.conditions, label));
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
