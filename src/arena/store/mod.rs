//! The folder in which a match is kept, so that it survives any interruption.
//!
//! `state.jsonl` is the only truth: a header, then a line for each finished game with its whole
//! record. A game counts once its line is complete. The games file is only those records in a
//! row, so whatever an interruption leaves of it is a beginning that can be filled up.

mod error;
mod state;

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io::{self, BufRead, BufReader, ErrorKind, Read, Write};
use std::path::{Path, PathBuf};

use serde::Serialize;

pub(crate) use self::error::StoreError;
use self::error::{At, Cause};
use self::state::{Entry, Header, LONGEST_LINE, Lines, count_engines};
pub(super) use self::state::{FinishedGame, News};
use crate::game::today;
use crate::storage::{OutputFolder, read_ordinary_file};

pub(crate) const STATE_FILE: &str = "state.jsonl";
pub(crate) const SUMMARY_FILE: &str = "summary.json";
pub(crate) const REPORT_FILE: &str = "report.html";
pub(crate) const GAMES_FILES: [&str; 3] = ["games.pgn", "games.sgf", "games.txt"];

/// What a folder holds, in the order in which it came.
pub(super) enum Stored<'a> {
    /// The number of engines that the games from here on were scheduled for.
    Engines(usize),
    Round(&'a [[usize; 2]]),
    Game(&'a mut FinishedGame),
}

/// One of the settings of the match in a folder, if there is such a match.
pub(crate) fn stored_condition(folder: &Path, label: &str) -> Option<String> {
    let mut lines = Lines::new(Log::new(folder.join(STATE_FILE)).reader().ok()?);
    lines.next::<Header>().ok()??.condition(label)
}

/// Whether a match keeps a file of this name in its folder.
pub(crate) fn is_kept_name(name: &str) -> bool {
    [STATE_FILE, SUMMARY_FILE, REPORT_FILE].contains(&name) || GAMES_FILES.contains(&name)
}

/// What a folder must have been made for.
pub(super) struct Identity {
    pub conditions: Vec<(String, String)>,
    /// Of the engines' files, by their names.
    pub checksums: BTreeMap<String, u32>,
    /// The games of each pairing, or the rounds of a Swiss.
    pub length: u64,
    pub is_swiss: bool,
    /// Whether one more engine would leave the earlier games their pairings and openings.
    pub takes_more_engines: bool,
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
    /// The stored length of the match, and its number of engines.
    length: u64,
    engines: usize,
}

impl Store {
    /// Opens or makes the folder, and passes all that it holds to `replay`, which says whether the
    /// match can have had that. The state is left as it is until [`Store::begin`].
    pub fn open(
        path: &Path,
        identity: Identity,
        mut replay: impl FnMut(Stored<'_>) -> bool,
    ) -> Result<Self, StoreError> {
        let folder = OutputFolder::open(path, "match")?;
        let state = Log::new(folder.join(STATE_FILE));
        let games = Log::new(folder.join(&format!("games.{}", identity.extension)));
        let mut store =
            Self { folder, identity, state, games, sound_length: 0, length: 0, engines: 0 };
        let mut lines = Lines::new(store.state.reader()?);
        let header = lines.next::<Header>().at(&store.state.path)?;
        // Settings under which no game was played bind nobody, and are written afresh.
        let is_binding = !Lines::new(store.state.reader()?).ends_before_any_game();
        if let Some(header) = header.as_ref().filter(|_| is_binding) {
            store.engines = header.check(&store.identity).at(&store.state.path)?;
            replay(Stored::Engines(store.engines));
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
        mut replay: impl FnMut(Stored<'_>) -> bool,
    ) -> Result<(), StoreError> {
        let (mut written, mut found) = (self.games.reader()?, Vec::new());
        while let Some(entry) = lines.next().at(&self.state.path)? {
            let is_sound = match entry {
                Entry::GamesPerPairing(length) | Entry::SwissRounds(length) => {
                    self.length = length;
                    true
                }
                Entry::Engines(header) => {
                    self.engines = header.check(&self.identity).at(&self.state.path)?;
                    replay(Stored::Engines(self.engines))
                }
                // This is refused below, once the stored length is known.
                _ if self.length > self.identity.length => true,
                Entry::Round(round) => replay(Stored::Round(&round)),
                Entry::Game(mut game) => {
                    let is_sound = replay(Stored::Game(&mut game));
                    let record = if is_sound { game.record.as_bytes() } else { b"" };
                    found.clear();
                    let mut part = (&mut written).take(record.len() as u64);
                    part.read_to_end(&mut found).at(&self.games.path)?;
                    let missing = record.strip_prefix(&found[..]).ok_or(Cause::Foreign);
                    self.games.append(missing.at(&self.games.path)?)?;
                    is_sound
                }
            };
            if !is_sound {
                return Err(Cause::Damaged(lines.count)).at(&self.state.path);
            }
        }
        if self.length > self.identity.length {
            let cause = if self.identity.is_swiss { Cause::MoreRounds } else { Cause::Longer };
            return Err(cause(self.length)).at(&self.state.path);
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
            self.append(&Header::new(&self.identity))?;
        } else if self.engines < count_engines(&self.identity.conditions) {
            self.append(&Entry::Engines(Header::new(&self.identity)))?;
        }
        if self.length != self.identity.length {
            let entry =
                if self.identity.is_swiss { Entry::SwissRounds } else { Entry::GamesPerPairing };
            self.append(&entry(self.identity.length))?;
        }
        Ok(())
    }

    fn append(&mut self, entry: &impl Serialize) -> Result<(), StoreError> {
        let mut line = serde_json::to_vec(entry).map_err(io::Error::from).at(&self.state.path)?;
        line.push(b'\n');
        self.state.append(&line)
    }

    pub fn add_round(&mut self, round: &[[usize; 2]]) -> Result<(), StoreError> {
        self.append(&Entry::Round(round.to_vec()))
    }

    pub fn add(&mut self, game: &FinishedGame) -> Result<(), StoreError> {
        self.append(&Entry::Game(Box::new(game.clone())))?;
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
