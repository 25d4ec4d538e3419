//! The file of weights.
//!
//! It is `MBOXHEXW`, a version and a count of blocks (32 bits each), the network's numbers and the
//! patterns' (16 bits each, in fixed point), and a CRC-32 of all that. Everything is little-endian.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use once_cell::sync::Lazy;

use super::network::Network;
use super::patterns::{Patterns, Policy};
use crate::storage::{Envelope, EnvelopeError};

const FORMAT: Envelope = Envelope {
    kind: "file of Hex weights",
    signature: b"MBOXHEXW",
    version_bytes: 4,
    latest_version: 1,
    most_bytes: 4 << 20,
};
/// Stored numbers are whole multiples of one over this, so they lie within ±16.
const SCALE: f32 = 2048.0;

/// The weights of the network and of the playout policy.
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
    cause: EnvelopeError,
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
        let weights = FORMAT.read(path).and_then(|bytes| Self::from_bytes(&bytes));
        weights.map_err(|cause| WeightsError { path: path.to_owned(), cause })
    }

    pub fn to_bytes(&self) -> Vec<u8> {
        let mut bytes = (self.network.blocks.len() as u32).to_le_bytes().to_vec();
        let numbers = self.network.numbers().chain(&self.patterns.0);
        bytes.extend(numbers.flat_map(|number| ((number * SCALE).round() as i16).to_le_bytes()));
        FORMAT.seal(1, &bytes)
    }

    pub(super) fn from_bytes(bytes: &[u8]) -> Result<Self, EnvelopeError> {
        let (_version, content) = FORMAT.open(bytes)?;
        let (&blocks, body) = content.split_first_chunk().ok_or(EnvelopeError::Damaged)?;
        let blocks = u32::from_le_bytes(blocks) as usize;
        if blocks > Self::MOST_BLOCKS {
            return Err(EnvelopeError::Damaged);
        }
        let mut network = Network::zeroed(blocks);
        let mut patterns: Box<Patterns> = bytemuck::zeroed_box();
        if body.len() != 2 * (network.numbers().count() + patterns.0.len()) {
            return Err(EnvelopeError::Damaged);
        }
        for (number, &pair) in network.numbers_mut().chain(&mut patterns.0).zip(body.as_chunks().0)
        {
            *number = f32::from(i16::from_le_bytes(pair)) / SCALE;
        }
        Ok(Self::new(network, patterns))
    }
}
