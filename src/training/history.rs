//! What a loop has done so far. It is stored as `loop.json`, and the report is drawn from it.

use anyhow::{Result, bail, ensure};
use serde::{Deserialize, Serialize};

use super::file_part::FilePart;
use super::gating::{Match, Outcome};

const FORMAT: &str = "matchbox training loop";
const VERSION: u32 = 1;
/// After this many promotions, the best network is measured against the first.
const PROMOTIONS_PER_ANCHOR: usize = 3;

#[derive(Debug, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct History {
    format: String,
    version: u32,
    pub game: String,
    /// All that were ever played or dropped into the folder.
    pub positions: u64,
    /// The largest window that a run has asked for. Games within it stay on the disk.
    pub largest_window: u64,
    /// The oldest first.
    pub files: Vec<FilePart>,
    pub generations: Vec<Generation>,
}

/// One round of training.
#[derive(Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Generation {
    /// How many there had been by then.
    pub positions: u64,
    /// On the newest held-out games, before the training and after it.
    pub losses: Option<[f32; 2]>,
    /// Against the best network before it.
    pub gating: Option<Match>,
    /// Against the network that the loop started from.
    pub anchor: Option<Match>,
}

impl Generation {
    pub fn outcome(&self) -> Option<Outcome> {
        self.gating.as_ref()?.outcome
    }

    pub fn is_promoted(&self) -> bool {
        self.outcome() == Some(Outcome::Stronger)
    }
}

impl History {
    pub fn new(game: &str) -> Self {
        Self { format: FORMAT.into(), version: VERSION, game: game.into(), ..Self::default() }
    }

    pub fn from_bytes(bytes: &[u8]) -> Result<Self> {
        let value: serde_json::Value = serde_json::from_slice(bytes).unwrap_or_default();
        ensure!(value["format"] == FORMAT, "it is damaged, or not the state of a training loop");
        if value["version"] != VERSION {
            bail!("it has format version {}, which needs a newer Matchbox", value["version"]);
        }
        Ok(Self::deserialize(value)?)
    }

    pub fn to_bytes(&self) -> Vec<u8> {
        serde_json::to_vec(self).expect("the history is plain data")
    }

    /// The positions that no generation has been trained for.
    pub fn fresh_positions(&self) -> u64 {
        self.positions.saturating_sub(self.generations.last().map_or(0, |last| last.positions))
    }

    pub fn has_unread_games(&self) -> bool {
        self.files.iter().any(|part| part.seen.is_none())
    }

    /// The generations since the last one that had a gating match.
    pub fn untested(&self) -> usize {
        self.generations.iter().rev().take_while(|it| it.gating.is_none()).count()
    }

    /// The number of the generation whose network is the best, with zero for the start.
    pub fn best(&self) -> usize {
        self.generations.iter().rposition(Generation::is_promoted).map_or(0, |index| index + 1)
    }

    /// Whether the last gating match showed the candidate to be weaker than the best.
    pub fn has_regressed(&self) -> bool {
        self.generations.iter().rev().find_map(Generation::outcome) == Some(Outcome::Weaker)
    }

    pub fn is_anchor_due(&self) -> bool {
        let since = self.generations.iter().rev().take_while(|it| it.anchor.is_none());
        since.filter(|it| it.is_promoted()).count() >= PROMOTIONS_PER_ANCHOR
    }
}
