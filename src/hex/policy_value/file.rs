//! The file of weights.
//!
//! It is `MBOXHEXW`, a version and a count of blocks (32 bits each), the network's numbers (16 bits
//! each, in fixed point), and a CRC-32 of all that. Everything is little-endian.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use once_cell::sync::Lazy;

use super::channels::{CHANNELS, Channels};
use super::frame::TAPS;
use super::network::Network;
use super::quantised::{Quantised, SUM_SCALE, nearest};
use crate::storage::{Envelope, EnvelopeError};

const FORMAT: Envelope = Envelope {
    kind: "file of Hex weights",
    signature: b"MBOXHEXW",
    version_bytes: 4,
    latest_version: 2,
    most_bytes: 4 << 20,
};
/// Version 1 ends with this many weights for playouts, which nothing reads.
const PLAYOUT_WEIGHTS: usize = 2 * 4096 * 13;

/// The network, as it is learned and as it plays.
pub(crate) struct Weights {
    pub(in crate::hex) network: Network,
    pub(in crate::hex) quantised: Quantised,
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

    /// Rounds the numbers to those that a file can hold, so that it plays alike once it is saved.
    pub(in crate::hex) fn new(mut network: Network) -> Self {
        network.numbers_mut().for_each(|number| *number = from_fixed(nearest(*number * SUM_SCALE)));
        Self { quantised: Quantised::new(&network), network }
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
        let numbers = self.network.numbers();
        bytes.extend(numbers.flat_map(|number| nearest(number * SUM_SCALE).to_le_bytes()));
        FORMAT.seal(FORMAT.latest_version, &bytes)
    }

    pub(super) fn from_bytes(bytes: &[u8]) -> Result<Self, EnvelopeError> {
        let (version, content) = FORMAT.open(bytes)?;
        let (&blocks, body) = content.split_first_chunk().ok_or(EnvelopeError::Damaged)?;
        let blocks = u32::from_le_bytes(blocks) as usize;
        if blocks > Self::MOST_BLOCKS {
            return Err(EnvelopeError::Damaged);
        }
        let (mut network, mut count) = (Network::zeroed(blocks), 0);
        let mut read = |number: &mut f32| {
            let stored = body.as_chunks().0.get(count).copied().unwrap_or_default();
            *number = from_fixed(i16::from_le_bytes(stored));
            count += 1;
        };
        if version == 1 {
            read_version_1(&mut network, &mut |row| {
                row.values_mut().iter_mut().for_each(&mut read)
            });
            count += PLAYOUT_WEIGHTS;
        } else {
            network.numbers_mut().for_each(read);
        }
        (body.len() == 2 * count).then(|| Self::new(network)).ok_or(EnvelopeError::Damaged)
    }
}

fn from_fixed(stored: i16) -> f32 {
    f32::from(stored) / SUM_SCALE
}

/// Version 1 has no pooling in its blocks and no auxiliary head, which stay zero. Its taps say where
/// an output gathers from, and so come in the opposite order.
fn read_version_1(network: &mut Network, read: &mut dyn FnMut(&mut Channels)) {
    let ends = &mut *network.ends;
    ends.features.iter_mut().for_each(&mut *read);
    read(&mut ends.prior);
    ends.summary.iter_mut().flat_map(|layer| layer.weights.as_flattened_mut()).for_each(&mut *read);
    read(&mut ends.summary[0].bias);
    read(&mut ends.value);
    for layer in network.blocks.iter_mut().flat_map(|block| [&mut block.first, &mut block.second]) {
        for tap in (0..TAPS).rev() {
            (0..CHANNELS).for_each(|channel| read(&mut layer.weights[channel][tap]));
        }
        read(&mut layer.bias);
    }
}
