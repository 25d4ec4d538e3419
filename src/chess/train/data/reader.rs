//! Reading games, from files that may have been cut off or may still be growing.

use std::collections::HashSet;
use std::fs::File;
use std::io::{self, BufReader, Read};
use std::iter;
use std::path::{Path, PathBuf};

use super::record::{self, Damage, PREFIX_BYTES, Record, SIGNATURE};
use super::{Audit, DataError, Fault, Origin, StoredGame};

const HEADER_BYTES: usize = SIGNATURE.len() + size_of_val(&record::VERSION);

/// The games of several files, in order. An error is the last item of its file.
pub(crate) fn read_games(
    paths: &[PathBuf],
    audit: &mut Audit,
) -> impl Iterator<Item = Result<StoredGame, DataError>> {
    let (mut paths, mut current) = (paths.iter(), None);
    let mut next_game = move || {
        loop {
            let mut reader = match current.take() {
                Some(reader) => reader,
                None => match paths.next() {
                    Some(path) => Reader::open(path)?,
                    None => return Ok(None),
                },
            };
            if let Some(game) = reader.next_game()? {
                audit.add_game(&game);
                current = Some(reader);
                return Ok(Some(game));
            }
            audit.add_file(&reader);
        }
    };
    iter::from_fn(move || next_game().transpose())
}

/// Whether a file starts as one of games does, in any version.
pub(crate) fn holds_games(path: &Path) -> bool {
    let mut start = [0; SIGNATURE.len()];
    File::open(path).and_then(|mut file| file.read_exact(&mut start)).is_ok() && start == *SIGNATURE
}

/// Reads one file from its start.
pub(crate) struct Reader {
    path: PathBuf,
    source: BufReader<File>,
    /// What has been read past the sound part.
    pending: Vec<u8>,
    sound_bytes: u64,
    skipped_bytes: u64,
    cut_off_bytes: u64,
}

impl Reader {
    pub fn open(path: &Path) -> Result<Self, DataError> {
        Ok(Self::new(path, File::open(path).map_err(|error| DataError::new(path, error))?))
    }

    pub(super) fn new(path: &Path, file: File) -> Self {
        let (path, source) = (path.to_owned(), BufReader::with_capacity(1 << 16, file));
        Self {
            path,
            source,
            pending: Vec::new(),
            sound_bytes: 0,
            skipped_bytes: 0,
            cut_off_bytes: 0,
        }
    }

    /// The next whole game, if there is one.
    pub fn next_game(&mut self) -> Result<Option<StoredGame>, DataError> {
        self.next_record(|record| record.game()).map_err(|fault| DataError::new(&self.path, fault))
    }

    /// The origins of the remaining games that have this seed.
    pub fn origins_of(&mut self, seed: u64) -> Result<HashSet<Origin>, DataError> {
        let origins = iter::from_fn(|| self.next_origin().transpose());
        let wanted = origins.filter(|origin| !origin.as_ref().is_ok_and(|it| it.seed != seed));
        wanted.collect::<Result<_, _>>().map_err(|fault| DataError::new(&self.path, fault))
    }

    pub fn skip_games(&mut self, games: u64) -> Result<(), DataError> {
        let skipped = (0..games).try_for_each(|_| self.next_origin().map(drop));
        skipped.map_err(|fault| DataError::new(&self.path, fault))
    }

    /// The origin of the next whole game, which is much quicker than replaying it.
    pub(super) fn next_origin(&mut self) -> Result<Option<Origin>, Fault> {
        self.next_record(|record| Ok(record.origin()))
    }

    pub(super) fn path(&self) -> &Path {
        &self.path
    }

    /// The length of the unfinished games that were passed where files had been joined.
    pub(super) fn skipped_bytes(&self) -> u64 {
        self.skipped_bytes
    }

    /// The length of the file up to the end of the last header or whole game that was read.
    pub fn sound_bytes(&self) -> u64 {
        self.sound_bytes
    }

    /// The length of the unfinished tail, once the last game has been read.
    pub fn cut_off_bytes(&self) -> u64 {
        self.cut_off_bytes
    }

    fn next_record<T>(
        &mut self,
        decode: impl Fn(Record) -> Result<T, Damage>,
    ) -> Result<Option<T>, Fault> {
        while self.pass_headers()? {
            let prefix = *self.pending.first_chunk().expect("passing the headers reads a prefix");
            let (length, damage) = match record::length(prefix) {
                Ok(length) if !self.fill(length)? => (length, None),
                Ok(length) => match Record::check(&self.pending[..length]).and_then(&decode) {
                    Ok(value) => {
                        self.accept(length);
                        return Ok(Some(value));
                    }
                    Err(damage) => (length, Some(damage)),
                },
                Err(damage) => (PREFIX_BYTES, Some(damage)),
            };
            let offset = self.sound_bytes;
            if let Some(damage @ (Damage::Start | Damage::Result | Damage::Move)) = damage {
                return Err(Fault::Damaged { offset, damage });
            }
            if let Some(start) = self.header_within(length)? {
                self.skip(start);
                continue;
            }
            let Some(damage) = damage else { break };
            match self.pass_zeros(length)? {
                Some(torn) if self.pending.is_empty() => return Ok(self.end_at_tail(torn)),
                Some(torn) if self.pending.starts_with(SIGNATURE) => {
                    self.sound_bytes += torn;
                    self.skipped_bytes += torn;
                }
                _ => return Err(Fault::Damaged { offset, damage }),
            }
        }
        Ok(self.end_at_tail(0))
    }

    /// Reads on to a game's prefix, and says whether there is one. A file starts with a header,
    /// and has more where files were joined end to end.
    fn pass_headers(&mut self) -> Result<bool, Fault> {
        loop {
            let has_prefix = self.fill(PREFIX_BYTES)?;
            if self.sound_bytes > 0 && !self.pending.starts_with(&SIGNATURE[..PREFIX_BYTES]) {
                return Ok(has_prefix);
            }
            if let Some(start) = self.header_within(HEADER_BYTES)?
                && record::file_header().starts_with(&self.pending[..start])
            {
                self.skip(start);
                continue;
            }
            let header = &self.pending[..HEADER_BYTES.min(self.pending.len())];
            let (signature, version) = header.split_at(SIGNATURE.len().min(header.len()));
            if !SIGNATURE.starts_with(signature) {
                return Err(Fault::Foreign);
            }
            match version.try_into().map(u32::from_le_bytes) {
                Ok(record::VERSION) => self.accept(HEADER_BYTES),
                Ok(other) => return Err(Fault::Version(other)),
                Err(_) => return Ok(false),
            }
        }
    }

    /// Where another file starts inside the next `length` bytes, if one was joined to a file that
    /// had been cut off.
    fn header_within(&mut self, length: usize) -> io::Result<Option<usize>> {
        self.fill(length + SIGNATURE.len())?;
        Ok((1..length.min(self.pending.len()))
            .find(|&at| self.pending[at..].starts_with(SIGNATURE)))
    }

    /// After a power cut, what never reached the disk may read as zeros. If the bad record of this
    /// length ends in one, this passes it and the zeros after it, and counts their bytes.
    fn pass_zeros(&mut self, length: usize) -> io::Result<Option<u64>> {
        if self.pending[length - 1] != 0 {
            return Ok(None);
        }
        let (mut passed, mut step) = (0, length);
        while step > 0 {
            self.pending.drain(..step);
            passed += step as u64;
            self.fill(1 << 12)?;
            step = self.pending.iter().take_while(|&&byte| byte == 0).count();
        }
        Ok(Some(passed))
    }

    /// Reads until `length` bytes are pending, and says whether the file had that many.
    fn fill(&mut self, length: usize) -> io::Result<bool> {
        let missing = length.saturating_sub(self.pending.len());
        (&mut self.source).take(missing as u64).read_to_end(&mut self.pending)?;
        Ok(self.pending.len() >= length)
    }

    fn accept(&mut self, length: usize) {
        self.sound_bytes += length as u64;
        self.pending.drain(..length);
    }

    fn skip(&mut self, length: usize) {
        self.skipped_bytes += length as u64;
        self.accept(length);
    }

    fn end_at_tail<T>(&mut self, further_bytes: u64) -> Option<T> {
        self.cut_off_bytes = self.pending.len() as u64 + further_bytes;
        None
    }
}
