//! The state of a run between passes, and its file. `docs/network.md` gives the layout.

use std::io;
use std::path::Path;

use serde::{Deserialize, Serialize};

use super::data_set::Sources;
use super::optimiser::Optimiser;
use super::parameters::{Parameters, floats, floats_mut};
use super::{Losses, Recipe};
use crate::storage::read_ordinary_file;

const SIGNATURE: &[u8; 8] = b"MBXTRAIN";
const VERSION: u32 = 1;
/// Several times what the widest network and the longest run take.
const MOST_BYTES: u64 = 1 << 26;

/// All that a run needs to go on as if it had never stopped.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Checkpoint {
    pub recipe: Recipe,
    pub sources: Sources,
    /// One for each finished pass.
    pub history: Vec<Losses>,
    pub(super) optimiser: Optimiser,
}

#[derive(Serialize, Deserialize)]
struct Header {
    recipe: Recipe,
    sources: Sources,
    history: Vec<Losses>,
}

/// Why a checkpoint cannot be read.
#[derive(Debug, thiserror::Error)]
pub(crate) enum CheckpointError {
    #[error(transparent)]
    Unreadable(#[from] io::Error),
    #[error("it is not a Matchbox checkpoint")]
    Foreign,
    #[error("its format is version {0}, and this release reads version {VERSION}")]
    Version(u32),
    #[error("it is damaged or cut off")]
    Damaged,
}

impl Checkpoint {
    pub fn load(path: &Path) -> Result<Self, CheckpointError> {
        Self::from_bytes(&read_ordinary_file(path, MOST_BYTES)?.ok_or(CheckpointError::Foreign)?)
    }

    pub fn to_bytes(&self) -> Vec<u8> {
        let header = Header {
            recipe: self.recipe,
            sources: self.sources.clone(),
            history: self.history.clone(),
        };
        let mut bytes = [SIGNATURE.as_slice(), &VERSION.to_le_bytes()].concat();
        serde_json::to_writer(&mut bytes, &header).expect("the header is plain data");
        bytes.push(b'\n');
        let Optimiser { weights, own, shared } = &self.optimiser;
        for part in [&weights.pairs, &own.means, &own.squares, &shared.means, &shared.squares] {
            bytes.extend(floats(part).iter().flat_map(|number| number.to_le_bytes()));
        }
        bytes.extend(crc32fast::hash(&bytes).to_le_bytes());
        bytes
    }

    pub(super) fn from_bytes(bytes: &[u8]) -> Result<Self, CheckpointError> {
        let rest = bytes.strip_prefix(SIGNATURE).ok_or(CheckpointError::Foreign)?;
        let (&version, rest) = rest.split_first_chunk().ok_or(CheckpointError::Damaged)?;
        if u32::from_le_bytes(version) != VERSION {
            return Err(CheckpointError::Version(u32::from_le_bytes(version)));
        }
        let (content, &checksum) = rest.split_last_chunk().ok_or(CheckpointError::Damaged)?;
        let is_sound =
            crc32fast::hash(&bytes[..bytes.len() - checksum.len()]).to_le_bytes() == checksum;
        is_sound.then(|| Self::decode(content)).flatten().ok_or(CheckpointError::Damaged)
    }

    fn decode(content: &[u8]) -> Option<Self> {
        let (header, numbers) = content.split_at(content.iter().position(|&it| it == b'\n')? + 1);
        let Header { recipe, sources, history } = serde_json::from_slice(header).ok()?;
        if recipe.batch == 0 || recipe.passes == 0 || recipe.hold_out == 0 {
            return None;
        }
        let mut optimiser = Optimiser::new(Parameters::zero(recipe.shape().ok()?));
        let mut numbers = numbers.as_chunks().0.iter().copied().map(f32::from_le_bytes);
        let Optimiser { weights, own, shared } = &mut optimiser;
        for part in [
            &mut weights.pairs,
            &mut own.means,
            &mut own.squares,
            &mut shared.means,
            &mut shared.squares,
        ] {
            for number in floats_mut(part) {
                *number = numbers.next().filter(|number| number.is_finite())?;
            }
        }
        numbers.next().is_none().then_some(Self { recipe, sources, history, optimiser })
    }
}
