//! The lines of `state.jsonl`.

use std::collections::BTreeMap;
use std::io::{BufRead, Read};

use serde::{Deserialize, Serialize};

use super::Identity;
use super::error::Cause;
use crate::arena::openings::Pick;
use crate::arena::search_notes::SearchTotals;
use crate::game::{BySeat, Ending, Seat};
use crate::storage::Stamp;
use crate::view::printable;

const FORMAT: &str = "matchbox-match";
const VERSION: u32 = 1;
/// How every state file begins.
const SIGNATURE: &[u8] = br#"{"format":"matchbox-match""#;
pub(super) const LONGEST_LINE: u64 = 64 << 20;

/// A game as it is stored.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(in crate::arena) struct FinishedGame {
    /// Its place in the schedule of its time, which tells who played it.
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
    /// `None` if neither player told of a search.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub searches: Option<BySeat<SearchTotals>>,
    /// Its text in the games file.
    pub record: String,
    #[serde(skip)]
    pub news: News,
}

/// What is shown of a game that has just ended, and not stored.
#[derive(Clone, Debug, Default)]
pub(in crate::arena) struct News {
    /// What its players had to say.
    pub notices: Vec<String>,
    pub customary_reason: String,
    pub final_position: String,
}

#[derive(Serialize, Deserialize)]
pub(super) struct Header {
    format: String,
    version: u32,
    #[serde(default)]
    conditions: serde_json::Value,
    #[serde(default)]
    checksums: BTreeMap<String, u32>,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Entry {
    GamesPerPairing(u64),
    SwissRounds(u64),
    /// The pairings of a Swiss round, which a later build might choose otherwise.
    Round(Vec<[usize; 2]>),
    /// The settings from here on, which have more engines than before.
    Engines(Header),
    Game(Box<FinishedGame>),
}

/// The complete lines of the state file.
pub(super) struct Lines {
    reader: Box<dyn BufRead>,
    /// Their length so far, in bytes.
    pub length: u64,
    pub count: usize,
}

impl Lines {
    pub fn new(reader: Box<dyn BufRead>) -> Self {
        Self { reader, length: 0, count: 0 }
    }

    /// Reads on to the first game, and says whether a sound file ended before it.
    pub fn ends_before_any_game(&mut self) -> bool {
        let is_known = |header: Header| header.format == FORMAT && header.version <= VERSION;
        if !self.next().is_ok_and(|header| header.is_some_and(is_known)) {
            return false;
        }
        loop {
            match self.next() {
                Ok(Some(Entry::Game(_))) | Err(_) => return false,
                Ok(Some(_)) => {}
                Ok(None) => return true,
            }
        }
    }

    pub fn next<T: serde::de::DeserializeOwned>(&mut self) -> Result<Option<T>, Cause> {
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
    pub fn new(identity: &Identity) -> Self {
        let (conditions, checksums) =
            (serde_json::json!(identity.conditions), identity.checksums.clone());
        Self { format: FORMAT.to_owned(), version: VERSION, conditions, checksums }
    }

    pub fn condition(&self, label: &str) -> Option<String> {
        let stored = Vec::<(String, String)>::deserialize(&self.conditions).ok()?;
        stored.into_iter().find(|(other, _)| other == label).map(|(_, value)| value)
    }

    /// Checks that `identity` is this match, but for engines that it adds at the end. Returns how
    /// many engines are here.
    pub fn check(&self, identity: &Identity) -> Result<usize, Cause> {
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
        let engines = count_engines(&stored);
        let grows = identity.takes_more_engines && engines < count_engines(&identity.conditions);
        let added = identity.conditions.iter().filter(|(new, _)| {
            stored.iter().all(|(old, _)| old != new) && !(grows && is_engine(new))
        });
        let mut differences = String::new();
        for (label, _) in stored.iter().chain(added) {
            let (old, new) = (value(&stored, label), value(&identity.conditions, label));
            let has_more_names = grows
                && label == "Names"
                && old.strip_suffix('\'').is_some_and(|old| new.starts_with(&format!("{old}, ")));
            if old != new && !has_more_names {
                differences += &format!("\n  {}: was {old}, now {new}", printable(label));
            }
        }
        if !differences.is_empty() {
            return Err(Cause::Different(differences));
        }
        // Version 0.1.0 stored one and the same checksum for every network.
        let mut files = self.checksums.iter().filter(|&(_, &old)| old != Stamp::SEALED_CRC32);
        let changed = files.find(|&(name, old)| identity.checksums.get(name) != Some(old));
        changed.map_or(Ok(engines), |(name, _)| Err(Cause::Changed(printable(name))))
    }
}

fn is_engine(label: &str) -> bool {
    label.starts_with("Engine ")
}

pub(super) fn count_engines(conditions: &[(String, String)]) -> usize {
    conditions.iter().filter(|(label, _)| is_engine(label)).count()
}
