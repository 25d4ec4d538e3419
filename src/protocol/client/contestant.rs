//! What a match asks of a player beyond its moves.

use std::time::Duration;

use crate::game::{
    Choice, Fault, Game, Limits, Notice, OptionSpec, Player, PlayerError, Record, Report, Request,
};
use crate::view::Explanation;

pub(crate) trait Contestant<G: Game>: Player<G> {
    /// Takes the name by which the traffic log knows it.
    fn rename(&mut self, _name: &str) {}

    /// Thinks on the opponent's time, if it was set up to. `record` ends with its own move, and
    /// `limits` are those of its next. [`Player::choose`] or [`Contestant::rest`] must follow.
    fn ponder(&mut self, _record: &Record<G>, _limits: &Limits) -> Result<(), Fault> {
        Ok(())
    }

    /// Stops pondering.
    fn rest(&mut self) -> Result<(), Fault> {
        Ok(())
    }

    fn take_claims(&mut self) -> Claims {
        Claims::default()
    }
}

/// What an engine said of its last search, beyond what a [`Report`] holds.
#[derive(Default)]
pub(crate) struct Claims {
    pub time: Option<Duration>,
    pub nodes_per_second: Option<u64>,
    /// Its lines that match [`Program::kept_lines`](super::Program::kept_lines).
    pub lines: Vec<String>,
}

/// A player that runs inside this process.
pub(crate) struct InProcess<G: Game>(pub Box<dyn Player<G>>);

impl<G: Game> Contestant<G> for InProcess<G> {}

impl<G: Game> Player<G> for InProcess<G> {
    fn options(&self) -> Vec<OptionSpec> {
        self.0.options()
    }

    fn set_option(&mut self, name: &str, value: &str) -> Result<(), PlayerError> {
        self.0.set_option(name, value)
    }

    fn new_game(&mut self) -> Result<(), PlayerError> {
        self.0.new_game()
    }

    fn choose(
        &mut self,
        request: &Request<'_, G>,
        progress: &mut dyn FnMut(&Report<G::Move>),
    ) -> Result<Choice<G::Move>, PlayerError> {
        self.0.choose(request, progress)
    }

    fn take_notices(&mut self) -> Vec<Notice> {
        self.0.take_notices()
    }

    fn game_over(&mut self, record: &Record<G>) -> Result<Option<Explanation>, PlayerError> {
        self.0.game_over(record)
    }
}
