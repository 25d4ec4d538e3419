//! How a game's positions are analysed for people.

use super::{Evaluation, Game};

/// What a review needs to know about a game.
pub(crate) struct Analysis<G: Game> {
    /// The player that searches. A game that has none of this name uses its default.
    pub player: &'static str,
    /// The nodes for a first look at a position.
    pub nodes: u64,
    /// The expected points of a person who has this score, in the player's centipawns.
    pub chance: fn(i32) -> f64,
    /// Whether the game calls a forced win a mate.
    pub has_mates: bool,
    /// The part of the game that a position belongs to, if it has names for them.
    pub phase: fn(&G) -> Option<Phase>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Phase {
    Opening,
    Middlegame,
    Endgame,
}

impl<G: Game> Analysis<G> {
    /// By `minimax`, of which only the proofs count: its guesses have no scale.
    pub fn by_proofs() -> Self {
        Self {
            player: "minimax",
            nodes: 50_000,
            chance: |_| 0.5,
            has_mates: false,
            phase: |_| None,
        }
    }

    /// The expected points of the side that an evaluation is for, from 0 to 1.
    pub fn chance_of(&self, evaluation: Evaluation) -> f64 {
        match evaluation {
            Evaluation::Centipawns(score) => (self.chance)(score),
            Evaluation::WinIn(_) => 1.0,
            Evaluation::LossIn(_) => 0.0,
        }
    }
}

impl<G: Game> Clone for Analysis<G> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<G: Game> Copy for Analysis<G> {}

impl Phase {
    pub fn name(self) -> &'static str {
        match self {
            Self::Opening => "opening",
            Self::Middlegame => "middlegame",
            Self::Endgame => "endgame",
        }
    }
}
