//! The state of a run between passes, and its file. `docs/network.md` gives the layout.

use std::path::Path;

use serde::{Deserialize, Serialize};

use super::data_set::Sources;
use super::optimiser::Optimiser;
use super::parameters::{Pair, Parameters, floats, floats_mut};
use super::{Losses, Recipe};
use crate::storage::{Envelope, EnvelopeError};

/// Version 1 has one king bucket and no threat inputs.
const ENVELOPE: Envelope = Envelope {
    kind: "checkpoint",
    signature: b"MBXTRAIN",
    version_bytes: 4,
    latest_version: 2,
    most_bytes: 1 << 27,
};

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

impl Checkpoint {
    pub fn load(path: &Path) -> Result<Self, EnvelopeError> {
        Self::from_bytes(&ENVELOPE.read(path)?)
    }

    pub fn to_bytes(&self) -> Vec<u8> {
        let header = Header {
            recipe: self.recipe,
            sources: self.sources.clone(),
            history: self.history.clone(),
        };
        let mut content = serde_json::to_vec(&header).expect("the header is plain data");
        content.push(b'\n');
        for part in self.optimiser.clone().parts() {
            content.extend(floats(part).iter().flat_map(|number| number.to_le_bytes()));
        }
        ENVELOPE.seal(ENVELOPE.latest_version, &content)
    }

    pub(super) fn from_bytes(bytes: &[u8]) -> Result<Self, EnvelopeError> {
        Self::decode(ENVELOPE.open(bytes)?.1).ok_or(EnvelopeError::Damaged)
    }

    fn decode(content: &[u8]) -> Option<Self> {
        let (header, numbers) = content.split_at(content.iter().position(|&it| it == b'\n')? + 1);
        let Header { recipe, sources, history } = serde_json::from_slice(header).ok()?;
        if recipe.batch == 0 || recipe.passes == 0 || recipe.hold_out == 0 {
            return None;
        }
        let mut optimiser = Optimiser::new(Parameters::zero(recipe.shape().ok()?));
        let mut numbers = numbers.as_chunks().0.iter().copied().map(f32::from_le_bytes);
        for part in optimiser.parts() {
            for number in floats_mut(part) {
                *number = numbers.next().filter(|number| number.is_finite())?;
            }
        }
        numbers.next().is_none().then_some(Self { recipe, sources, history, optimiser })
    }
}

impl Optimiser {
    /// In the order of the file.
    fn parts(&mut self) -> impl Iterator<Item = &mut Vec<Pair>> {
        let moments = [&mut self.own, &mut self.by_piece, &mut self.by_square];
        let moments = moments.into_iter().flat_map(|it| [&mut it.means, &mut it.squares]);
        std::iter::once(&mut self.weights.pairs).chain(moments)
    }
}
