//! All that `random`, `minimax` and Hex's `bridges` need to be players, besides their thinking.

use super::{NoMove, SeededRng};
use crate::game::{Choice, Game, OptionSpec, Player, PlayerError, Report, Request};
use crate::view::Explanation;

/// Does the work of [`Player::choose`], and gives its reasons too.
type Choose<G, Reasons> = fn(
    &Request<'_, G>,
    &mut SeededRng,
    &mut dyn FnMut(&Report<<G as Game>::Move>),
) -> Result<(Choice<<G as Game>::Move>, Reasons), NoMove>;

/// A player that chooses each move afresh, and whose only option is `Seed`.
pub(crate) struct SimplePlayer<G: Game, Reasons> {
    choose: Choose<G, Reasons>,
    /// Puts reasons into words, which is left until someone asks.
    explain: fn(&Reasons) -> Explanation,
    rng: SeededRng,
    last: Option<Reasons>,
}

impl<G: Game, Reasons> SimplePlayer<G, Reasons> {
    pub fn new(choose: Choose<G, Reasons>, explain: fn(&Reasons) -> Explanation) -> Self {
        Self { choose, explain, rng: SeededRng::default(), last: None }
    }
}

impl<G: Game, Reasons: Send> Player<G> for SimplePlayer<G, Reasons> {
    fn options(&self) -> Vec<OptionSpec> {
        vec![SeededRng::option()]
    }

    fn set_option(&mut self, name: &str, value: &str) -> Result<(), PlayerError> {
        Ok(self.rng.set_option(name, value)?)
    }

    fn new_game(&mut self) -> Result<(), PlayerError> {
        self.last = None;
        Ok(())
    }

    fn choose(
        &mut self,
        request: &Request<'_, G>,
        progress: &mut dyn FnMut(&Report<G::Move>),
    ) -> Result<Choice<G::Move>, PlayerError> {
        let (choice, reasons) = (self.choose)(request, &mut self.rng, progress)?;
        self.last = Some(reasons);
        Ok(choice)
    }

    fn explain(&self) -> Option<Explanation> {
        self.last.as_ref().map(self.explain)
    }
}
