//! A built-in player with its name and skill level.

use std::io::{self, Write};

use crate::game::{Game, Learner, Level, OptionSpec, Player, PlayerEntry, PlayerError};
use crate::view::printable;

/// A built-in player, and the name that it goes by.
pub(crate) struct Machine<G: Game> {
    pub name: &'static str,
    pub player: Box<dyn Player<G>>,
    pub levels: Vec<Level>,
    /// The last of them that was chosen.
    pub level: Option<Level>,
    learns: bool,
}

impl<G: Game> Machine<G> {
    pub fn new(listed: &PlayerEntry<G>) -> Self {
        let mut player = (listed.create)();
        let learns = player.as_learner().is_some();
        Self { name: listed.name, player, levels: listed.levels.clone(), level: None, learns }
    }

    pub fn has_option(&self, name: &str) -> bool {
        OptionSpec::find(&self.player.options(), name).is_ok()
    }

    pub fn learns(&self) -> bool {
        self.learns
    }

    pub fn set_level(&mut self, level: Level) -> Result<(), PlayerError> {
        level.apply(self.player.as_mut())?;
        self.level = Some(level);
        Ok(())
    }

    /// Writes what it has to say about its last choice.
    pub fn write_notices(&mut self, output: &mut dyn Write) -> io::Result<()> {
        let mut notices = self.player.take_notices().into_iter();
        notices.try_for_each(|notice| {
            writeln!(output, "{} says: {}.", self.name, printable(notice.text()))
        })
    }

    /// Makes a learner lose all that it has learned. Returns a sentence on where a copy is.
    pub fn forget(&mut self) -> Result<Option<String>, PlayerError> {
        let copy = self.player.as_learner().map_or(Ok(None), Learner::forget)?;
        Ok(copy.map(|copy| printable(&format!("A copy of its memory is in {}", copy.display()))))
    }
}
