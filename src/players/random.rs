//! The player that picks any legal move.

use super::{Dice, NoMove};
use crate::game::{
    Choice, Effort, Evaluation, Explanation, Game, Line, OptionSpec, Phrase, Player, PlayerEntry,
    PlayerError, Report, Request,
};

/// The player `random`, for a game's list of players.
pub(crate) fn entry<G: Game>() -> PlayerEntry<G> {
    PlayerEntry {
        name: "random",
        about: "picks any legal move",
        effort: Effort::FIXED,
        levels: Vec::new(),
        create: || Box::new(Random::default()),
    }
}

#[derive(Default)]
struct Random {
    dice: Dice,
    reason: Option<Phrase>,
}

impl<G: Game> Player<G> for Random {
    fn options(&self) -> Vec<OptionSpec> {
        vec![Dice::option()]
    }

    fn set_option(&mut self, name: &str, value: &str) -> Result<(), PlayerError> {
        Ok(self.dice.set_option(name, value)?)
    }

    fn new_game(&mut self) -> Result<(), PlayerError> {
        self.reason = None;
        Ok(())
    }

    fn choose(
        &mut self,
        request: &Request<'_, G>,
        progress: &mut dyn FnMut(&Report<G::Move>),
    ) -> Result<Choice<G::Move>, PlayerError> {
        let moves = request.moves();
        let best = self.dice.pick(&moves).ok_or(NoMove)?;
        self.reason = Some(
            Phrase::new("It picked {move} by chance: one move in {count}, all equally likely.")
                .with("move", request.record.current().move_text(best))
                .with("count", moves.len()),
        );
        let line = Line::new(Evaluation::Centipawns(0), vec![best]);
        progress(&Report::new(1, 1, request.control.elapsed(), vec![line]));
        Ok(Choice::new(best))
    }

    fn explain(&self) -> Option<Explanation> {
        Some(Explanation { summary: vec![self.reason.clone()?], ..Explanation::default() })
    }
}
