//! A player's skill levels.

use serde::Serialize;

use super::{Game, Player, PlayerError};
use crate::view::Phrase;

/// One skill level. A list of them starts with the weakest and ends with full strength.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub(crate) struct Level {
    pub name: Phrase,
    /// Roughly its Elo rating, where that is known.
    pub rating: Option<u32>,
    /// The options that choose it, whichever level was in force before.
    #[serde(skip)]
    pub options: Vec<(&'static str, String)>,
    /// A person who asks for no level starts at this one.
    pub is_friendly: bool,
}

impl Level {
    /// What every game calls its levels, from the weakest.
    pub fn names() -> [Phrase; 10] {
        [
            Phrase::new("Beginner"),
            Phrase::new("Novice"),
            Phrase::new("Casual"),
            Phrase::new("Intermediate"),
            Phrase::new("Club"),
            Phrase::new("Advanced"),
            Phrase::new("Expert"),
            Phrase::new("Master"),
            Phrase::new("Grandmaster"),
            Phrase::new("Full strength"),
        ]
    }

    pub fn apply<G: Game>(&self, player: &mut dyn Player<G>) -> Result<(), PlayerError> {
        self.options.iter().try_for_each(|(name, value)| player.set_option(name, value))
    }
}
