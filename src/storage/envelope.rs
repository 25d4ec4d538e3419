//! The frame around each binary format: a signature, a version, the content, and a CRC-32 of all
//! that. Numbers are little-endian.

use std::io;
use std::path::Path;

use super::read_ordinary_file;

/// One binary format. Its readers accept the versions from 1 to `latest_version`.
pub(crate) struct Envelope {
    /// What a file of this format is, as in "it is not a Matchbox network".
    pub kind: &'static str,
    pub signature: &'static [u8; 8],
    /// The width of the version: 2 or 4.
    pub version_bytes: usize,
    pub latest_version: u32,
    /// More than any sound file takes.
    pub most_bytes: u64,
}

/// Why a file's content cannot be had.
#[derive(Debug, thiserror::Error)]
pub(crate) enum EnvelopeError {
    #[error(transparent)]
    Unreadable(#[from] io::Error),
    #[error("it is not an ordinary file")]
    NotAFile,
    #[error("it is not a Matchbox {0}")]
    Foreign(&'static str),
    #[error("it has format version {0}, which needs a newer Matchbox")]
    Newer(u32),
    #[error("it is damaged or cut off")]
    Damaged,
}

impl Envelope {
    /// The bytes of a file with this content.
    pub fn seal(&self, version: u32, content: &[u8]) -> Vec<u8> {
        debug_assert!((1..=self.latest_version).contains(&version));
        let version = &version.to_le_bytes()[..self.version_bytes];
        let mut bytes = [self.signature, version, content].concat();
        bytes.extend(crc32fast::hash(&bytes).to_le_bytes());
        bytes
    }

    /// The version and the content.
    pub fn open<'a>(&self, bytes: &'a [u8]) -> Result<(u32, &'a [u8]), EnvelopeError> {
        let rest = bytes.strip_prefix(self.signature).ok_or(EnvelopeError::Foreign(self.kind))?;
        let (version, rest) =
            rest.split_at_checked(self.version_bytes).ok_or(EnvelopeError::Damaged)?;
        let version = version.iter().rfold(0, |high, &byte| high << 8 | u32::from(byte));
        if version > self.latest_version {
            return Err(EnvelopeError::Newer(version));
        }
        let (content, checksum) = rest.split_last_chunk::<4>().ok_or(EnvelopeError::Damaged)?;
        let expected = crc32fast::hash(&bytes[..bytes.len() - checksum.len()]).to_le_bytes();
        let is_sound = version > 0 && *checksum == expected;
        is_sound.then_some((version, content)).ok_or(EnvelopeError::Damaged)
    }

    /// The bytes of a file, for [`Envelope::open`]. One that is too long is cut off.
    pub fn read(&self, path: &Path) -> Result<Vec<u8>, EnvelopeError> {
        read_ordinary_file(path, self.most_bytes)?.ok_or(EnvelopeError::NotAFile)
    }
}
