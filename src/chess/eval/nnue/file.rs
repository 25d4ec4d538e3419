//! The network's file. `docs/network.md` gives its layout.

use std::path::{Path, PathBuf};

use super::{FEATURES, Network, Shape, THREAT_ROWS, Weights};
use crate::storage::{Envelope, EnvelopeError};

/// Version 1 has one king bucket and no threat inputs.
const ENVELOPE: Envelope = Envelope {
    kind: "network",
    signature: b"MBOXNNUE",
    version_bytes: 2,
    latest_version: 2,
    most_bytes: 16 << 20,
};

/// Why there is no network.
#[derive(Debug, thiserror::Error)]
pub(crate) enum NetworkError {
    #[error("cannot load the network {}: {cause}", path.display())]
    InFile { path: PathBuf, cause: Box<NetworkError> },
    #[error(transparent)]
    Envelope(#[from] EnvelopeError),
    #[error("a network has {FEATURES} inputs for each king bucket, not {0}")]
    Inputs(usize),
    #[error("a network's hidden units are a multiple of 32 from 32 to 1024, not {0}")]
    Hidden(usize),
    #[error("a network has 1 to 8 output buckets, not {0}")]
    Buckets(usize),
    #[error("a network has 1, 2, 4 or 8 king buckets, not {0}")]
    KingBuckets(usize),
    #[error("a network has {THREAT_ROWS} rows of threat weights or none, not {0}")]
    ThreatRows(usize),
    #[error("a network with threat inputs has at least 128 hidden units, not {0}")]
    NoRoomForThreats(usize),
    #[error("its weights are so large that an evaluation could overflow")]
    Overflow,
}

impl Network {
    /// Reads a file. An error names it.
    pub fn load(path: &Path) -> Result<Self, NetworkError> {
        let read = || Self::from_bytes(&ENVELOPE.read(path)?);
        read().map_err(|cause| NetworkError::InFile { path: path.into(), cause: cause.into() })
    }

    pub fn from_bytes(bytes: &[u8]) -> Result<Self, NetworkError> {
        let (version, content) = ENVELOPE.open(bytes)?;
        let (words, odd_byte) = content.as_chunks();
        let (header, mut rest) = words.split_first_chunk().ok_or(EnvelopeError::Damaged)?;
        let [inputs, hidden, buckets, low, high] = header.map(u16::from_le_bytes);
        let (inputs, scale) = (usize::from(inputs), u32::from(low) | u32::from(high) << 16);
        if !inputs.is_multiple_of(FEATURES) {
            return Err(NetworkError::Inputs(inputs));
        }
        let mut shape = Shape::new(hidden.into(), buckets.into(), inputs / FEATURES)?;
        if version > 1 {
            let rows = rest.split_off_first().ok_or(EnvelopeError::Damaged)?;
            shape = match u16::from_le_bytes(*rows).into() {
                0 => shape,
                THREAT_ROWS => shape.with_threats(true)?,
                other => return Err(NetworkError::ThreatRows(other)),
            };
        }
        if rest.len() != shape.counts().iter().sum::<usize>() || !odd_byte.is_empty() {
            return Err(EnvelopeError::Damaged.into());
        }
        let [inputs, hidden_biases, outputs, output_biases, threats] =
            shape.counts().map(|count| {
                let part;
                (part, rest) = rest.split_at(count);
                part.iter().copied().map(i16::from_le_bytes).collect()
            });
        Self::new(&Weights { shape, scale, inputs, hidden_biases, outputs, output_biases, threats })
    }

    pub fn to_bytes(&self) -> Vec<u8> {
        let Weights { shape, scale, inputs, hidden_biases, outputs, output_biases, threats } =
            self.weights();
        let sizes = [shape.inputs(), shape.hidden(), shape.buckets()];
        let parts = [inputs, hidden_biases, outputs, output_biases, threats];
        let numbers =
            std::iter::once(shape.threat_rows() as i16).chain(parts.into_iter().flatten());
        let content: Vec<_> = (sizes.into_iter().flat_map(|size| (size as u16).to_le_bytes()))
            .chain(scale.to_le_bytes())
            .chain(numbers.flat_map(i16::to_le_bytes))
            .collect();
        ENVELOPE.seal(ENVELOPE.latest_version, &content)
    }
}
