//! A built-in player as a person meets it.

use crate::game::{Game, OptionSpec, Player, PlayerEntry, PlayerError};

const FORGET: &str = "Clear Memory";

/// A built-in player, and the name that it goes by.
pub(crate) struct Machine<G: Game> {
    pub name: &'static str,
    pub player: Box<dyn Player<G>>,
}

impl<G: Game> Machine<G> {
    pub fn new(listed: &PlayerEntry<G>) -> Self {
        Self { name: listed.name, player: (listed.create)() }
    }

    pub fn has_option(&self, name: &str) -> bool {
        OptionSpec::find(&self.player.options(), name).is_ok()
    }

    pub fn learns(&self) -> bool {
        self.has_option(FORGET)
    }

    /// Makes a learner lose all that it has learned.
    pub fn forget(&mut self) -> Result<(), PlayerError> {
        self.player.set_option(FORGET, "")
    }
}
