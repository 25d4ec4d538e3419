//! The file of weights.
//!
//! It is `MBOXHEXW`, a version and a count of blocks (32 bits each), the network's numbers and the
//! patterns' (16 bits each, in fixed point), and a CRC-32 of all that. Everything is little-endian.

use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use once_cell::sync::Lazy;

use super::network::Network;
use super::patterns::{Patterns, Policy};
use crate::storage::read_ordinary_file;

const MAGIC: &[u8; 8] = b"MBOXHEXW";
const VERSION: u32 = 1;
/// Stored numbers are whole multiples of one over this, so they lie within ±16.
const SCALE: f32 = 2048.0;
/// More than the deepest network takes.
const MOST_BYTES: u64 = 4 << 20;

/// All that has been learned about Hex.
pub(crate) struct Weights {
    pub(in crate::hex) network: Network,
    pub(in crate::hex) patterns: Box<Patterns>,
    pub(in crate::hex) policy: Policy,
}

/// Why a file of weights cannot be used.
#[derive(Debug, thiserror::Error)]
#[error("cannot read the Hex weights in {}: {cause}", path.display())]
pub(crate) struct WeightsError {
    path: PathBuf,
    cause: Flaw,
}

#[derive(Debug, thiserror::Error)]
pub(super) enum Flaw {
    #[error(transparent)]
    Unreadable(#[from] io::Error),
    #[error("it is not an ordinary file")]
    NotAFile,
    #[error("it is some other kind of file")]
    Foreign,
    #[error("it has format version {0}, which needs a newer Matchbox")]
    Newer(u32),
    #[error("it is cut off or damaged")]
    Damaged,
}

impl Weights {
    pub const MOST_BLOCKS: usize = 32;

    pub(in crate::hex) fn new(network: Network, patterns: Box<Patterns>) -> Self {
        Self { network, policy: Policy::new(&patterns, &Patterns::places()), patterns }
    }

    pub fn built_in() -> Arc<Self> {
        static BUILT_IN: Lazy<Arc<Weights>> = Lazy::new(|| {
            let bytes = include_bytes!("../../../tables/hex.weights");
            Arc::new(Weights::from_bytes(bytes).expect("a test reads the built-in weights"))
        });
        BUILT_IN.clone()
    }

    pub fn load(path: &Path) -> Result<Self, WeightsError> {
        let read =
            || Self::from_bytes(&read_ordinary_file(path, MOST_BYTES)?.ok_or(Flaw::NotAFile)?);
        read().map_err(|cause| WeightsError { path: path.to_owned(), cause })
    }

    pub fn to_bytes(&self) -> Vec<u8> {
        let mut bytes = MAGIC.to_vec();
        bytes.extend(VERSION.to_le_bytes());
        bytes.extend((self.network.blocks.len() as u32).to_le_bytes());
        let numbers = self.network.numbers().chain(&self.patterns.0);
        bytes.extend(numbers.flat_map(|number| ((number * SCALE).round() as i16).to_le_bytes()));
        bytes.extend(crc32fast::hash(&bytes).to_le_bytes());
        bytes
    }

    pub(super) fn from_bytes(bytes: &[u8]) -> Result<Self, Flaw> {
        let rest = bytes.strip_prefix(MAGIC).ok_or(Flaw::Foreign)?;
        let (&version, rest) = rest.split_first_chunk().ok_or(Flaw::Damaged)?;
        if u32::from_le_bytes(version) > VERSION {
            return Err(Flaw::Newer(u32::from_le_bytes(version)));
        }
        let (&blocks, rest) = rest.split_first_chunk().ok_or(Flaw::Damaged)?;
        let (body, &checksum) = rest.split_last_chunk().ok_or(Flaw::Damaged)?;
        let blocks = u32::from_le_bytes(blocks) as usize;
        let is_whole = crc32fast::hash(&bytes[..bytes.len() - 4]) == u32::from_le_bytes(checksum);
        if !is_whole || blocks > Self::MOST_BLOCKS {
            return Err(Flaw::Damaged);
        }
        let mut network = Network::zeroed(blocks);
        let mut patterns: Box<Patterns> = bytemuck::zeroed_box();
        if body.len() != 2 * (network.numbers().count() + patterns.0.len()) {
            return Err(Flaw::Damaged);
        }
        for (number, &pair) in network.numbers_mut().chain(&mut patterns.0).zip(body.as_chunks().0)
        {
            *number = f32::from(i16::from_le_bytes(pair)) / SCALE;
        }
        Ok(Self::new(network, patterns))
    }
}
