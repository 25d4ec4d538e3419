//! Reading games, from files that may have been cut off or may still be growing.

use std::fs::File;
use std::io::{self, BufReader, Read};
use std::iter;
use std::path::{Path, PathBuf};

use super::record::{self, Damage, PREFIX_BYTES, Record, SIGNATURE};
use super::{DataError, Fault, Origin, StoredGame};

/// The games of several files, in order. An error is the last item of its file.
pub(crate) fn read_games(paths: &[PathBuf]) -> impl Iterator<Item = Result<StoredGame, DataError>> {
    paths.iter().flat_map(|path| {
        let mut state = Some(Reader::open(path));
        iter::from_fn(move || {
            let next = state.take()?.and_then(|mut reader| {
                let game = reader.next_game()?;
                state = game.is_some().then_some(Ok(reader));
                Ok(game)
            });
            next.transpose()
        })
    })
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
    cut_off_bytes: u64,
}

impl Reader {
    pub fn open(path: &Path) -> Result<Self, DataError> {
        Ok(Self::new(path, File::open(path).map_err(|error| DataError::new(path, error))?))
    }

    pub(super) fn new(path: &Path, file: File) -> Self {
        let (path, source) = (path.to_owned(), BufReader::with_capacity(1 << 16, file));
        Self { path, source, pending: Vec::new(), sound_bytes: 0, cut_off_bytes: 0 }
    }

    /// The next whole game, if there is one.
    pub fn next_game(&mut self) -> Result<Option<StoredGame>, DataError> {
        self.next_record(|record| record.game()).map_err(|fault| DataError::new(&self.path, fault))
    }

    /// The origin of the next whole game, which is much quicker than replaying it.
    pub(super) fn next_origin(&mut self) -> Result<Option<Origin>, Fault> {
        self.next_record(|record| Ok(record.origin()))
    }

    /// The length of the header and the whole games read so far.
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
        if !self.pass_headers()? {
            return Ok(self.end_at_tail(0));
        }
        let prefix = *self.pending.first_chunk().expect("passing the headers reads a prefix");
        let decoded = match record::length(prefix) {
            Ok(length) if !self.fill(length)? => return Ok(self.end_at_tail(0)),
            Ok(_) => Record::check(&self.pending).and_then(decode),
            Err(damage) => Err(damage),
        };
        match decoded {
            Ok(value) => {
                self.accept();
                Ok(Some(value))
            }
            Err(damage) => match self.zeros_to_the_end(damage)? {
                Some(zeros) => Ok(self.end_at_tail(zeros)),
                None => Err(Fault::Damaged { offset: self.sound_bytes, damage }),
            },
        }
    }

    /// Reads on to a game's prefix, and says whether there is one. A file starts with a header,
    /// and has more where files were joined end to end.
    fn pass_headers(&mut self) -> Result<bool, Fault> {
        loop {
            let has_prefix = self.fill(PREFIX_BYTES)?;
            if self.sound_bytes > 0 && !self.pending.starts_with(&SIGNATURE[..PREFIX_BYTES]) {
                return Ok(has_prefix);
            }
            self.fill(SIGNATURE.len() + size_of_val(&record::VERSION))?;
            let (signature, version) =
                self.pending.split_at(SIGNATURE.len().min(self.pending.len()));
            if !SIGNATURE.starts_with(signature) {
                return Err(Fault::Foreign);
            }
            match version.try_into().map(u32::from_le_bytes) {
                Ok(record::VERSION) => self.accept(),
                Ok(other) => return Err(Fault::Version(other)),
                Err(_) => return Ok(false),
            }
        }
    }

    /// After a power cut, what never reached the disk may read as zeros. If the bad record runs
    /// into such a tail, this counts the rest of it.
    fn zeros_to_the_end(&mut self, damage: Damage) -> io::Result<Option<u64>> {
        let is_torn = matches!(damage, Damage::Length | Damage::Checksum);
        if !is_torn || self.pending.last() != Some(&0) {
            return Ok(None);
        }
        let mut zeros = 0;
        for byte in (&mut self.source).bytes() {
            if byte? != 0 {
                return Ok(None);
            }
            zeros += 1;
        }
        Ok(Some(zeros))
    }

    /// Reads until `length` bytes are pending, and says whether the file had that many.
    fn fill(&mut self, length: usize) -> io::Result<bool> {
        let missing = length.saturating_sub(self.pending.len());
        (&mut self.source).take(missing as u64).read_to_end(&mut self.pending)?;
        Ok(self.pending.len() >= length)
    }

    fn accept(&mut self) {
        self.sound_bytes += self.pending.len() as u64;
        self.pending.clear();
    }

    fn end_at_tail<T>(&mut self, further_bytes: u64) -> Option<T> {
        self.cut_off_bytes = self.pending.len() as u64 + further_bytes;
        if self.cut_off_bytes > 0 {
            log::warn!("{} ends in {} unfinished bytes", self.path.display(), self.cut_off_bytes);
        }
        None
    }
}
