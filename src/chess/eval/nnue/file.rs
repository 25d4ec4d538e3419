//! The network's file. `docs/network.md` gives its layout.

use std::io;
use std::path::{Path, PathBuf};

use super::{FEATURES, Network, Shape, Weights};
use crate::storage::read_ordinary_file;

const SIGNATURE: &[u8; 8] = b"MBOXNNUE";
const VERSION: u16 = 1;
const HEADER_BYTES: usize = 20;
const CHECKSUM_BYTES: usize = 4;

/// Why there is no network.
#[derive(Debug, thiserror::Error)]
pub(crate) enum NetworkError {
    #[error("cannot load the network {}: {cause}", path.display())]
    InFile { path: PathBuf, cause: Box<NetworkError> },
    #[error(transparent)]
    Unreadable(#[from] io::Error),
    #[error("it is not an ordinary file")]
    NotAFile,
    #[error("it is not a Matchbox network")]
    Foreign,
    #[error("its format is version {0}, and this release reads version {VERSION}")]
    Version(u16),
    #[error("a network has {FEATURES} inputs, not {0}")]
    Inputs(u16),
    #[error("a network's hidden units are a multiple of 32 from 32 to 1024, not {0}")]
    Hidden(usize),
    #[error("a network has 1 to 8 output buckets, not {0}")]
    Buckets(usize),
    #[error("it is damaged: it is cut off after {0} bytes")]
    CutOff(usize),
    #[error("it is damaged: it goes on past the {0} bytes that its shape takes")]
    TooLong(usize),
    #[error("it is damaged: its checksum does not match")]
    Checksum,
    #[error("its weights are so large that an evaluation could overflow")]
    Overflow,
}

impl Network {
    /// Reads a file. An error names it.
    pub fn load(path: &Path) -> Result<Self, NetworkError> {
        let one_too_many = file_length(Shape::LARGEST) as u64 + 1;
        let read = || {
            let bytes = read_ordinary_file(path, one_too_many)?.ok_or(NetworkError::NotAFile)?;
            Self::from_bytes(&bytes)
        };
        read().map_err(|cause| NetworkError::InFile { path: path.into(), cause: cause.into() })
    }

    pub fn from_bytes(bytes: &[u8]) -> Result<Self, NetworkError> {
        let (shape, scale) = read_header(bytes)?;
        let length = file_length(shape);
        if bytes.len() < length {
            return Err(NetworkError::CutOff(bytes.len()));
        } else if bytes.len() > length {
            return Err(NetworkError::TooLong(length));
        }
        let (content, checksum) = bytes.split_at(length - CHECKSUM_BYTES);
        if checksum != crc32fast::hash(content).to_le_bytes() {
            return Err(NetworkError::Checksum);
        }
        let mut numbers =
            content[HEADER_BYTES..].as_chunks().0.iter().copied().map(i16::from_le_bytes);
        let [inputs, hidden_biases, outputs, output_biases] =
            shape.counts().map(|count| numbers.by_ref().take(count).collect());
        Self::new(&Weights { shape, scale, inputs, hidden_biases, outputs, output_biases })
    }

    pub fn to_bytes(&self) -> Vec<u8> {
        let Weights { shape, scale, inputs, hidden_biases, outputs, output_biases } =
            self.weights();
        let fields = [VERSION, FEATURES as u16, shape.hidden() as u16, shape.buckets() as u16];
        let numbers = [inputs, hidden_biases, outputs, output_biases].into_iter().flatten();
        let mut bytes = SIGNATURE.to_vec();
        bytes.extend(fields.into_iter().flat_map(u16::to_le_bytes));
        bytes.extend(scale.to_le_bytes());
        bytes.extend(numbers.flat_map(i16::to_le_bytes));
        bytes.extend(crc32fast::hash(&bytes).to_le_bytes());
        bytes
    }
}

/// The shape and the scale.
fn read_header(bytes: &[u8]) -> Result<(Shape, u32), NetworkError> {
    let rest = bytes.strip_prefix(SIGNATURE).ok_or(NetworkError::Foreign)?;
    let mut fields = rest.as_chunks().0.iter().copied().map(u16::from_le_bytes);
    let mut next = || fields.next().ok_or(NetworkError::CutOff(bytes.len()));
    let version = next()?;
    if version != VERSION {
        return Err(NetworkError::Version(version));
    }
    let inputs = next()?;
    if usize::from(inputs) != FEATURES {
        return Err(NetworkError::Inputs(inputs));
    }
    let shape = Shape::new(next()?.into(), next()?.into())?;
    Ok((shape, u32::from(next()?) | u32::from(next()?) << 16))
}

fn file_length(shape: Shape) -> usize {
    HEADER_BYTES + size_of::<i16>() * shape.counts().iter().sum::<usize>() + CHECKSUM_BYTES
}
